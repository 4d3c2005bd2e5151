"""Request bodies, read as the gateway reads them."""

import json
import re
from typing import Annotated, Any, TypeVar

import msgspec
from google.protobuf import json_format
from msgspec import Meta, Struct

from ronda.v1.match_pb2 import Move
from ronda_rooms.errors import Refused, malformed
from ronda_rooms.room import Settings

Body = TypeVar("Body")
Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
MAX_LANGUAGE = 35
Language = Annotated[str, Meta(max_length=MAX_LANGUAGE)]
_OBJECTS = {"settings", "options", "move", *(kind.json_name for kind in Move.DESCRIPTOR.fields)}


class Join(Struct, rename="camel", forbid_unknown_fields=True, kw_only=True):
    name: str
    purse: Hex | None = None
    language: Language = ""
    gives_share: bool = False


class Create(Join):
    settings: Settings


class Sit(Struct, forbid_unknown_fields=True):
    seat: int


class Fill(Struct, forbid_unknown_fields=True):
    bots: bool


class Here(Struct, forbid_unknown_fields=True):
    language: Language = ""


class Share(Struct, forbid_unknown_fields=True):
    attempt: int
    commitment: Hex | None = None
    share: Hex | None = None


class Play(Struct, rename="camel", forbid_unknown_fields=True):
    move: dict[str, dict[str, Any]]
    revision: Annotated[int, Meta(ge=0)]
    request_id: Annotated[str, Meta(min_length=1, max_length=64)]


def read(data: bytes, shape: type[Body]) -> Body:
    try:
        given = _plain(json.loads(data, object_pairs_hook=_once_each))
        msgspec.json.encode(given)  # Refuses half a surrogate pair, which no text can hold.
        # Not strict, since some encoders write the number 2 as 2.0 or as "2".
        return msgspec.convert(given, shape, strict=False)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise malformed(f"the body is not the JSON that this route takes: {error}") from None


def move_of(given: dict[str, Any]) -> Move:
    try:
        move = json_format.ParseDict(given, Move())
    except json_format.ParseError as error:
        raise malformed("move: " + str(error).split("\n")[0]) from None
    if move.HasField("timeout"):
        raise Refused(400, "INVALID_MOVE", "move.timeout is sent by the room's clock alone")
    return move


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Null is an absent field."""
    members: dict[str, Any] = {}
    for name, value in pairs:
        if value is not None:
            if name in members:
                raise ValueError(f"the field {name!r} is given twice")
            members[name] = value
    return members


def _plain(value: Any, name: str = "") -> Any:
    if value == [] and name in _OBJECTS:  # PHP cannot tell an empty object from an empty list.
        return {}
    if not isinstance(value, dict):
        return _quoted(value) if name == "rank" else value
    if name == "options":
        return {option: _quoted(choice) for option, choice in value.items()}
    members = _once_each([(_camel_case(key), member) for key, member in value.items()])
    return {key: _plain(member, key) for key, member in members.items()}


def _camel_case(name: str) -> str:
    return re.sub("_([a-z])", lambda letter: letter[1].upper(), name)


def _quoted(value: Any) -> Any:
    return str(value).lower().removesuffix(".0") if isinstance(value, int | float) else value
