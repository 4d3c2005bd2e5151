"""The rules of time for people, as pure functions. `now` is in milliseconds."""

from msgspec.structs import replace

from ronda_engine.bots.levels import MEDIUM
from ronda_engine.control import Terms, Timer, Times
from ronda_engine.core.chance import Chance
from ronda_engine.core.moves import Leave, Move, Timeout
from ronda_engine.core.seats import put
from ronda_engine.match import Match
from ronda_engine.referee import awaiting, require_seat

TIMEOUTS_TO_BE_AWAY = 3
TOLERANCE = 2000
"""A time that is found later than this was missed by the backend, so players could not move."""
GRACE = 10_000


def under(terms: Terms, match: Match) -> Times:
    """The match's times under these terms, which may be its first."""
    times, seats, bots = match.times, range(match.seat_count), dict(terms.bots)
    for seat in bots:
        require_seat(match, seat, "each seat of control.bots")
    if times is None:
        return Times(terms, (0,) * len(seats), (None,) * len(seats))
    if terms == times.terms:
        return times
    return replace(
        times,
        terms=terms,
        timeouts=tuple(0 if seat in bots else times.timeouts[seat] for seat in seats),
        away=tuple(None if seat in bots else times.away[seat] for seat in seats),
        deadline=None,
    )


def computer_seats(times: Times, match: Match) -> dict[int, int]:
    """The levels of the bots, and of the stand-ins for people who are away or have left."""
    levels = dict(times.terms.bots)
    if match.left or any(times.away):
        for seat, away in enumerate(times.away):
            if away or seat in match.left:
                levels.setdefault(seat, MEDIUM)
    return levels


def playing_bots(times: Times, match: Match) -> dict[int, int]:
    """`computer_seats`, or none of them while someone is away and no person is present."""
    levels = computer_seats(times, match)
    return {} if len(levels) == match.seat_count and any(times.away) else levels


def on_the_clock(times: Times, match: Match) -> list[int]:
    """The people who are present and awaited."""
    played_for = computer_seats(times, match)
    return [seat for seat in awaiting(match) if seat not in played_for]


def settled(times: Times, match: Match) -> Times:
    """Without the timers that the match has outrun."""
    if any(times.away):
        gone = (*match.left, *match.game.seats_out(match.state))
        away = tuple(None if seat in gone else timer for seat, timer in enumerate(times.away))
        times = replace(times, away=away)
    if times.deadline and not (times.wait == match.wait_began and on_the_clock(times, match)):
        return replace(times, deadline=None)
    return times


def back(times: Times, seat: int, *, moved: bool) -> Times:
    """The person is here. Only a move forgives their timeouts."""
    if moved and times.timeouts[seat]:
        times = replace(times, timeouts=put(times.timeouts, seat, 0))
    return replace(times, away=put(times.away, seat, None)) if times.away[seat] else times


def timed_out(times: Times, seat: int, now: int) -> Times:
    count = min(times.timeouts[seat] + 1, TIMEOUTS_TO_BE_AWAY)
    leaving = Timer(now + times.terms.leave) if count == TIMEOUTS_TO_BE_AWAY else None
    return replace(
        times, timeouts=put(times.timeouts, seat, count), away=put(times.away, seat, leaving)
    )


def after_outage(times: Times, now: int) -> Times:
    """Puts off each timer that is found late, once."""

    def put_off(timer: Timer | None) -> Timer | None:
        missed = timer and not timer.put_off and now - timer.at > TOLERANCE
        return Timer(now + GRACE, put_off=True) if missed else timer

    return replace(times, deadline=put_off(times.deadline), away=tuple(map(put_off, times.away)))


def overdue(times: Times, match: Match, now: int) -> tuple[int, Move] | None:
    """The next `Leave` or `Timeout` that is due. The earliest comes first."""
    leaving = {seat: timer.at for seat, timer in enumerate(times.away) if timer and timer.at <= now}
    if times.deadline and times.deadline.at <= now:
        late = on_the_clock(times, match)
        if not times.terms.turn:
            leaving |= dict.fromkeys(late, times.deadline.at)
        elif all(times.deadline.at < at for at in leaving.values()):
            return late[0], Timeout()
    if not leaving or not awaiting(match):
        return None
    # The last to leave may win, so the order must not favour a seat.
    first = min(leaving.values())
    together = bytes(sorted(seat for seat, at in leaving.items() if at == first))
    return Chance(match.seed, match.revision).for_move("leave").pick(together), Leave()


def running(times: Times, match: Match, now: int, bot_steps: int) -> Times:
    """Starts the clock if it is needed, allowing for the time it takes to watch the bots."""
    if times.deadline or not on_the_clock(times, match):
        return times
    terms = times.terms
    deadline = Timer(now + (terms.turn or terms.leave) + terms.bot * bot_steps)
    return replace(times, deadline=deadline, wait=match.wait_began)


def next_due(times: Times) -> int | None:
    due = [timer.at for timer in (times.deadline, *times.away) if timer]
    return min(due if times.bots_at is None else [*due, times.bots_at], default=None)
