"""Reads a JSON request, with marshmallow schemas derived from the contract's descriptors."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from marshmallow import Schema, ValidationError, fields

from ronda_engine.core.errors import one_of, quoted
from ronda_service.errors import MAX_REPLAY_MOVES, malformed, replay_too_long

MessageT = TypeVar("MessageT", bound=Message)

_INT32 = range(-(2**31), 2**31)
_DIGITS = re.compile(r"-?[0-9]{1,10}")
_MAY_BE_UNQUOTED = {"ronda.v1.Claim.rank", "ronda.v1.StartMatchRequest.options"}


def read_request(body: bytes, message: type[MessageT]) -> MessageT:
    try:
        return message(**_record(message.DESCRIPTOR).deserialize(_parse(body)))
    except ValidationError as error:
        raise malformed(_first_fault(error.messages)) from None


def _parse(body: bytes) -> object:
    try:
        return _DECODER.decode(body.decode(json.detect_encoding(body)))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        fault = f"{error.msg} ({place})" if body else "it is empty"
    except UnicodeDecodeError as error:
        fault = f"byte {error.start} is not UTF-8"
    except RecursionError:
        fault = "it is nested too deeply"
    except ValueError:
        fault = "a number is too long"
    raise malformed(f"the body must be a JSON object: {fault}")


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        seen: set[str] = set()
        for name, _ in pairs:
            if name in seen:
                raise malformed(f"the field {quoted(name)} is given twice; give it once")
            seen.add(name)
    return members


_DECODER = json.JSONDecoder(object_pairs_hook=_once_each)


def _first_fault(messages: Any) -> str:
    path = ""
    while isinstance(messages, dict):
        key, messages = next(iter(messages.items()))
        path += f"[{key}]" if isinstance(key, int) else f".{key}"
    return f"{path.lstrip('.') or 'the body'} {messages[0]}"


class _Field(fields.Field[Any]):
    default_error_messages = {"null": "must not be null"}  # noqa: RUF012


class _Text(_Field):
    def __init__(self, *, unquoted: bool) -> None:
        super().__init__()
        self._unquoted = unquoted

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if self._unquoted and isinstance(value, int | float):
            return str(value).lower().removesuffix(".0")
        if not isinstance(value, str):
            raise ValidationError("must be a string")
        if not value.isascii():
            try:
                value.encode()
            except UnicodeEncodeError:
                raise ValidationError("must be valid Unicode text") from None
        return value


class _Number(_Field):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        # ProtoJSON allows "2" and 2.0, but neither 1.9 nor true.
        if (type(value) is str and _DIGITS.fullmatch(value)) or (
            type(value) is float and value.is_integer()
        ):
            value = int(value)
        if type(value) is not int or value not in _INT32:
            raise ValidationError("must be a whole number that fits in 32 bits")
        return value


class _List(_Field):
    """Stops at the first fault: marshmallow's own list would keep an error for every item."""

    def __init__(self, item: fields.Field[Any]) -> None:
        super().__init__()
        self._item = item

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError("must be a list")
        # Before the items, so that a record too long costs no more than its parsing.
        if isinstance(self._item, _Record) and len(value) > MAX_REPLAY_MOVES:
            raise replay_too_long()
        items: list[Any] = []
        try:
            for item in value:
                items.append(self._item.deserialize(item))
        except ValidationError as error:
            raise ValidationError({len(items): error.messages}) from None
        return items


class _Map(_Field):
    def __init__(self, text: _Text) -> None:
        super().__init__()
        self._text = text

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dict[str, str]:
        if not isinstance(value, dict):
            raise ValidationError("must be a JSON object")
        entries: dict[Any, Any] = {}
        for name, text in value.items():
            try:
                if text is not None:
                    entries[self._text.deserialize(name)] = self._text.deserialize(text)
            except ValidationError as error:
                raise ValidationError({quoted(name).strip("'"): error.messages}) from None
        return entries


class _Record(_Field):
    """A message. It takes either spelling of a field's name, and null for an absent one."""

    def __init__(self, message: Descriptor) -> None:
        super().__init__()
        self._message = message
        self._names = {field.json_name: field.json_name for field in message.fields}
        self._known = one_of(self._names) if self._names else ""
        self._names |= {field.name: field.json_name for field in message.fields}
        self._is_oneof = any(len(oneof.fields) > 1 for oneof in message.oneofs)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Mapping[str, Any]:
        if not isinstance(value, dict):
            raise ValidationError("must be a JSON object")
        given = {}
        for name, member in value.items():
            proper = self._names.get(name)
            if proper is None:
                advice = f"use {self._known}" if self._known else "it takes none"
                raise ValidationError(f"has no field {quoted(name)}; {advice}")
            if proper in given and member is not None:
                raise ValidationError(f"gives {proper} twice; give it once")
            if member is not None:
                given[proper] = member
        if self._is_oneof and len(given) > 1:
            raise ValidationError(f"must hold one kind only, not {' and '.join(given)}")
        loaded: Mapping[str, Any] = _schema(self._message, frozenset(given)).load(given)
        return loaded


_record = cache(_Record)


@cache
def _schema(message: Descriptor, present: frozenset[str]) -> Schema:
    """A schema of the fields present, since marshmallow spends time on each absent one."""
    members: dict[str, fields.Field[Any]] = {}
    for field in message.fields:
        if field.json_name in present:
            members[field.name] = _field(field)
            members[field.name].data_key = field.json_name
    return Schema.from_dict(members)()


def _field(field: FieldDescriptor) -> fields.Field[Any]:
    text = _Text(unquoted=field.full_name in _MAY_BE_UNQUOTED)
    item: fields.Field[Any]
    if field.message_type is None:
        item = {
            field.TYPE_STRING: text,
            field.TYPE_INT32: _Number(),
            field.TYPE_BOOL: fields.Boolean(),
        }[field.type]
    elif field.message_type.GetOptions().map_entry:
        return _Map(text)
    else:
        item = _Record(field.message_type)
    return _List(item) if field.is_repeated else item
