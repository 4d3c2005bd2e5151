"""How a resignation, or seats that have left, change the end of a match."""

from typing import Any

from msgspec.structs import replace

from ronda_engine.core.events import EndReason, MatchEnded
from ronda_engine.core.game import Game


def after_departures(
    game: Game[Any, Any], state: Any, seat_count: int, resigned: int | None, left: tuple[int, ...]
) -> MatchEnded | None:
    """The ending, if there is one. A side all of whose seats have left always loses."""
    points = game.scores(state)
    sides = range(len(points))
    loyal = {seat % len(sides) for seat in range(seat_count) if seat not in left}
    deserted = set(sides) - loyal

    def best(among: set[int]) -> set[int]:
        legs = game.legs_won(state) or (0,) * len(sides)
        top = max((legs[side], points[side]) for side in among)
        return {side for side in among if (legs[side], points[side]) == top}

    if resigned is not None:
        loser = {resigned % len(sides)}
        return _ended(best(loyal - loser), deserted | loser, EndReason.RESIGNATION)
    ended = game.ending(state)
    if not deserted:
        return ended
    if ended is not None:
        winners = loyal.intersection(ended.winners) or best(loyal)
        losers = deserted.union(ended.losers) - winners
        return replace(ended, winners=tuple(sorted(winners)), losers=tuple(sorted(losers)))
    if len(loyal.difference(game.seats_out(state))) > 1:
        return None
    return _ended(loyal if game.single_loser else best(loyal), deserted, EndReason.DESERTION)


def _ended(winners: set[int], losers: set[int], reason: EndReason) -> MatchEnded:
    return MatchEnded(tuple(sorted(winners)), tuple(sorted(losers)), reason)
