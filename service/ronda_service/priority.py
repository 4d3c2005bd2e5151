"""How the server's processes share a core. docs/performance.md has the effects."""

import contextlib
import os
import signal
import sys
from collections.abc import Iterator

_NICENESS = 10
_SECONDS_BETWEEN_YIELDS = 0.0003


def finish_before_switching() -> None:
    """For a door, before it starts threads: a thread that wakes lets the running one finish.

    Otherwise the transport's threads interrupt each move many times, only to wait for the
    interpreter lock.
    """
    if sys.platform == "linux":
        with contextlib.suppress(OSError):  # A sandbox may forbid it.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def stand_back() -> None:
    """For a lane: a small share of a busy core, though never none."""
    os.nice(_NICENESS)
    signal.signal(signal.SIGALRM, lambda *_: os.sched_yield())


@contextlib.contextmanager
def giving_way() -> Iterator[None]:
    """Offers the core to a waiting move far more often than the kernel's tick would."""
    signal.setitimer(signal.ITIMER_REAL, _SECONDS_BETWEEN_YIELDS, _SECONDS_BETWEEN_YIELDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
