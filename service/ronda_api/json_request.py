"""Reads a JSON request, with marshmallow schemas built from the contract's descriptors."""

import re
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from marshmallow import Schema, ValidationError, fields
from marshmallow.exceptions import SCHEMA

from ronda.v1 import service_pb2
from ronda_api.errors import malformed, too_many_moves
from ronda_api.json_text import members_of, parse
from ronda_api.limits import MAX_BATCH_MOVES, MAX_REPLAY_MOVES
from ronda_api.requests import require_few
from ronda_engine import Refusal
from ronda_engine.core.errors import one_of, quoted

MessageT = TypeVar("MessageT", bound=Message)

_INT32 = range(-(2**31), 2**31)
_DIGITS = re.compile(r"-?\d{1,10}")
_MAY_BE_UNQUOTED = {
    "Bot.level",
    "Claim.rank",
    "LastCapture.rank",
    "StartMatchRequest.options",
    "SuggestMoveRequest.level",
}
_NO_FIELD = "has no field {name}"


def read_request(
    body: bytes, message: type[MessageT], most_moves: int | None = MAX_REPLAY_MOVES
) -> MessageT:
    document = parse(body)
    # Before the items, so that a record too long costs no more than its parsing.
    moves = document.get("moves") if "moves" in message.DESCRIPTOR.fields_by_name else None
    if most_moves is not None and isinstance(moves, list) and len(moves) > most_moves:
        raise too_many_moves(most_moves)
    return _load(document, message)


def read_batch(body: bytes) -> list[Message | Refusal]:
    """Each entry is loaded alone, so that its fault is its own."""
    entries = _validated(_BATCH, parse(body)).get("requests", [])
    require_few(entries, "requests", MAX_BATCH_MOVES)
    return list(map(_entry, entries))


def _entry(document: object) -> Message | Refusal:
    try:
        return _load(document, service_pb2.ApplyMoveRequest)
    except Refusal as refusal:
        return refusal


def _load(document: object, message: type[MessageT]) -> MessageT:
    return message(**_validated(_REQUESTS[message.DESCRIPTOR.name], document))


def _validated(message: fields.Nested, document: object) -> dict[str, Any]:
    try:
        loaded: dict[str, Any] = message.deserialize(document)
    except ValidationError as error:
        raise malformed(_first_fault(error.messages)) from None
    return loaded


def _first_fault(messages: Any) -> str:
    path = ""
    while isinstance(messages, dict):
        key, messages = next(iter(messages.items()))
        if isinstance(messages, list) and messages[0].startswith(_NO_FIELD):
            messages = [messages[0].format(name=quoted(key))]
        elif key != SCHEMA:
            path += f"[{key}]" if isinstance(key, int) else f".{key}"
    return f"{path.lstrip('.') or 'the request'} {messages[0]}"


def _tidy(spellings: dict[str, str], document: object) -> dict[str, Any]:
    """Takes either spelling of a field's name, and null for an absent field."""
    given = {}
    for name, member in members_of(document).items():
        proper = spellings.get(name)
        if proper is None:
            return {name: member}  # For the check of unknown fields to name, alone.
        if member is not None:
            if proper in given:
                raise ValidationError(f"gives {proper} twice; give it once")
            given[proper] = member
    return given


class _OneOf(fields.Nested):
    """Loads the one kind given, without a look for each of the others."""

    def __init__(self, nested: Schema, **options: Any) -> None:
        super().__init__(nested, **options)
        self._kinds = {
            field.data_key: type(nested)(only=[name]) for name, field in nested.fields.items()
        }

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if len(value) > 1:
            raise ValidationError(f"must hold one kind only, not {' and '.join(value)}")
        for kind, members in value.items():
            if type(members) is dict and all(map(_is_short_text, members.values())):
                return _load_usual(self._kinds.get(kind, self.schema), kind, *members.items())
        return self._kinds.get(next(iter(value), None), self.schema).load(value)


def _is_short_text(value: object) -> bool:
    return type(value) is str and len(value) <= 40


@lru_cache(256)
def _load_usual(schema: Schema, kind: str, *members: tuple[str, str]) -> Any:
    """Most moves are among a few dozen, and loading one is a third of reading its request."""
    return schema.load({kind: dict(members)})


class _List(fields.List[Any]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        """Stops at the first fault, where marshmallow would keep an error for every item."""
        if not isinstance(value, list):
            raise self.make_error("invalid")
        items: list[Any] = []
        try:
            for item in value:
                items.append(self.inner.deserialize(item))
        except ValidationError as error:
            raise ValidationError({len(items): error.messages}) from None
        return items


class _Map(fields.Dict):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dict[str, str]:
        """Stops at the first fault too, and repeats a key only if it cannot be a secret."""
        entries: dict[str, str] = {}
        for name, text in members_of(value).items():
            try:
                if text is not None:
                    entries |= super()._deserialize({name: text}, None, None)  # type: ignore[no-untyped-call]
            except ValidationError as error:
                faults: Any = error.messages_dict[name]
                raise ValidationError({quoted(name).strip("'"): faults.popitem()[1]}) from None
        return entries


def _encodable(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValidationError("must be valid Unicode text") from None
    return text


def _as_text(value: object) -> object:
    return str(value).lower().removesuffix(".0") if isinstance(value, int | float) else value


def _as_int32(value: object) -> object:
    """ProtoJSON allows "2" and 2.0, but neither 1.9 nor true."""
    if (type(value) is str and _DIGITS.fullmatch(value)) or (
        type(value) is float and value.is_integer()
    ):
        value = int(value)
    if type(value) is not int or value not in _INT32:
        raise ValidationError("must be a whole number that fits in 32 bits")
    return value


def _must_be(what: str) -> dict[str, Any]:
    return {"invalid": f"must be {what}", "null": "must not be null"}


@cache
def _field(field: FieldDescriptor) -> fields.Field[Any]:
    unquoted = field.full_name.removeprefix("ronda.v1.") in _MAY_BE_UNQUOTED
    text = fields.String(
        pre_load=_as_text if unquoted else None,
        post_load=_encodable,
        error_messages=_must_be("a string"),
    )
    item: fields.Field[Any]
    if field.message_type is None:
        scalars: dict[int, fields.Field[Any]] = {
            field.TYPE_STRING: text,
            field.TYPE_INT32: fields.Integer(
                pre_load=_as_int32, error_messages=_must_be("a number")
            ),
            field.TYPE_DOUBLE: fields.Float(
                allow_nan=True, error_messages=_must_be("a number") | {"too_large": "is too large"}
            ),
            field.TYPE_BOOL: fields.Boolean(error_messages=_must_be("true or false")),
        }
        item = scalars[field.type]
    elif field.message_type.GetOptions().map_entry:
        return _Map(keys=text, values=text)
    else:
        item = _message(field.message_type)
    return _List(item, error_messages=_must_be("a list")) if field.is_repeated else item


def _message(message: Descriptor, **chosen: fields.Field[Any]) -> fields.Nested:
    members = {field.name: _field(field) for field in message.fields} | chosen
    spellings = {field.json_name: field.json_name for field in message.fields}
    advice = f"use {one_of(spellings)}" if spellings else "it takes none"
    for field in message.fields:
        spellings[field.name] = members[field.name].data_key = field.json_name
    schema = Schema.from_dict(members, name=message.name)
    schema.error_messages = {"unknown": f"{_NO_FIELD}; {advice}"}
    kind = _OneOf if any(len(oneof.fields) > 1 for oneof in message.oneofs) else fields.Nested
    # Partial, because requests.py says what is required, for both transports.
    return kind(
        schema(partial=True),
        pre_load=partial(_tidy, spellings),
        error_messages=_must_be("an object"),
    )


_REQUESTS = {
    method.input_type.name: _message(method.input_type)
    for method in service_pb2.DESCRIPTOR.services_by_name["RefereeService"].methods
}
_BATCH = _message(
    service_pb2.BatchApplyMovesRequest.DESCRIPTOR,
    requests=_List(fields.Raw(allow_none=True), error_messages=_must_be("a list")),
)
