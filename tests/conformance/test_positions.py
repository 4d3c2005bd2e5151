"""Every game takes back the positions that it writes, and survives any other."""

import random

import pytest
from msgspec.structs import asdict, replace

import ronda_engine as engine
from ronda_engine.core.cards import NAMES
from tests.conformance.random_play import TABLES, Turn, matches, positions_in, request_for
from tests.conformance.secrecy import check_secrecy

pytestmark = pytest.mark.parametrize(("name", "seats"), TABLES)

RESTARTED = ("round", "rounds_left", "leg", "table_version", "turns", "dry_draws")
"""The counts that a position starts again. Later shuffles and limits depend on them."""


def test_a_position_taken_from_play_goes_on_exactly_as_the_original_does(name, seats):
    luck, compared = random.Random(seats), 0
    for _, turns in matches(name, seats):
        moments = [index for index, turn in enumerate(turns) if engine.setup_of(turn.after)]
        for index in luck.sample(moments, min(6, len(moments))):
            original = turns[index].after
            request = request_for(original)
            copy, events = engine.start(name, **request)
            assert engine.setup_of(copy) == request["setup"]
            assert engine.view(copy, events).public.caller_chose_deal

            counts = {key: one for key, one in asdict(original.state).items() if key in RESTARTED}
            copy = replace(copy, revision=original.revision, state=replace(copy.state, **counts))
            for turn in turns[index + 1 : index + 60]:
                copy, events = engine.play(copy, turn.seat, turn.move)
                assert (events.public, events.private) == (turn.events.public, turn.events.private)
                assert engine.scores(copy) == engine.scores(turn.after)
                for seat in range(seats):
                    assert engine.legal_moves(copy, seat) == engine.legal_moves(turn.after, seat)
                compared += 1
    assert compared > 30


def test_a_match_that_is_over_or_that_a_seat_has_left_has_no_position(name, seats):
    turns = matches(name, seats)[0].turns
    match = next(turn.after for turn in turns if engine.setup_of(turn.after))
    for move in (engine.Leave(), engine.Resign()):
        assert engine.setup_of(engine.play(match, 0, move).match) is None
    assert engine.setup_of(turns[-1].after) is None


def damaged(setup, luck):
    """The setup with one slip of the kind that a person or a converter makes."""
    position = setup.position

    def number():
        return luck.choice([None, -1, 0, 0, 1, 1, 2, 3, 4, 5, 12, 41, 2**31 - 1])

    def card():
        held = [card for one in position.hands for card in one.cards]
        return luck.choice([*held, *position.table, *position.stock, luck.choice(NAMES), "", "tea"])

    def changed(items, new):
        items, index = list(items), luck.randrange(len(items) + 1)
        added, swapped = [*items, new], [*items[:index], new, *items[index + 1 :]]
        return luck.choice([items[:index], items[index:], items[::-1], [], added, swapped])

    def holdings(several):
        if not several or luck.random() < 0.3:
            return changed(several, engine.Holding((), number()))
        index = luck.randrange(len(several))
        cards = several[index].cards
        one = engine.Holding(changed(cards, card()), luck.choice([len(cards), None, number()]))
        return [*several[:index], one, *several[index + 1 :]]

    slips = {
        "hands": holdings(position.hands),
        "piles": holdings(position.piles),
        "table": changed(position.table, card()),
        "stock": changed(position.stock, card()),
        "turn": number(),
        "legs_won": changed(position.legs_won, number() or 0),
        "last_capture": luck.choice([None, engine.LastCapture(number(), card().partition("-")[0])]),
        "darba_card": luck.choice([None, card()]),
    }
    field = luck.choice([*slips, "hands", "hands", "hands", "dealer", "scores"])
    if field == "dealer":
        return setup._replace(dealer=number())
    if field == "scores":
        return setup._replace(scores=changed(setup.scores, number() or 0))
    return setup._replace(position=replace(position, **{field: slips[field]}))


def test_a_damaged_position_is_refused_by_name_or_plays_to_its_end(name, seats):
    luck, refused, started = random.Random(seats), 0, []
    requests = [request for played in matches(name, seats) for request in positions_in(played)]
    by_default = positions_in(matches(name, seats)[0])
    for request in luck.choices(requests, k=110) + luck.choices(by_default, k=60):
        setup = request["setup"]
        for _ in range(luck.choice([1, 1, 2, 3])):
            setup = damaged(setup, luck)
        outcome = _started(name, request | {"setup": setup})
        if isinstance(outcome, engine.Refusal):
            assert outcome.reason in ("INVALID_SETUP", "UNKNOWN_CARD")
            assert outcome.detail.startswith(("setup.position.", "setup.dealer", "setup.scores"))
            refused += 1
        elif setup != request["setup"]:
            started.append(outcome)
    assert refused > 50
    assert len(started) > 5
    check_secrecy([Turn(None, None, None, *step) for step in started[:2]], luck)
    for match, _ in started[:12]:
        _play_on(match, luck)
    # Under the default rules a match is short enough for computer players to finish.
    match = next(match for match, _ in started if match.state.rules == engine.RULESETS[name].rules)
    while awaited := engine.awaiting(match):
        assert match.revision < 10_000
        seat = luck.choice(range(seats) if match.game.turnless else awaited)
        match, _ = engine.play(match, seat, engine.suggest(match, seat))


def _started(name, request):
    try:
        return engine.start(name, **request)
    except engine.Refusal as refusal:
        return refusal


def _play_on(match, luck):
    """Some options make a match endless, so after 120 moves it is enough that it can go on."""
    game, everything = match.game, sorted(match.game.pack(match.state.rules).cards)
    while (awaited := engine.awaiting(match)) and match.revision < 120:
        seat = luck.choice(awaited)
        match, _ = engine.play(match, seat, luck.choice(engine.legal_moves(match, seat)))
    assert sorted(b"".join(place.cards for place in game.places(match.state))) == everything
    assert (engine.view(engine.unpack(engine.pack(match))).public.result is None) == bool(awaited)
