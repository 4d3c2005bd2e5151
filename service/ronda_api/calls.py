"""The table of calls, which both transports serve."""

from collections.abc import Callable
from typing import Any, NamedTuple

from google.protobuf.message import Message

from ronda.v1 import service_pb2 as pb
from ronda_api import bots, play, records, rulesets
from ronda_api.context import Context
from ronda_api.replies import Reply


class Call(NamedTuple):
    name: str
    request: type[Message]
    run: Callable[[Context, Any], Reply]
    queue: str | None = None
    """Where it runs if it raises `NeedsThinking`."""
    always_queued: bool = False
    """Even reading its request could hold up other calls."""
    batch: bool = False
    """It holds many of `request`, and each is run, refused and logged alone."""


CALLS = {
    call.name: call
    for call in (
        Call("StartMatch", pb.StartMatchRequest, play.start_match),
        Call("ApplyMove", pb.ApplyMoveRequest, play.apply_move),
        Call("BatchApplyMoves", pb.ApplyMoveRequest, play.apply_move, batch=True),
        Call("StreamMoves", pb.StreamMovesRequest, play.stream_move),
        Call("ViewMatch", pb.ViewMatchRequest, play.view_match),
        Call("ListRulesets", pb.ListRulesetsRequest, rulesets.list_rulesets),
        Call("SuggestMove", pb.SuggestMoveRequest, bots.suggest_move, "bots"),
        Call("PlayBots", pb.PlayBotsRequest, bots.play_bots, "bots"),
        Call("ReplayMatch", pb.ReplayMatchRequest, records.replay, "replays", always_queued=True),
        Call("ReviewMatch", pb.ReviewMatchRequest, records.review, "replays", always_queued=True),
        Call("InspectMatch", pb.InspectMatchRequest, records.inspect),
    )
}
