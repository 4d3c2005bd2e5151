"""Carries requests from granian's event loop to the Flask application.

A body is read first, without a thread, so a caller who sends half of one blocks no one.
Calls then run on the loop itself, since handing one to a thread costs more than a move. For a
slow call the application runs twice: once to start it, and once to write its answer.
"""

import asyncio
import io
import sys
from collections.abc import Container, Coroutine
from concurrent.futures import Executor
from time import monotonic, perf_counter
from typing import Any
from wsgiref.types import WSGIApplication

from granian.rsgi import HTTPProtocol, Scope

from ronda_api.errors import CANCELLED
from ronda_engine import Refusal
from ronda_service.config.settings import Settings
from ronda_service.telemetry import metrics
from ronda_service.transport.http.app import ANSWER, BODY, ROUTES
from ronda_service.transport.http.bodies import Bodies
from ronda_service.transport.http.connection_age import Ages

Headers = list[tuple[str, str]]

_CROWD = 128
"""Behind this many requests, a caller may have waited long enough to leave."""
_CONSTANT_ENVIRON = {
    "SCRIPT_NAME": "",
    "SERVER_NAME": "ronda",
    "SERVER_PORT": "80",
    "SERVER_PROTOCOL": "HTTP/1.1",
    "wsgi.version": (1, 0),
    "wsgi.input": io.BytesIO(),
    "wsgi.errors": sys.stderr,
    "wsgi.multithread": True,
    "wsgi.multiprocess": True,
    "wsgi.run_once": False,
}
_HEADERS_READ = {
    name: "HTTP_" + name.upper().replace("-", "_")
    for name in (
        *("authorization", "traceparent", "user-agent", "content-encoding"),
        *("origin", "if-none-match", "accept-encoding"),
    )
}


class _CallerLeft(Exception):
    pass


async def _unless(gone: asyncio.Future[None], work: Coroutine[Any, Any, object]) -> object:
    task = asyncio.create_task(work)
    await asyncio.wait((gone, task), return_when=asyncio.FIRST_COMPLETED)
    if task.cancel():
        raise _CallerLeft
    return task.result()


class Bridge:
    def __init__(
        self, app: WSGIApplication, settings: Settings, quick: Container[str], threads: Executor
    ) -> None:
        self._app = app
        self._quick = quick
        self._threads = threads
        self._bodies = Bodies(settings.read_timeout)
        self._ages = Ages(settings.max_connection_age, settings.idle_timeout)
        self._environ = _CONSTANT_ENVIRON | {
            "wsgi.url_scheme": "https" if settings.tls_cert else "http"
        }
        self._meters = {path: metrics.http_meter(call) for path, (_, call) in ROUTES.items()}
        self.in_flight = 0
        self.closing = False

    async def __rsgi__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        self.in_flight += 1
        began, gone = perf_counter(), None
        try:
            if self.in_flight > _CROWD:
                gone = asyncio.ensure_future(protocol.client_disconnect())
            environ = self._environ_of(scope)
            body: bytes | Refusal = b""
            if scope.method == "POST":
                body = await self._bodies.read(protocol, scope.headers.get("content-length"))
            environ[BODY] = body
            if gone and gone.done():
                raise _CallerLeft
            if scope.path in self._quick:
                status, headers, reply = self._run(environ)
                if ANSWER in environ:
                    gone = gone or asyncio.ensure_future(protocol.client_disconnect())
                    environ[ANSWER] = await _unless(gone, environ[ANSWER])
                    status, headers, reply = self._run(environ)
            else:
                running = self._threads.submit(self._run, environ)
                status, headers, reply = await asyncio.wrap_future(running)
            if (
                self.closing
                or isinstance(body, Refusal)
                or self._ages.is_old(scope.client, monotonic())
            ):
                headers.append(("Connection", "close"))
            protocol.response_bytes(status, headers, reply)
        except _CallerLeft:
            if meter := self._meters.get(scope.path):
                meter(CANCELLED, perf_counter() - began)
            protocol.response_empty(CANCELLED.http, [])
        finally:
            self.in_flight -= 1
            if gone:
                gone.cancel()

    def _environ_of(self, scope: Scope) -> dict[str, Any]:
        environ = {
            **self._environ,
            "REQUEST_METHOD": scope.method,
            "PATH_INFO": scope.path.encode().decode("latin-1"),
            "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        }
        headers = scope.headers
        for name in headers.keys():  # noqa: SIM118
            if key := _HEADERS_READ.get(name):
                environ[key] = headers.get(name)
        return environ

    def _run(self, environ: dict[str, Any]) -> tuple[int, Headers, bytes]:
        started: list[Any] = []
        parts = self._app(environ, lambda *arguments: started.extend(arguments))  # type: ignore[arg-type]
        try:
            return int(started[0][:3]), started[1], b"".join(parts)
        finally:
            if hasattr(parts, "close"):
                parts.close()
