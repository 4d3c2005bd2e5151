"""The calls as HTTP and JSON, for the gateway and for a device alike."""

import json
import re
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from importlib.resources import files
from typing import Any

import msgspec

from ronda.v1.service_pb2 import BatchApplyMovesRequest
from ronda_api import errors, json_request
from ronda_api.calls import Call, Codec
from ronda_api.limits import MAX_ENTRIES
from ronda_api.replies import Reply
from ronda_engine import Reason, Refusal

OPENAPI = files("ronda.v1").joinpath("openapi.json").read_bytes()
ROUTES: dict[str, tuple[str, str]] = {
    path: (verb.upper(), operation["operationId"])
    for path, operations in json.loads(OPENAPI)["paths"].items()
    for verb, operation in operations.items()
}
"""Each path's method and call."""
# JSON is always UTF-8, but Dart's http package reads Latin-1 unless it is told so.
JSON_TYPE = "application/json; charset=utf-8"
_PROBLEM_TYPE = "application/problem+json; charset=utf-8"
# Python 3.13 renamed these.
_TITLES = {413: "Request Entity Too Large", 422: "Unprocessable Entity"}
_COMPRESSIONS = re.compile(r"\b(gzip|deflate|br|zstd|compress)\b", re.IGNORECASE)
_MOST_VALUES = 4 * MAX_ENTRIES
_encode = msgspec.json.Encoder().encode


def _read(body: bytes, call: Call) -> Any:
    if call.request is BatchApplyMovesRequest:
        return json_request.read_batch(body)
    # A mebibyte of tiny values would hold an event loop for a tenth of a second.
    if not call.queue and len(body) > _MOST_VALUES and sum(map(body.count, b"[{,")) > _MOST_VALUES:
        raise errors.malformed(
            "the body holds too many values, or is nested too deeply, for this call"
        )
    return json_request.read_request(body, call.request)


def _count(body: bytes, _call: Call) -> int:
    return body.count(b'"move"')


def _write(_call: str, reply: Reply) -> bytes:
    return _encode(reply)


JSON = Codec(_read, _count, _write)


def body_of_query(call: Call, query: Mapping[str, str]) -> bytes:
    """The request of a GET. Other parameters, such as a cache's, are no fault."""
    fields = call.request.DESCRIPTOR.fields
    return _encode({field.json_name: query.get(field.json_name) for field in fields})


def not_found() -> Refusal:
    return Refusal(Reason.NOT_FOUND, "the path is not served here; /openapi.json lists the calls")


def wrong_method(allowed: Iterable[str]) -> Refusal:
    verbs = ", ".join(sorted(allowed))
    return Refusal(Reason.METHOD_NOT_ALLOWED, f"the method for this path must be one of {verbs}")


def wrong_encoding(content_encoding: str) -> Refusal | None:
    named = _COMPRESSIONS.search(content_encoding)
    if named is None:
        return None
    detail = f"Content-Encoding {named[0].lower()} is not accepted; send the body uncompressed"
    return Refusal(Reason.UNSUPPORTED_ENCODING, detail)


def problem(refusal: Refusal) -> tuple[bytes, int, dict[str, str]]:
    """The body, status and headers of a refusal, after RFC 9457."""
    status = HTTPStatus(errors.CODES[refusal.reason].http)
    document = {
        "type": "about:blank",
        "title": _TITLES.get(status, status.phrase),
        "status": status.value,
        "reason": refusal.reason,
        "detail": refusal.detail,
        "requestId": refusal.request_id,
    }
    if refusal.sentence:
        document["message"] = refusal.sentence.text
    headers = {"Content-Type": _PROBLEM_TYPE, "X-Content-Type-Options": "nosniff"}
    if refusal.request_id:
        headers["X-Request-Id"] = refusal.request_id
    if status is HTTPStatus.SERVICE_UNAVAILABLE:
        headers["Retry-After"] = str(errors.RETRY_AFTER_SECONDS)
    elif status is HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    return _encode(document), status.value, headers
