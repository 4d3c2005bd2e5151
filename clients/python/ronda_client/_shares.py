"""Seed shares, for a deal that no one chose. docs/fairness.md gives the order of the steps."""

import hashlib
import re
import secrets
from collections.abc import Sequence

_SHARE = re.compile(r"[0-9a-f]{64}")


def draw_share() -> str:
    """A fresh share. Keep it secret until every commitment is known."""
    return secrets.token_hex(32)


def commitment_of(share: str) -> str:
    """What to publish for a share. For a seed, it is what `seed_commitment` must be."""
    return hashlib.sha256(share.encode()).hexdigest()


def seed_of_shares(shares: Sequence[str]) -> str:
    """The seed of a match started with these `seed_shares`."""
    if not _well_formed(shares):
        raise ValueError("shares must be a list of 2 to 16 texts of 64 lower-case hex digits")
    return commitment_of(":".join(["ronda/v1/shares", *shares]))


def check_shares(shares: Sequence[str], commitments: Sequence[str], seed: str) -> bool:
    """Whether the revealed shares are the ones committed to, in order, and give this seed."""
    return (
        _well_formed(shares)
        and [commitment_of(share) for share in shares] == list(commitments)
        and seed_of_shares(shares) == seed
    )


def _well_formed(shares: object) -> bool:
    return (
        isinstance(shares, Sequence)
        and 2 <= len(shares) <= 16
        and all(isinstance(share, str) and _SHARE.fullmatch(share) for share in shares)
    )
