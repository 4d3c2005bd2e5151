"""Ports for the programs that the tests start, their memory, and the stopping of them."""

import contextlib
import random
import re
import signal
import socket
from pathlib import Path

# Below the range that the kernel hands out, so no one takes a port while its server restarts.
_PORTS = iter(random.sample(range(20_000, 32_000), 1000))


def free_port():
    for port in _PORTS:
        with contextlib.suppress(OSError), socket.socket() as trial:
            trial.bind(("127.0.0.1", port))
            return port
    raise AssertionError("no port is free")


def megabytes(pid, kind="VmRSS"):
    return int(re.search(rf"{kind}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) >> 10


def stop(process, how=signal.SIGTERM, seconds=40):
    """Gives its exit status. One that outstays `seconds` is killed, and fails the test."""
    process.send_signal(how)
    try:
        return process.wait(seconds)
    finally:
        process.kill()
