"""Flask on the server's event loop, without the per-request work that a JSON API has no use for."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from flask import Flask, Request, Response
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import MapAdapter

from ronda_api.routes import JSON_TYPE

Written = tuple[int, list[tuple[str, str]], bytes]
"""A response's status, headers and body."""


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


class LeanFlask(Flask):
    session_interface = _NoSessions()

    def __init__(self, name: str) -> None:
        super().__init__(name, static_folder=None)
        self.url_map.merge_slashes = False
        self._on_the_loop: dict[str | None, Callable[[], Awaitable[Response]]] = {}

    def add_async_rule(self, path: str, verb: str, view: Callable[[], Awaitable[Response]]) -> None:
        """Such a view runs on the loop, since handing it to a thread costs more than a move."""
        self.add_url_rule(path, path, methods=[verb])
        self._on_the_loop[path] = view

    async def respond(self, environ: dict[str, Any]) -> Written:
        with self.request_context(environ) as context:
            view = self._on_the_loop.get(context.request.endpoint)
            if view is None or context.request.method == "OPTIONS":
                return await asyncio.to_thread(self._respond_in_a_thread, environ)
            try:
                response = await view()
            except Exception as error:
                response = self.make_response(self.handle_user_exception(error))
            response = self.process_response(response)
            return response.status_code, list(response.headers), b"".join(response.iter_encoded())

    def _respond_in_a_thread(self, environ: dict[str, Any]) -> Written:
        with self.full_dispatch_request() as response:
            parts, _, headers = response.get_wsgi_response(environ)
            return response.status_code, headers, b"".join(parts)

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Routes by path and method alone: nothing here depends on the host."""
        if request is None:
            return None
        return self.url_map.bind("", default_method=request.method, path_info=request.path)


def json_response(body: bytes) -> Response:
    return Response((body,), content_type=JSON_TYPE)
