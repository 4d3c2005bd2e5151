"""What a server's states and a device's have in common."""

import binascii
from typing import NamedTuple, Protocol

from ronda_engine import Malformed, Match, Reason, Refusal

FORMAT = 3
"""The latest. A match is kept in the earliest format whose readers would play it rightly."""
MAX_STATE_CHARACTERS = 768
DEVICE_PREFIX = "device."
"""A dot is not base64, so no server's state begins like this."""
_TO_URL_SAFE = bytes.maketrans(b"+/", b"-_")
_FROM_URL_SAFE = bytes.maketrans(b"-_", b"+/")


class Opened(NamedTuple):
    match: Match
    key_id: str
    format: int


class Sealer(Protocol):
    """Turns a match into a state and back."""

    def seal(self, match: Match, /) -> str: ...
    def open(self, state: str, /) -> Opened: ...


def encode(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).translate(_TO_URL_SAFE, b"=").decode()


def decode(text: str) -> bytes:
    """Refuses what is too short or too long to hold a match."""
    if not 30 < len(text) <= MAX_STATE_CHARACTERS:
        raise damaged()
    try:
        data = binascii.a2b_base64(text.encode().translate(_FROM_URL_SAFE) + b"==")
    except ValueError:
        raise damaged() from None
    # Base64 decoding forgives stray characters and spare bits; a state has one spelling.
    if encode(data) != text:
        raise damaged()
    return data


def damaged() -> Refusal:
    return Malformed(
        Reason.STATE_INVALID,
        "state is damaged or is not a state; send it exactly as an Update gave it",
    )


def foreign(maker: str, reader: str) -> Refusal:
    return Malformed(
        Reason.STATE_INVALID,
        f"state was made on a {maker}, and a {reader} does not take it; "
        "send the match's start and moves to ReplayMatch",
    )
