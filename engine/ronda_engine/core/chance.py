"""All of a match's luck, derived from its seed. docs/fairness.md is the specification.

A released seed must keep dealing the same cards, so nothing here may change.
"""

import hashlib
import hmac
import struct
from collections.abc import Iterator
from itertools import count

_KEY_CONTEXT = b"ronda/v1/chance"
_WORDS = struct.Struct(">8I")
_WORD_RANGE = 1 << 32


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class Stream:
    """An endless run of random numbers, fixed by a seed and a label."""

    def __init__(self, seed: str, label: str) -> None:
        self._words = self._generate(seed, label)

    @staticmethod
    def _generate(seed: str, label: str) -> Iterator[int]:
        # The seed is the message, not the key: HMAC hashes a long key, which
        # would make the published commitment the key.
        key = hmac.digest(_KEY_CONTEXT, seed.encode(), "sha256")
        for block in count():
            yield from _WORDS.unpack(hmac.digest(key, f"{label}:{block}".encode(), "sha256"))

    def below(self, bound: int) -> int:
        """A number from 0 to `bound - 1`, each equally likely."""
        word = next(self._words)
        while word >= _WORD_RANGE - _WORD_RANGE % bound:
            word = next(self._words)
        return word % bound

    def pick(self, items: bytes) -> int:
        return items[self.below(len(items))]

    def shuffled(self, items: bytes) -> bytes:
        order = bytearray(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return bytes(order)


class Chance:
    """The luck available at one revision of a match.

    Each use has a stream of its own, so no move can change a later deal.
    """

    __slots__ = ("_revision", "_seed")

    def __init__(self, seed: str, revision: int) -> None:
        self._seed = seed
        self._revision = revision

    def for_round(self, purpose: str, number: int) -> Stream:
        """Luck tied to the match's `number`th fresh deck, counted from 1."""
        return Stream(self._seed, f"{purpose}:{number}")

    def for_move(self, purpose: str) -> Stream:
        return Stream(self._seed, f"{purpose}:{self._revision}")

    def deck(self, cards: bytes, number: int) -> bytes:
        return self.for_round("deck", number).shuffled(cards)
