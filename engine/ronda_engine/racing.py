"""The pace of bots in a game without turns, where they race people. `now` is in milliseconds."""

from itertools import zip_longest

from msgspec.structs import replace

from ronda_engine.advice import next_move
from ronda_engine.clocks import playing_bots
from ronda_engine.control import Gesture, Times
from ronda_engine.core.chance import Chance
from ronda_engine.core.moves import Move
from ronda_engine.match import Match
from ronda_engine.referee import awaiting, scores

NOTICE = 2
"""The time until bots notice a gesture, in `botSeconds`."""
RIVALS_FIRST = 70
"""The percentage of the bots' moves that are first offered to sides with no person present.
The bots share one move at a time, so such a side would be the slower. Tuned by tests/bench."""


def watching(times: Times, match: Match, now: int) -> Times:
    """Notes when the bots will notice each gesture that is newly shown."""

    def noted(shown: int, known: Gesture | None) -> Gesture | None:
        if known and known.gesture == shown:
            return known
        return Gesture(shown, now + NOTICE * times.terms.bot) if shown else None

    pairs = zip_longest(match.game.gestures(match.state), times.gestures)
    return replace(times, gestures=tuple(noted(shown, known) for shown, known in pairs))


def _unnoticed(times: Times, now: int) -> list[int]:
    return [seat for seat, one in enumerate(times.gestures) if one and now < one.noticed_at]


def quickest(times: Times, match: Match, now: int) -> tuple[int, Move] | None:
    """Which bot moves now, and how."""
    levels, unnoticed = playing_bots(times, match), _unnoticed(times, now)
    sides = len(scores(match))
    with_people = {seat % sides for seat in range(match.seat_count) if seat not in levels}
    rivals = {seat: level for seat, level in levels.items() if seat % sides not in with_people}
    if Chance(match.seed, match.revision).for_move("race").below(100) < RIVALS_FIRST and (
        chosen := next_move(match, rivals, unnoticed=unnoticed)
    ):
        return chosen
    return next_move(match, levels, unnoticed=unnoticed)


def paced(times: Times, match: Match, now: int) -> Times:
    """Sets the first time at which a bot will have a move. One that is set is never put off."""
    levels, soon = playing_bots(times, match), now + times.terms.bot
    moments = {soon, *(one.noticed_at for one in times.gestures if one and one.noticed_at > soon)}
    if times.bots_at is not None:
        moments.add(times.bots_at)
    # An awaited bot always has a move, so there is no need to ask it.
    busy = not levels.keys().isdisjoint(awaiting(match))
    for moment in sorted(moments):
        if busy or next_move(match, levels, unnoticed=_unnoticed(times, moment)):
            return replace(times, bots_at=moment)
    return replace(times, bots_at=None)
