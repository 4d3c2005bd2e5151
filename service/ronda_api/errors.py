"""What each reason is on the wire. errors.proto explains them."""

from typing import Any, NamedTuple

from ronda_api.limits import MAX_REQUEST_BYTES
from ronda_engine import Malformed, Reason, Refusal

RETRY_AFTER_SECONDS = 1


class Codes(NamedTuple):
    grpc: str
    http: int


OK = Codes("OK", 200)
CANCELLED = Codes("CANCELLED", 499)
_REASONS = {
    Codes("INVALID_ARGUMENT", 400): """
        MALFORMED_REQUEST UNKNOWN_RULESET INVALID_OPTION INVALID_SEAT_COUNT INVALID_SEAT
        INVALID_SETUP INVALID_MOVE UNKNOWN_CARD STATE_INVALID STATE_KEY_UNKNOWN REPLAY_TOO_LONG""",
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
CODES = dict.fromkeys(Reason, Codes("FAILED_PRECONDITION", 422)) | {
    Reason(name): codes for codes, names in _REASONS.items() for name in names.split()
}
"""Every other reason is a move against the rules, so a new game adds nothing here."""
_NUMBERS = {"INVALID_ARGUMENT": 3, "RESOURCE_EXHAUSTED": 8, "FAILED_PRECONDITION": 9}
_NUMBERS |= {"ABORTED": 10, "INTERNAL": 13, "UNAVAILABLE": 14}


def entry(refusal: Refusal) -> dict[str, Any]:
    """The error of one move in a batch or on a stream."""
    error = {
        "reason": refusal.reason.value,
        "detail": refusal.detail,
        "code": _NUMBERS[CODES[refusal.reason].grpc],
        "requestId": refusal.request_id,
    }
    return error | ({"message": refusal.sentence.text} if refusal.sentence else {})


def malformed(detail: str) -> Refusal:
    return Malformed(Reason.MALFORMED_REQUEST, detail)


def too_large() -> Refusal:
    return Refusal(
        Reason.REQUEST_TOO_LARGE, f"the request must be at most {MAX_REQUEST_BYTES} bytes"
    )


def too_slow(seconds: float) -> Refusal:
    return Refusal(Reason.REQUEST_TIMEOUT, f"the request must arrive whole within {seconds:g} s")


def too_many_moves(most: int) -> Refusal:
    return Refusal(Reason.REPLAY_TOO_LONG, f"moves must hold at most {most} moves")


def overloaded(why: str) -> Refusal:
    return Refusal(Reason.OVERLOADED, f"{why}; retry after a pause")
