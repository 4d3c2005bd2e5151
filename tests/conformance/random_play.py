"""Seeded random play of any ruleset. Nothing in this folder knows a game."""

import random
from collections import Counter
from contextlib import suppress
from functools import cache
from typing import NamedTuple, get_type_hints

import msgspec
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine.catalog import MOVES
from ronda_engine.core.cards import names
from ronda_engine.core.events import LegEnded, MatchEnded
from ronda_engine.core.options import Choice

TABLES = [(name, seats) for name, one in engine.RULESETS.items() for seats in one.seat_counts]
MATCHES_PER_RULESET = 24
MOST_MOVES = 160
MOST_MOVES_BY_DEFAULT_RULES = 1500

_FIELDS = {kind: get_type_hints(kind) for kind in MOVES}


class Turn(NamedTuple):
    """One accepted move. The start of a match has no `before`, `seat` or `move`."""

    before: engine.Match | None
    seat: int | None
    move: engine.Move | None
    after: engine.Match
    events: engine.Events


class Played(NamedTuple):
    request: dict
    turns: list[Turn]


def any_options(ruleset, seats, luck, met=frozenset()):
    """Options that can be played together, with choices that are not in `met` if they can."""
    options = {}
    for name, value in _any_values(ruleset, seats, luck, met).items():
        with suppress(engine.Malformed):
            ruleset.resolve(options | {name: value}, seats)
            options[name] = value
    return options


def _any_values(ruleset, seats, luck, met):
    options = {}
    for option in ruleset.options:
        if isinstance(option, Choice):
            fit = [value for value in option.values if (value, seats) not in option.conflicts]
            options[option.name] = luck.choice(
                [value for value in fit if (option.name, value) not in met] or fit
            )
        elif luck.random() < 0.8:
            # Mostly small, so that targets, races and limits are reached.
            value = luck.choice([option.low, option.low + luck.randrange(1, 13), option.high])
            options[option.name] = min(value, option.high)
    return options


def any_request(name, seats, luck, met=frozenset()):
    ruleset = engine.RULESETS[name]
    options = any_options(ruleset, seats, luck, met)
    limits = ruleset.game.score_limits(ruleset.resolve(options, seats), seats)
    setup = engine.Setup(luck.randrange(seats), [luck.randrange(limit) for limit in limits])
    return {"seat_count": seats, "options": options, "setup": setup}


def any_move(kind, match, seat, luck):
    """A move of that kind, filled in from its fields' types. It may well be illegal."""
    game, state = match.game, match.state
    deck = game.pack(state.rules).deck
    known = [place.cards for place in game.places(state) if seat in place.known_to and place.cards]
    size = luck.choice([0, 1, 1, 1, 2, 2, 3, 4, 5])

    def cards():
        return names(luck.choice(known)) if known and luck.random() < 0.8 else deck.cards

    def value(hint):
        if hint is str:
            return luck.choice(luck.choice([cards(), deck.ranks, ("", "tea")]))
        if hint == str | None:
            return luck.choice([None, None, luck.choice(deck.cards).partition("-")[2]])
        if hint == tuple[str, ...]:
            source = cards()
            return tuple(luck.sample(source, min(size, len(source))))
        return None if hint is not int and luck.random() < 0.6 else luck.randrange(-1, 9)

    return kind(**{field: value(hint) for field, hint in _FIELDS[kind].items()})


def attempt(match, seat, move, **guards):
    """The step that the move gives, or its refusal."""
    try:
        return engine.play(match, seat, move, **guards)
    except engine.Refusal as refusal:
        return refusal


def play_out(name, request, luck, most_moves=MOST_MOVES, leaving=0.0):
    """Plays to the end, which is a resignation if `most_moves` are not enough.

    `leaving` is the chance that a seat leaves instead of moving.
    """
    match, events = engine.start(name, **request)
    turns = [Turn(None, None, None, match, events)]
    # Each match has its own tastes: even odds would seldom give a long run of one kind.
    taste = {kind: luck.choice([1, 30, 900]) for kind in (*match.game.moves, engine.Timeout)}
    # Where a leg can be ended at will, eager players would never reach its later stages.
    reluctance = luck.choice([0, 0.99])
    while engine.awaiting(match):
        seat = luck.randrange(match.seat_count)
        if match.revision >= most_moves:
            move = engine.Resign()
        elif leaving and luck.random() < leaving:
            move = engine.Leave()
        elif listed := engine.legal_moves(match, seat):
            moves = [*listed, engine.Timeout()]
            kinds = Counter(map(type, moves))
            (move,) = luck.choices(moves, [taste[type(one)] / kinds[type(one)] for one in moves])
            # The list may hold only one example of a kind.
            others = (any_move(type(move), match, seat, luck) for _ in range(luck.randrange(6)))
            move = next((one for one in others if accepts(match, seat, one)), move)
        else:
            continue
        step = attempt(match, seat, move)
        if isinstance(step, engine.Step) and not (ends(step) and luck.random() < reluctance):
            turns.append(Turn(match, seat, move, *step))
            match = step.match
    return turns


def ends(step):
    return any(isinstance(event, LegEnded | MatchEnded) for event in step.events.public)


def accepts(match, seat, move):
    return isinstance(attempt(match, seat, move), engine.Step)


@cache
def matches(name, seats):
    """One in six has the ruleset's defaults; the others vary every option and the setup.

    In one in six seats leave, and another starts from a position.
    """
    played, met = [], set()
    for number in range(MATCHES_PER_RULESET // len(engine.RULESETS[name].seat_counts)):
        luck = random.Random(f"{name} {seats} {number}")
        if number % 6:
            request, most_moves = any_request(name, seats, luck, met), MOST_MOVES
        else:
            request, most_moves = {"seat_count": seats}, MOST_MOVES_BY_DEFAULT_RULES
        request["seed"] = luck.randbytes(32).hex()
        if number % 6 == 4:
            request |= luck.choice(positions_in(played[-1]) or positions_in(played[0]))
            request["setup"] = with_unseen_piles(request["setup"], luck)
        met.update(request.get("options", {}).items())
        leaving = 0.03 if number % 6 == 5 else 0.0
        played.append(Played(request, play_out(name, request, luck, most_moves, leaving)))
    return played


def request_for(match):
    """A request that starts where the match stands, or None."""
    if (setup := engine.setup_of(match)) is None:
        return None
    options = engine.RULESETS[match.ruleset].describe(match.state.rules)
    return {"seed": match.seed, "seat_count": match.seat_count, "options": options, "setup": setup}


def positions_in(played):
    return [request for turn in played.turns if (request := request_for(turn.after))]


def with_unseen_piles(setup, luck):
    piles = [
        engine.Holding(pile.cards[: luck.choice([0, 0, 2])], len(pile.cards))
        for pile in setup.position.piles
    ]
    return setup._replace(position=replace(setup.position, piles=piles))


def turns_of(name, seats):
    return [turn for played in matches(name, seats) for turn in played.turns]


def telling_turns(name, seats, each):
    return telling(turns_of(name, seats), name, each)


def telling(all_turns, seed, each):
    """Up to `each` turns for every pattern of events, so that rare phases get their share."""
    by_pattern = {}
    for turn in all_turns:
        pattern = frozenset(map(type, turn.events.public))
        by_pattern.setdefault(pattern, []).append(turn)
    luck = random.Random(seed)
    samples = [luck.sample(turns, min(each, len(turns))) for turns in by_pattern.values()]
    return [turn for sample in samples for turn in sample]


def rebuilt(value, change):
    """A copy of a record, with `change` applied to everything but records and tuples."""
    if isinstance(value, msgspec.Struct):
        return type(value)(*(rebuilt(field, change) for field in msgspec.structs.astuple(value)))
    if isinstance(value, tuple):
        return tuple(rebuilt(item, change) for item in value)
    return change(value)
