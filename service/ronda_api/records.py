"""The calls that look back on a match, or into it."""

from enum import Enum

from msgspec import Struct
from msgspec.structs import asdict

import ronda_engine as engine
import ronda_narration as narration
from ronda.v1 import service_pb2 as pb
from ronda_api import replies, requests
from ronda_api.context import Context, explained, explaining
from ronda_api.errors import malformed
from ronda_api.limits import MAX_REVIEW_MOVES
from ronda_api.replies import Reply
from ronda_engine import hints
from ronda_engine.core.cards import names
from ronda_engine.standings import counting
from ronda_narration import Audience


def replay(context: Context, request: pb.ReplayMatchRequest) -> Reply:
    moves, audience = requests.recorded_moves(request), requests.audience(request)
    last = _beginning(context, request)
    first, heard = _told(last, audience), [last.events]
    steps: list[Reply] = []
    reply: Reply = {"startEvents": first["events"], "startLines": first["lines"], "steps": steps}
    try:
        for step in engine.replay(last.match, moves):
            steps.append(_told(step, audience))
            heard.append(step.events)
            last = step
    except engine.Refusal as refusal:
        no = explained(refusal, last.match, audience, *moves[len(steps)])
        reply["refused"] = {"index": len(steps), "reason": str(no.reason), "detail": no.detail}
        if no.sentence:
            reply["refused"]["message"] = no.sentence.text
    match = last.match
    if not request.state and engine.ending(match):
        match = counting(match, *heard)
    view = engine.view(match, last.events, hide=False)
    return {"update": context.update(match, view, audience)} | reply


def review(context: Context, request: pb.ReviewMatchRequest) -> Reply:
    moves, audience = requests.recorded_moves(request, MAX_REVIEW_MOVES), requests.audience(request)
    requests.require(request, "seat")
    match, _ = _beginning(context, request)
    with explaining(match):
        decisions = hints.review(match, moves, request.seat)
    return {
        "decisions": [_decision(one, audience, request.seat) for one in decisions],
        "totalLoss": hints.total_loss(decisions),
    }


def inspect(context: Context, request: pb.InspectMatchRequest) -> Reply:
    if not context.inspect:
        raise engine.Refusal(
            engine.Reason.INSPECT_DISABLED,
            "InspectMatch is off; the operator turns it on with --inspect",
        )
    match, key_id, state_format = context.open(request.state)
    places = match.game.places(match.state)
    reply = {
        "update": context.update(match, engine.view(match, hide=False), None),
        "format": state_format,
        "keyId": key_id,
        "seed": match.seed,
        "places": [{"name": place.name, "cards": names(place.cards)} for place in places],
        "fields": {name: _readable(value) for name, value in asdict(match.state).items()},
    }
    setup = engine.setup_of(match)
    return reply if setup is None else reply | {"setup": setup._asdict()}


def _beginning(context: Context, record: requests.Record) -> engine.Step:
    if not record.state:
        return requests.recorded_start(record)
    if record.HasField("start"):
        raise malformed("give start or state, not both")
    return engine.Step(context.open(record.state).match, engine.Events())


def _told(step: engine.Step, audience: Audience | None) -> Reply:
    reply: Reply = {"events": replies.arms(step.events.public), "lines": ()}
    if audience is not None:
        public = engine.view(*step, terms=False).public
        reply["lines"] = narration.public_lines(public, step.match.state.rules, audience)
    return reply


def _decision(decision: hints.Decision, audience: Audience | None, seat: int) -> Reply:
    reply: Reply = {
        "index": decision.index,
        "played": replies.arm(decision.played),
        "best": replies.arm(decision.best),
        "loss": decision.loss,
        "round": decision.round,
        "hand": decision.hand,
        "table": decision.table,
    }
    if audience is not None:
        reply["text"] = narration.decision_text(decision, audience, seat)
    return reply


def _readable(value: object) -> str:
    match value:
        case bytes():
            return f"[{' '.join(names(value))}]"
        case tuple():
            return f"({', '.join(map(_readable, value))})"
        case Struct():
            return ", ".join(f"{name}={_readable(one)}" for name, one in asdict(value).items())
        case Enum():
            return value.name.lower()
        case _:
            return str(value).lower()
