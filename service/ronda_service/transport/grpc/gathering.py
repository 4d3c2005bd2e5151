"""Lets the calls of a busy worker run in groups.

grpcio hands calls over one at a time, with thread switches in between, so each move would start
on cold caches. Moves that run back to back are about a quarter cheaper.
"""

import asyncio

_SECONDS = 0.001
_SMALLEST_USEFUL_GROUP = 2.5
_GROUPS_REMEMBERED = 8
_CALLS_BETWEEN_TRIES = 20


class Gathering:
    def __init__(self) -> None:
        self._release = asyncio.Event()
        self._waiting = self._crowded_calls = 0
        self._usual_group = 0.0

    async def join(self, *, alone: bool) -> None:
        """Waits up to a millisecond for the calls behind, if there have lately been enough."""
        if not self._waiting:
            if self._usual_group < _SMALLEST_USEFUL_GROUP:
                self._crowded_calls += not alone
                if alone or self._crowded_calls % _CALLS_BETWEEN_TRIES:
                    return
            asyncio.get_running_loop().call_later(_SECONDS, self._go)
        self._waiting += 1
        await self._release.wait()

    def _go(self) -> None:
        self._usual_group += (self._waiting - self._usual_group) / _GROUPS_REMEMBERED
        self._waiting = 0
        self._release.set()
        self._release.clear()
