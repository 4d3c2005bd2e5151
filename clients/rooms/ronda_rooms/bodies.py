"""Request bodies, read as the gateway reads them."""

import asyncio
import inspect
import json
import re
from collections.abc import Callable
from typing import Any

import msgspec
from starlette.requests import ClientDisconnect, Request

from ronda_client import Move, from_dict
from ronda_client._reading import options, quoted, whole
from ronda_rooms.errors import Refused, malformed, require

MAX_BODY, BODY_SECONDS = 4096, 30
_WHOLE = "seat", "seatCount", "turnSeconds", "entryCost", "attempt", "revision"
_READERS: dict[str, Any] = dict.fromkeys(_WHOLE, whole) | {"options": options, "level": quoted}
_READERS["move"] = lambda given, name: from_dict(given, Move, name)


def shape_of(handler: Callable[..., Any]) -> type[msgspec.Struct] | None:
    """A body's fields are its handler's keyword-only parameters."""
    spec = inspect.getfullargspec(handler)
    usual = (spec.kwonlydefaults or {}).get
    fields = [(at, spec.annotations[at], usual(at, msgspec.NODEFAULT)) for at in spec.kwonlyargs]
    shape = msgspec.defstruct("Body", fields, rename="camel", forbid_unknown_fields=True)
    return shape if fields else None


async def read(request: Request, shape: type[msgspec.Struct]) -> dict[str, Any]:
    data, encoding = b"", request.headers.get("content-encoding", "")
    if encoding.lower() not in ("", "identity"):
        raise Refused(415, "UNSUPPORTED_ENCODING", f"Send it uncompressed, not as {encoding[:40]}.")
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for part in request.stream():  # A caller still sending would miss a refusal.
                data = (data + part)[: MAX_BODY + 1]
        require(len(data) <= MAX_BODY, "REQUEST_TOO_LARGE", f"The limit is {MAX_BODY} bytes.", 413)
        given = json.loads(data, object_pairs_hook=_once_each) or {}  # PHP writes {} as [].
        msgspec.json.encode(given)  # Refuses half a surrogate pair, which no text can hold.
        return msgspec.structs.asdict(msgspec.convert(_plain(given), shape, strict=False))
    except (TimeoutError, ClientDisconnect):
        raise malformed("the body must be as long as its headers say") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise malformed(f"the body is not the JSON that this route takes: {error}") from None


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(set(names := [name for name, _ in pairs])) < len(names):
        raise ValueError(f"the field {max(names, key=names.count)!r} is given twice")
    return dict(pairs)


def _plain(value: Any, name: str = "") -> Any:
    if name in _READERS or not isinstance(value, dict):
        return _READERS[name](value, name) if name in _READERS else value
    given = [(re.sub("_([a-z])", lambda at: at[1].upper(), key), value[key]) for key in value]
    return {key: _plain(one, key) for key, one in _once_each(given).items() if one is not None}
