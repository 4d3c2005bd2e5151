"""One JSON object a line on standard error. Nothing from a request's body is ever logged."""

import contextlib
import logging
import os
import stat
import traceback
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from ronda_service.telemetry.series import Counter, Family

LEVELS = {name: getattr(logging, name.upper()) for name in ("debug", "info", "warning", "error")}
_SEVERITY = LEVELS | {"notice": logging.CRITICAL}
"""A notice is for whoever started the server, and is written at every level."""
_LOST = Family(Counter, "ronda_log_lines_lost", "Lines that standard error did not take.").labels()
_threshold = logging.INFO
_torn = False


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
    with contextlib.suppress(OSError):
        _never_wait()


def _never_wait() -> None:
    """Makes a full pipe or a paused terminal refuse a line, instead of stopping the worker."""
    if not stat.S_ISREG(os.fstat(2).st_mode):
        # Opened anew where that is possible, so that the shell's own copy still waits.
        with contextlib.suppress(OSError):
            own = os.open("/proc/self/fd/2", os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
            os.dup2(own, 2)
            os.close(own)
        os.set_blocking(2, False)


def is_debug() -> bool:
    return _threshold <= logging.DEBUG


def log(level: str, event: str, **fields: object) -> None:
    if _SEVERITY[level] >= _threshold:
        entry = {"time": datetime.now(UTC), "level": level, "event": event, "pid": os.getpid()}
        entry |= {name: value for name, value in fields.items() if value is not None}
        _write(msgspec.json.encode(entry) + b"\n")


def _write(line: bytes) -> None:
    """One write keeps the lines of several processes apart."""
    global _torn
    if _torn:
        line = b"\n" + line
    try:
        _torn = os.write(2, line) < len(line)
        if not _torn:
            return
    except OSError:
        pass  # Full or closed, which stops no match.
    _LOST.inc()


def whereabouts(error: BaseException | None) -> dict[str, object]:
    """An exception's type and place, without its text, which may hold cards."""
    if error is None:
        return {}
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{'/'.join(Path(at.filename).parts[-2:])}:{at.lineno} {at.name}" for at in frames]
    return {"exception": type(error).__name__, "stack": stack[-12:]}
