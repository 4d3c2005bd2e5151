"""The blocking client."""

import time
from collections.abc import Iterable
from typing import Self, TypeVar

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
from ronda_client._messages import Options, Plain, Recorded

RequestT = TypeVar("RequestT")
ReplyT = TypeVar("ReplyT")


class Client:
    """One connection to a referee, which threads may share. A failed call raises `RondaError`.

    `timeout` is the seconds that one call may take, its `retries` included.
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
    ) -> None:
        link = Connection(target, api_key, timeout, retries, tls, traceparent, channel_options)
        self._connection = link
        self._channel = (
            grpc.secure_channel(link.target, link.credentials, link.options)
            if link.credentials
            else grpc.insecure_channel(link.target, link.options)
        )
        self._stub = RefereeServiceStub(self._channel)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the connection. Calls under way fail with `CLIENT_CLOSED`."""
        self._connection.closed = True
        self._channel.close()

    def start_match(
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
        return self._call(self._stub.StartMatch, request, timeout)

    def apply_move(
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
        return self._call(self._stub.ApplyMove, request, timeout)

    def view_match(self, state: str, *, timeout: float | None = None) -> Update:
        """The match as it stands, without events."""
        request = pb.ViewMatchRequest(state=_messages.text(state, "state"))
        return self._call(self._stub.ViewMatch, request, timeout)

    def list_rulesets(self, *, timeout: float | None = None) -> pb.ListRulesetsResponse:
        """Every ruleset, with its seat counts and options."""
        return self._call(self._stub.ListRulesets, pb.ListRulesetsRequest(), timeout)

    def suggest_move(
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
        return self._call(self._stub.SuggestMove, request, timeout).move

    def replay_match(
        self,
        start: pb.StartMatchRequest | Plain,
        moves: Iterable[Recorded],
        *,
        timeout: float | None = None,
    ) -> pb.ReplayMatchResponse:
        """Rebuilds a match from (seat, move) pairs. A refused move is reported, not raised."""
        return self._call(self._stub.ReplayMatch, _messages.replay(start, moves), timeout)

    def inspect_match(self, state: str, *, timeout: float | None = None) -> pb.InspectMatchResponse:
        """Everything in a state, if the operator allows it. Never show it to a player."""
        request = pb.InspectMatchRequest(state=_messages.text(state, "state"))
        return self._call(self._stub.InspectMatch, request, timeout)

    def _call(
        self,
        method: "grpc.UnaryUnaryMultiCallable[RequestT, ReplyT]",
        request: RequestT,
        timeout: float | None,
    ) -> ReplyT:
        attempts, metadata = self._connection.attempts(timeout), self._connection.metadata()
        while True:
            try:
                return method(request, timeout=attempts.time_left(), metadata=metadata)
            except grpc.RpcError as failure:
                time.sleep(attempts.pause_after(failure))
            except ValueError:
                # gRPC's answer when another thread has just closed the channel.
                if self._connection.closed:
                    raise _errors.closed() from None
                raise
