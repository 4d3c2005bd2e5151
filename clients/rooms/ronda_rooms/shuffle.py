"""Collects the seed shares of a deal that no one chose: every commitment, then every share."""

import time
from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from ronda_client import commitment_of, draw_share
from ronda_rooms.errors import Refused, malformed

SHUFFLE_SECONDS = 10


class Shuffle(Struct):
    attempt: int
    house_share: str
    commitments: dict[int, str | None]
    """By seat, for the players who take part."""
    shares: dict[int, str]
    late: list[int]
    """The seats whose share did not come in an earlier attempt."""
    due: float

    @classmethod
    def among(cls, seats: Iterable[int], attempt: int, late: Iterable[int] = ()) -> Self:
        due = time.time() + SHUFFLE_SECONDS
        return cls(attempt, draw_share(), dict.fromkeys(seats), {}, sorted(late), due)

    @property
    def listed(self) -> list[str]:
        """Every commitment, the house's first. Empty until all have come."""
        given = [one for one in self.commitments.values() if one]
        whole = len(given) == len(self.commitments)
        return [commitment_of(self.house_share), *given] if whole else []

    @property
    def missing(self) -> list[int]:
        """The seats that the shuffle is waiting for."""
        if self.listed:
            return [seat for seat in self.commitments if seat not in self.shares]
        return [seat for seat, commitment in self.commitments.items() if not commitment]

    @property
    def all_shares(self) -> list[str]:
        return [self.house_share, *(self.shares[seat] for seat in self.commitments)]

    def commit(self, seat: int, commitment: str) -> None:
        if self.commitments[seat] is None:
            self.commitments[seat] = commitment
            if self.listed:
                self.due = time.time() + SHUFFLE_SECONDS
        elif self.commitments[seat] != commitment:
            raise Refused(409, "STALE_SHARE", "You have already committed to another share.")

    def reveal(self, seat: int, share: str) -> None:
        if not self.listed:
            raise Refused(409, "STALE_SHARE", "Keep your share until every commitment is listed.")
        if commitment_of(share) != self.commitments[seat]:
            raise malformed("share is not the one that you committed to")
        if seat not in self.shares:
            self.shares[seat] = share
            if not self.missing:
                self.due = time.time()

    def afresh(self, attempt: int) -> Self:
        """Starts over without the late seats. The house has seen shares, so all are new."""
        others = [seat for seat in self.commitments if seat not in self.missing]
        fresh = self.among(others, attempt, [*self.late, *self.missing])
        if not others:
            fresh.due = time.time()
        return fresh
