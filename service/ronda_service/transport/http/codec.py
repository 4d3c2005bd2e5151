"""JSON bytes in, JSON bytes out."""

import msgspec

from ronda_service.api.calls import Api, Call
from ronda_service.api.json_request import read_request
from ronda_service.errors import MAX_ENTRIES, malformed

_MOST_VALUES = 4 * MAX_ENTRIES
_encode = msgspec.json.Encoder().encode


def answer(api: Api, call: Call, body: bytes) -> bytes:
    # A mebibyte of tiny values would hold the event loop for a tenth of a second.
    if len(body) > _MOST_VALUES and not call.lane and sum(map(body.count, b"[{,")) > _MOST_VALUES:
        raise malformed("the body holds too many values, or is nested too deeply, for this call")
    return _encode(call.run(api, read_request(body, call.request)))
