"""The parent process: starts the workers, replaces any that dies or freezes, and stops them."""

import gc
import os
import select
import signal
import time
from collections.abc import Callable, Mapping
from typing import NoReturn

from ronda_api.states import Sealer
from ronda_service.config.settings import Settings
from ronda_service.runtime.inbox import Inbox, terms
from ronda_service.runtime.roster import BEAT_SECONDS, PARENT, Roster
from ronda_service.runtime.worker import STOP_GRACE_SECONDS, Worker
from ronda_service.telemetry import metrics, series
from ronda_service.telemetry.logs import log, whereabouts
from ronda_service.usage import UsageError

SERVERS = ("grpc", "http")
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
_SECONDS_BETWEEN_STARTS = 1.0
_SILENT_LOOKS = 10
"""Counted in looks, not by the clock, so that a pause of the whole machine condemns no one."""


class Supervisor:
    """It forks, so it must stay single-threaded and create no gRPC object."""

    def __init__(
        self, settings: Settings, sealer: Sealer, mains: Mapping[str, Callable[[Worker], None]]
    ) -> None:
        queues = terms(settings)
        counts = dict.fromkeys(SERVERS, settings.workers) | {
            name.value: one.processes for name, one in queues.items()
        }
        self._roster = Roster([role for role in mains for _ in range(counts[role])])
        self._settings, self._sealer, self._mains = settings, sealer, mains
        slots = len(self._roster.roles)
        self._inboxes = {name: Inbox(name, one, slots) for name, one in queues.items()}
        self._lifeline, self._lifeline_held = os.pipe()
        self._wakeup, self._wakeup_written = os.pipe()
        self._slots: dict[int, int] = {}
        self._started_at = [-_SECONDS_BETWEEN_STARTS] * len(self._roster.roles)
        self._silences: dict[int, int] = {}
        self._looked_at = 0.0
        self._stopping = False
        self._restarts = {role: metrics.RESTARTS.labels(role) for role in mains}
        series.share(len(self._roster.roles))

    def run(self, on_ready: Callable[[], None]) -> None:
        os.set_blocking(self._wakeup_written, False)
        signal.set_wakeup_fd(self._wakeup_written)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        for stop in _STOP_SIGNALS:
            if stop is not signal.SIGHUP or signal.getsignal(stop) is not signal.SIG_IGN:  # nohup
                signal.signal(stop, self._ask_to_stop)
        gc.freeze()  # Keeps the pages shared with the workers from being copied.
        try:
            self._start_missing()
            while not self._stopping and not self._roster.all_ready():
                for role, _, _ in self._reap(0.01):
                    if not self._stopping:
                        raise UsageError(f"the {role} worker could not start; see the log above")
            if not self._stopping:
                on_ready()
            self._keep_alive()
        finally:
            self._stop()

    def _ask_to_stop(self, *_: object) -> None:
        self._stopping = True

    def _keep_alive(self) -> None:
        while not self._stopping:
            self._start_missing()
            whole = len(self._slots) == len(self._roster.roles)
            for role, pid, status in self._reap(BEAT_SECONDS if whole else 0.1):
                if not self._stopping:
                    log("error", "worker died", role=role, child=pid, status=status)
                    self._restarts[role].inc()

    def _stop(self) -> None:
        """The servers finish their calls first, since those may need the queues."""
        if self._stopping:
            log("info", "stopping", drainSeconds=self._settings.drain_seconds)
        deadline = time.monotonic() + self._settings.drain_seconds + STOP_GRACE_SECONDS + 5
        for pid in self._servers():
            os.kill(pid, signal.SIGTERM)
        while self._servers() and time.monotonic() < deadline:
            self._reap(0.1)
        for pid in self._slots:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)

    def _servers(self) -> list[int]:
        return [pid for pid, slot in self._slots.items() if self._roster.roles[slot] in SERVERS]

    def _reap(self, timeout: float) -> list[tuple[str, int, int]]:
        """Waits for a signal, then gives the role, id and exit status of each ended worker."""
        if select.select([self._wakeup], [], [], timeout)[0]:
            os.read(self._wakeup, 4096)
        self._kill_frozen()
        ended = []
        for pid in list(self._slots):
            reaped, status = os.waitpid(pid, os.WNOHANG)
            if reaped:
                slot = self._slots.pop(pid)
                self._roster.mark(slot, ready=False)
                series.clear_gauges(slot)
                ended.append((self._roster.roles[slot], pid, os.waitstatus_to_exitcode(status)))
        return ended

    def _kill_frozen(self) -> None:
        if time.monotonic() - self._looked_at < BEAT_SECONDS:
            return
        self._looked_at = time.monotonic()
        self._roster.beat(PARENT)
        self._silences = {
            pid: self._silences.get(pid, 0) + 1
            for pid, slot in self._slots.items()
            if self._roster.is_silent(slot)
        }
        for pid, looks in self._silences.items():
            if looks == _SILENT_LOOKS:
                log("error", "worker frozen", role=self._roster.roles[self._slots[pid]], child=pid)
                os.kill(pid, signal.SIGKILL)

    def _start_missing(self) -> None:
        for slot, role in enumerate(self._roster.roles):
            rested = time.monotonic() - self._started_at[slot] >= _SECONDS_BETWEEN_STARTS
            if rested and slot not in self._slots.values():
                self._started_at[slot] = time.monotonic()
                self._roster.beat(slot)
                # Held back until the child has handlers of its own.
                signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
                if (pid := os.fork()) == 0:
                    self._become(role, slot)
                signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
                self._slots[pid] = slot
                log("info", "worker started", role=role, child=pid)

    def _become(self, role: str, slot: int) -> NoReturn:
        status = 1
        try:
            series.take_row(slot)
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            # A terminal or an init system signals the whole group; the parent keeps the order.
            for stop in _STOP_SIGNALS:
                signal.signal(stop, signal.SIG_IGN)
            if role in SERVERS:
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
            os.close(self._lifeline_held)
            worker = Worker(
                self._settings, self._sealer, self._inboxes, self._roster, slot, self._lifeline
            )
            worker.start_beating(on_a_loop=role in SERVERS)
            self._mains[role](worker)
            status = 0
        except BaseException as error:
            log("error", "worker failed", role=role, **whereabouts(error))
        finally:
            os._exit(status)
