"""The numbers behind the metrics, in memory that all of a replica's processes share.

Each process writes only to its own row, so counting takes no lock, and a scrape adds up the
rows. A worker's replacement inherits its row. Every series is declared before the first fork.
"""

import mmap
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

_own: Any = array("d")
_rows: list[Any] = [_own]


class Series:
    __slots__ = ("at", "bounds", "shown_at_zero")

    def __init__(self, bounds: Sequence[float], shown_at_zero: bool) -> None:
        assert isinstance(_own, array), "a series must be declared before the workers start"
        self.at, self.bounds, self.shown_at_zero = len(_own), bounds, shown_at_zero
        _own.extend([0] * (len(bounds) + 2 if bounds else 1))


class Counter(Series):
    __slots__ = ()

    def inc(self) -> None:
        _own[self.at] += 1


class Gauge(Series):
    __slots__ = ()

    def set(self, value: float) -> None:
        _own[self.at] = value


class Histogram(Series):
    """Its cells are the sum, a count for each bound, and a count for what lies above them."""

    __slots__ = ()

    def observe(self, value: float) -> None:
        at = self.at
        _own[at] += value
        _own[at + 1 + bisect_left(self.bounds, value)] += 1


SeriesT = TypeVar("SeriesT", bound=Series)


class Family(Generic[SeriesT]):
    """One metric, with a series for each set of label values."""

    def __init__(
        self,
        kind: type[SeriesT],
        name: str,
        meaning: str,
        *label_names: str,
        bounds: Sequence[float] = (),
    ) -> None:
        self.kind, self.name, self.meaning = kind, name, meaning
        self.label_names, self._bounds = label_names, bounds
        self.series: dict[tuple[str, ...], SeriesT] = {}
        FAMILIES.append(self)

    def labels(self, *values: object, shown_at_zero: bool = True) -> SeriesT:
        """A series that is shown at zero lets Prometheus see its first increase."""
        key = tuple(map(str, values))
        if key not in self.series:
            self.series[key] = self.kind(self._bounds, shown_at_zero)
        return self.series[key]


FAMILIES: list[Family[Any]] = []


def share(slots: int) -> None:
    """Makes a row for each worker's slot. The last row is the parent's."""
    global _own
    width = len(_own)
    cells = memoryview(mmap.mmap(-1, (slots + 1) * width * _own.itemsize)).cast("d")
    _rows[:] = [cells[row * width : (row + 1) * width] for row in range(slots + 1)]
    _rows[-1][:] = _own
    _own = _rows[-1]


def take_row(slot: int) -> None:
    global _own
    _own = _rows[slot]


def clear_gauges(slot: int) -> None:
    """What a dead worker counted stands, but it no longer holds anything."""
    for family in FAMILIES:
        for gauge in family.series.values() if family.kind is Gauge else ():
            _rows[slot][gauge.at] = 0


def totals() -> list[float]:
    return list(map(sum, zip(*_rows, strict=True)))
