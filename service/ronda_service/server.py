"""Puts one server together: its ports, its queues and the main function of each process."""

import contextlib
import errno
import ipaddress
import resource
import socket
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ronda_api.calls import CALLS
from ronda_api.later import Queue
from ronda_api.states import FORMAT
from ronda_service.config.settings import Settings, listening_address
from ronda_service.runtime import job_queue
from ronda_service.runtime.supervisor import Supervisor
from ronda_service.runtime.worker import Worker
from ronda_service.sealing import Keyring
from ronda_service.telemetry import metrics
from ronda_service.telemetry.logs import log
from ronda_service.usage import UsageError


@contextlib.contextmanager
def reserve(host: str, port: int, flag: str) -> Iterator[int]:
    """Holds a port for the workers, which share it and so would not notice another server."""
    bound = listening_address(host)
    family = socket.AF_INET6 if ":" in bound else socket.AF_INET
    with socket.socket(family) as holder, socket.socket(socket.AF_UNIX) as lock:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            holder.bind((bound, port))
            port = holder.getsockname()[1]
            if sys.platform == "linux":
                # Until a worker listens, a server starting at the same moment could bind too.
                lock.bind(f"\0ronda {bound} {port}")
        except OSError as error:
            why = "is already in use" if error.errno == errno.EADDRINUSE else f"({error.strerror})"
            raise UsageError(
                f"cannot listen on {host}: port {port} {why}; see --host and {flag}"
            ) from None
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        if sys.platform != "linux":
            holder.close()  # macOS would give it connections, though it never listens.
        yield port


def serve(settings: Settings, grpc_port: int, http_port: int) -> None:
    settings = replace(settings, grpc_port=grpc_port, http_port=http_port)
    keyring = Keyring(settings.state_keys)
    metrics.declare(CALLS, Queue, keyring.key_ids, FORMAT)
    with contextlib.suppress(ValueError, OSError):
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    mains = {"grpc": _grpc_server, "http": _http_server} | {
        name.value: partial(_queue_worker, name) for name in Queue
    }
    on_ready = partial(
        log,
        "notice",
        "ready",
        url=_url(settings),
        grpcPort=grpc_port,
        httpPort=http_port,
        keyIds=keyring.key_ids,
        apiKeys=len(settings.api_keys),
        message=_invitation(settings),
    )
    Supervisor(settings, keyring, mains).run(on_ready)


def _url(settings: Settings) -> str:
    return f"{'https' if settings.tls_cert else 'http'}://{settings.address(settings.http_port)}"


def _invitation(settings: Settings) -> str:
    everywhere = ipaddress.ip_address(settings.host).is_unspecified
    url = _url(replace(settings, host="localhost") if everywhere else settings)
    if settings.table:
        return f"Open {url}/ in a browser to play."
    return f"Open {url}/docs in a browser to try the calls."


# Each transport is imported in its own process: neither pays for the other's libraries.
def _grpc_server(worker: Worker) -> None:
    from ronda_service.transport.grpc.server import main

    main(worker)


def _http_server(worker: Worker) -> None:
    from ronda_service.transport.http.server import main

    main(worker)


def _queue_worker(name: Queue, worker: Worker) -> None:
    job_queue.work(worker, worker.inboxes[name])
