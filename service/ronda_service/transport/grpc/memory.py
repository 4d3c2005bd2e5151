"""Keeps a gRPC worker's memory within bounds.

grpcio gathers each message whole once it is asked for it, and tells neither its size nor its
progress, so a call that is silent looks like one that is sending megabytes. What can be seen is
the process's size. While that is large, or many reads are open, further ones take turns. If it
grows all the same, the calls that may be the cause are cut short.
"""

import asyncio
import ctypes
import mmap
import os
import sys
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from time import monotonic

WINDOW_BYTES = 32 << 10
"""What a caller may send before its message is asked for."""
FEW_READS = 6
"""So many may go on at once whatever the size, so that large requests are still served."""
_SECONDS_BETWEEN_LOOKS = 0.02
_SECONDS_A_TURN = 0.01
_SECONDS_A_TIGHT_TURN = 0.25
_SECONDS_TIGHT = 2
_MANY_READS = 32
_BYTES_FOR_TURNS = 110 << 20
_BYTES_FOR_READS = 160 << 20
_BYTES_FOR_STREAMS = 200 << 20


class MemoryGuard:
    """A call registers its time limit here, oldest first, and the guard may bring that forward."""

    def __init__(self) -> None:
        self.reads: dict[asyncio.Timeout, None] = {}
        self.streams: dict[asyncio.Timeout, None] = {}
        self._turns = asyncio.Semaphore(FEW_READS)
        self._tight_until = 0.0
        self._sizes = os.open("/proc/self/statm", os.O_RDONLY) if sys.platform == "linux" else None

    @asynccontextmanager
    async def reading(self, limit: asyncio.Timeout) -> AsyncIterator[None]:
        """Around a read that may be large. A silent caller keeps its read, but not its turn."""
        turn = None
        if self._turns.locked() or len(self.reads) > _MANY_READS or self._is_tight():
            await self._turns.acquire()
            turn = asyncio.create_task(self._turn())
            turn.add_done_callback(lambda _: self._turns.release())
        self.reads[limit] = None
        try:
            yield
        finally:
            del self.reads[limit]
            if turn:
                turn.cancel()

    async def _turn(self) -> None:
        await asyncio.sleep(_SECONDS_A_TURN)
        if self._is_tight():
            await asyncio.sleep(_SECONDS_A_TIGHT_TURN)

    def _is_tight(self) -> bool:
        """It stays so for a while, since a flood's size falls each time it is cut."""
        if self._resident() > _BYTES_FOR_TURNS:
            self._tight_until = monotonic() + _SECONDS_TIGHT
        return monotonic() < self._tight_until

    async def watch(self) -> None:
        trim = getattr(ctypes.CDLL(None), "malloc_trim", int)
        earlier: Collection[asyncio.Timeout] = ()
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if self._resident() > _BYTES_FOR_READS:
                trim(0)  # Otherwise glibc keeps what earlier calls have freed.
                size = self._resident()
                if size > _BYTES_FOR_READS:
                    # A move is read at once, so it is never found here twice.
                    _cut([read for read in earlier if read in self.reads][FEW_READS:])
                if size > _BYTES_FOR_STREAMS:
                    _cut(list(self.streams)[len(self.streams) // 2 :])
            earlier = list(self.reads)

    def _resident(self) -> int:
        if self._sizes is None:
            return 0
        return int(os.pread(self._sizes, 100, 0).split()[1]) * mmap.PAGESIZE


def _cut(limits: list[asyncio.Timeout]) -> None:
    for limit in limits:
        if not limit.expired():
            limit.reschedule(0)


def was_cut(limit: asyncio.Timeout) -> bool:
    return limit.when() == 0
