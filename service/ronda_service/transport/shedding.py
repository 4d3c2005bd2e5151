"""Sheds load when calls wait too long for a worker.

A worker runs each call to its end at once, so a backlog never shows as calls in flight: it
sits unseen in the transport's queue. So now and then a probe joins that queue, and the
time it takes is the wait that callers are having.
"""

import asyncio
from collections.abc import Callable, Coroutine
from time import monotonic
from typing import Any

from ronda_api.errors import overloaded

Probe = Callable[[], Coroutine[Any, Any, None]]

_CALLS_BETWEEN_LOOKS = 16
_SECONDS_BETWEEN_PROBES = 0.1


class Shedder:
    def __init__(self, max_wait: float, probe: Probe) -> None:
        self._max_wait = max_wait
        self._probe = probe
        self._calls = 0
        self._probing: asyncio.Task[None] | None = None
        self._sent_at = self._looked_at = self._longest_gap = 0.0
        self._share = 0.0
        self._owed = 0.0

    def admit(self) -> None:
        """Refuses the share of calls by which the wait is over its limit, never all of them."""
        self._calls += 1
        if self._calls >= _CALLS_BETWEEN_LOOKS:
            self._calls = 0
            self._look()
        if self._share:
            self._owed += self._share
            if self._owed >= 1:
                self._owed -= 1
                raise overloaded("calls are waiting too long here")

    def _look(self) -> None:
        if self._probing:
            # A probe that is stuck far back has told enough before it returns.
            self._share = max(self._share, self._excess())
        elif monotonic() - self._sent_at > _SECONDS_BETWEEN_PROBES:
            self._send_probe()

    def _send_probe(self) -> None:
        self._sent_at = self._looked_at = monotonic()
        self._longest_gap = 0.0
        self._probing = asyncio.create_task(self._probe())
        self._probing.add_done_callback(self._returned)

    def _returned(self, _probe: object) -> None:
        self._probing, self._share = None, self._excess()
        if self._share:
            self._send_probe()  # So that shedding ends with the queue, even if calls stop.

    def _excess(self) -> float:
        """Leaves out the longest gap between calls: a stall of the machine is no queue."""
        now = monotonic()
        self._longest_gap = max(self._longest_gap, now - self._looked_at)
        self._looked_at = now
        wait = now - self._sent_at - self._longest_gap
        return 1 - self._max_wait / wait if wait > self._max_wait else 0
