"""One gRPC worker process."""

import asyncio
import logging
import os

import grpc
import uvloop
from grpc_health.v1 import health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2

from ronda_api.limits import MAX_REQUEST_BYTES
from ronda_service.config.settings import Settings
from ronda_service.runtime.worker import STOP_GRACE_SECONDS, Worker
from ronda_service.telemetry.metrics import SERVICE
from ronda_service.transport.grpc import codec, health, probe
from ronda_service.transport.grpc.handlers import Handlers
from ronda_service.transport.grpc.memory import WINDOW_BYTES, MemoryGuard
from ronda_service.transport.pipeline import Pipeline

_LAST_REPLY_SECONDS = 2
_MOST_IDLE_SECONDS = 30
"""gRPC announces that it is closing a connection, so it need not outlast a load balancer."""


def main(worker: Worker) -> None:
    logging.getLogger("grpc._cython.cygrpc").addFilter(_is_a_fault)
    uvloop.run(_serve(worker))


def _is_a_fault(record: logging.LogRecord) -> bool:
    """grpcio reports an error when a caller leaves just as its reply is being sent."""
    return not (record.exc_info and isinstance(record.exc_info[1], grpc.aio.InternalError))


async def _serve(worker: Worker) -> None:
    settings = worker.settings
    server = grpc.aio.server(options=_options(settings))
    address = settings.address(settings.grpc_port)
    if credentials := _credentials(settings):
        server.add_secure_port(address, credentials)
    else:
        server.add_insecure_port(address)

    memory = MemoryGuard()
    handlers = Handlers(
        Pipeline("grpc", codec.PROTOBUF, worker, probe.attach(server)), settings, memory
    )
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(SERVICE, handlers.by_method())]
    )

    draining = False
    pulse = health.Health(lambda: not draining and worker.roster.trouble() is None)
    health_pb2_grpc.add_HealthServicer_to_server(pulse, server)  # type: ignore[arg-type]
    server.add_generic_rpc_handlers(_reflection())

    _watching = asyncio.create_task(memory.watch())  # noqa: RUF006
    await server.start()
    drain = await worker.serve_until_told()
    draining = True
    await asyncio.sleep(drain)
    handlers.drain_streams()
    # The server would also wait for a health watch or a reflection stream, which never end.
    endings = server.stop(STOP_GRACE_SECONDS), _quiet(handlers)
    await asyncio.wait(map(asyncio.create_task, endings), return_when=asyncio.FIRST_COMPLETED)
    os._exit(0)  # Tearing down grpcio's threads can hang, and nothing is left to flush.


def _reflection() -> list[grpc.GenericRpcHandler]:
    """The library has only v1alpha, whose messages are those of v1 on the wire."""
    servicer = reflection.aio.ReflectionServicer((SERVICE, health.NAME, reflection.SERVICE_NAME))
    method = grpc.stream_stream_rpc_method_handler(
        servicer.ServerReflectionInfo,
        reflection_pb2.ServerReflectionRequest.FromString,
        reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    return [
        grpc.method_handlers_generic_handler(name, {"ServerReflectionInfo": method})
        for name in ("grpc.reflection.v1.ServerReflection", reflection.SERVICE_NAME)
    ]


async def _quiet(handlers: Handlers) -> None:
    """Returns once the last call has ended and its reply has had time to leave."""
    while handlers.busy():
        await asyncio.sleep(0.05)
    await asyncio.sleep(_LAST_REPLY_SECONDS)


def _options(settings: Settings) -> list[tuple[str, int]]:
    idle = int(min(settings.idle_timeout, _MOST_IDLE_SECONDS) * 1000)
    age = int(settings.max_connection_age * 1000)
    return [
        # Well above our own limit, so that a request just over it gets a reason.
        ("grpc.max_receive_message_length", 8 * MAX_REQUEST_BYTES),
        ("grpc.server_handshake_timeout_ms", idle),
        ("grpc.max_connection_idle_ms", idle),
        ("grpc.max_connection_age_ms", age),
        # A stream opened just before its connection aged still gets its own full age.
        ("grpc.max_connection_age_grace_ms", age + STOP_GRACE_SECONDS * 1000),
        # By default a caller's keepalive, at any usual interval, is punished as abuse.
        ("grpc.http2.min_ping_interval_without_data_ms", 900),
        ("grpc.keepalive_permit_without_calls", 1),
        # A fixed window, or what a fast sender may leave unread here grows without bound.
        ("grpc.http2.bdp_probe", 0),
        ("grpc.http2.lookahead_bytes", WINDOW_BYTES),
        # Each waiting call may hold a window. Past these grpcio drops calls, with no reason.
        ("grpc.server.max_pending_requests", 4500),
        ("grpc.server.max_pending_requests_hard_limit", 5000),
    ]


def _credentials(settings: Settings) -> grpc.ServerCredentials | None:
    if not (settings.tls_cert and settings.tls_key):
        return None
    clients = settings.tls_client_ca.read_bytes() if settings.tls_client_ca else None
    pair = (settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())
    return grpc.ssl_server_credentials([pair], clients, require_client_auth=clients is not None)
