"""Carries requests from granian's event loop to the Flask application.

A body is read first, without a thread, so a caller who sends half of one blocks no one.
Calls then run on the loop itself, since handing one to a thread costs more than a move. For a
slow call the application runs twice: once to start it, and once to write its answer.
"""

import asyncio
import io
import sys
from collections.abc import Container
from concurrent.futures import Executor
from time import monotonic
from typing import Any
from wsgiref.types import WSGIApplication

from granian.rsgi import HTTPProtocol, Scope

from ronda_engine import Refusal
from ronda_service.config.settings import Settings
from ronda_service.transport.http.app import ANSWER, BODY
from ronda_service.transport.http.bodies import Bodies
from ronda_service.transport.http.connection_age import Ages

Headers = list[tuple[str, str]]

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
        *("origin", "if-none-match", "if-modified-since"),
    )
}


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
        self.in_flight = 0
        self.closing = False

    async def __rsgi__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        self.in_flight += 1
        try:
            environ = self._environ_of(scope)
            body: bytes | Refusal = b""
            if scope.method == "POST":
                body = await self._bodies.read(protocol, scope.headers.get("content-length"))
            environ[BODY] = body
            if scope.path in self._quick:
                status, headers, reply = self._run(environ)
                if ANSWER in environ:
                    environ[ANSWER] = await environ[ANSWER]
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
        finally:
            self.in_flight -= 1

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
