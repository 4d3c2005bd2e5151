"""Keeps a gRPC worker's memory within bounds.

grpcio gathers each message whole, and tells neither its size nor its progress, so a call that
is silent looks like one that is sending megabytes. What can be seen is the process's size.
While that is too large, the calls that may be the cause are cut short.
"""

import asyncio
import ctypes
import mmap
import os
import sys
from collections.abc import Collection

_SECONDS_BETWEEN_LOOKS = 0.05
_BYTES_FOR_READS = 160 << 20
_BYTES_FOR_STREAMS = 220 << 20
_READS_SPARED = 4
"""The oldest go on, so that large requests are still served, a few at a time."""


class MemoryGuard:
    """A call registers its time limit here, oldest first, and the guard may bring that forward."""

    def __init__(self) -> None:
        self.reads: dict[asyncio.Timeout, None] = {}
        self.streams: dict[asyncio.Timeout, None] = {}

    async def watch(self) -> None:
        if sys.platform != "linux":
            return
        sizes = os.open("/proc/self/statm", os.O_RDONLY)
        trim = getattr(ctypes.CDLL(None), "malloc_trim", int)
        earlier: Collection[asyncio.Timeout] = ()
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if _resident(sizes) > _BYTES_FOR_READS:
                trim(0)  # Otherwise glibc keeps what earlier calls have freed.
                size = _resident(sizes)
                if size > _BYTES_FOR_READS:
                    # A move is read at once, so it is never found here twice.
                    _cut([read for read in self.reads if read in earlier][_READS_SPARED:])
                if size > _BYTES_FOR_STREAMS:
                    _cut(list(self.streams)[len(self.streams) // 2 :])
            earlier = set(self.reads)


def _resident(sizes: int) -> int:
    return int(os.pread(sizes, 100, 0).split()[1]) * mmap.PAGESIZE


def _cut(limits: list[asyncio.Timeout]) -> None:
    for limit in limits:
        if not limit.expired():
            limit.reschedule(0)


def was_cut(limit: asyncio.Timeout) -> bool:
    return limit.when() == 0
