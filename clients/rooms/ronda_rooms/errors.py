"""How the backend says no."""

import logging
import time
from functools import lru_cache

from ronda_client import RondaError

_STATUSES = {"INVALID_ARGUMENT": 400, "FAILED_PRECONDITION": 422, "ABORTED": 409}


class Refused(Exception):
    """A request that changes nothing, with the HTTP status to answer."""

    def __init__(self, status: int, reason: str, detail: str, **more: object) -> None:
        self.status, given = status, {name: value for name, value in more.items() if value}
        self.problem = {"status": status, "reason": reason, "detail": detail, **given}


class Conflict(Exception):
    """Another writer came first, so nothing was written. Read again, and decide again."""


class DatabaseError(Exception):
    """The database cannot be used just now."""


def require(holds: object, reason: str, detail: str, status: int = 409) -> None:
    if not holds:
        raise Refused(status, reason, detail)


def malformed(detail: str) -> Refused:
    return Refused(400, "MALFORMED_REQUEST", detail)


def report(error: Exception) -> Refused:
    """Gives what the player is told, and logs what is the operator's to mend."""
    if isinstance(error, Refused):
        refused = error
    elif isinstance(error, DatabaseError):
        refused = Refused(503, "DATABASE_UNAVAILABLE", "The database failed. Try again.")
    elif not isinstance(error, RondaError):
        logging.error("INTERNAL", exc_info=error)
        return Refused(500, "INTERNAL", "The room's server has a fault.")
    elif (status := _STATUSES.get(error.code.name)) and not error.reason.startswith("STATE_"):
        refused = Refused(status, error.reason, error.detail, message=error.message)
    else:
        refused = Refused(503, "REFEREE_UNAVAILABLE", f"The referee failed ({error.reason}).")
    if refused.status >= 500:
        cause = error if isinstance(error, DatabaseError) else refused.problem["detail"]
        _warn(f"{refused.problem['reason']}: {cause}", time.monotonic() // 60)
    return refused


@lru_cache(64)  # In an outage every room has the same to say, so a line is logged once a minute.
def _warn(line: str, minute: float) -> None:
    logging.warning("%s", line)
