"""Many callers' moves on one StreamMoves call."""

import asyncio
import contextlib
import copy
import itertools
from collections.abc import Callable
from typing import TypeAlias

import grpc

from ronda.v1 import service_pb2 as pb
from ronda.v1.match_pb2 import Update
from ronda_client import _errors
from ronda_client._errors import RondaError

MAX_REQUEST_BYTES = 1 << 20

Call: TypeAlias = "grpc.aio.StreamStreamCall[pb.StreamMovesRequest, pb.StreamMovesResponse]"
Answer: TypeAlias = asyncio.Future[Update | RondaError]


class MoveStream:
    """Sends each move once. If the stream ends, every unanswered move fails with the cause,
    and the first to be sent again opens a new stream.
    """

    def __init__(self, open_call: Callable[[], Call], max_in_flight: int) -> None:
        self._open_call = open_call
        self._room = asyncio.Semaphore(max_in_flight)
        self._ids = map(str, itertools.count())
        self._unanswered: dict[str, Answer] = {}
        self._outbox: asyncio.Queue[pb.StreamMovesRequest] = asyncio.Queue()
        self._reader: asyncio.Task[None] | None = None
        self._closed = False

    async def send(self, request: pb.ApplyMoveRequest, timeout: float) -> Update:
        message = pb.StreamMovesRequest(id=next(self._ids), request=request)
        if message.ByteSize() > MAX_REQUEST_BYTES:
            # Sent, it would end the stream for everyone.
            raise _errors.too_large("the request must be at most 1 MiB")
        try:
            async with asyncio.timeout(timeout):
                await self._room.acquire()
                outcome = await self._post(message)
        except TimeoutError:
            raise _errors.timed_out() from None
        if isinstance(outcome, RondaError):
            raise outcome
        return outcome

    async def close(self) -> None:
        self._closed = True
        if reader := self._reader:
            self._fail_all(_errors.closed())
            reader.cancel()
            await asyncio.wait([reader])

    def _post(self, message: pb.StreamMovesRequest) -> Answer:
        try:
            if self._closed:
                raise _errors.closed()
            if self._reader is None:
                self._reader = asyncio.create_task(self._run(self._open_call()))
        except BaseException:
            self._room.release()
            raise
        answer = self._unanswered[message.id] = asyncio.get_running_loop().create_future()
        self._outbox.put_nowait(message)
        return answer

    async def _run(self, call: Call) -> None:
        cause = _errors.network("the stream ended before the move was answered")
        try:
            await self._read(call)
        except grpc.RpcError as failure:
            cause = _errors.from_rpc(failure)
        finally:
            self._fail_all(cause)

    async def _read(self, call: Call) -> None:
        accepted = asyncio.Event()
        writer = asyncio.create_task(self._write(call, self._outbox, accepted))
        try:
            async for reply in call:
                accepted.set()
                refused = reply.HasField("error")
                self._settle(
                    reply.id, _errors.from_stream(reply.error) if refused else reply.update
                )
        finally:
            writer.cancel()
            call.cancel()

    async def _write(
        self, call: Call, outbox: asyncio.Queue[pb.StreamMovesRequest], accepted: asyncio.Event
    ) -> None:
        # The reader learns why a stream ended.
        with contextlib.suppress(grpc.RpcError, asyncio.InvalidStateError):
            while True:
                message = await outbox.get()
                answer = self._unanswered.get(message.id)
                if answer is None or answer.cancelled():
                    self._settle(message.id, _errors.timed_out())
                    continue
                await call.write(message)
                # A write that fails replaces the call's status with INTERNAL, which would
                # hide a refused key. So one move goes alone until the server has answered.
                await accepted.wait()

    def _settle(self, message_id: str, outcome: Update | RondaError) -> None:
        # A move whose caller gave up keeps its room until here: it is still the server's work.
        if answer := self._unanswered.pop(message_id, None):
            self._room.release()
            if not answer.done():
                answer.set_result(outcome)

    def _fail_all(self, cause: RondaError) -> None:
        self._reader, self._outbox = None, asyncio.Queue()
        for message_id in list(self._unanswered):
            self._settle(message_id, copy.copy(cause))
