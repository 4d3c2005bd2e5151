"""Reads plain data as the JSON gateway does, since it often comes straight from a phone."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias, TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message
from grpc import StatusCode

from ronda_client import _errors

MessageT = TypeVar("MessageT", bound=Message)
Plain: TypeAlias = Mapping[str, Any]
"""A message as the JSON gateway spells it."""

_DIGITS = re.compile(r"-?\d{1,10}")
_MAY_BE_UNQUOTED = {"rank", "level"}


def text(given: object, field: str) -> str:
    """Protobuf's own complaint about a wrong type names no field."""
    if given is None or isinstance(given, str):
        return given or ""
    raise malformed(f"{field} must be a string, not {type(given).__name__}")


def quoted(given: object, field: str) -> str:
    """Text that may also come as a number or a boolean, such as 21, 21.0 or True."""
    if isinstance(given, int | float):
        return str(given).lower().removesuffix(".0")
    return text(given, field)


def whole(given: object, field: str) -> int | None:
    """Takes 2.0 and "2", but neither 1.9 nor True."""
    if (isinstance(given, str) and _DIGITS.fullmatch(given)) or (
        isinstance(given, float) and given.is_integer()
    ):
        given = int(given)
    if given is None:
        return None
    if isinstance(given, int) and not isinstance(given, bool) and -(2**31) <= given < 2**31:
        return given
    raise malformed(f"{field} must be a whole number that fits in 32 bits")


def number(given: Any, field: str) -> float | None:
    """Also takes the `Decimal` that a database gives for a time."""
    try:
        if not isinstance(given, bool):
            return None if given is None else float(given)
    except (OverflowError, TypeError, ValueError):
        pass
    raise malformed(f"{field} must be a number of seconds")


def options(given: object, field: str) -> dict[str, str]:
    chosen = _object(given, field).items()
    return {
        text(name, f"each name in {field}"): quoted(value, f"each value in {field}")
        for name, value in chosen
        if value is not None
    }


def from_dict(given: MessageT | Plain, kind: type[MessageT], field: str = "") -> MessageT:
    """A message, such as a `Move`, from the gateway's JSON. An error calls it `field`."""
    if isinstance(given, kind):
        return given
    field = field or kind.DESCRIPTOR.name
    try:
        return json_format.ParseDict(_proto_json(given, kind.DESCRIPTOR, field), kind())
    except (json_format.ParseError, RecursionError, TypeError, ValueError) as error:
        raise malformed(f"{field}: {' '.join(str(error).split())[:300]}") from None


def optional(given: MessageT | Plain | None, kind: type[MessageT], field: str) -> MessageT | None:
    return None if given is None else from_dict(given, kind, field)


def malformed(detail: str) -> _errors.RondaError:
    return _errors.error("MALFORMED_REQUEST", detail, StatusCode.INVALID_ARGUMENT)


def _object(given: object, path: str) -> Plain:
    if isinstance(given, Mapping):
        return given
    if given == []:  # PHP cannot tell an empty object from an empty list.
        return {}
    raise malformed(f"{path} must be an object, not {type(given).__name__}")


def _proto_json(given: object, kind: Any, path: str) -> dict[str, Any]:
    """Strict ProtoJSON, from an object that may also hold messages and tuples."""
    if isinstance(given, Message) and given.DESCRIPTOR is kind:
        return json_format.MessageToDict(given)
    members: dict[str, Any] = {}
    for name, value in _object(given, path).items():
        field = kind.fields_by_name.get(name) or kind.fields_by_camelcase_name.get(name)
        if field is None:
            raise malformed(f"{path} has no field {name!r:.42}")
        if value is not None:
            if field.json_name in members:
                raise malformed(f"{path} gives {field.json_name} twice; give it once")
            members[field.json_name] = _member(value, field, f"{path}.{field.json_name}")
    return members


def _member(given: object, field: Any, path: str) -> object:
    if field.name == "options":
        return options(given, path)
    if field.default_value != []:  # The one test for a list that every protobuf from 5.29 has.
        return _item(given, field, path)
    if not isinstance(given, list | tuple):
        raise malformed(f"{path} must be a list")
    return [_item(one, field, f"{path}[{index}]") for index, one in enumerate(given)]


def _item(given: object, field: Any, path: str) -> object:
    if field.message_type:
        return _proto_json(given, field.message_type, path)
    if field.type == field.TYPE_INT32:
        return whole(given, path)
    if field.type == field.TYPE_BOOL:
        return {"true": True, "false": False, 1: True, 0: False}.get(given, given)
    if field.type == field.TYPE_DOUBLE:
        return number(given, path)
    return quoted(given, path) if field.name in _MAY_BE_UNQUOTED else given
