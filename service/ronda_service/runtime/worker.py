"""What a worker process is given by its parent, and how it learns that it should stop."""

import asyncio
import mmap
import signal
from dataclasses import dataclass
from pathlib import Path

from ronda_service.api.context import Context
from ronda_service.config.settings import Settings
from ronda_service.runtime.scheduling import batch_when_saturated

STOP_GRACE_SECONDS = 20
"""How long calls in flight may take to finish."""


class Roster:
    """Which processes are ready, in memory that the whole server shares."""

    def __init__(self, roles: list[str]) -> None:
        self.roles = roles
        self._ready = mmap.mmap(-1, len(roles))

    def mark(self, slot: int, *, ready: bool) -> None:
        self._ready[slot] = ready

    def all_ready(self) -> bool:
        return all(self._ready[:])

    def every_role_ready(self) -> bool:
        return {role for slot, role in enumerate(self.roles) if self._ready[slot]} == {*self.roles}


@dataclass(frozen=True)
class Worker:
    settings: Settings
    context: Context
    folder: Path
    """The server's private folder, for sockets and metrics."""
    roster: Roster
    slot: int
    lifeline: int
    """A pipe that ends when the parent does, however it ends."""

    def ready(self) -> None:
        self.roster.mark(self.slot, ready=True)

    async def serve_until_told(self) -> float:
        """Reports ready and waits. Gives the seconds to go on serving, not ready."""
        loop = asyncio.get_running_loop()
        drains: asyncio.Queue[float] = asyncio.Queue()
        loop.add_signal_handler(signal.SIGTERM, drains.put_nowait, self.settings.drain_seconds)
        loop.add_reader(self.lifeline, drains.put_nowait, 0)
        self.ready()
        tuning = asyncio.create_task(batch_when_saturated())
        drain = await drains.get()
        tuning.cancel()
        loop.remove_reader(self.lifeline)
        self.roster.mark(self.slot, ready=False)
        return drain
