"""Starts and stops the HTTP server and, for `--with-referee`, the referee."""

import asyncio
import ctypes
import os
import re
import resource
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.server.embed import Server

# An idle connection is kept for longer than nginx and AWS keep one.
_HTTP = HTTP1Settings(header_read_timeout=75_000, max_buffer_size=1 << 16)
_SERVE = "-m ronda_service serve --grpc-port={} --http-port=0 --workers=1 --drain-seconds=0"
_MAX_FILES, _SPARE_FILES = 32_768, 48  # Those spared are for the database and the referee.
_PR_SET_PDEATHSIG = 1


@asynccontextmanager
async def serving(app: object, host: str, port: int) -> AsyncIterator[str]:
    """Gives its URL, once it takes connections."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files, (address, port) = hard if 0 < hard < _MAX_FILES else _MAX_FILES, _free(host, port)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    options: dict[str, Any] = {"http": HTTPModes.http1, "http1_settings": _HTTP, "backlog": 4096}
    options |= {"backpressure": files - _SPARE_FILES, "runtime_blocking_threads": 1}
    server = Server(app, address, port, interface=Interfaces.ASGINL, log_enabled=False, **options)
    running = asyncio.create_task(server.serve())
    try:
        await _listening("the server", address, port, running)
        yield f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    finally:
        server.stop()
        await asyncio.wait([running], timeout=3)  # Someone may still be sending a request.


@asynccontextmanager
async def own_referee(stop: asyncio.Event) -> AsyncIterator[str]:
    """Gives its address, and sets `stop` if it exits."""
    # Only the keys carry over. Other settings, such as TLS, are meant for a referee of its own.
    kept = dict(one for one in os.environ.items() if not re.match("RONDA_(?!STATE_KEYS)", one[0]))
    # Linux can stop it even if rooms is killed outright.
    prctl, (host, port) = getattr(ctypes.CDLL(None), "prctl", None), _free("127.0.0.1", 0)
    child = await asyncio.create_subprocess_exec(
        *[sys.executable, *_SERVE.format(port).split()],
        env=kept,
        stdout=sys.stderr,
        start_new_session=True,  # Ctrl-C stops the rooms first, and they stop the referee.
        preexec_fn=prctl and partial(prctl, _PR_SET_PDEATHSIG, signal.SIGTERM),
    )
    (running := asyncio.create_task(child.wait())).add_done_callback(lambda _: stop.set())
    try:
        await _listening("the referee", host, port, running)
        yield f"{host}:{port}"
    finally:
        if not running.done():
            child.terminate()
    if running.done() or await running:
        raise OSError("the referee stopped")


def _free(host: str, port: int) -> Any:
    """Granian would share a port that is in use, and does not tell which one 0 gave it."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as trial:
        return trial.getsockname()[:2]


async def _listening(name: str, host: str, port: int, running: asyncio.Task[Any]) -> None:
    while not (await asyncio.wait([running], timeout=0.02))[0]:
        with suppress(ConnectionRefusedError):
            return (await asyncio.open_connection(host, port))[1].close()
    raise OSError(f"{name} did not start")
