"""The calls that deal a match, judge its moves and show it."""

import ronda_engine as engine
from ronda.v1 import service_pb2 as pb
from ronda_api import requests
from ronda_api.context import Context, count_ending, explained
from ronda_api.replies import Reply
from ronda_service.telemetry import metrics


def start_match(context: Context, request: pb.StartMatchRequest) -> Reply:
    audience = requests.audience(request)
    match, events = requests.start(request)
    view = engine.view(match, events)
    metrics.STARTED[match.ruleset].inc()
    count_ending(view.public)
    return context.update(match, view, audience)


def apply_move(context: Context, request: pb.ApplyMoveRequest) -> Reply:
    audience, has = requests.audience(request), request.HasField
    match = seat = move = None
    try:
        state = requests.required_text(request.state, "state")
        seat, move = requests.seat_and_move(request)
        match = context.open(state).match
        step = engine.play(
            match,
            seat,
            move,
            expected_revision=request.expected_revision if has("expected_revision") else None,
            seen_revision=request.seen_revision if has("seen_revision") else None,
        )
    except engine.Refusal as refusal:
        raise explained(refusal, match, audience, seat, move) from None
    return context.moved(*step, audience)


def stream_move(context: Context, message: pb.StreamMovesRequest) -> Reply:
    name = requests.stream_id(message)
    requests.require(message, "request")
    return {"id": name, "update": apply_move(context, message.request)}


def view_match(context: Context, request: pb.ViewMatchRequest) -> Reply:
    audience = requests.audience(request)
    match = context.open(request.state).match
    return context.update(match, engine.view(match), audience)
