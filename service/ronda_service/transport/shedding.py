"""Sheds load when calls wait too long for a worker.

A worker runs each call to its end at once, so a backlog never shows as calls in flight: it
sits unseen in the transport's queue. So now and then a probe joins that queue, and the
time it takes is the wait that callers are having.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from time import monotonic

from ronda_service.errors import overloaded

_CALLS_BETWEEN_PROBES = 16
_SECONDS_BETWEEN_PROBES = 0.1
_FIRST_GUESS_SECONDS = 0.0002
_MOVES_REMEMBERED = 512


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
            raise overloaded("calls are waiting too long here")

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


class BatchLine:
    """Runs batches one at a time. Those that wait can be seen, so they are weighed by their moves."""

    def __init__(self, max_wait: float) -> None:
        self._max_wait = max_wait
        self._lock = asyncio.Lock()
        self._moves_ahead = 0
        self._seconds_a_move = _FIRST_GUESS_SECONDS

    @asynccontextmanager
    async def turn(self, moves: int) -> AsyncIterator[None]:
        if self._moves_ahead * self._seconds_a_move > self._max_wait:
            raise overloaded("too many batched moves are waiting here")
        self._moves_ahead += moves
        try:
            async with self._lock:
                began = monotonic()
                yield
                weight = moves / (moves + _MOVES_REMEMBERED)
                taken = (monotonic() - began) / max(moves, 1)
                self._seconds_a_move += weight * (taken - self._seconds_a_move)
        finally:
            self._moves_ahead -= moves
