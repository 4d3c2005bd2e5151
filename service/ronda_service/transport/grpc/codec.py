"""Protobuf bytes in, protobuf bytes out."""

from collections.abc import Sequence
from typing import TypeVar

import msgspec
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.descriptor import FileDescriptor
from google.protobuf.message import DecodeError, Message

from ronda.v1 import service_pb2
from ronda_api.calls import Call
from ronda_api.errors import malformed
from ronda_api.replies import Reply

NAME = "grpc"
MessageT = TypeVar("MessageT", bound=Message)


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


def read(body: bytes, call: Call) -> Message:
    return parse(body, call.request)


def write(call: str, reply: Reply) -> bytes:
    message = _REPLIES[call](**msgspec.to_builtins(reply))
    return message.SerializeToString(deterministic=True)


def read_batch(body: bytes) -> Sequence[Message]:
    return parse(body, service_pb2.BatchApplyMovesRequest).requests


def read_entry(entry: Message, _message: type[Message]) -> Message:
    return entry


def write_results(results: list[Reply]) -> bytes:
    return write("BatchApplyMoves", {"results": results})


def join_results(parts: list[bytes]) -> bytes:
    """Messages laid end to end are one message, with their lists joined."""
    return b"".join(parts)
