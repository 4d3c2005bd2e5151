"""Gives up on requests that do not arrive whole."""

import asyncio
from collections.abc import Awaitable
from typing import Any, TypeVar

from ronda_engine import Refusal

T = TypeVar("T")

_SWEEPS = 4


class Patience:
    """One sweep now and then, because a timer for each request costs as much as its move."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._loop = asyncio.get_running_loop()
        self._waiting_since: dict[Any, int] = {}
        self._sweeps = 0
        self._sweep()

    @property
    def waiting(self) -> int:
        return len(self._waiting_since)

    async def wait(self, reading: Awaitable[T]) -> T:
        task = asyncio.current_task(self._loop)
        self._waiting_since[task] = self._sweeps
        try:
            return await reading
        except asyncio.CancelledError:
            if task is None or task in self._waiting_since:
                raise
            task.uncancel()
            raise Refusal(
                "REQUEST_TIMEOUT", f"the request must arrive whole within {self._seconds:g} s"
            ) from None
        finally:
            self._waiting_since.pop(task, None)

    def _sweep(self) -> None:
        self._sweeps += 1
        for task, since in list(self._waiting_since.items()):
            if self._sweeps - since > _SWEEPS:
                del self._waiting_since[task]
                task.cancel()
        self._loop.call_later(self._seconds / _SWEEPS, self._sweep)
