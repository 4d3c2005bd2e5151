"""Which of a replica's processes are ready and alive, in memory that they all share."""

import mmap
from time import monotonic

BEAT_SECONDS = 0.5
_SILENT_SECONDS = 3
PARENT = -1


class Roster:
    def __init__(self, roles: list[str]) -> None:
        self.roles = roles
        self._ready = mmap.mmap(-1, len(roles))
        self._beats = memoryview(mmap.mmap(-1, 8 * (len(roles) + 1))).cast("d")

    def mark(self, slot: int, *, ready: bool) -> None:
        self._ready[slot] = ready

    def beat(self, slot: int) -> None:
        self._beats[slot] = monotonic()

    def is_silent(self, slot: int) -> bool:
        return monotonic() - self._beats[slot] > _SILENT_SECONDS

    def all_ready(self) -> bool:
        return all(self._ready[:])

    def trouble(self) -> str | None:
        """Why the replica should get no calls just now, if there is a reason."""
        ready = {slot: role for slot, role in enumerate(self.roles) if self._ready[slot]}
        for slot, role in ready.items():
            # Even one of several: the kernel goes on giving it connections.
            if self.is_silent(slot):
                return f"a {role} worker does not respond"
        if self.is_silent(PARENT):
            return "the parent process does not respond"
        return None if {*ready.values()} == {*self.roles} else "a worker is starting"
