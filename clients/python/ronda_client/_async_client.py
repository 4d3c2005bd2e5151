"""The asyncio client."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Self, TypeVar

import grpc

from ronda.v1 import service_pb2 as pb
from ronda.v1.match_pb2 import Move, Update
from ronda.v1.service_pb2_grpc import RefereeServiceStub
from ronda_client import _errors, _messages
from ronda_client._batches import Batches, outcome_of
from ronda_client._connection import (
    RETRIES,
    TARGET,
    ChannelOptions,
    Connection,
    Metadata,
    Tls,
    Traceparent,
)
from ronda_client._errors import RondaError
from ronda_client._messages import Bots, Level, Narrate, Options, Recorded, Start
from ronda_client._reading import Plain, text
from ronda_client._stream import Call, MoveStream

if TYPE_CHECKING:
    from ronda.v1.service_pb2_grpc import RefereeServiceAsyncStub

RequestT = TypeVar("RequestT")
ReplyT = TypeVar("ReplyT")


class AsyncClient:
    """`Client` for asyncio. It belongs to the event loop of its first call.

    Moves that are made at the same moment travel in one batch. With `stream` they go over one
    shared StreamMoves call instead, on which at most `max_in_flight` moves are unanswered.
    """

    def __init__(
        self,
        target: str = TARGET,
        *,
        api_key: str | None = None,
        timeout: float | None = None,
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
        self._batches = Batches(self._send_batch)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Ends the connection. Calls under way fail with `CLIENT_CLOSED`."""
        self._connection.closed = True
        await self._batches.close()
        if self._stream:
            await self._stream.close()
        if self._channel:
            await self._channel.close(None)

    async def advance_match(
        self,
        state: str | None = None,
        seat: int | None = None,
        move: Move | Plain | None = None,
        *,
        start: Start | None = None,
        control: pb.Control | Plain | None = None,
        seen_revision: int | None = None,
        now: float | None = None,
        narrate: Narrate = None,
        timeout: float | None = None,
    ) -> pb.AdvanceMatchResponse:
        """Runs a match with its bots and clocks: a start, a move, a return or a wake-up."""
        request = _messages.advance(state, seat, move, start, control, seen_revision, now, narrate)
        return await self._call(self._stub.AdvanceMatch, request, timeout)

    async def start_match(
        self,
        ruleset: str,
        *,
        seat_count: int | None = None,
        options: Options | None = None,
        seed: str | None = None,
        seed_shares: Iterable[str] | None = None,
        setup: pb.Setup | Plain | None = None,
        narrate: Narrate = None,
        timeout: float | None = None,
    ) -> Update:
        """Deals a new match. Leave `seed` out in real play."""
        request = _messages.start(ruleset, seat_count, options, seed, seed_shares, setup, narrate)
        return await self._call(self._stub.StartMatch, request, timeout)

    async def apply_move(
        self,
        state: str,
        seat: int,
        move: Move | Plain,
        *,
        expected_revision: int | None = None,
        seen_revision: int | None = None,
        narrate: Narrate = None,
        timeout: float | None = None,
    ) -> Update:
        """Judges one move and gives the match after it."""
        request = _messages.move(state, seat, move, expected_revision, seen_revision, narrate)
        if stream := self._stream:
            return await self._retry(lambda left: stream.send(request, left), timeout)
        metadata = self._connection.metadata()
        return await self._retry(lambda left: self._move(request, left, metadata), timeout)

    async def batch_apply_moves(
        self, requests: Iterable[pb.ApplyMoveRequest | Plain], *, timeout: float | None = None
    ) -> list[Update | RondaError]:
        """Judges up to 64 independent moves. A refusal is given in its place, not raised."""
        batch, faults = _messages.batch(requests)
        reply = await self._call(self._stub.BatchApplyMoves, batch, timeout)
        return [faults.get(index) or outcome_of(one) for index, one in enumerate(reply.results)]

    async def play_bots(
        self,
        state: str,
        bots: Bots = (),
        *,
        seed: str | None = None,
        max_moves: int | None = None,
        narrate: Narrate = None,
        timeout: float | None = None,
    ) -> pb.PlayBotsResponse:
        """Plays for `bots`, such as `[1, 3]` or `{1: "hard"}`, and for seats that have left."""
        request = _messages.play_bots(state, bots, seed, max_moves, narrate)
        return await self._call(self._stub.PlayBots, request, timeout)

    async def view_match(
        self, state: str, *, narrate: Narrate = None, timeout: float | None = None
    ) -> Update:
        """The match as it stands, without events."""
        return await self._call(self._stub.ViewMatch, _messages.view(state, narrate), timeout)

    async def list_rulesets(
        self, *, language: str | None = None, timeout: float | None = None
    ) -> pb.ListRulesetsResponse:
        """Every ruleset, with its seat counts and options."""
        request = pb.ListRulesetsRequest(language=text(language, "language"))
        return await self._call(self._stub.ListRulesets, request, timeout)

    async def suggest_move(
        self,
        state: str,
        seat: int,
        *,
        level: Level = None,
        seed: str | None = None,
        narrate: Narrate = None,
        timeout: float | None = None,
    ) -> Move:
        """A computer player's move, at level 1 to 10, `easy`, `medium` (the default) or `hard`."""
        request = _messages.suggest(state, seat, level, seed, narrate, explain=False)
        return (await self._call(self._stub.SuggestMove, request, timeout)).move

    async def explain_move(
        self,
        state: str,
        seat: int,
        *,
        level: Level = None,
        seed: str | None = None,
        narrate: Narrate = None,
        timeout: float | None = None,
    ) -> pb.SuggestMoveResponse:
        """SuggestMove with `explain`: the `move`, and in Ronda the `candidates`, best first."""
        request = _messages.suggest(state, seat, level, seed, narrate, explain=True)
        return await self._call(self._stub.SuggestMove, request, timeout)

    async def replay_match(
        self,
        start: Start | None = None,
        moves: Iterable[Recorded] = (),
        *,
        state: str | None = None,
        narrate: Narrate = None,
        timeout: float | None = None,
    ) -> pb.ReplayMatchResponse:
        """Plays (seat, move) pairs from `start` or `state`. A refusal is reported, not raised."""
        request = _messages.replay(start, moves, state, narrate)
        return await self._call(self._stub.ReplayMatch, request, timeout)

    async def review_match(
        self,
        start: Start | None = None,
        moves: Iterable[Recorded] = (),
        seat: int | None = None,
        *,
        state: str | None = None,
        narrate: Narrate = None,
        timeout: float | None = None,
    ) -> pb.ReviewMatchResponse:
        """Judges each card that `seat` chose in a match of Ronda, from `start` or `state`."""
        request = _messages.review(start, moves, seat, state, narrate)
        return await self._call(self._stub.ReviewMatch, request, timeout)

    async def inspect_match(
        self, state: str, *, timeout: float | None = None
    ) -> pb.InspectMatchResponse:
        """Everything in a state, if the operator allows it. Never show it to a player."""
        request = pb.InspectMatchRequest(state=text(state, "state"))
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

    def _send_batch(
        self, batch: pb.BatchApplyMovesRequest, timeout: float, metadata: Metadata
    ) -> Awaitable[pb.BatchApplyMovesResponse]:
        return self._stub.BatchApplyMoves(batch, timeout=timeout, metadata=metadata)

    async def _move(
        self, request: pb.ApplyMoveRequest, timeout: float, metadata: Metadata
    ) -> Update:
        stub, deadline = self._stub, time.monotonic() + timeout
        update = await self._batches.join(request, timeout, metadata)
        if update is not None:
            return update
        if self._connection.closed:
            raise _errors.closed()
        return await stub.ApplyMove(request, timeout=deadline - time.monotonic(), metadata=metadata)

    async def _call(
        self,
        method: "grpc.aio.UnaryUnaryMultiCallable[RequestT, ReplyT]",
        request: RequestT,
        timeout: float | None,
    ) -> ReplyT:
        metadata = self._connection.metadata()
        return await self._retry(
            lambda left: method(request, timeout=left, metadata=metadata),
            timeout,
            _messages.may_be_slow(request),
        )

    async def _retry(
        self, send: Callable[[float], Awaitable[ReplyT]], timeout: float | None, slow: bool = False
    ) -> ReplyT:
        attempts = self._connection.attempts(timeout, slow)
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
