"""Flask without the per-request work that a JSON API has no use for."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import MapAdapter


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


class LeanFlask(Flask):
    session_interface = _NoSessions()

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Routes by path and method alone: nothing here depends on the host."""
        if request is None:
            return None
        return self.url_map.bind("", default_method=request.method, path_info=request.path)


class JsonResponse(Response):
    """A 200 with a finished body, which needs none of Werkzeug's fixing of URLs and lengths."""

    def __init__(self, body: bytes) -> None:
        super().__init__((body,), content_type="application/json")
        self._body = body

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response("200 OK", list(self.headers))
        return (self._body,)
