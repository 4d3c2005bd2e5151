"""Nobody learns more than the rules announce, in any ruleset, at any seat count."""

import random

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine.core.cards import names
from tests.conformance.random_play import TABLES, matches, telling_turns
from tests.conformance.secrecy import (
    cards_named,
    check_secrecy,
    heard_by,
    known_cards,
    seen_by,
    viewers,
)

pytestmark = pytest.mark.parametrize(("name", "seats"), TABLES)


def test_no_view_event_or_refusal_depends_on_what_a_viewer_cannot_know(name, seats):
    check_secrecy(telling_turns(name, seats, each=4), random.Random(seats))


def test_the_seed_shows_only_in_its_commitment_until_the_end(name, seats):
    for turn in telling_turns(name, seats, each=1):
        if not engine.ending(turn.after):
            ours, theirs = engine.view(turn.after), engine.view(replace(turn.after, seed="other"))
            public = replace(theirs.public, seed_commitment=ours.public.seed_commitment)
            assert (public, theirs.seats) == (ours.public, ours.seats)


def test_a_game_calls_known_only_what_its_events_have_told(name, seats):
    """The other checks, and the bots, rest on `places` and `shown`."""
    turns = matches(name, seats)[0].turns[:60]
    for viewer in viewers(turns[0].after):
        told = set()
        for turn in turns:
            told |= cards_named(heard_by(viewer, engine.view(turn.after, turn.events)))
            shown = turn.after.game.shown(turn.after.state)
            remembered = set(names(b"".join([shown.gone, *shown.by_seat])))
            assert known_cards(turn.after, viewer) | remembered <= told
        assert cards_named(seen_by(viewer, turns[-1].after)) <= told
