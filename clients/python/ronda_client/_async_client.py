"""The asyncio client."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Self, TypeVar

import grpc

from ronda.v1 import service_pb2 as pb
from ronda.v1.match_pb2 import Move, Update
from ronda.v1.service_pb2_grpc import RefereeServiceStub
from ronda_client import _errors, _messages
from ronda_client._connection import (
    RETRIES,
    TARGET,
    TIMEOUT,
    ChannelOptions,
    Connection,
    Tls,
    Traceparent,
)
from ronda_client._errors import RondaError
from ronda_client._messages import Options, Plain, Recorded
from ronda_client._stream import Call, MoveStream

if TYPE_CHECKING:
    from ronda.v1.service_pb2_grpc import RefereeServiceAsyncStub

RequestT = TypeVar("RequestT")
ReplyT = TypeVar("ReplyT")


class AsyncClient:
    """`Client` for asyncio. It belongs to the event loop of its first call.

    With `stream`, `apply_move` goes over one shared StreamMoves call, on which at most
    `max_in_flight` moves are unanswered; further callers wait their turn.
    """

    def __init__(
        self,
        target: str = TARGET,
        *,
        api_key: str | None = None,
        timeout: float = TIMEOUT,
        retries: int = RETRIES,
        tls: Tls | bool = False,
        traceparent: Traceparent = None,
        channel_options: ChannelOptions = None,
        stream: bool = False,
        max_in_flight: int = 256,
    ) -> None:
        if max_in_flight < 1:
            raise ValueError("max_in_flight must be 1 or more")
        self._connection = Connection(
            target, api_key, timeout, retries, tls, traceparent, channel_options
        )
        self._channel: grpc.aio.Channel | None = None
        self._stream = MoveStream(self._open_stream, max_in_flight) if stream else None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Ends the connection. Calls under way fail with `CLIENT_CLOSED`."""
        self._connection.closed = True
        if self._stream:
            await self._stream.close()
        if self._channel:
            await self._channel.close(None)

    async def start_match(
        self,
        ruleset: str,
        *,
        seat_count: int | None = None,
        options: Options | None = None,
        seed: str | None = None,
        setup: pb.Setup | Plain | None = None,
        timeout: float | None = None,
    ) -> Update:
        """Deals a new match. Leave `seed` out in real play."""
        request = _messages.start(ruleset, seat_count, options, seed, setup)
        return await self._call(self._stub.StartMatch, request, timeout)

    async def apply_move(
        self,
        state: str,
        seat: int,
        move: Move | Plain,
        *,
        expected_revision: int | None = None,
        timeout: float | None = None,
    ) -> Update:
        """Judges one move and gives the match after it."""
        request = _messages.move(state, seat, move, expected_revision)
        if stream := self._stream:
            return await self._retry(lambda left: stream.send(request, left), timeout)
        return await self._call(self._stub.ApplyMove, request, timeout)

    async def view_match(self, state: str, *, timeout: float | None = None) -> Update:
        """The match as it stands, without events."""
        request = pb.ViewMatchRequest(state=_messages.text(state, "state"))
        return await self._call(self._stub.ViewMatch, request, timeout)

    async def list_rulesets(self, *, timeout: float | None = None) -> pb.ListRulesetsResponse:
        """Every ruleset, with its seat counts and options."""
        return await self._call(self._stub.ListRulesets, pb.ListRulesetsRequest(), timeout)

    async def suggest_move(
        self,
        state: str,
        seat: int,
        *,
        level: str | None = None,
        seed: str | None = None,
        timeout: float | None = None,
    ) -> Move:
        """A computer player's move, at level `easy`, `medium` (the default) or `hard`."""
        request = _messages.suggest(state, seat, level, seed)
        return (await self._call(self._stub.SuggestMove, request, timeout)).move

    async def replay_match(
        self,
        start: pb.StartMatchRequest | Plain,
        moves: Iterable[Recorded],
        *,
        timeout: float | None = None,
    ) -> pb.ReplayMatchResponse:
        """Rebuilds a match from (seat, move) pairs. A refused move is reported, not raised."""
        return await self._call(self._stub.ReplayMatch, _messages.replay(start, moves), timeout)

    async def inspect_match(
        self, state: str, *, timeout: float | None = None
    ) -> pb.InspectMatchResponse:
        """Everything in a state, if the operator allows it. Never show it to a player."""
        request = pb.InspectMatchRequest(state=_messages.text(state, "state"))
        return await self._call(self._stub.InspectMatch, request, timeout)

    @cached_property
    def _stub(self) -> "RefereeServiceAsyncStub":
        # Made late, because a channel binds itself to the current event loop.
        link = self._connection
        if link.closed:
            raise _errors.closed()
        self._channel = (
            grpc.aio.secure_channel(link.target, link.credentials, link.options)
            if link.credentials
            else grpc.aio.insecure_channel(link.target, link.options)
        )
        return RefereeServiceStub(self._channel)

    def _open_stream(self) -> Call:
        return self._stub.StreamMoves(metadata=self._connection.metadata())

    async def _call(
        self,
        method: "grpc.aio.UnaryUnaryMultiCallable[RequestT, ReplyT]",
        request: RequestT,
        timeout: float | None,
    ) -> ReplyT:
        metadata = self._connection.metadata()
        return await self._retry(
            lambda left: method(request, timeout=left, metadata=metadata), timeout
        )

    async def _retry(
        self, send: Callable[[float], Awaitable[ReplyT]], timeout: float | None
    ) -> ReplyT:
        attempts = self._connection.attempts(timeout)
        while True:
            try:
                return await send(attempts.time_left())
            except (grpc.RpcError, RondaError) as failure:
                pause = attempts.pause_after(failure)
            except asyncio.CancelledError:
                # Closing a channel cancels its calls, though nobody cancelled this task.
                task = asyncio.current_task()
                if self._connection.closed and task and not task.cancelling():
                    raise _errors.closed() from None
                raise
            await asyncio.sleep(pause)
