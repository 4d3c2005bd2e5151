"""Checks the form of a request, from either transport, and puts it in the engine's terms."""

import secrets
from collections.abc import Collection, Sequence, Sized
from typing import Any, TypeAlias

from google.protobuf.message import Message
from msgspec.structs import fields

import ronda_engine as engine
from ronda.v1 import match_pb2
from ronda.v1 import service_pb2 as pb
from ronda_api.errors import malformed, too_many_moves
from ronda_api.limits import (
    MAX_ENTRIES,
    MAX_NAME_CHARACTERS,
    MAX_REPLAY_MOVES,
    MAX_STREAM_ID_BYTES,
    MAX_TEXT_CHARACTERS,
)
from ronda_engine.bots.levels import read_level
from ronda_engine.catalog import MOVES, find_ruleset
from ronda_engine.core.moves import kind_name
from ronda_engine.fairness import seed_of_shares
from ronda_engine.setups import check_seed
from ronda_narration import Audience

Record: TypeAlias = pb.ReplayMatchRequest | pb.ReviewMatchRequest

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


def require_few(entries: Sized, field: str, most: int = MAX_ENTRIES) -> None:
    if len(entries) > most:
        raise malformed(f"{field} must hold at most {most} entries")


def short(text: str, field: str) -> str:
    if len(text) > MAX_TEXT_CHARACTERS:
        raise malformed(f"{field} must be at most {MAX_TEXT_CHARACTERS} characters")
    return text


def few_and_short(texts: Collection[str], field: str) -> tuple[str, ...]:
    require_few(texts, field)
    if max(map(len, texts), default=0) > MAX_TEXT_CHARACTERS:
        raise malformed(f"{field} must hold texts of at most {MAX_TEXT_CHARACTERS} characters")
    return tuple(texts)


def stream_id(message: pb.StreamMovesRequest) -> str:
    name = message.id
    if len(name.encode()) > MAX_STREAM_ID_BYTES:
        raise malformed(f"id must be at most {MAX_STREAM_ID_BYTES} bytes")
    return name


def audience(request: Any) -> Audience | None:
    """Who will read the reply, if a request with a `narrate` field asks for words."""
    if not request.HasField("narrate"):
        return None
    narrate: pb.Narrate = request.narrate
    require_few(narrate.players, "narrate.players")
    players = [(player.name, player.language) for player in narrate.players]
    for seat, (name, language) in enumerate(players):
        short(language, f"narrate.players[{seat}].language")
        if len(name) > MAX_NAME_CHARACTERS:
            raise malformed(
                f"narrate.players[{seat}].name must be at most {MAX_NAME_CHARACTERS} code points"
            )
    return Audience(short(narrate.language, "narrate.language"), players)


def levels(bots: Sequence[pb.Bot], field: str) -> dict[int, int]:
    require_few(bots, field)
    by_seat: dict[int, int] = {}
    for index, bot in enumerate(bots):
        path = f"{field}[{index}]."
        require(bot, "seat", path)
        if bot.seat in by_seat:
            raise malformed(f"{path}seat repeats seat {bot.seat}; list each seat once")
        try:
            by_seat[bot.seat] = read_level(short(bot.level, "level"))
        except engine.Refusal as refusal:
            raise malformed(path + refusal.detail) from None
    return by_seat


def seed(request: pb.StartMatchRequest) -> str:
    """The seed that a start request fixes, or nothing if it leaves that to the server."""
    if request.seed and request.seed_shares:
        raise malformed("seed and seedShares cannot both be given; leave one out")
    return seed_of_shares(request.seed_shares) if request.seed_shares else request.seed


def start(request: pb.StartMatchRequest) -> engine.Step:
    few_and_short(request.options, "options")
    few_and_short(request.options.values(), "options")
    setup, chosen = _setup(request.setup), seed(request) or secrets.token_hex(32)
    ruleset = short(required_text(request.ruleset, "ruleset"), "ruleset")
    check_seed(chosen)
    ruleset = find_ruleset(ruleset).name
    try:
        return engine.start(
            ruleset,
            seed=chosen,
            seed_is_random=not request.seed,
            seat_count=_optional(request, "seat_count"),
            options=request.options,
            setup=setup,
        )
    except engine.Refusal as refusal:
        refusal.ruleset = ruleset
        raise


def _optional(message: Message, field: str) -> Any:
    return getattr(message, field) if message.HasField(field) else None


def _setup(setup: pb.Setup) -> engine.Setup:
    require_few(setup.scores, "setup.scores")
    deck = few_and_short(setup.deck, "setup.deck")
    position = _position(setup.position) if setup.HasField("position") else None
    return engine.Setup(_optional(setup, "dealer"), setup.scores, deck, position)


def _position(position: pb.Position) -> engine.Position:
    def holdings(field: str) -> list[engine.Holding]:
        given: list[pb.Holding] = getattr(position, field)
        path = f"setup.position.{field}"
        require_few(given, path)
        require_few(range(sum(len(one.cards) for one in given)), path)
        return [
            engine.Holding(few_and_short(one.cards, f"{path}.cards"), _optional(one, "count"))
            for one in given
        ]

    last = _optional(position, "last_capture")
    short(position.last_capture.rank, "setup.position.lastCapture.rank")
    short(position.darba_card, "setup.position.darbaCard")
    require_few(position.legs_won, "setup.position.legsWon")
    return engine.Position(
        hands=holdings("hands"),
        piles=holdings("piles"),
        table=few_and_short(position.table, "setup.position.table"),
        stock=few_and_short(position.stock, "setup.position.stock"),
        turn=_optional(position, "turn"),
        legs_won=position.legs_won,
        last_capture=last and engine.LastCapture(_optional(last, "seat"), _optional(last, "rank")),
        darba_card=_optional(position, "darba_card"),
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
    values: dict[str, Any] = dict.fromkeys(_LISTS[kind], ())
    for field, value in message.ListFields():
        if field.is_repeated:
            value = few_and_short(value, f"{path}move.{kind_name(kind)}.{field.json_name}")
        elif type(value) is str and len(value) > MAX_TEXT_CHARACTERS:
            short(value, f"{path}move.{kind_name(kind)}.{field.json_name}")
        values[field.name] = value
    for name in _REQUIRED[kind]:
        if name not in values:
            raise malformed(f"{path}move.{kind_name(kind)}.{name} is required")
    return kind(**values)


def seat_and_move(
    request: pb.ApplyMoveRequest | pb.RecordedMove, path: str = ""
) -> tuple[int, engine.Move]:
    require(request, "seat", path)
    require(request, "move", path)
    return request.seat, move_of(request.move, path)


def recorded_moves(
    record: Record, most: int | None = MAX_REPLAY_MOVES
) -> list[tuple[int, engine.Move]]:
    if most is not None and len(record.moves) > most:
        raise too_many_moves(most)
    return [seat_and_move(one, f"moves[{index}].") for index, one in enumerate(record.moves)]


def recorded_start(record: Record) -> engine.Step:
    require(record, "start")
    if not (record.start.seed or record.start.seed_shares):
        raise malformed("start.seed is required: copy it from result.seed, or from InspectMatch")
    return nested_start(record.start)


def nested_start(request: pb.StartMatchRequest) -> engine.Step:
    try:
        return start(request)
    except engine.Refusal as refusal:
        refusal.detail = f"start.{refusal.detail}"
        raise
