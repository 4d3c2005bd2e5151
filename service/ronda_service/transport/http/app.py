"""The Flask application: routes, problem documents and CORS."""

import json
import re
from collections.abc import Callable
from http import HTTPStatus
from importlib.resources import files
from time import perf_counter
from typing import Any

import msgspec
from flask import Flask, Response, request
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from ronda_api import errors
from ronda_api.calls import CALLS
from ronda_engine import Refusal
from ronda_service.runtime.worker import Worker
from ronda_service.telemetry import metrics
from ronda_service.transport.http import pages
from ronda_service.transport.http.lean_flask import JsonResponse, LeanFlask
from ronda_service.transport.pipeline import Answer, Caller, Pipeline, Refused, Route

OPENAPI = files("ronda.v1").joinpath("openapi.json").read_bytes()
ROUTES: dict[str, tuple[str, str]] = {
    path: (verb.upper(), operation["operationId"])
    for path, operations in json.loads(OPENAPI)["paths"].items()
    for verb, operation in operations.items()
}
BODY = "ronda.body"
"""The environ key of the whole body, or of the refusal that reading it earned."""
ANSWER = "ronda.answer"
"""The environ key of a slow call's coroutine, which the bridge replaces with its result."""
_COMPRESSIONS = re.compile(r"\b(gzip|deflate|br|zstd|compress)\b", re.IGNORECASE)
_ALLOWED_HEADERS = "Authorization, Content-Type, Traceparent, Tracestate, Baggage, Sentry-Trace"


def create_app(pipeline: Pipeline, worker: Worker, draining: Callable[[], bool]) -> Flask:
    app = LeanFlask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    for path, (verb, call) in ROUTES.items():
        view = _view(pipeline, call, verb)
        # The one GET lists the rulesets, which every first visit to the table waits for.
        view = pages.compressed(view) if verb == "GET" else view
        app.add_url_rule(path, call, view, methods=[verb])
    app.register_blueprint(pages.blueprint(table=worker.settings.table))
    unknown = Route("unknown", metrics.http_meter("unknown"))

    @app.get("/healthz")
    def alive() -> Response:
        return JsonResponse(b'{"status":"alive"}')

    @app.get("/readyz")
    def ready() -> Response:
        detail = "this replica is stopping" if draining() else worker.roster.trouble()
        if detail is None:
            return JsonResponse(b'{"status":"ready"}')
        # A probe is not a call, so this is neither counted nor logged.
        reason = "SHUTTING_DOWN" if draining() else "OVERLOADED"
        return _problem(Refused(reason, detail, errors.CODES[reason], ""))

    @app.get("/metrics")
    def scrape() -> Response:
        return Response(metrics.scrape(), content_type=CONTENT_TYPE_PLAIN_0_0_4)

    @app.get("/openapi.json")
    @pages.compressed
    def openapi() -> Response:
        return JsonResponse(OPENAPI)

    @app.errorhandler(Exception)
    def off_the_routes(error: Exception) -> Response:
        caller = _identify(pipeline, request.environ)
        response = _problem(pipeline.refuse(unknown, caller, perf_counter(), _explain(error)))
        if isinstance(error, MethodNotAllowed):
            response.allow.update(sorted(error.valid_methods or ()))
        return response

    if origins := worker.settings.cors_origins:
        app.after_request(lambda response: _allow_origins(origins, response))
    return app


def _view(pipeline: Pipeline, call: str, verb: str) -> Callable[[], Response]:
    route = Route(call, metrics.http_meter(call))

    def view() -> Response:
        began, environ = perf_counter(), request.environ
        answer = environ.get(ANSWER)
        if answer is None:
            body = _body(environ) if verb == "POST" else _query(call)
            answer = pipeline.answer(route, _identify(pipeline, environ), body, began)
        if not isinstance(answer, Answer):
            environ[ANSWER] = answer
            return JsonResponse(b"")
        if isinstance(answer, Refused):
            return _problem(answer)
        response = JsonResponse(answer.reply)
        if answer.request_id:
            response.headers["X-Request-Id"] = answer.request_id
        return response

    return view


def _identify(pipeline: Pipeline, environ: dict[str, Any]) -> Caller:
    get = environ.get
    return pipeline.identify(
        get("HTTP_AUTHORIZATION"), get("HTTP_TRACEPARENT"), get("HTTP_USER_AGENT")
    )


def _body(environ: dict[str, Any]) -> bytes | Refusal:
    encoding = environ.get("HTTP_CONTENT_ENCODING")
    if encoding and (named := _COMPRESSIONS.search(encoding)):
        detail = f"Content-Encoding {named[0].lower()} is not accepted; send the body uncompressed"
        return Refusal("UNSUPPORTED_ENCODING", detail)
    body: bytes | Refusal = environ[BODY]
    return body


def _query(call: str) -> bytes:
    """The request of a GET. Other parameters, such as a cache's, are no fault."""
    fields = CALLS[call].request.DESCRIPTOR.fields
    return msgspec.json.encode({one.json_name: request.args.get(one.json_name) for one in fields})


def _explain(error: Exception) -> Exception:
    if isinstance(error, NotFound):
        return Refusal("NOT_FOUND", "the path is not served here; /openapi.json lists the calls")
    if isinstance(error, MethodNotAllowed):
        verbs = ", ".join(sorted(error.valid_methods or ()))
        return Refusal("METHOD_NOT_ALLOWED", f"the method for this path must be one of {verbs}")
    if isinstance(error, HTTPException) and (error.code or 500) < 500:
        return errors.malformed(f"the HTTP request cannot be served: {error.name}")
    return error


def _problem(refused: Refused) -> Response:
    status = HTTPStatus(refused.codes.http)
    document = {
        "type": "about:blank",
        "title": status.phrase,
        "status": status.value,
        "reason": refused.reason,
        "detail": refused.detail,
        "requestId": refused.request_id,
    }
    if refused.sentence:
        document["message"] = refused.sentence.text
    headers = {"X-Content-Type-Options": "nosniff"}
    if refused.request_id:
        headers["X-Request-Id"] = refused.request_id
    if status is HTTPStatus.SERVICE_UNAVAILABLE:
        headers["Retry-After"] = str(errors.RETRY_AFTER_SECONDS)
    elif status is HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    body = msgspec.json.encode(document)
    return Response(body, status, headers, content_type="application/problem+json")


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
