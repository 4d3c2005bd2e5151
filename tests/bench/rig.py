"""Pins processes to cores, reads their costs, and drives h2load."""

import contextlib
import os
import re
import socket
import struct
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from tests.support.processes import free_port
from tests.support.waiting import eventually

SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]
ON_SERVER_CORE = ("taskset", "-c", str(SERVER_CORE))
CONNECTIONS = 16


class Cost(NamedTuple):
    microseconds: float
    """Of server CPU, for each call."""
    per_second: float


def family(pid):
    children = [
        int(child)
        for task in Path(f"/proc/{pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    ]
    return [pid, *(descendant for child in children for descendant in family(child))]


def cpu_seconds(pid):
    """User and system time of a process, its threads and its descendants."""
    stats = [
        Path(f"/proc/{one}/stat").read_text().rpartition(")")[2].split() for one in family(pid)
    ]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def resident_megabytes(pid, kind="Rss"):
    """`Pss` shares out the pages that processes have in common, so it can be added up."""
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return int(re.search(rf"^{kind}:\s+(\d+)", rollup, re.MULTILINE)[1]) * 1024 / 1e6


def cost(pid, work):
    """What `work`, which returns how many calls it made, costs the server."""
    cpu, clock = cpu_seconds(pid), time.perf_counter()
    calls = work()
    return Cost((cpu_seconds(pid) - cpu) / calls * 1e6, calls / (time.perf_counter() - clock))


def costs(*sides):
    """Each side is a server's pid and its pieces of work. They take turns, to share the noise."""
    before = [cpu_seconds(pid) for pid, _ in sides]
    calls, seconds = [0] * len(sides), [0] * len(sides)
    for pieces in zip(*(pieces for _, pieces in sides), strict=True):
        for side, piece in enumerate(pieces):
            began = time.perf_counter()
            calls[side] += piece()
            seconds[side] += time.perf_counter() - began
    return [
        Cost((cpu_seconds(pid) - cpu) / made * 1e6, made / taken)
        for (pid, _), cpu, made, taken in zip(sides, before, calls, seconds, strict=True)
    ]


@contextlib.contextmanager
def serving(*command):
    """Runs a command on the server's core, with `{port}` filled in. Gives its pid and port."""
    port = free_port()
    command = [str(part).format(port=port) for part in command]
    with subprocess.Popen([*ON_SERVER_CORE, *command], stdout=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)
            yield process.pid, port
        finally:
            process.terminate()


def framed(message):
    return struct.pack(">BI", 0, len(message)) + message


@contextlib.contextmanager
def h2load_command(port, path, body, connections):
    """A gRPC call if the path is a method's, otherwise JSON over HTTP/1.1."""
    if path.startswith(("/v1/", "/echo")):
        protocol = ["--h1", "-H", "content-type: application/json"]
    else:
        protocol = ["-H", "content-type: application/grpc", "-H", "te: trailers"]
    with tempfile.NamedTemporaryFile() as data:
        data.write(body)
        data.flush()
        url = f"http://127.0.0.1:{port}{path}"
        yield ["h2load", *protocol, "-c", str(connections), "-d", data.name, url]


def h2load(port, path, body, calls, connections=CONNECTIONS, reply_bytes=1):
    with h2load_command(port, path, body, connections) as command:
        report = subprocess.run(
            [*command, "-n", str(calls)], capture_output=True, text=True, check=True, timeout=300
        ).stdout
    assert f"status codes: {calls} 2xx" in report, report
    assert int(re.search(r"\((\d+)\) data", report)[1]) >= calls * reply_bytes, report
    return calls
