"""The limits, and the error catalogue's codes. errors.proto explains each reason."""

from typing import NamedTuple

from ronda_engine import Malformed, Reason, Refusal

MAX_REQUEST_BYTES = 1 << 20
MAX_REPLAY_MOVES = 10_000
MAX_REVIEW_MOVES = 500
MAX_BATCH_MOVES = 64
MAX_BOT_MOVES = 100
MAX_ENTRIES = 1000
"""In any other list or map."""
MAX_NAME_CHARACTERS = 64
MAX_STREAM_ID_BYTES = 256
RETRY_AFTER_SECONDS = 1


class UsageError(Exception):
    """A bad setting or argument, told to the person at the terminal in one line."""


class Codes(NamedTuple):
    grpc: str
    http: int


OK = Codes("OK", 200)
CANCELLED = Codes("CANCELLED", 499)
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


class Sentence(NamedTuple):
    """A refusal as a player reads it."""

    language: str
    text: str


class Explained(Refusal):
    """A refusal with its ruleset, for the log, and a sentence if the caller asked for words."""

    def __init__(
        self, reason: str, detail: str, ruleset: str | None, sentence: Sentence | None = None
    ) -> None:
        super().__init__(reason, detail)
        self.ruleset = ruleset
        self.sentence = sentence


def unauthenticated() -> Refusal:
    return Refusal(
        "UNAUTHENTICATED", "authorization must be `Bearer` and one of the server's API keys"
    )


def malformed(detail: str) -> Refusal:
    return Malformed(Reason.MALFORMED_REQUEST, detail)


def too_large() -> Refusal:
    return Refusal("REQUEST_TOO_LARGE", f"the request must be at most {MAX_REQUEST_BYTES} bytes")


def too_slow(seconds: float) -> Refusal:
    return Refusal("REQUEST_TIMEOUT", f"the request must arrive whole within {seconds:g} s")


def too_many_moves(most: int) -> Refusal:
    return Refusal("REPLAY_TOO_LONG", f"moves must hold at most {most} moves")


def overloaded(why: str) -> Refusal:
    return Refusal("OVERLOADED", f"{why}; retry after a pause")


def shutting_down() -> Refusal:
    return Refusal("SHUTTING_DOWN", "this replica is stopping; retry on another")
