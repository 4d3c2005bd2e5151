"""Protobuf bytes in, protobuf bytes out."""

from typing import Any, TypeVar

import msgspec
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.descriptor import FileDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.unknown_fields import UnknownFieldSet

from ronda.v1 import service_pb2
from ronda_api.calls import Call, Codec
from ronda_api.errors import malformed
from ronda_api.limits import MAX_BATCH_MOVES
from ronda_api.replies import Reply
from ronda_api.requests import require_few
from ronda_engine import Refusal

MessageT = TypeVar("MessageT", bound=Message)

_MOST_BYTES_SEARCHED = 1 << 14
"""Past this, finding which field is unknown could hold up other calls."""


def _add_in_json_spelling(pool: descriptor_pool.DescriptorPool, file: FileDescriptor) -> None:
    """Adds a copy of the contract whose fields bear their JSON names.

    Only numbers reach the wire, so the bytes are the same, and protobuf's native
    constructor can take a reply as it stands, with no renaming in Python.
    """
    for dependency in file.dependencies:
        _add_in_json_spelling(pool, dependency)
    copy = descriptor_pb2.FileDescriptorProto.FromString(file.serialized_pb)
    for message in copy.message_type:
        original = file.message_types_by_name[message.name]
        for field in message.field:
            field.name = original.fields_by_name[field.name].json_name
    pool.Add(copy)


_POOL = descriptor_pool.DescriptorPool()
_add_in_json_spelling(_POOL, service_pb2.DESCRIPTOR)
_REPLIES: dict[str, type[Message]] = {
    method.name: message_factory.GetMessageClass(method.output_type)
    for method in _POOL.FindServiceByName("ronda.v1.RefereeService").methods
}


def parse(body: bytes, message: type[MessageT]) -> MessageT:
    try:
        return message.FromString(body)
    except DecodeError:
        raise malformed(f"the request must be a {message.DESCRIPTOR.full_name}") from None


def _read(body: bytes, call: Call) -> Any:
    request = parse(body, call.request)
    if not isinstance(request, service_pb2.BatchApplyMovesRequest):
        if refusal := _unknown_field(request, body):
            raise refusal
        return request
    require_few(request.requests, "requests", MAX_BATCH_MOVES)
    if not _drop_unknown(request):
        return list(request.requests)
    request = parse(body, service_pb2.BatchApplyMovesRequest)
    entries = [_unknown_field(one, one.SerializeToString()) or one for one in request.requests]
    if refusal := _unknown_field(request, request.SerializeToString()):
        raise refusal
    return entries


def _drop_unknown(request: Message) -> bool:
    size = request.ByteSize()
    request.DiscardUnknownFields()
    return request.ByteSize() != size


def _unknown_field(request: Message, body: bytes) -> Refusal | None:
    """Protobuf would drop it silently, and a later release's caller would not know."""
    if not _drop_unknown(request):
        return None
    searched = len(body) <= _MOST_BYTES_SEARCHED
    which = _find_unknown(type(request).FromString(body)) if searched else None
    return malformed(
        f"the request has {which or 'a field'}, which this release does not know or takes as "
        "another type; leave it out, or update the referee first"
    )


def _find_unknown(message: Message, path: str = "") -> str | None:
    if unknown := UnknownFieldSet(message):
        return f"a field numbered {unknown[0].field_number}" + (path and f" in {path[1:]}")
    for field, value in message.ListFields():
        if field.message_type and not field.message_type.GetOptions().map_entry:
            for index, inner in enumerate(value if field.is_repeated else [value]):
                place = f"{path}.{field.json_name}" + (f"[{index}]" if field.is_repeated else "")
                if found := _find_unknown(inner, place):
                    return found
    return None


def _count(body: bytes, call: Call) -> int:
    request: Any = parse(body, call.request)
    return len(request.moves if hasattr(request, "moves") else request.requests)


def write(call: str, reply: Reply) -> bytes:
    message = _REPLIES[call](**msgspec.to_builtins(reply))
    return message.SerializeToString(deterministic=True)


PROTOBUF = Codec(_read, _count, write)
