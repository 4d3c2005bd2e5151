"""The result, seat by seat."""

from msgspec.structs import replace

from ronda_engine.core import counts
from ronda_engine.core.events import Events, MatchEnded
from ronda_engine.core.records import Record
from ronda_engine.match import Match


class Standing(Record):
    seat: int
    place: int
    quit: bool
    counts: dict[str, int]


def counting(match: Match, *so_far: Events) -> Match:
    """The match with counts, which `play` then keeps. `so_far` is all since it began."""
    game = match.game
    totals: counts.Totals = ((0,) * match.seat_count,) * len(game.count_names)
    for events in so_far:
        totals = counts.added(totals, game.counts_by_kind, events.public)
    return replace(match, counts=totals)


def standings(match: Match, ended: MatchEnded) -> tuple[Standing, ...]:
    game, seats = match.game, range(match.seat_count)
    scores = game.scores(match.state)
    sides = len(scores)
    legs = game.legs_won(match.state) or (0,) * sides

    def merit(side: int) -> tuple[int, bool, int, int]:
        own = seats[side::sides]
        gave_up = match.resigned in own or all(seat in match.left for seat in own)
        outcome = (side in ended.winners) - (side in ended.losers)
        return outcome, not gave_up, legs[side], scores[side]

    merits, names = [merit(side) for side in range(sides)], game.count_names
    return tuple(
        Standing(
            seat,
            1 + sum(other > merits[seat % sides] for other in merits),
            seat == match.resigned or seat in match.left,
            {name: row[seat] for name, row in zip(names, match.counts, strict=False)},
        )
        for seat in seats
    )
