"""Going round the table."""

from collections.abc import Container
from typing import TypeVar

T = TypeVar("T")


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """A copy of a per-seat or per-side tuple with one entry replaced."""
    copy = list(values)
    copy[index] = value
    return tuple(copy)


def sizes(piles: tuple[bytes, ...]) -> tuple[int, ...]:
    return tuple(map(len, piles))


def from_leader(dealer: int, seat_count: int) -> list[int]:
    """Every seat in order of play, ending with the dealer."""
    return [(dealer + step) % seat_count for step in range(1, seat_count + 1)]


def next_still_in(seat: int, seat_count: int, out: Container[int]) -> int:
    for step in range(1, seat_count):
        if (other := (seat + step) % seat_count) not in out:
            return other
    return seat
