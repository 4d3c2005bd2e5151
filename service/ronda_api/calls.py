"""The table of calls, and the one place that decides where each runs."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from google.protobuf.message import Message

from ronda.v1 import service_pb2 as pb
from ronda_api import advance, bots, play, records, rulesets
from ronda_api.context import Context
from ronda_api.later import MOST_MOVES, Later, Queue
from ronda_api.replies import Reply


class Call(NamedTuple):
    name: str
    request: type[Message]
    run: Callable[[Context, Any], Reply | Later]
    queue: Queue | None = None
    """Where it runs whole, if even reading its request could hold up other calls."""
    quick_bytes: int = 0
    """A request of up to this size needs no queue."""


class Codec(NamedTuple):
    """One spelling of requests and replies."""

    read: Callable[[bytes, Call], Any]
    """Gives the request. For a batch it gives a list of requests, or of their refusals."""
    count_moves: Callable[[bytes, Call], int]
    """About how many moves a request lists, at far less cost than reading it."""
    write: Callable[[str, Reply], bytes]


CALLS = {
    call.name: call
    for call in (
        Call("AdvanceMatch", pb.AdvanceMatchRequest, advance.advance_match),
        Call("StartMatch", pb.StartMatchRequest, play.start_match),
        Call("ApplyMove", pb.ApplyMoveRequest, play.apply_move),
        Call("BatchApplyMoves", pb.BatchApplyMovesRequest, play.apply_moves, Queue.BATCHES, 1600),
        Call("StreamMoves", pb.StreamMovesRequest, play.stream_move),
        Call("ViewMatch", pb.ViewMatchRequest, play.view_match),
        Call("ListRulesets", pb.ListRulesetsRequest, rulesets.list_rulesets),
        Call("SuggestMove", pb.SuggestMoveRequest, bots.suggest_move),
        Call("PlayBots", pb.PlayBotsRequest, bots.play_bots),
        Call("ReplayMatch", pb.ReplayMatchRequest, records.replay, Queue.REPLAYS),
        Call("ReviewMatch", pb.ReviewMatchRequest, records.review, Queue.REVIEWS),
        Call("InspectMatch", pb.InspectMatchRequest, records.inspect),
    )
}


def begin(context: Context, codec: Codec, call: Call, body: bytes) -> Reply | Later:
    """Does as much of a call as is quick."""
    if call.queue and len(body) > call.quick_bytes:
        moves = min(max(codec.count_moves(body, call), 1), MOST_MOVES[call.queue])
        return Later(call.queue, partial(run, codec, call, body), moves)
    return call.run(context, codec.read(body, call))


def run(codec: Codec, call: Call, body: bytes, context: Context) -> Reply:
    """Does all of a call, however long it takes."""
    reply = call.run(context, codec.read(body, call))
    return reply.work(context) if isinstance(reply, Later) else reply
