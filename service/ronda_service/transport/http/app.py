"""The Flask application: routes, problem documents and CORS."""

import asyncio
import json
from collections.abc import Callable
from http import HTTPStatus
from importlib.resources import files
from time import perf_counter

import msgspec
from flask import Flask, Response, request
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from ronda_engine import Refusal
from ronda_service import errors
from ronda_service.api.calls import CALLS, Call
from ronda_service.runtime.job_queue import Job
from ronda_service.runtime.worker import Worker
from ronda_service.telemetry import metrics
from ronda_service.transport.http import codec, pages
from ronda_service.transport.http.lean_flask import JsonResponse, LeanFlask
from ronda_service.transport.pipeline import Desk, Refused

OPENAPI = files("ronda.v1").joinpath("openapi.json").read_bytes()
ROUTES: dict[str, tuple[str, Call]] = {
    path: (verb.upper(), CALLS[operation["operationId"]])
    for path, operations in json.loads(OPENAPI)["paths"].items()
    for verb, operation in operations.items()
    if operation["operationId"] in CALLS
}
BODY = "ronda.body"
"""The environ key of the whole body, or of the refusal that reading it earned."""


def create_app(desk: Desk, worker: Worker, draining: Callable[[], bool]) -> Flask:
    app = LeanFlask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    for path, (verb, call) in ROUTES.items():
        app.add_url_rule(path, call.name, _view(desk, call, verb), methods=[verb])
    app.register_blueprint(pages.blueprint(table=worker.settings.table))
    unknown_meter = metrics.http_meter("unknown")

    @app.get("/healthz")
    def alive() -> Response:
        return JsonResponse(b'{"status":"alive"}')

    @app.get("/readyz")
    def ready() -> Response:
        if not draining() and worker.roster.every_role_ready():
            return JsonResponse(b'{"status":"ready"}')
        # A probe is not a call, so this is neither counted nor logged.
        reason = "SHUTTING_DOWN" if draining() else "OVERLOADED"
        detail = "this replica is stopping" if draining() else "a worker is starting"
        return _problem(Refused(reason, detail, errors.CODES[reason], ""))

    @app.get("/metrics")
    def scrape() -> Response:
        return Response(metrics.scrape(), content_type=CONTENT_TYPE_PLAIN_0_0_4)

    @app.get("/openapi.json")
    def openapi() -> Response:
        return JsonResponse(OPENAPI)

    @app.errorhandler(Exception)
    def off_the_routes(error: Exception) -> Response:
        began = perf_counter()
        refused = desk.refused(
            "unknown", began, request.headers.get("traceparent"), _explain(error)
        )
        unknown_meter(str(refused.codes.http), perf_counter() - began)
        response = _problem(refused)
        if isinstance(error, MethodNotAllowed):
            response.allow.update(sorted(error.valid_methods or ()))
        return response

    if origins := worker.settings.cors_origins:
        app.after_request(lambda response: _allow_origins(origins, response))
    return app


def _view(desk: Desk, call: Call, verb: str) -> Callable[[], Response]:
    meter, loop = metrics.http_meter(call.name), asyncio.get_running_loop()

    def view() -> Response:
        began, environ = perf_counter(), request.environ
        traceparent = environ.get("HTTP_TRACEPARENT")
        try:
            desk.authenticate(environ.get("HTTP_AUTHORIZATION"))
            body = environ[BODY] if verb == "POST" else b"{}"
            if isinstance(body, Refusal):
                raise body
            desk.admit()
            if call.lane:
                # The bridge runs these views on a thread, so waiting here holds up no one.
                asked = desk.lanes[call.lane].ask(Job(desk.door, call.name, body))
                reply = asyncio.run_coroutine_threadsafe(asked, loop).result()
            else:
                reply = codec.answer(desk.api, call, body)
        except Exception as error:
            refused = desk.refused(call.name, began, traceparent, error)
            meter(str(refused.codes.http), perf_counter() - began)
            return _problem(refused)
        response = JsonResponse(reply)
        if request_id := desk.accepted(call.name, began, traceparent):
            response.headers["X-Request-Id"] = request_id
        meter("200", perf_counter() - began)
        return response

    return view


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
            response.headers["Access-Control-Allow-Headers"] = (
                "Authorization, Content-Type, Traceparent, Tracestate"
            )
            response.access_control_max_age = 3600
    return response
