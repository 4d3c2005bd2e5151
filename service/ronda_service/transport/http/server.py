"""One HTTP worker process: the Flask application on granian."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

import uvloop
from granian.constants import HTTPModes, Interfaces, SSLProtocols
from granian.http import HTTP1Settings
from granian.server.embed import Server

from ronda_api.routes import JSON
from ronda_service.config.settings import Settings, listening_address
from ronda_service.runtime.worker import STOP_GRACE_SECONDS, Worker
from ronda_service.transport.http import crowd
from ronda_service.transport.http.app import create_app
from ronda_service.transport.http.bridge import Bridge
from ronda_service.transport.pipeline import Pipeline

_PAGE_THREADS = 4
_SETTLE_SECONDS = 0.05


def main(worker: Worker) -> None:
    uvloop.run(_serve(worker))


async def _serve(worker: Worker) -> None:
    # Requests queue on the loop, so the shedder's probe is a few turns of it.
    pipeline = Pipeline("http", JSON, worker, _take_turns)
    app = create_app(pipeline, worker, draining=lambda: bridge.closing)
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_PAGE_THREADS))
    bridge: Bridge = Bridge(app, worker.settings)
    server = _granian(bridge, worker.settings)

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(server.serve())
        tasks.create_task(crowd.thin(worker.settings.http_port, bridge.in_flight.values()))
        await asyncio.sleep(_SETTLE_SECONDS)
        drain = await worker.serve_until_told()
        bridge.closing = True
        await asyncio.sleep(drain)
        server.stop()
        # Embedded granian stops accepting but does not wait for its requests.
        deadline = monotonic() + STOP_GRACE_SECONDS
        await asyncio.sleep(_SETTLE_SECONDS)
        while bridge.in_flight and monotonic() < deadline:
            await asyncio.sleep(_SETTLE_SECONDS)
        await asyncio.sleep(4 * _SETTLE_SECONDS)
        os._exit(0)


async def _take_turns() -> None:
    """A request takes one turn of the loop to start, as this does, and one once it is read."""
    await asyncio.sleep(0)


def _granian(bridge: Bridge, settings: Settings) -> Server:
    return Server(
        bridge,
        address=listening_address(settings.host),
        port=settings.http_port,
        interface=Interfaces.RSGI,
        http=HTTPModes.http1,
        websockets=False,
        backlog=4096,
        backpressure=crowd.most_connections(),
        runtime_blocking_threads=1,
        http1_settings=HTTP1Settings(
            header_read_timeout=int(settings.idle_timeout * 1000), max_buffer_size=1 << 16
        ),
        log_enabled=False,
        ssl_cert=settings.tls_cert,
        ssl_key=settings.tls_key,
        ssl_protocol_min=SSLProtocols.tls12,
        ssl_ca=settings.tls_client_ca,
        ssl_client_verify=settings.tls_client_ca is not None,
    )
