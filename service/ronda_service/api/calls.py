"""Each call of the contract, once, for both doors."""

from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

from google.protobuf.message import Message

import ronda_engine as engine
from ronda.v1 import service_pb2 as pb
from ronda_engine.advice import read_level
from ronda_engine.setups import check_seed
from ronda_service.api import replies, requests
from ronda_service.api.replies import Reply
from ronda_service.api.sealing import Keyring, Opened
from ronda_service.telemetry import metrics


class Api:
    def __init__(self, keyring: Keyring, *, inspect: bool) -> None:
        self._keyring = keyring
        self._inspect = inspect

    def start_match(self, request: pb.StartMatchRequest) -> Reply:
        match, events = requests.start(request)
        metrics.STARTED[match.ruleset].inc()
        return self._progress(match, engine.view(match, events))

    def apply_move(self, request: pb.ApplyMoveRequest) -> Reply:
        state = requests.required_text(request.state, "state")
        seat, move = requests.seat_and_move(request)
        expected = request.expected_revision if request.HasField("expected_revision") else None
        match, events = engine.play(self._open(state).match, seat, move, expected_revision=expected)
        metrics.MOVES[match.ruleset].inc()
        return self._progress(match, engine.view(match, events, terms=False))

    def view_match(self, request: pb.ViewMatchRequest) -> Reply:
        match = self._open(requests.required_text(request.state, "state")).match
        return self._update(match, engine.view(match))

    def list_rulesets(self, _request: pb.ListRulesetsRequest) -> Reply:
        return {"rulesets": [replies.ruleset(preset) for preset in engine.RULESETS.values()]}

    def suggest_move(self, request: pb.SuggestMoveRequest) -> Reply:
        state = requests.required_text(request.state, "state")
        requests.require(request, "seat")
        level = read_level(request.level)
        check_seed(request.seed)
        match = self._open(state).match
        began = perf_counter()
        move = engine.suggest(match, request.seat, level=level, seed=request.seed)
        metrics.BOT_SECONDS[level].observe(perf_counter() - began)
        return {"move": replies.arm(move)}

    def replay_match(self, request: pb.ReplayMatchRequest) -> Reply:
        moves = requests.recorded_moves(request)
        last = requests.recorded_start(request)
        steps: list[Reply] = []
        reply: Reply = {"startEvents": replies.arms(last.events.public), "steps": steps}
        try:
            for step in engine.replay(last.match, moves):
                steps.append({"events": replies.arms(step.events.public)})
                last = step
        except engine.Refusal as no:
            reply["refused"] = {"index": len(steps), "reason": str(no.reason), "detail": no.detail}
        return {"update": self._update(last.match, engine.view(*last))} | reply

    def inspect_match(self, request: pb.InspectMatchRequest) -> Reply:
        if not self._inspect:
            raise engine.Refusal(
                "INSPECT_DISABLED", "InspectMatch is off; the operator turns it on with --inspect"
            )
        match, key_id, state_format = self._open(requests.required_text(request.state, "state"))
        update = self._update(match, engine.view(match))
        return {"update": update, "format": state_format, "keyId": key_id} | replies.insides(match)

    def _open(self, state: str) -> Opened:
        opened = self._keyring.open(state)
        metrics.opened(opened.key_id, opened.format).inc()
        return opened

    def _update(self, match: engine.Match, view: engine.View) -> Reply:
        return replies.update(self._keyring.seal(match), view)

    def _progress(self, match: engine.Match, view: engine.View) -> Reply:
        if view.public.result is not None:
            metrics.FINISHED[match.ruleset].inc()
        return self._update(match, view)


class Call(NamedTuple):
    name: str
    request: type[Message]
    run: Callable[[Api, Any], Reply]
    lane: str | None = None
    """For a slow call, the queue whose processes run it apart from the doors."""


CALLS = {
    call.name: call
    for call in (
        Call("StartMatch", pb.StartMatchRequest, Api.start_match),
        Call("ApplyMove", pb.ApplyMoveRequest, Api.apply_move),
        Call("ViewMatch", pb.ViewMatchRequest, Api.view_match),
        Call("ListRulesets", pb.ListRulesetsRequest, Api.list_rulesets),
        Call("SuggestMove", pb.SuggestMoveRequest, Api.suggest_move, lane="bots"),
        Call("ReplayMatch", pb.ReplayMatchRequest, Api.replay_match, lane="replays"),
        Call("InspectMatch", pb.InspectMatchRequest, Api.inspect_match),
    )
}
