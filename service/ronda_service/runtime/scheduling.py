"""Saves a saturated worker the cost of its own threads interrupting each other.

Each time one of the transport's threads wakes, Linux stops the move in progress for it, and
it then only waits for the interpreter lock. Batch scheduling lets the move finish first. But
it also makes a waking worker wait for other processes, so it is used only at full load, when
the worker never sleeps anyway.
"""

import asyncio
import contextlib
import os
import sys
from pathlib import Path
from time import monotonic, process_time

_SECONDS_BETWEEN_LOOKS = 0.2
_SATURATED = 0.8


async def batch_when_saturated() -> None:
    # Any other policy is the operator's choice.
    if sys.platform != "linux" or os.sched_getscheduler(0) != os.SCHED_OTHER:
        return
    policy = os.SCHED_OTHER
    while True:
        clock, cpu = monotonic(), process_time()
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        busy = (process_time() - cpu) / (monotonic() - clock)
        wanted = os.SCHED_BATCH if busy > _SATURATED else os.SCHED_OTHER
        if wanted != policy:
            policy = wanted
            for thread in Path("/proc/self/task").glob("*"):
                with contextlib.suppress(OSError):  # It has ended, or a sandbox forbids this.
                    os.sched_setscheduler(int(thread.name), policy, os.sched_param(0))
