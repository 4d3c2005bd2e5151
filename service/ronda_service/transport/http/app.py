"""The Flask application: routes, probes and CORS."""

from collections.abc import Awaitable, Callable
from typing import Any

from flask import Response, request
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from ronda_api import errors, routes
from ronda_api.calls import CALLS
from ronda_engine import Reason, Refusal
from ronda_service.runtime.worker import Worker
from ronda_service.telemetry import metrics
from ronda_service.telemetry.trace import Caller, Trace
from ronda_service.transport.http import pages
from ronda_service.transport.http.lean_flask import LeanFlask, json_response
from ronda_service.transport.pipeline import Pipeline

BODY = "ronda.body"
"""The environ key of the whole body, or of the error that reading it ended in."""
WATCH = "ronda.watch"
"""The environ key of a function, after which the request is cancelled if its caller leaves."""
_ALLOWED_HEADERS = "Authorization, Content-Type, Traceparent, Tracestate, Baggage, Sentry-Trace"


def create_app(pipeline: Pipeline, worker: Worker, draining: Callable[[], bool]) -> LeanFlask:
    app = LeanFlask(__name__)
    for path, (verb, call) in routes.ROUTES.items():
        app.add_async_rule(path, verb, _view(pipeline, call, verb))
    app.register_blueprint(pages.blueprint(table=worker.settings.table))

    async def alive() -> Response:
        return json_response(b'{"status":"alive"}')

    async def ready() -> Response:
        # A probe is not a call, so it is neither counted nor logged.
        if draining():
            raise Refusal(Reason.SHUTTING_DOWN, "this replica is stopping")
        if trouble := worker.roster.trouble():
            raise Refusal(Reason.OVERLOADED, trouble)
        return json_response(b'{"status":"ready"}')

    # Cloud Run keeps some paths that end in z for itself.
    for path, probe in {"/health": alive, "/ready": ready}.items():
        app.add_async_rule(path, "GET", probe)
        app.add_async_rule(f"{path}z", "GET", probe)

    @app.get("/metrics")
    def scrape() -> Response:
        return Response(metrics.scrape(), content_type=CONTENT_TYPE_PLAIN_0_0_4)

    @app.get("/openapi.json")
    def openapi() -> Response:
        return pages.compressed(json_response(routes.OPENAPI))

    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> Response:
        # The frames hold the body, which would otherwise wait for the garbage collector.
        return Response(*routes.problem(refusal.with_traceback(None)))

    @app.errorhandler(Exception)
    def off_the_routes(error: Exception) -> Response:
        try:
            with Trace(metrics.NO_CALL, _identify(pipeline, request.environ)):
                raise _explain(error)
        except Refusal as refusal:
            response = refused(refusal)
        if isinstance(error, MethodNotAllowed):
            response.allow.update(sorted(error.valid_methods or ()))
        return response

    if origins := worker.settings.cors_origins:
        app.after_request(lambda response: _allow_origins(origins, response))
    return app


def _view(pipeline: Pipeline, call: str, verb: str) -> Callable[[], Awaitable[Response]]:
    async def view() -> Response:
        environ = request.environ
        with Trace(call, _identify(pipeline, environ)) as trace:
            posted = verb == "POST"
            body = _body(environ) if posted else routes.body_of_query(CALLS[call], request.args)
            response = json_response(await pipeline.answer(trace, body, environ[WATCH]))
        if trace.request_id:
            response.headers["X-Request-Id"] = trace.request_id
        # The one GET lists the rulesets, which every first visit to the table waits for.
        return response if posted else pages.compressed(response)

    return view


def _identify(pipeline: Pipeline, environ: dict[str, Any]) -> Caller:
    get = environ.get
    return pipeline.identify(
        get("HTTP_AUTHORIZATION"), get("HTTP_TRACEPARENT"), get("HTTP_USER_AGENT")
    )


def _body(environ: dict[str, Any]) -> bytes | BaseException:
    encoding = environ.get("HTTP_CONTENT_ENCODING")
    if encoding and (refusal := routes.wrong_encoding(encoding)):
        return refusal
    body: bytes | BaseException = environ.pop(BODY)
    return body


def _explain(error: Exception) -> Exception:
    if isinstance(error, NotFound):
        return routes.not_found()
    if isinstance(error, MethodNotAllowed):
        return routes.wrong_method(error.valid_methods or ())
    if isinstance(error, HTTPException) and (error.code or 500) < 500:
        return errors.malformed(f"the HTTP request cannot be served: {error.name}")
    return error


def _allow_origins(origins: frozenset[str], response: Response) -> Response:
    response.vary.add("Origin")
    origin = request.headers.get("Origin")
    if origin in origins:
        response.access_control_allow_origin = origin
        response.headers["Access-Control-Expose-Headers"] = "Retry-After, X-Request-Id"
        if request.method == "OPTIONS":
            response.headers["Access-Control-Allow-Methods"] = "GET, POST"
            response.headers["Access-Control-Allow-Headers"] = _ALLOWED_HEADERS
            response.access_control_max_age = 3600
    return response
