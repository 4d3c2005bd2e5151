"""The one door into the games: the checks they all share, in the contract's order."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from ronda_engine.catalog import find_ruleset
from ronda_engine.core.chance import Chance
from ronda_engine.core.errors import Illegal, Malformed, Reason, one_of
from ronda_engine.core.events import EndReason, Events, MatchEnded, Resigned, TimedOut
from ronda_engine.core.moves import Move, Resign, Timeout, kind_name
from ronda_engine.match import Match, MatchOf
from ronda_engine.setups import Setup, check_seed, first_opening

_NO_SETUP = Setup()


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
    chance, events = Chance(seed, 0), Events()
    opening = first_opening(preset.game, rules, seats, setup, chance)
    state = preset.game.start(rules, opening, chance, events)
    chosen = opening.prepared or not seed_is_random
    return _step(MatchOf(preset.name, seats, seed, chosen, 0, state), events)


def play(match: Match, seat: int, move: Move, *, expected_revision: int | None = None) -> Step:
    """Judges a move: gives the next match, or raises a `Refusal`.

    >>> match, _ = start("battle", seed="tea")
    >>> play(match, 1, Resign()).events.public[-1].winners
    (0,)
    """
    kind, game = type(move), match.game
    # The usual move, of an awaited seat at the right revision, passes every shared check.
    if seat not in awaiting(match) or expected_revision not in (None, match.revision):
        require_turn(match, seat, kind, expected_revision)
    revision, events = match.revision + 1, Events()
    if kind is Resign:
        events.tell_all(Resigned(seat))
        return _step(replace(match, revision=revision, resigned=seat), events)
    chance = Chance(match.seed, revision)
    if kind is Timeout:
        events.tell_all(TimedOut(seat))
        move = game.timeout_move(match.state, seat, chance)
    elif kind not in game.moves:
        kinds = one_of([*map(kind_name, game.moves), "timeout", "resign"])
        raise Illegal(
            Reason.MOVE_NOT_IN_GAME,
            f"move.{kind_name(kind)} is not a move of {match.ruleset}; send {kinds}",
        )
    state = game.play(match.state, seat, move, chance, events)
    return _step(replace(match, revision=revision, state=state), events)


def replay(match: Match, moves: Iterable[tuple[int, Move]]) -> Iterator[Step]:
    """Plays (seat, move) pairs in order, raising at the first that is refused."""
    for seat, move in moves:
        step = play(match, seat, move)
        yield step
        match = step.match


def require_turn(
    match: Match, seat: int, kind: type[Move] = Move, expected_revision: int | None = None
) -> None:
    """Refuses unless `seat` may make a move of this kind now."""
    require_seat(match, seat)
    if expected_revision is not None and expected_revision != match.revision:
        raise Illegal(
            Reason.STALE_REVISION,
            f"expectedRevision is {expected_revision}, but the state is at {match.revision}",
        )
    if ending(match) is not None:
        raise Illegal(Reason.MATCH_OVER, "state holds a match that is over; start a new one")
    game = match.game
    awaited = game.awaiting(match.state)
    if seat in awaited:
        return
    if seat in game.seats_out(match.state):
        raise Illegal(Reason.NOT_YOUR_TURN, f"seat {seat} is out and takes no further part")
    if kind is not Resign and (kind is Timeout or not game.turnless):
        raise Illegal(
            Reason.NOT_YOUR_TURN,
            f"seat {seat} is not awaited; the match waits for seat {one_of(awaited)}",
        )


def require_seat(match: Match, seat: int) -> None:
    if not 0 <= seat < match.seat_count:
        raise Malformed(Reason.INVALID_SEAT, f"seat must be from 0 to {match.seat_count - 1}")


def awaiting(match: Match) -> tuple[int, ...]:
    """The seats the match is waiting for: none once it is over."""
    game, state = match.game, match.state
    return game.awaiting(state) if match.resigned is None and game.ending(state) is None else ()


def legal_moves(match: Match, seat: int) -> tuple[Move, ...]:
    """Moves that `play` accepts from this seat, without `Timeout` and `Resign`."""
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
    if match.resigned is None:
        return match.game.ending(match.state)
    points = scores(match)
    legs = match.game.legs_won(match.state) or (0,) * len(points)
    loser = match.resigned % len(points)
    others = {side: (legs[side], points[side]) for side in range(len(points)) if side != loser}
    winners = tuple(side for side, standing in others.items() if standing == max(others.values()))
    return MatchEnded(winners, (loser,), EndReason.RESIGNATION)


def _step(match: Match, events: Events) -> Step:
    if (ended := ending(match)) is not None:
        events.tell_all(ended)
    return Step(match, events)
