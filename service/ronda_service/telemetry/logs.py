"""One JSON object a line on standard error. Nothing from a request's body is ever logged."""

import contextlib
import logging
import os
import traceback
from datetime import UTC, datetime
from pathlib import Path

import msgspec

LEVELS = {name: getattr(logging, name.upper()) for name in ("debug", "info", "warning", "error")}
_SEVERITY = LEVELS | {"notice": logging.CRITICAL}
"""A notice is for whoever started the server, and is written at every level."""
_threshold = logging.INFO


class _Libraries(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Only the template: a library's arguments may hold a request.
        error = record.exc_info[1] if record.exc_info else None
        message = str(record.msg).partition("\n")[0][:200]
        log("error", "library fault", library=record.name, message=message, **whereabouts(error))


def configure(level: str) -> None:
    global _threshold
    _threshold = LEVELS[level]
    logging.basicConfig(level=logging.ERROR, handlers=[_Libraries(logging.ERROR)], force=True)


def log(level: str, event: str, **fields: object) -> None:
    if _SEVERITY[level] >= _threshold:
        entry = {"time": datetime.now(UTC), "level": level, "event": event, "pid": os.getpid()}
        entry |= {name: value for name, value in fields.items() if value is not None}
        # One write keeps the lines of several processes apart. A closed log stops no match.
        with contextlib.suppress(OSError):
            os.write(2, msgspec.json.encode(entry) + b"\n")


def whereabouts(error: BaseException | None) -> dict[str, object]:
    """An exception's type and place, without its text, which may hold cards."""
    if error is None:
        return {}
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{'/'.join(Path(at.filename).parts[-2:])}:{at.lineno} {at.name}" for at in frames]
    return {"exception": type(error).__name__, "stack": stack[-12:]}
