"""A computer player's own randomness."""

import hashlib
import random
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

import msgspec

T = TypeVar("T")


class Luck:
    """Random choices fixed by a seed and some facts.

    All come from `random()`, the one method that Python keeps the same between versions.
    """

    def __init__(self, seed: str | bytes, facts: object) -> None:
        self._seed, self._facts = seed, facts

    @cached_property
    def fraction(self) -> Callable[[], float]:
        """Seeded on first use, since that costs as much as the rest of a simple choice."""
        digest = hashlib.sha256(msgspec.msgpack.encode((self._seed, self._facts))).digest()
        return random.Random(int.from_bytes(digest)).random

    def about(self, facts: object) -> "Luck":
        """Luck that stays the same while `facts` do, for a choice that must not be rolled anew."""
        return Luck(self._seed, facts)

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        fraction = self.fraction
        return sorted(items, key=lambda _item: fraction())
