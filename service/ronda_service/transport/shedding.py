"""Sheds load when calls wait too long for a worker.

A worker runs each call to its end at once, so a backlog never shows as calls in flight: it
sits unseen in the transport's queue. So now and then a probe joins that queue, and the
time it takes is the wait that callers are having.
"""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from ronda_engine import Refusal

_CALLS_BETWEEN_PROBES = 16
_SECONDS_BETWEEN_PROBES = 0.1


class Shedder:
    def __init__(self, max_wait: float, probe: Callable[[], Awaitable[object]]) -> None:
        self._max_wait = max_wait
        self._probe = probe
        self._loop = asyncio.get_running_loop()
        self._calls = 0
        self._probing = False
        self._probed_at = 0.0
        self._wait = 0.0
        self._owed = 0.0

    def admit(self) -> None:
        """Refuses the share of calls by which the wait is over its limit, never all of them."""
        self._calls += 1
        if self._calls >= _CALLS_BETWEEN_PROBES:
            self._calls = 0
            if not self._probing and monotonic() - self._probed_at > _SECONDS_BETWEEN_PROBES:
                self._probing = True
                asyncio.run_coroutine_threadsafe(self._measure(), self._loop)
        if self._wait <= self._max_wait:
            return
        if monotonic() - self._probed_at > _SECONDS_BETWEEN_PROBES + 2 * self._wait:
            self._wait = 0  # The burst that was measured has long passed.
            return
        self._owed += 1 - self._max_wait / self._wait
        if self._owed >= 1:
            self._owed -= 1
            raise Refusal("OVERLOADED", "calls are waiting too long here; retry after a pause")

    async def _measure(self) -> None:
        try:
            # The lesser of two, so that one stall of the machine is not taken for a queue.
            wait = await self._time_probe()
            self._wait = min(wait, await self._time_probe()) if wait > self._max_wait else wait
        finally:
            self._probed_at = monotonic()
            self._probing = False

    async def _time_probe(self) -> float:
        began = monotonic()
        await self._probe()
        return monotonic() - began
