"""Collects the seed shares of a deal that no one chose: every commitment, then every share."""

import time

from msgspec import Struct, field

from ronda_client import commitment_of, draw_share
from ronda_rooms.errors import malformed, require

SHUFFLE_SECONDS = 10


class Shuffle(Struct):
    attempt: int
    commitments: dict[int, str | None]  # By seat, for the players who take part.
    late: list[int] = []  # The seats whose share did not come in an earlier attempt.
    shares: dict[int, str] = {}
    house_share: str = field(default_factory=draw_share)
    due: float = field(default_factory=lambda: time.time() + SHUFFLE_SECONDS)

    @property
    def listed(self) -> list[str]:
        """Every commitment, the house's first. Empty until all have come."""
        given = [one for one in self.commitments.values() if one]
        whole = len(given) == len(self.commitments)
        return [commitment_of(self.house_share), *given] if whole else []

    @property
    def missing(self) -> list[int]:
        """The seats that the shuffle is waiting for."""
        come = self.shares if self.listed else self.commitments
        return [seat for seat in self.commitments if not come.get(seat)]

    @property
    def all_shares(self) -> list[str]:
        return [self.house_share, *(self.shares[seat] for seat in self.commitments)]

    def take(self, seat: int, commitment: str, share: str) -> None:
        if bool(commitment) == bool(share):
            raise malformed("give either commitment or share")
        missing, earlier = self.missing, self.commitments[seat]
        if share:
            require(self.listed, "STALE_SHARE", "Keep your share until every commitment is listed.")
            if commitment_of(share) != earlier:
                raise malformed("share is not the one that you committed to")
            self.shares[seat] = share
        else:
            require(earlier in (None, commitment), "STALE_SHARE", "You committed to another share.")
            self.commitments[seat] = commitment
        if missing == [seat] and (share or not earlier):  # The last commitment, or the last share.
            self.due = time.time() + (0 if share else SHUFFLE_SECONDS)

    def afresh(self, attempt: int) -> "Shuffle":
        """Starts over without the late seats. The house has seen shares, so all are new."""
        others = [seat for seat in self.commitments if seat not in self.missing]
        fresh = Shuffle(attempt, dict.fromkeys(others), sorted([*self.late, *self.missing]))
        fresh.due = fresh.due if others else time.time()
        return fresh
