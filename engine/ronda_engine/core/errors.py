"""Why the referee says no."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Reason(StrEnum):
    """The error catalogue, which errors.proto explains."""

    MALFORMED_REQUEST = "MALFORMED_REQUEST"
    UNKNOWN_RULESET = "UNKNOWN_RULESET"
    INVALID_OPTION = "INVALID_OPTION"
    INVALID_SEAT_COUNT = "INVALID_SEAT_COUNT"
    INVALID_SEAT = "INVALID_SEAT"
    INVALID_SETUP = "INVALID_SETUP"
    INVALID_MOVE = "INVALID_MOVE"
    UNKNOWN_CARD = "UNKNOWN_CARD"
    STATE_INVALID = "STATE_INVALID"
    NOT_YOUR_TURN = "NOT_YOUR_TURN"
    CARD_NOT_IN_HAND = "CARD_NOT_IN_HAND"
    CARD_NOT_ON_TABLE = "CARD_NOT_ON_TABLE"
    CARD_DOES_NOT_MATCH = "CARD_DOES_NOT_MATCH"
    NOTHING_TO_DECLARE = "NOTHING_TO_DECLARE"
    NOTHING_TO_CATCH = "NOTHING_TO_CATCH"
    NOTHING_TO_CHALLENGE = "NOTHING_TO_CHALLENGE"
    INVALID_CLAIM = "INVALID_CLAIM"
    MOVE_NOT_IN_GAME = "MOVE_NOT_IN_GAME"
    MATCH_OVER = "MATCH_OVER"
    STALE_REVISION = "STALE_REVISION"
    STALE_MOVE = "STALE_MOVE"

    # Only a server or a device gives these.
    STATE_KEY_UNKNOWN = "STATE_KEY_UNKNOWN"
    STATE_TOO_NEW = "STATE_TOO_NEW"
    REPLAY_TOO_LONG = "REPLAY_TOO_LONG"
    UNAUTHENTICATED = "UNAUTHENTICATED"
    INSPECT_DISABLED = "INSPECT_DISABLED"
    NOT_FOUND = "NOT_FOUND"
    METHOD_NOT_ALLOWED = "METHOD_NOT_ALLOWED"
    REQUEST_TIMEOUT = "REQUEST_TIMEOUT"
    REQUEST_TOO_LARGE = "REQUEST_TOO_LARGE"
    UNSUPPORTED_ENCODING = "UNSUPPORTED_ENCODING"
    OVERLOADED = "OVERLOADED"
    SHUTTING_DOWN = "SHUTTING_DOWN"
    STREAM_EXPIRED = "STREAM_EXPIRED"
    INTERNAL = "INTERNAL"


class Sentence(NamedTuple):
    """A refusal as a player reads it."""

    language: str
    text: str


class Refusal(Exception):
    """A request that changes nothing. `detail` names the field and never a card."""

    # The layers above fill these in as it passes on its way to the caller.
    ruleset: str | None = None
    sentence: Sentence | None = None
    request_id = ""

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}"


class Malformed(Refusal):
    """The request cannot be read as asked: an unknown name, or a value out of range."""


class Illegal(Refusal):
    """The request is well formed, but the rules do not allow it."""


# Not a court card, and too short and with too few digits to be a key, a drawn seed or a state.
_NAME = re.compile(r"(?!(?i:[jqka])[-_ ])(?!(?:.*[0-9]){4})[A-Za-z_@$][A-Za-z0-9_. -]{0,39}")


def quoted(name: str) -> str:
    """A caller's word, fit to repeat: anything long or odd might be a secret."""
    return f"'{name}'" if _NAME.fullmatch(name) else "(name not shown)"


def one_of(choices: Iterable[object]) -> str:
    """Lists choices for a message.

    >>> one_of([2, 3, 4])
    '2, 3 or 4'
    """
    *first, last = map(str, choices)
    return f"{', '.join(first)} or {last}" if first else last
