"""JSON bytes in, JSON bytes out."""

import msgspec

from ronda_service.api import Api, Call
from ronda_service.gateway.reading import read_request

_encode = msgspec.json.Encoder().encode


def answer(api: Api, call: Call, body: bytes) -> bytes:
    return _encode(call.run(api, read_request(body, call.request)))
