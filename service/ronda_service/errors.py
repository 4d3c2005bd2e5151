"""The error catalogue's codes, the same for both doors. errors.proto explains each reason."""

from typing import NamedTuple

from ronda_engine import Malformed, Reason, Refusal

MAX_REQUEST_BYTES = 1 << 20
MAX_REPLAY_MOVES = 10_000
MAX_ENTRIES = 1000
"""In any other list or map."""
MAX_STREAM_ID_BYTES = 256
RETRY_AFTER_SECONDS = 1


class UsageError(Exception):
    """A bad setting or argument, told to the person at the terminal in one line."""


class Codes(NamedTuple):
    grpc: str
    http: int


_REASONS = {
    Codes("INVALID_ARGUMENT", 400): """
        MALFORMED_REQUEST UNKNOWN_RULESET INVALID_OPTION INVALID_SEAT_COUNT INVALID_SEAT
        INVALID_SETUP INVALID_MOVE UNKNOWN_CARD STATE_INVALID STATE_KEY_UNKNOWN REPLAY_TOO_LONG""",
    Codes("FAILED_PRECONDITION", 422): """
        NOT_YOUR_TURN CARD_NOT_IN_HAND CARD_NOT_ON_TABLE NOTHING_TO_DECLARE NOTHING_TO_CHALLENGE
        INVALID_CLAIM MOVE_NOT_IN_GAME MATCH_OVER""",
    Codes("ABORTED", 409): "STALE_REVISION STALE_MOVE",
    Codes("UNAUTHENTICATED", 401): "UNAUTHENTICATED",
    Codes("PERMISSION_DENIED", 403): "INSPECT_DISABLED",
    Codes("NOT_FOUND", 404): "NOT_FOUND",
    Codes("UNIMPLEMENTED", 405): "METHOD_NOT_ALLOWED",
    Codes("DEADLINE_EXCEEDED", 408): "REQUEST_TIMEOUT",
    Codes("RESOURCE_EXHAUSTED", 413): "REQUEST_TOO_LARGE",
    Codes("INVALID_ARGUMENT", 415): "UNSUPPORTED_ENCODING",
    Codes("UNAVAILABLE", 503): "OVERLOADED SHUTTING_DOWN STREAM_EXPIRED STATE_TOO_NEW",
    Codes("INTERNAL", 500): "INTERNAL",
}
CODES = {reason: codes for codes, reasons in _REASONS.items() for reason in reasons.split()}


def malformed(detail: str) -> Refusal:
    return Malformed(Reason.MALFORMED_REQUEST, detail)


def too_large() -> Refusal:
    return Refusal("REQUEST_TOO_LARGE", f"the request must be at most {MAX_REQUEST_BYTES} bytes")


def replay_too_long() -> Refusal:
    return Refusal("REPLAY_TOO_LONG", f"moves must hold at most {MAX_REPLAY_MOVES} moves")


def shutting_down() -> Refusal:
    return Refusal("SHUTTING_DOWN", "this replica is stopping; retry on another")
