"""What a worker process is given by its parent, how it shows life, and how it learns to stop."""

import asyncio
import signal
from collections.abc import Mapping
from dataclasses import dataclass

from ronda_api.context import Context
from ronda_api.later import Queue
from ronda_api.states import Sealer
from ronda_service.config.settings import Settings
from ronda_service.runtime.inbox import Inbox
from ronda_service.runtime.roster import BEAT_SECONDS, Roster
from ronda_service.runtime.scheduling import batch_when_saturated
from ronda_service.telemetry.metrics import Counting
from ronda_service.telemetry.trace import Trace

STOP_GRACE_SECONDS = 20
"""How long calls in flight may take to finish."""
_CPU_SECONDS_BETWEEN_BEATS = 0.05
_COUNTING = Counting()


@dataclass(frozen=True)
class Worker:
    settings: Settings
    sealer: Sealer
    inboxes: Mapping[Queue, Inbox]
    roster: Roster
    slot: int
    lifeline: int
    """A pipe that ends when the parent does, however it ends."""

    def context_for(self, trace: Trace) -> Context:
        return Context(self.sealer, self.settings.inspect, _COUNTING, trace.report)

    def ready(self) -> None:
        self.roster.mark(self.slot, ready=True)

    def start_beating(self, *, on_a_loop: bool) -> None:
        """A timer's signal beats in the middle of any work, so that busy never looks frozen.

        An event loop must never block. Its timer therefore runs only while it computes, and
        the loop itself beats while it is idle.
        """
        alarm, timer, seconds = (
            (signal.SIGVTALRM, signal.ITIMER_VIRTUAL, _CPU_SECONDS_BETWEEN_BEATS)
            if on_a_loop
            else (signal.SIGALRM, signal.ITIMER_REAL, BEAT_SECONDS)
        )
        signal.signal(alarm, lambda *_: self.roster.beat(self.slot))
        signal.siginterrupt(alarm, False)
        signal.setitimer(timer, seconds, seconds)

    async def serve_until_told(self) -> float:
        """Reports ready and waits. Gives the seconds to go on serving, not ready."""
        loop = asyncio.get_running_loop()
        drains: asyncio.Queue[float] = asyncio.Queue()
        loop.add_signal_handler(signal.SIGTERM, drains.put_nowait, self.settings.drain_seconds)
        loop.add_reader(self.lifeline, drains.put_nowait, 0)
        self._beat_on(loop)
        self.ready()
        tuning = asyncio.create_task(batch_when_saturated())
        drain = await drains.get()
        tuning.cancel()
        loop.remove_reader(self.lifeline)
        self.roster.mark(self.slot, ready=False)
        return drain

    def _beat_on(self, loop: asyncio.AbstractEventLoop) -> None:
        self.roster.beat(self.slot)
        loop.call_later(BEAT_SECONDS, self._beat_on, loop)
