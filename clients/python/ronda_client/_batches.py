"""Gathers the moves that are already waiting into BatchApplyMoves calls."""

import asyncio
import copy
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

import grpc

from ronda.v1 import service_pb2 as pb
from ronda.v1.match_pb2 import Update
from ronda_client import _errors
from ronda_client._connection import Metadata
from ronda_client._errors import InvalidRequestError, RondaError

MAX_MOVES = 64
MAX_MOVE_BYTES = 8 << 10
"""Keeps a full batch under the limit on a request."""

Outcome: TypeAlias = Update | RondaError | None
Send: TypeAlias = Callable[
    [pb.BatchApplyMovesRequest, float, Metadata], Awaitable[pb.BatchApplyMovesResponse]
]


class _Waiting(NamedTuple):
    request: pb.ApplyMoveRequest
    deadline: float
    answer: asyncio.Future[Outcome]


class Batches:
    """Moves made in one turn of the event loop, with the same metadata, travel together.

    Nothing waits for company or for an earlier batch, so batches grow only as the loop gets busy.
    """

    def __init__(self, send: Send) -> None:
        self._send = send
        self._waiting: dict[Metadata, list[_Waiting]] = {}
        self._calls: set[asyncio.Task[None]] = set()

    async def join(
        self, request: pb.ApplyMoveRequest, timeout: float, metadata: Metadata
    ) -> Update | None:
        """Tries the move once. None means that the caller must send it alone."""
        if request.ByteSize() > MAX_MOVE_BYTES:
            return None
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._leave)
        move = _Waiting(request, time.monotonic() + timeout, loop.create_future())
        self._waiting.setdefault(metadata, []).append(move)
        expiry = loop.call_later(timeout, _expire, move)
        try:
            outcome = await move.answer
        finally:
            expiry.cancel()
        if isinstance(outcome, RondaError):
            raise outcome
        return outcome

    async def close(self) -> None:
        """Hands every unanswered move back to its caller."""
        self._leave()
        for call in self._calls:
            call.cancel()
        await asyncio.gather(*self._calls, return_exceptions=True)

    def _leave(self) -> None:
        groups, self._waiting = self._waiting, {}
        for metadata, group in groups.items():
            wanted = [move for move in group if not move.answer.done()]
            for first in range(0, len(wanted), MAX_MOVES):
                self._start(wanted[first : first + MAX_MOVES], metadata)

    def _start(self, moves: list[_Waiting], metadata: Metadata) -> None:
        if len(moves) == 1:
            _settle(moves[0], None)
            return
        call = asyncio.create_task(self._call(moves, metadata))
        self._calls.add(call)
        unanswered = len(moves)

        def on_answer(_: object) -> None:
            nonlocal unanswered
            unanswered -= 1
            if not unanswered:
                call.cancel()  # If it is still under way, all its callers have given up.

        def on_end(_: object) -> None:
            # Whatever the call left unanswered goes alone, and gets an answer of its own.
            self._calls.discard(call)
            for move in moves:
                _settle(move, None)

        call.add_done_callback(on_end)
        for move in moves:
            move.answer.add_done_callback(on_answer)

    async def _call(self, moves: list[_Waiting], metadata: Metadata) -> None:
        batch = pb.BatchApplyMovesRequest(requests=[move.request for move in moves])
        timeout = max(move.deadline for move in moves) - time.monotonic()
        try:
            reply = await self._send(batch, timeout, metadata)
        except grpc.RpcError as failure:
            error = _errors.from_rpc(failure)
            # These may be the fault of one move, so each then goes alone.
            if not isinstance(error, InvalidRequestError) and error.reason != "REPLY_TOO_LARGE":
                for move in moves:
                    _settle(move, copy.copy(error))
        else:
            for move, result in zip(moves, reply.results, strict=False):
                _settle(move, outcome_of(result))


def outcome_of(result: pb.MoveResult) -> Update | RondaError:
    if result.HasField("error"):
        return _errors.from_stream(result.error)
    # A part of a message would keep the whole batch in memory.
    update = Update()
    update.CopyFrom(result.update)
    return update


def _expire(move: _Waiting) -> None:
    _settle(move, _errors.timed_out())


def _settle(move: _Waiting, outcome: Outcome) -> None:
    if not move.answer.done():
        move.answer.set_result(outcome)
