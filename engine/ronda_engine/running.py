"""Runs a whole match: people's moves, the bots, the clocks and absence. Time is an argument."""

from typing import NamedTuple

from msgspec.structs import replace

from ronda_engine import clocks, racing
from ronda_engine.advice import next_move
from ronda_engine.control import Control, Times, instant, terms_of
from ronda_engine.core.errors import Illegal, Malformed, Reason
from ronda_engine.core.moves import Leave, Move, Resign, Timeout
from ronda_engine.core.records import Record, empty
from ronda_engine.match import Match
from ronda_engine.referee import Step, awaiting, play, require_in_play, require_seat
from ronda_engine.standings import counting
from ronda_engine.views import View, view

MOST_STEPS = 100
_FORMAT_WITH_TIMES = 3


class MatchStep(NamedTuple):
    """The deal, which has no seat or move, or one move. The move is secret until the end."""

    seat: int | None
    move: Move | None
    update: View


class Clock(Record):
    deadline: float | None = None
    away: tuple[int, ...] = empty()
    bots: tuple[int, ...] = empty()


class Advanced(NamedTuple):
    match: Match
    steps: list[MatchStep]
    wake_at: float | None
    """When to call again, until the match is over."""
    clock: Clock


def advance(
    match: Match | Step,
    now: float,
    *,
    control: Control | None = None,
    seat: int | None = None,
    move: Move | None = None,
    seen_revision: int | None = None,
) -> Advanced:
    """Takes `control`, then the person in `seat`, then all that is due at `now`, in seconds.

    To begin, pass all that `start` gave. Call again when a person acts or `wake_at` comes.

    >>> from ronda_engine import Flip, start
    >>> match, steps, wake_at, _ = advance(start("battle", seed="tea"), 0, control=Control({1: 5}))
    >>> [step.seat for step in steps], wake_at
    ([None, 1], 31.0)
    >>> [step.seat for step in advance(match, 4, seat=0, move=Flip(), seen_revision=1).steps]
    [0, 1]
    >>> advance(match, wake_at).steps[0].move
    Timeout()
    """
    run = Run(match, now, control, seat, move, seen_revision)
    while run.bots_due():
        run.play_bot()
    return run.finish()


def check_move(seat: int | None, move: Move | None, seen_revision: int | None) -> None:
    """Refuses what no state could make right."""
    if move is None:
        return
    if seat is None:
        raise Malformed(Reason.MALFORMED_REQUEST, "seat is required with a move")
    if type(move) is Timeout:
        raise Malformed(
            Reason.INVALID_MOVE, "move.timeout is the referee's to make; call at wakeAt instead"
        )
    if seen_revision is None and not isinstance(move, Resign | Leave):
        raise Malformed(
            Reason.MALFORMED_REQUEST,
            "seenRevision is required with this move: the revision that the player was looking at",
        )


class Run:
    """One `advance`, which can be stopped or pickled before any bot's move.

    Making it takes all that comes before the bots. Their moves can make nothing else due.
    """

    _times: Times
    levels: dict[int, int]
    """The seats and levels of all the bots and stand-ins that are playing."""

    def __init__(
        self,
        match: Match | Step,
        now: float,
        control: Control | None = None,
        seat: int | None = None,
        move: Move | None = None,
        seen_revision: int | None = None,
    ) -> None:
        check_move(seat, move, seen_revision)
        self._seconds, self._now = now, instant(now)
        self._steps: list[MatchStep] = []
        self.bot_steps = 0
        self.absences = 0
        """How many people it found to be away."""
        deal = None
        if isinstance(match, Step):
            deal = None if match.match.revision else match.events
            match = counting(match.match, deal) if deal else match.match
        self.match = match
        self._take_control(control)
        due = clocks.next_due(self._times)
        late = due is not None and due <= self._now and awaiting(self.match)
        self.lateness = (self._now - due) / 1000 if due is not None and late else None
        """The seconds since the match should have been woken, if it should."""
        if deal:
            self._steps.append(MatchStep(None, None, view(self.match, deal)))
        if seat is not None:
            self._take_person(seat, move, seen_revision)
        if late:
            self._take_timers()

    def bots_due(self) -> dict[int, int]:
        """The seats and levels of the bots that may make the next step."""
        return self._bots_to_move() if len(self._steps) < MOST_STEPS else {}

    def play_bot(self) -> int | None:
        """Makes the step of `bots_due`, and gives the bot's level. In a race there may be none."""
        times, levels = self._times, self.levels
        if times.bots_at is None:
            chosen = next_move(self.match, levels)
        else:
            chosen = racing.quickest(times, self.match, self._now)
            self._times = replace(times, bots_at=None)
        if chosen is None:
            return None
        self._play(*chosen)
        self.bot_steps += 1
        return levels[chosen[0]]

    def finish(self, pause: float = 0) -> Advanced:
        """`pause` is the seconds to wait before going on, if bots are still due."""
        match, now, unfinished = self.match, self._now, self._bots_to_move()
        times = clocks.running(self._times, match, now, self.bot_steps)
        if match.game.turnless and (self._steps or times.bots_at is None or times != self._before):
            times = racing.paced(times, match, now)
        due = clocks.next_due(times) if awaiting(match) else None
        if unfinished:
            soon = now + round(pause * 1000)
            due = soon if due is None else min(due, soon)
        clock = Clock(
            times.deadline.at / 1000 if times.deadline else None,
            tuple([seat for seat, away in enumerate(times.away) if away]),
            tuple([seat for seat, _ in times.terms.bots]),
        )
        wake_at = None if due is None else max(due / 1000, self._seconds)
        return Advanced(replace(match, times=times), self._steps, wake_at, clock)

    def _take_control(self, control: Control | None) -> None:
        match = self.match
        times = self._before = match.times
        if times is None or control is not None:
            times = clocks.under(terms_of(control or Control()), match)
            self.match = replace(match, times=times, format=max(match.format, _FORMAT_WITH_TIMES))
        self._times = times
        self._settle()

    def _take_person(self, seat: int, move: Move | None, seen_revision: int | None) -> None:
        match = self.match
        require_seat(match, seat)
        if seat in match.left or seat in dict(self._times.terms.bots):
            if move is not None:
                require_in_play(
                    match, None, None if isinstance(move, Resign | Leave) else seen_revision
                )
            why = "has left the match" if seat in match.left else "is a bot's"
            raise Illegal(Reason.NOT_YOUR_TURN, f"seat {seat} {why}")
        self._times = clocks.back(self._times, seat, moved=move is not None)
        if move is None:
            self._settle()
        else:
            self._play(seat, move, seen_revision)

    def _take_timers(self) -> None:
        self._times = clocks.after_outage(self._times, self._now)
        while due := clocks.overdue(self._times, self.match, self._now):
            seat, move = due
            if type(move) is Timeout:
                self._times = clocks.timed_out(self._times, seat, self._now)
            self._play(seat, move)
            self.absences += self._times.away[seat] is not None

    def _bots_to_move(self) -> dict[int, int]:
        match, times = self.match, self._times
        awaited, levels = awaiting(match), self.levels
        if awaited and match.game.turnless:
            return levels if times.bots_at is not None and times.bots_at <= self._now else {}
        return {seat: levels[seat] for seat in awaited if seat in levels}

    def _play(self, seat: int, move: Move, seen_revision: int | None = None) -> None:
        self.match, events = play(self.match, seat, move, seen_revision=seen_revision)
        self._steps.append(MatchStep(seat, move, view(self.match, events, terms=False)))
        self._settle()

    def _settle(self) -> None:
        self._times = clocks.settled(self._times, self.match)
        self.levels = clocks.playing_bots(self._times, self.match)
        if self.match.game.turnless:
            self._times = racing.watching(self._times, self.match, self._now)
