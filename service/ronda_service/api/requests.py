"""Checks the form of a request, from either door, and puts it in the engine's terms."""

import secrets
from collections.abc import Sized

from google.protobuf.message import Message
from msgspec.structs import fields

import ronda_engine as engine
from ronda.v1 import match_pb2, service_pb2
from ronda_engine.catalog import MOVES
from ronda_engine.core.moves import kind_name
from ronda_service.errors import MAX_ENTRIES, MAX_REPLAY_MOVES, malformed, replay_too_long

_KINDS = {kind.__name__: kind for kind in MOVES}
_REQUIRED = {
    kind: [field.name for field in fields(kind) if field.required and field.type in (int, str)]
    for kind in MOVES
}
_LISTS = {
    kind: [field.name for field in fields(kind) if field.type == tuple[str, ...]] for kind in MOVES
}


def required_text(text: str, field: str) -> str:
    if not text:
        raise malformed(f"{field} is required")
    return text


def require(message: Message, field: str, path: str = "") -> None:
    """Refuses an absent field, which protobuf would otherwise read as 0 or as empty."""
    if not message.HasField(field):
        raise malformed(f"{path}{field} is required")


def _require_few(entries: Sized, field: str) -> None:
    if len(entries) > MAX_ENTRIES:
        raise malformed(f"{field} must hold at most {MAX_ENTRIES} entries")


def start(request: service_pb2.StartMatchRequest) -> engine.Step:
    setup = request.setup
    _require_few(request.options, "options")
    _require_few(setup.scores, "setup.scores")
    _require_few(setup.deck, "setup.deck")
    return engine.start(
        required_text(request.ruleset, "ruleset"),
        seed=request.seed or secrets.token_hex(32),
        seed_is_random=not request.seed,
        seat_count=request.seat_count if request.HasField("seat_count") else None,
        options=request.options,
        setup=engine.Setup(
            setup.dealer if setup.HasField("dealer") else None, setup.scores, setup.deck
        ),
    )


def move_of(move: match_pb2.Move, path: str = "") -> engine.Move:
    """The engine's record of the same name as the move's message."""
    arms = move.ListFields()
    if not arms:
        raise engine.Malformed(
            engine.Reason.INVALID_MOVE,
            f"{path}move is empty; give it one kind of move, as in legalMoves",
        )
    message = arms[0][1]
    kind = _KINDS[type(message).__name__]
    values = {
        field.name: tuple(value) if field.is_repeated else value
        for field, value in message.ListFields()
    }
    for name in _REQUIRED[kind]:
        if name not in values:
            raise malformed(f"{path}move.{kind_name(kind)}.{name} is required")
    for name in _LISTS[kind]:
        _require_few(values.setdefault(name, ()), f"{path}move.{kind_name(kind)}.{name}")
    return kind(**values)


def recorded_moves(record: service_pb2.ReplayMatchRequest) -> list[tuple[int, engine.Move]]:
    """The moves of a record, once the form of all of it is checked."""
    if len(record.moves) > MAX_REPLAY_MOVES:
        raise replay_too_long()
    require(record, "start")
    if not record.start.seed:
        raise malformed("start.seed is required: copy it from result.seed, or from InspectMatch")
    return [seat_and_move(one, f"moves[{index}].") for index, one in enumerate(record.moves)]


def recorded_start(record: service_pb2.ReplayMatchRequest) -> engine.Step:
    try:
        return start(record.start)
    except engine.Refusal as refusal:
        raise type(refusal)(refusal.reason, f"start.{refusal.detail}") from None


def seat_and_move(
    request: service_pb2.ApplyMoveRequest | service_pb2.RecordedMove, path: str = ""
) -> tuple[int, engine.Move]:
    require(request, "seat", path)
    require(request, "move", path)
    return request.seat, move_of(request.move, path)
