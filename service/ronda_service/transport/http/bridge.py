"""Carries requests from granian's event loop to the Flask application.

A body is read first, without a thread, so a caller who sends half of one blocks no one.
"""

import asyncio
import io
import sys
from time import monotonic
from typing import Any

from granian.rsgi import HTTPProtocol, Scope

from ronda_api.errors import CANCELLED
from ronda_service.config.settings import Settings
from ronda_service.transport.http.app import BODY, WATCH
from ronda_service.transport.http.bodies import Bodies
from ronda_service.transport.http.connection_age import Ages
from ronda_service.transport.http.lean_flask import LeanFlask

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
        *("origin", "accept-encoding", "if-none-match"),
    )
}


class _Departure:
    """Notices that a caller has left. Watching has a cost, so it starts only when asked for."""

    _gone: asyncio.Future[None] | None = None

    def __init__(self, protocol: HTTPProtocol) -> None:
        self._protocol = protocol

    def watch(self) -> asyncio.Future[None]:
        self._gone = self._gone or asyncio.ensure_future(self._protocol.client_disconnect())
        return self._gone

    def cancel_the_request_on_it(self) -> None:
        request = asyncio.current_task()
        assert request is not None
        self.watch().add_done_callback(lambda gone: gone.cancelled() or request.cancel())

    def forget(self) -> None:
        if self._gone:
            self._gone.cancel()


class Bridge:
    def __init__(self, app: LeanFlask, settings: Settings) -> None:
        self._app = app
        self._bodies = Bodies(settings.read_timeout)
        self._ages = Ages(settings.max_connection_age, settings.idle_timeout)
        self._environ = _CONSTANT_ENVIRON | {
            "wsgi.url_scheme": "https" if settings.tls_cert else "http"
        }
        self.in_flight: dict[object, str] = {}
        """The peer of each request that is being served."""
        self.closing = False

    async def __rsgi__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        departure = _Departure(protocol)
        self.in_flight[departure] = peer = scope.client
        try:
            gone = departure.watch() if len(self.in_flight) > _CROWD else None
            environ = self._environ_of(scope)
            environ[BODY], environ[WATCH] = b"", departure.cancel_the_request_on_it
            if scope.method == "POST":
                environ[BODY] = await self._bodies.read(
                    protocol, scope.headers.get("content-length")
                )
            if gone and gone.done():
                environ[BODY] = asyncio.CancelledError()
            unread = not isinstance(environ[BODY], bytes)
            status, headers, reply = await self._app.respond(environ)
            if self.closing or unread or self._ages.is_old(peer, monotonic()):
                headers.append(("Connection", "close"))
            protocol.response_bytes(status, headers, reply)
        except asyncio.CancelledError:
            protocol.response_empty(CANCELLED.http, [])
        finally:
            del self.in_flight[departure]
            departure.forget()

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
