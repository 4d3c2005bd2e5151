"""What a transport gives the pipeline: a module that reads its requests and writes its replies."""

from collections.abc import Sequence
from typing import Any, Protocol

from google.protobuf.message import Message

from ronda_api.calls import Call
from ronda_api.context import Context
from ronda_api.replies import Reply


class Codec(Protocol):
    NAME: str

    def read(self, body: bytes, call: Call, /) -> Message: ...
    def write(self, call: str, reply: Reply, /) -> bytes: ...

    # A batch is read and written a slice at a time.
    def read_batch(self, body: bytes, /) -> Sequence[Any]: ...
    def read_entry(self, entry: Any, message: type[Message], /) -> Message: ...
    def write_results(self, results: list[Reply], /) -> bytes: ...
    def join_results(self, parts: list[bytes], /) -> bytes: ...


def run(codec: Codec, context: Context, call: Call, body: bytes) -> bytes:
    return codec.write(call.name, call.run(context, codec.read(body, call)))
