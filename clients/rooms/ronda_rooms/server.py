"""HTTP on granian. A waiting player is a coroutine and a socket, not a thread."""

import asyncio
import errno
import hashlib
import logging
import os
import resource
import socket
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl

import msgspec
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.rsgi import HTTPProtocol, ProtocolClosed, Scope
from granian.server.embed import Server
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map

from ronda_client import RondaError
from ronda_rooms import bodies
from ronda_rooms.errors import Refused, malformed
from ronda_table import MEDIA_TYPES, asset

MAX_BODY = 4096
IDLE_SECONDS = 30
MAX_FILES = 32_768
SPARE_FILES = 32
"""For the database and the referee, which must work however many players come."""

_FOLDER = Path(__file__).resolve().with_name("page")
_PAGE = {path.relative_to(_FOLDER).as_posix(): path for path in _FOLDER.rglob("*.*")}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
Reply = tuple[int, dict[str, str], bytes]
log = logging.getLogger(__name__)


class Request:
    def __init__(self, scope: Scope, protocol: HTTPProtocol, crowded: bool) -> None:
        self._scope, self._protocol, self._crowded = scope, protocol, crowded
        self.query = dict(parse_qsl(scope.query_string, keep_blank_values=True))

    def header(self, name: str) -> str:
        try:
            return str(self._scope.headers.get(name, ""))
        except ValueError:
            return ""

    def require_room_to_wait(self) -> None:
        if self._crowded:
            raise Refused(503, "OVERLOADED", "Too many players are connected. Try again shortly.")

    async def body(self, shape: type[bodies.Body]) -> bodies.Body:
        if (encoding := self.header("content-encoding")).lower() not in ("", "identity"):
            detail = f"Send the body uncompressed, not as {encoding[:40]}."
            raise Refused(415, "UNSUPPORTED_ENCODING", detail)
        try:
            async with asyncio.timeout(IDLE_SECONDS):
                data = await self._read()
        except (TimeoutError, ProtocolClosed):
            raise malformed("the body must be as long as its headers say") from None
        if len(data) > MAX_BODY:
            raise Refused(413, "REQUEST_TOO_LARGE", f"A body has at most {MAX_BODY} bytes.")
        return bodies.read(data, shape)

    async def _read(self) -> bytes:
        length = self.header("content-length")
        if length.isdecimal() and int(length) <= MAX_BODY and not self.header("transfer-encoding"):
            return await self._protocol()
        data = b""
        # It reads on past the limit, since a caller still sending would miss the refusal.
        async for part in self._protocol:
            data = (data + part)[: MAX_BODY + 1]
        return data


class App:
    def __init__(self, routes: Map, host: str, port: int) -> None:
        self._routes = routes.bind("")
        self._files, self._warned = _raise_file_limit(), -float("inf")
        # Granian would share a port that is in use, and does not tell which one 0 gave it.
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            with socket.create_server((host, port), family=family) as trial:
                self.address, self.port = trial.getsockname()[:2]
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise OSError(f"port {port} is in use; choose another with --port") from None
            raise
        self.server = Server(
            self,
            address=self.address,
            port=self.port,
            interface=Interfaces.RSGI,
            http=HTTPModes.http1,
            websockets=False,
            backlog=4096,
            backpressure=self._files - SPARE_FILES,
            runtime_blocking_threads=1,
            http1_settings=HTTP1Settings(
                header_read_timeout=IDLE_SECONDS * 1000, max_buffer_size=1 << 16
            ),
            log_enabled=False,  # A path holds a room's code.
        )

    async def wait_until_open(self) -> None:
        while True:
            with suppress(ConnectionRefusedError):
                _, writer = await asyncio.open_connection(self.address, self.port)
                return writer.close()
            await asyncio.sleep(0.01)

    async def __rsgi__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        crowded = self._is_crowded()
        try:
            status, headers, body = await self._answer(scope, Request(scope, protocol, crowded))
        except Exception as error:
            status, headers, body = _problem(error)
        if crowded:
            headers["Connection"] = "close"
        protocol.response_bytes(status, [*(_HEADERS | headers).items()], body)

    async def _answer(self, scope: Scope, request: Request) -> Reply:
        name = "index.html" if scope.path == "/" else scope.path.removeprefix("/assets/")
        if scope.method in ("GET", "HEAD") and (path := _PAGE.get(name) or asset(name)):
            headers, body = _file(path)
            unchanged = headers["ETag"] in request.header("if-none-match")
            return (304, dict(headers), b"") if unchanged else (200, dict(headers), body)
        route, values = self._routes.match(scope.path, scope.method)
        reply = await route(request, **values)
        return 200, {"Content-Type": "application/json"}, msgspec.json.encode(reply)

    def _is_crowded(self) -> bool:
        """Whether three quarters of the files allowed are open. The rest are kept for moves."""
        lowest_free = os.open(os.devnull, os.O_RDONLY)
        os.close(lowest_free)
        crowded = lowest_free > self._files * 3 // 4
        if crowded and time.monotonic() > self._warned + 60:
            self._warned = time.monotonic()
            log.warning("OVERLOADED: %d of %d files are open (ulimit -n)", lowest_free, self._files)
        return crowded


def _raise_file_limit() -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = MAX_FILES if hard == resource.RLIM_INFINITY else min(hard, MAX_FILES)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    except (OSError, ValueError):
        return soft
    return files


@cache
def _file(path: Path) -> tuple[dict[str, str], bytes]:
    body, kind = path.read_bytes(), f"{MEDIA_TYPES[path.suffix]}; charset=utf-8"
    tag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
    return {"Content-Type": kind, "ETag": tag, "Cache-Control": "no-cache"}, body


def _problem(error: Exception) -> Reply:
    if isinstance(error, RondaError):
        error = _from_referee(error)
    elif isinstance(error, HTTPException):
        reason = error.name.upper().replace(" ", "_")
        error = Refused(error.code or 500, reason, error.description or "")
    if not isinstance(error, Refused):
        log.error("A request failed", exc_info=error)
        error = Refused(500, "INTERNAL", "The room's server has a fault.")
    problem = {"status": error.status, "reason": error.reason, "detail": error.detail}
    headers = {"Content-Type": "application/problem+json"}
    if error.message:
        problem["message"] = error.message
    if error.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if error.status == 503:
        headers["Retry-After"] = "1"
    return error.status, headers, msgspec.json.encode(problem)


def _from_referee(error: RondaError) -> Refused:
    """The referee's word on a move or a setting is for the player. The rest is the operator's."""
    statuses = {"INVALID_ARGUMENT": 400, "FAILED_PRECONDITION": 422, "ABORTED": 409}
    if error.code.name in statuses and not error.reason.startswith("STATE_"):
        return Refused(statuses[error.code.name], error.reason, error.detail, error.message)
    log.warning("The referee failed: %s", error.reason)
    return Refused(503, "REFEREE_UNAVAILABLE", f"The referee is unavailable ({error.reason}).")
