"""The blocking client."""

import time
from collections.abc import Iterable
from typing import Self, TypeVar

import grpc

from ronda.v1 import service_pb2 as pb
from ronda.v1.match_pb2 import Move, Update
from ronda.v1.service_pb2_grpc import RefereeServiceStub
from ronda_client import _errors, _messages
from ronda_client._batches import outcome_of
from ronda_client._connection import (
    RETRIES,
    TARGET,
    ChannelOptions,
    Connection,
    Tls,
    Traceparent,
)
from ronda_client._errors import RondaError
from ronda_client._messages import Bots, Level, Narrate, Options, Recorded, Start
from ronda_client._reading import Plain, text

RequestT = TypeVar("RequestT")
ReplyT = TypeVar("ReplyT")


class Client:
    """One connection to a referee, which threads may share. A failed call raises `RondaError`.

    `timeout` is the seconds that one call may take, its `retries` included. By default it is
    10, or 60 for a call that may be slow.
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

    def advance_match(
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
        return self._call(self._stub.AdvanceMatch, request, timeout)

    def start_match(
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
        return self._call(self._stub.StartMatch, request, timeout)

    def apply_move(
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
        return self._call(self._stub.ApplyMove, request, timeout)

    def batch_apply_moves(
        self, requests: Iterable[pb.ApplyMoveRequest | Plain], *, timeout: float | None = None
    ) -> list[Update | RondaError]:
        """Judges up to 64 independent moves. A refusal is given in its place, not raised."""
        batch, faults = _messages.batch(requests)
        reply = self._call(self._stub.BatchApplyMoves, batch, timeout)
        return [faults.get(index) or outcome_of(one) for index, one in enumerate(reply.results)]

    def play_bots(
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
        return self._call(self._stub.PlayBots, request, timeout)

    def view_match(
        self, state: str, *, narrate: Narrate = None, timeout: float | None = None
    ) -> Update:
        """The match as it stands, without events."""
        return self._call(self._stub.ViewMatch, _messages.view(state, narrate), timeout)

    def list_rulesets(
        self, *, language: str | None = None, timeout: float | None = None
    ) -> pb.ListRulesetsResponse:
        """Every ruleset, with its seat counts and options."""
        request = pb.ListRulesetsRequest(language=text(language, "language"))
        return self._call(self._stub.ListRulesets, request, timeout)

    def suggest_move(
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
        return self._call(self._stub.SuggestMove, request, timeout).move

    def explain_move(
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
        return self._call(self._stub.SuggestMove, request, timeout)

    def replay_match(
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
        return self._call(self._stub.ReplayMatch, request, timeout)

    def review_match(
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
        return self._call(self._stub.ReviewMatch, request, timeout)

    def inspect_match(self, state: str, *, timeout: float | None = None) -> pb.InspectMatchResponse:
        """Everything in a state, if the operator allows it. Never show it to a player."""
        request = pb.InspectMatchRequest(state=text(state, "state"))
        return self._call(self._stub.InspectMatch, request, timeout)

    def _call(
        self,
        method: "grpc.UnaryUnaryMultiCallable[RequestT, ReplyT]",
        request: RequestT,
        timeout: float | None,
    ) -> ReplyT:
        attempts = self._connection.attempts(timeout, _messages.may_be_slow(request))
        metadata = self._connection.metadata()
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
