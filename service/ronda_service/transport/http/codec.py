"""JSON bytes in, JSON bytes out."""

import msgspec
from google.protobuf.message import Message

from ronda_api import json_request
from ronda_api.calls import Call
from ronda_api.errors import MAX_ENTRIES, malformed
from ronda_api.replies import Reply

NAME = "http"
_MOST_VALUES = 4 * MAX_ENTRIES
_encode = msgspec.json.Encoder().encode


def read(body: bytes, call: Call) -> Message:
    return json_request.read_request(body if call.always_queued else _quick(body), call.request)


def write(_call: str, reply: Reply) -> bytes:
    return _encode(reply)


def read_batch(body: bytes) -> list[object]:
    return json_request.read_batch(_quick(body))


read_entry = json_request.load


def write_results(results: list[Reply]) -> bytes:
    return _encode(results)[1:-1]


def join_results(parts: list[bytes]) -> bytes:
    return b'{"results":[%b]}' % b",".join(parts)


def _quick(body: bytes) -> bytes:
    # A mebibyte of tiny values would hold the event loop for a tenth of a second.
    if len(body) > _MOST_VALUES and sum(map(body.count, b"[{,")) > _MOST_VALUES:
        raise malformed("the body holds too many values, or is nested too deeply, for this call")
    return body
