"""Two ways to catch a leak. A viewer is a seat, or None for a spectator.

The scan looks for the name of a hidden card. The redeal catches subtler leaks: it changes all
that the viewer does not know, and expects the viewer to notice nothing.

Both read what `show(match, events)` gives, which is the engine's own view unless a caller
passes another, such as a view with narration.
"""

import re
from itertools import zip_longest

import msgspec
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine.catalog import MOVES
from ronda_engine.core.cards import NAMES, names
from ronda_engine.core.events import Dealt
from tests.conformance.random_play import any_move, attempt, rebuilt

_CARD = re.compile("|".join(rf"\b{name}\b" for name in NAMES))


def viewers(match):
    return [None, *range(match.seat_count)]


def cards_named(value):
    return set(_CARD.findall(value if isinstance(value, str) else _as_json(value)))


def _as_json(value):
    return msgspec.json.encode(value).decode()


def knows(viewer, known_to, match):
    return len(known_to) == match.seat_count if viewer is None else viewer in known_to


def known_cards(match, viewer):
    places = match.game.places(match.state)
    return {
        name for one in places if knows(viewer, one.known_to, match) for name in names(one.cards)
    }


def plain_view(match, events):
    return engine.view(match, events, terms=False)


def _part_of(viewer, view):
    return view.public, None if viewer is None else view.seats[viewer]


def seen_by(viewer, match, show=plain_view):
    return _part_of(viewer, show(match, engine.Events()))


def heard_by(viewer, view):
    """The public events, each with the private ones that follow it in the viewer's part."""
    own = () if viewer is None else view.seats[viewer].events
    return [
        (event, [one.secret for one in own if one.follows == index])
        for index, event in enumerate(view.public.events)
    ]


def scan(turn, viewer, show):
    match = turn.after
    known = known_cards(match, viewer)
    seen = seen_by(viewer, match, show)
    assert cards_named(seen) <= known, "a view names a hidden card"
    assert engine.ending(match) or match.seed not in _as_json(seen), "a view holds the seed"

    if turn.before:
        known |= known_cards(turn.before, viewer)
    view = show(match, turn.events)
    # One move may run through several deals, whose cards are gone again by its end.
    fleeting = [secrets for event, secrets in heard_by(viewer, view) if isinstance(event, Dealt)]
    known |= cards_named([fleeting[:-1], _revealing(match, view.public.events)])
    assert cards_named(_part_of(viewer, view)) <= known, "an event names a hidden card"


def _revealing(match, events):
    return [event for event in events if isinstance(event, match.game.reveals)]


def redeal(match, viewer, luck, keeping=frozenset()):
    """The match with the viewer's unknowns changed, and the new name of each card."""
    game, state = match.game, match.state
    pack = game.pack(state.rules)
    fixed = known_cards(match, viewer) | keeping
    hidden = bytes(card for card in pack.cards if NAMES[card] not in fixed)
    shuffled = bytes(luck.sample(hidden, len(hidden)))
    table = bytes.maketrans(hidden, shuffled)
    for fact in game.facts(state):
        if not knows(viewer, fact.known_to, match):
            state = _altered(state, fact.path)
    state = rebuilt(state, lambda one: one.translate(table) if isinstance(one, bytes) else one)
    return replace(match, state=state), dict(zip(names(hidden), names(shuffled), strict=True))


def _altered(value, path):
    if not path:
        return value ^ 1
    step, *rest = path
    if isinstance(step, str):
        return replace(value, **{step: _altered(getattr(value, step), rest)})
    return (*value[:step], _altered(value[step], rest), *value[step + 1 :])


def compare_views_and_refusals(match, viewer, luck, show):
    twin, _ = redeal(match, viewer, luck)
    assert seen_by(viewer, twin, show) == seen_by(viewer, match, show), "a view depends on a secret"
    if viewer is None:
        return
    for kind in (*match.game.moves * 3, luck.choice(MOVES)):
        move = any_move(kind, match, viewer, luck)
        one, other = (_refusal(world, viewer, move) for world in (match, twin))
        assert one == other, "a refusal depends on a secret"
        assert not cards_named(one), "a refusal names a card"


def _refusal(match, seat, move):
    outcome = attempt(match, seat, move)
    return str(outcome) if isinstance(outcome, engine.Refusal) else ""


def compare_outcomes(turn, viewer, luck, show):
    """The same move in both worlds may differ only from an event that reveals something."""
    match, view = turn.before, show(turn.after, turn.events)
    heard = heard_by(viewer, view)
    learned = [_revealing(match, turn.events.public), [secrets for _, secrets in heard]]
    twin, renamed = redeal(match, viewer, luck, keeping=cards_named(learned))
    step = attempt(twin, turn.seat, rebuilt(turn.move, lambda one: renamed.get(one, one)))
    if isinstance(step, engine.Refusal):
        assert viewer != turn.seat, "a refusal depends on a secret"
        assert _revealing(match, turn.events.public[:1]), "making a move betrays a secret"
        return
    other = show(*step)
    for ours, theirs in zip_longest(heard, heard_by(viewer, other), fillvalue=(None, [])):
        if ours != theirs:
            assert _revealing(match, [ours[0], theirs[0]]), "an event depends on a secret"
            return
    assert _part_of(viewer, other) == _part_of(viewer, view), "a view depends on a secret"


def check_secrecy(turns, luck, show=plain_view):
    for turn in turns:
        for viewer in viewers(turn.after):
            scan(turn, viewer, show)
            compare_views_and_refusals(turn.after, viewer, luck, show)
            if turn.before:
                compare_outcomes(turn, viewer, luck, show)
