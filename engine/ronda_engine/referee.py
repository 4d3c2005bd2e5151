"""The one way into the games: the checks they all share, in the contract's order."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from ronda_engine.catalog import find_ruleset
from ronda_engine.core import counts
from ronda_engine.core.chance import Chance
from ronda_engine.core.endings import after_departures
from ronda_engine.core.errors import Illegal, Malformed, Reason, one_of
from ronda_engine.core.events import Events, LegEnded, MatchEnded, Resigned, SeatLeft, TimedOut
from ronda_engine.core.game import Game
from ronda_engine.core.moves import Leave, Move, Resign, Timeout, kind_name
from ronda_engine.match import Match, MatchOf
from ronda_engine.setups import Setup, check_seed, first_state

_NO_SETUP = Setup()
_DEPARTURES = (Resign, Leave)
_FORMAT_WITH_LEAVERS = 2


class Step(NamedTuple):
    """A match, and the events that just led to it."""

    match: Match
    events: Events


def start(
    ruleset: str,
    *,
    seed: str,
    seat_count: int | None = None,
    options: Mapping[str, str | int | bool] | None = None,
    setup: Setup = _NO_SETUP,
    seed_is_random: bool = False,
) -> Step:
    """Deals a match. The engine draws no randomness: for real play pass
    `seed=secrets.token_hex(32), seed_is_random=True`.

    >>> match, events = start("ronda-classic", seed="tea", options={"target": 21})
    >>> awaiting(match)
    (0,)
    """
    check_seed(seed)
    preset = find_ruleset(ruleset)
    seats = preset.seat_counts[0] if seat_count is None else seat_count
    rules = preset.resolve(options or {}, seats)
    game, events, from_position = preset.game, Events(), setup.position is not None
    state = first_state(game, rules, seats, setup, Chance(seed, 0), events)
    chosen = from_position or bool(setup.deck) or not seed_is_random
    earliest = game.state_format(rules, from_position)
    return _step(MatchOf(preset.name, seats, seed, chosen, 0, state, format=earliest), events)


def play(
    match: Match,
    seat: int,
    move: Move,
    *,
    expected_revision: int | None = None,
    seen_revision: int | None = None,
) -> Step:
    """Judges a move: gives the next match, or raises a `Refusal`.

    `seen_revision` is the revision that the player was looking at. The move is refused
    if what it answered has passed since.

    >>> match, _ = start("battle", seed="tea")
    >>> play(match, 1, Resign()).events.public[-1].winners
    (0,)
    """
    kind, before, events = type(move), match.state, Events()
    if kind in _DEPARTURES:
        require_turn(match, seat, kind, expected_revision)
        return _depart(match, seat, kind, events)
    game = require_turn(match, seat, kind, expected_revision, seen_revision)
    revision = match.revision + 1
    chance = Chance(match.seed, revision)
    if kind is Timeout:
        events.tell_all(TimedOut(seat))
        move = game.timeout_move(before, seat, chance)
    elif kind not in game.moves:
        kinds = one_of([*map(kind_name, game.moves), "timeout", "resign", "leave"])
        raise Illegal(
            Reason.MOVE_NOT_IN_GAME,
            f"move.{kind_name(kind)} is not a move of {match.ruleset}; send {kinds}",
        )
    state = game.play(before, seat, move, chance, events)
    began = revision if game.renews_wait(before, move, state) else match.wait_began
    match = replace(match, revision=revision, state=state, wait_began=began)
    if game.leg_moves and LegEnded in map(type, events.public):
        match = replace(match, leg_began=revision)
    if match.counts:
        totals = counts.added(match.counts, game.counts_by_kind, events.public)
        match = replace(match, counts=totals)
    return _step(match, events)


def _depart(match: Match, seat: int, kind: type[Move], events: Events) -> Step:
    match = replace(match, revision=match.revision + 1)
    if kind is Resign:
        events.tell_all(Resigned(seat))
        return _step(replace(match, resigned=seat), events)
    events.tell_all(SeatLeft(seat))
    left, later = tuple(sorted((*match.left, seat))), max(match.format, _FORMAT_WITH_LEAVERS)
    return _step(replace(match, left=left, format=later), events)


def replay(match: Match, moves: Iterable[tuple[int, Move]]) -> Iterator[Step]:
    """Plays (seat, move) pairs in order, raising at the first that is refused."""
    for seat, move in moves:
        step = play(match, seat, move)
        yield step
        match = step.match


def require_turn(
    match: Match,
    seat: int,
    kind: type[Move] = Move,
    expected_revision: int | None = None,
    seen_revision: int | None = None,
) -> Game[Any, Any]:
    """Refuses unless `seat` may make a move of this kind now."""
    require_seat(match, seat)
    game = require_in_play(match, expected_revision, seen_revision)
    if match.left and kind in _DEPARTURES and seat in match.left:
        raise Illegal(Reason.NOT_YOUR_TURN, f"seat {seat} has already left the match")
    if seat not in game.awaiting(match.state):
        _require_part(match, seat, kind)
    if seen_revision is not None:
        began = match.leg_began if kind in game.leg_moves else match.wait_began
        if seen_revision < began:
            raise Illegal(
                Reason.STALE_MOVE,
                f"seenRevision is {seen_revision}, but what the move answered passed at {began}",
            )
    return game


def require_in_play(
    match: Match, expected_revision: int | None, seen_revision: int | None
) -> Game[Any, Any]:
    if expected_revision is not None and expected_revision != match.revision:
        raise Illegal(
            Reason.STALE_REVISION,
            f"expectedRevision is {expected_revision}, but the state is at {match.revision}",
        )
    if seen_revision is not None and seen_revision > match.revision:
        raise Illegal(
            Reason.STALE_REVISION,
            f"seenRevision is {seen_revision}, but the state is at {match.revision}",
        )
    if ending(match) is not None:
        raise Illegal(Reason.MATCH_OVER, "state holds a match that is over; start a new one")
    return match.game


def _require_part(match: Match, seat: int, kind: type[Move]) -> None:
    """For a seat that is not awaited."""
    game, departs = match.game, kind in _DEPARTURES
    awaited = game.awaiting(match.state)
    if seat in game.seats_out(match.state):
        raise Illegal(Reason.NOT_YOUR_TURN, f"seat {seat} is out and takes no further part")
    if not departs and (kind is Timeout or not game.turnless):
        raise Illegal(
            Reason.NOT_YOUR_TURN,
            f"seat {seat} is not awaited; the match waits for seat {one_of(awaited)}",
        )


def require_seat(match: Match, seat: int, field: str = "seat") -> None:
    if not 0 <= seat < match.seat_count:
        raise Malformed(Reason.INVALID_SEAT, f"{field} must be from 0 to {match.seat_count - 1}")


def awaiting(match: Match) -> tuple[int, ...]:
    """The seats the match is waiting for: none once it is over."""
    return match.game.awaiting(match.state) if ending(match) is None else ()


def seats_left(match: Match) -> tuple[int, ...]:
    """The seats that have left, lowest first. The caller still moves for them."""
    return match.left


def legal_moves(match: Match, seat: int) -> tuple[Move, ...]:
    """Moves that `play` accepts from this seat, without `Timeout`, `Resign` and `Leave`."""
    awaited, game = awaiting(match), match.game
    if seat not in awaited:
        require_seat(match, seat)
        if not (awaited and game.turnless):
            return ()
    return game.legal_moves(match.state, seat)


def scores(match: Match) -> tuple[int, ...]:
    """Per side. A seat plays for side `seat % len(scores)`."""
    return match.game.scores(match.state)


def ending(match: Match) -> MatchEnded | None:
    """Who won, who lost and why, once the match is over."""
    if match.resigned is None and not match.left:
        return match.game.ending(match.state)
    return after_departures(match.game, match.state, match.seat_count, match.resigned, match.left)


def setup_of(match: Match) -> Setup | None:
    """A setup that starts where this match stands, or None if it has no position just now.

    >>> match, _ = start("kdoub", seed="tea")
    >>> start("kdoub", seed="mint", setup=setup_of(match)).match.state == match.state
    True
    """
    game, state = match.game, match.state
    if match.left or ending(match) is not None or (position := game.position(state)) is None:
        return None
    to_a_target = game.score_limits(state.rules, match.seat_count)
    return Setup(state.dealer, scores(match) if to_a_target else (), position=position)


def _step(match: Match, events: Events) -> Step:
    if (ended := ending(match)) is not None:
        events.tell_all(ended)
    return Step(match, events)
