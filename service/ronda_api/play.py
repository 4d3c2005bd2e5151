"""The calls that deal a match, judge its moves and show it."""

import ronda_engine as engine
from ronda.v1 import service_pb2 as pb
from ronda_api import errors, requests
from ronda_api.context import Context, explained
from ronda_api.replies import Reply


def start_match(context: Context, request: pb.StartMatchRequest) -> Reply:
    audience = requests.audience(request)
    match, events = requests.start(request)
    view = engine.view(match, events)
    context.tally.started(view.public)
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
        explained(refusal, match, audience, seat, move)
        raise
    return context.moved(*step, audience)


def apply_moves(context: Context, entries: list[pb.ApplyMoveRequest | engine.Refusal]) -> Reply:
    results = []
    for entry in entries:
        try:
            if isinstance(entry, engine.Refusal):
                raise entry
            results.append({"update": apply_move(context, entry)})
        except Exception as error:
            results.append({"error": errors.entry(context.report(error))})
    return {"results": results}


def stream_move(context: Context, message: pb.StreamMovesRequest) -> Reply:
    name = requests.stream_id(message)
    requests.require(message, "request")
    return {"id": name, "update": apply_move(context, message.request)}


def view_match(context: Context, request: pb.ViewMatchRequest) -> Reply:
    audience = requests.audience(request)
    match = context.open(request.state).match
    return context.update(match, engine.view(match), audience)
