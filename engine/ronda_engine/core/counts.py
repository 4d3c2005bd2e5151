"""What is counted for each seat over a match, from public events alone."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias

from ronda_engine.core.events import Event, TimedOut
from ronda_engine.core.seats import put

Totals: TypeAlias = tuple[tuple[int, ...], ...]
"""For `TIMEOUTS` and then each of a game's counts, a number for each seat."""


class Count(NamedTuple):
    name: str
    kinds: tuple[type[Event], ...]
    amount: Callable[[Any], int] = lambda _event: 1
    """What an event of those kinds adds."""
    whose: str = "seat"
    """The event's field that names the seat."""


TIMEOUTS = Count("timeouts", (TimedOut,))
ByKind: TypeAlias = dict[type[Event], list[tuple[int, Count]]]
"""The counts that each kind of event adds to, with their places in the `Totals`."""


def by_kind(counts: tuple[Count, ...]) -> ByKind:
    numbered = list(enumerate((TIMEOUTS, *counts)))
    kinds = {kind for _, count in numbered for kind in count.kinds}
    return {kind: [pair for pair in numbered if kind in pair[1].kinds] for kind in kinds}


def added(totals: Totals, counts: ByKind, events: Iterable[Event]) -> Totals:
    for event in events:
        for index, count in counts.get(type(event), ()):
            row, seat = totals[index], getattr(event, count.whose)
            totals = put(totals, index, put(row, seat, row[seat] + count.amount(event)))
    return totals
