"""Sheds load when calls wait too long for a worker.

A worker runs each call to its end at once, so a backlog never shows as calls in flight: it
sits unseen in the transport's queue. So now and then a probe joins that queue, and the
age of the probes that are still in it is the wait that callers are having.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from time import monotonic
from typing import Any

from ronda_service.errors import overloaded

Probe = Callable[[], Coroutine[Any, Any, None]]

_CALLS_BETWEEN_LOOKS = 16
_PROBES_IN_A_WAIT = 5
_FIRST_GUESS_SECONDS = 0.0002
_MOVES_REMEMBERED = 512


class Shedder:
    def __init__(self, max_wait: float, probe: Probe) -> None:
        self._max_wait = max_wait
        self._probe = probe
        self._interval = max_wait / _PROBES_IN_A_WAIT
        self._calls = 0
        self._waiting: dict[asyncio.Task[None], float] = {}
        self._probed_at = 0.0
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
        self._weigh()
        if (now := monotonic()) - self._probed_at > self._interval:
            probe = asyncio.create_task(self._probe())
            self._waiting[probe] = self._probed_at = now
            probe.add_done_callback(self._returned)

    def _returned(self, probe: asyncio.Task[None]) -> None:
        del self._waiting[probe]
        self._weigh()

    def _weigh(self) -> None:
        """Goes by the second oldest probe, so that a stall of the machine is taken for no queue."""
        sent = list(self._waiting.values())
        wait = monotonic() - sent[1] + self._interval if len(sent) > 1 else 0
        self._share = 1 - self._max_wait / wait if wait > self._max_wait else 0


class BatchLine:
    """Runs batches one at a time. Those that wait can be seen, and are weighed by their moves."""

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
