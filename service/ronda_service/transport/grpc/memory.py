"""Keeps a gRPC worker's memory within bounds.

grpcio gathers each message whole once it is asked for it, and tells neither its size nor its
progress, so a call that is silent looks like one that is sending megabytes. What can be seen is
the process's size. While that is large, or many reads are open, further ones take turns. If it
grows all the same, the calls that may be the cause are cut short.
"""

import asyncio
import ctypes
import gc
import mmap
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from time import monotonic
from typing import Protocol, TypeVar

T = TypeVar("T")

WINDOW_BYTES = 32 << 10
"""What a caller may send before its message is asked for."""
_FEW_READS = 6
"""So many may go on at once whatever the size, so that large requests are still served."""
_SECONDS_BETWEEN_LOOKS = 0.02
_SECONDS_A_TURN = 0.01
_SECONDS_A_TIGHT_TURN = 0.25
_SECONDS_TIGHT = 2
_SECONDS_BETWEEN_COLLECTIONS = 0.25
_MOST_TIME_COLLECTING = 0.05
_MANY_READS = 32
_BYTES_FOR_TURNS = 110 << 20
_BYTES_FOR_READS = 160 << 20
_BYTES_FOR_STREAMS = 200 << 20
# Without this, glibc keeps what earlier calls have freed.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", int)


class Readable(Protocol):
    async def read(self) -> object: ...


class MemoryGuard:
    """A call registers its time limit here, oldest first, and the guard may bring that forward."""

    def __init__(self) -> None:
        self._reads: dict[asyncio.Timeout, None] = {}
        self._streams: dict[asyncio.Timeout, None] = {}
        self._turns = asyncio.Semaphore(_FEW_READS)
        self._tight_until = self._next_collection = 0.0
        self._sizes = os.open("/proc/self/statm", os.O_RDONLY) if sys.platform == "linux" else None

    async def read(self, call: Readable, limit: asyncio.Timeout) -> object:
        """A unary call's message. The first few reads are never cut, so they skip the rest."""
        if len(self._reads) >= _FEW_READS:
            async with self.reading(limit):
                return await shielded(call.read())
        self._reads[limit] = None
        try:
            return await call.read()
        finally:
            del self._reads[limit]

    @contextmanager
    def streaming(self, life: asyncio.Timeout) -> Iterator[None]:
        self._streams[life] = None
        try:
            yield
        finally:
            del self._streams[life]

    @property
    def streams(self) -> Collection[asyncio.Timeout]:
        return self._streams.keys()

    @asynccontextmanager
    async def reading(self, limit: asyncio.Timeout) -> AsyncIterator[None]:
        """Around a read that may be large. A silent caller keeps its read, but not its turn."""
        turn = None
        if self._turns.locked() or len(self._reads) > _MANY_READS or self._is_tight():
            await self._turns.acquire()
            turn = asyncio.create_task(self._turn())
            turn.add_done_callback(lambda _: self._turns.release())
        self._reads[limit] = None
        try:
            yield
        finally:
            del self._reads[limit]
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
        earlier: Collection[asyncio.Timeout] = ()
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if self._resident() > _BYTES_FOR_TURNS:
                self._collect()
            if self._resident() > _BYTES_FOR_READS:
                _trim(0)
                size = self._resident()
                if size > _BYTES_FOR_READS:
                    # A move is read at once, so it is never found here twice.
                    _cut([read for read in earlier if read in self._reads][_FEW_READS:])
                if size > _BYTES_FOR_STREAMS:
                    _cut(list(self._streams)[len(self._streams) // 2 :])
            earlier = list(self._reads)

    def _collect(self) -> None:
        """A refusal's traceback can hold its message in a cycle. Python's collector counts objects
        and not bytes, so in a worker that has gone quiet it would never run."""
        if (began := monotonic()) >= self._next_collection:
            gc.collect()
            _trim(0)
            pause = (monotonic() - began) / _MOST_TIME_COLLECTING
            self._next_collection = began + max(pause, _SECONDS_BETWEEN_COLLECTIONS)

    def _resident(self) -> int:
        if self._sizes is None:
            return 0
        return int(os.pread(self._sizes, 100, 0).split()[1]) * mmap.PAGESIZE


def shielded(reading: Awaitable[T]) -> Awaitable[T]:
    """For reads that may be cut: grpcio never frees a message that comes for a cancelled one."""
    task = asyncio.ensure_future(reading)
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    return asyncio.shield(task)


def _cut(limits: list[asyncio.Timeout]) -> None:
    for limit in limits:
        if not limit.expired():
            limit.reschedule(0)


def was_cut(limit: asyncio.Timeout) -> bool:
    return limit.when() == 0
