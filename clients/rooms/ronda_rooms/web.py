"""The Starlette application: the page's files, JSON in and out, and errors."""

import gzip
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ronda_rooms import bodies, views
from ronda_rooms.call import Call
from ronda_rooms.errors import Conflict, Refused, report
from ronda_rooms.room import Room
from ronda_table import asset, serving

MAX_TRIES = 50
Handler = Callable[..., Awaitable[Any]]
_FOLDER = Path(__file__).resolve().with_name("page")
_PAGE = {path.relative_to(_FOLDER).as_posix(): path for path in _FOLDER.rglob("*.*")}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_REFUSING = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1", "Connection": "close"}}


class Routes(list[Route]):
    """A handler takes a `Call`, and the body's fields by keyword. It gives JSON, or a room to show
    to the player. One that `edits` is also handed the player's room, to change."""

    def serve(self, name: str, edits: bool = False) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            method, path = name.replace("…", "/api/rooms/{code}").split()
            endpoint = partial(_answer, handler, bodies.shape_of(handler), edits)
            self.append(Route(path, endpoint, methods=[method]))
            return handler

        return add


def application(routes: list[Route]) -> Starlette:
    app = Starlette(routes=[*routes, Route("/", _file), Route("/assets/{name:path}", _file)])
    app.add_exception_handler(HTTPException, _problem)
    return app


async def _answer(handler: Handler, shape: Any, edits: bool, request: Request) -> Response:
    try:
        call = Call(request)  # The token is checked before the body is read.
        body = await bodies.read(request, shape) if shape and call.token else {}
        for _ in range(MAX_TRIES):
            with suppress(Conflict):  # Every request is safe to repeat.
                if edits:
                    async with call.visit() as reply:
                        await handler(call, reply, **body)
                elif not isinstance(reply := await handler(call, **body), Room):
                    return _json(request, reply)
                return _json(request, {"room": await views.seated(call.matches, reply, call.token)})
        raise Refused(503, "OVERLOADED", "Too many requests arrived at once. Try again.")
    except Exception as error:
        return await _problem(request, error)


async def _file(request: Request) -> Response:
    name, header = request.path_params.get("name", "index.html"), request.headers.get
    if not (path := _PAGE.get(name) or asset(name)):
        raise HTTPException(404)
    status, headers, body = serving.reply(path, header("accept-encoding"), header("if-none-match"))
    return Response(body, status, _HEADERS | headers)


def _json(request: Request, reply: object, status: int = 200, kind: str = "json") -> Response:
    headers, body = _HEADERS | _REFUSING.get(status, {}), msgspec.json.encode(reply)
    if len(body) > 4096 and "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"], body = "gzip", gzip.compress(body, 3)
    return Response(body, status, headers, f"application/{kind}; charset=utf-8")


async def _problem(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = Refused(error.status_code, HTTPStatus(error.status_code).name, error.detail)
    refused = report(error)
    return _json(request, refused.problem, refused.status, "problem+json")
