"""Turns arguments into requests, and replies into plain data."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from google.protobuf import json_format
from google.protobuf.message import Message

from ronda.v1 import service_pb2 as pb
from ronda.v1.match_pb2 import Move
from ronda_client import _errors, _reading
from ronda_client._reading import Plain, from_dict, optional, quoted, text, whole

Options: TypeAlias = Mapping[str, str | float | bool]
Level: TypeAlias = str | int | None
Narrate: TypeAlias = pb.Narrate | Plain | None
Start: TypeAlias = pb.StartMatchRequest | Plain
Recorded: TypeAlias = pb.RecordedMove | Plain | tuple[int, Move | Plain]
Bots: TypeAlias = Iterable[int | pb.Bot | Plain] | Mapping[int, Level]

_QUICK_LEVELS = {"", "easy", "medium"}


def to_dict(message: Message) -> dict[str, Any]:
    """A message as the JSON gateway writes it, with zeros and empty lists."""
    return json_format.MessageToDict(message, always_print_fields_with_no_presence=True)


def advance(
    state: str | None,
    seat: int | None,
    made: Move | Plain | None,
    first: Start | None,
    control: pb.Control | Plain | None,
    seen_revision: int | None,
    now: float | None,
    narrate: Narrate,
) -> pb.AdvanceMatchRequest:
    return pb.AdvanceMatchRequest(
        state=text(state, "state"),
        seat=whole(seat, "seat"),
        move=optional(made, Move, "move"),
        start=optional(first, pb.StartMatchRequest, "start"),
        control=optional(control, pb.Control, "control"),
        seen_revision=whole(seen_revision, "seen_revision"),
        now=_reading.number(now, "now"),
        narrate=_narrate(narrate),
    )


def start(
    ruleset: str,
    seat_count: int | None,
    options: Options | None,
    seed: str | None,
    seed_shares: Iterable[str] | None,
    setup: pb.Setup | Plain | None,
    narrate: Narrate,
) -> pb.StartMatchRequest:
    return pb.StartMatchRequest(
        ruleset=text(ruleset, "ruleset"),
        seat_count=whole(seat_count, "seat_count"),
        options=_reading.options({} if options is None else options, "options"),
        seed=text(seed, "seed"),
        seed_shares=[text(share, "each of seed_shares") for share in seed_shares or ()],
        setup=optional(setup, pb.Setup, "setup"),
        narrate=_narrate(narrate),
    )


def move(
    state: str,
    seat: int,
    made: Move | Plain,
    expected_revision: int | None,
    seen_revision: int | None,
    narrate: Narrate,
) -> pb.ApplyMoveRequest:
    return pb.ApplyMoveRequest(
        state=text(state, "state"),
        seat=whole(seat, "seat"),
        move=from_dict(made, Move, "move"),
        expected_revision=whole(expected_revision, "expected_revision"),
        seen_revision=whole(seen_revision, "seen_revision"),
        narrate=_narrate(narrate),
    )


def batch(
    requests: Iterable[pb.ApplyMoveRequest | Plain],
) -> tuple[pb.BatchApplyMovesRequest, dict[int, _errors.RondaError]]:
    """Also gives the faults of the entries that cannot be read. Empty ones keep their places."""
    entries, faults = [], {}
    for index, one in enumerate(requests):
        try:
            entries.append(from_dict(one, pb.ApplyMoveRequest, f"requests[{index}]"))
        except _errors.RondaError as fault:
            entries.append(pb.ApplyMoveRequest())
            faults[index] = fault
    return pb.BatchApplyMovesRequest(requests=entries), faults


def view(state: str, narrate: Narrate) -> pb.ViewMatchRequest:
    return pb.ViewMatchRequest(state=text(state, "state"), narrate=_narrate(narrate))


def suggest(
    state: str, seat: int, level: Level, seed: str | None, narrate: Narrate, *, explain: bool
) -> pb.SuggestMoveRequest:
    return pb.SuggestMoveRequest(
        state=text(state, "state"),
        seat=whole(seat, "seat"),
        level=quoted(level, "level"),
        seed=text(seed, "seed"),
        explain=explain,
        narrate=_narrate(narrate),
    )


def play_bots(
    state: str, bots: Bots, seed: str | None, max_moves: int | None, narrate: Narrate
) -> pb.PlayBotsRequest:
    if isinstance(bots, Mapping):
        bots = [{"seat": seat, "level": level} for seat, level in bots.items()]
    return pb.PlayBotsRequest(
        state=text(state, "state"),
        bots=[
            from_dict({"seat": bot} if isinstance(bot, int) else bot, pb.Bot, f"bots[{index}]")
            for index, bot in enumerate(bots)
        ],
        seed=text(seed, "seed"),
        max_moves=whole(max_moves, "max_moves"),
        narrate=_narrate(narrate),
    )


def replay(
    first: Start | None, moves: Iterable[Recorded], state: str | None, narrate: Narrate
) -> pb.ReplayMatchRequest:
    return pb.ReplayMatchRequest(
        start=optional(first, pb.StartMatchRequest, "start"),
        state=text(state, "state"),
        moves=_record(moves),
        narrate=_narrate(narrate),
    )


def review(
    first: Start | None,
    moves: Iterable[Recorded],
    seat: int | None,
    state: str | None,
    narrate: Narrate,
) -> pb.ReviewMatchRequest:
    return pb.ReviewMatchRequest(
        start=optional(first, pb.StartMatchRequest, "start"),
        state=text(state, "state"),
        moves=_record(moves),
        seat=whole(seat, "seat"),
        narrate=_narrate(narrate),
    )


def may_be_slow(request: object) -> bool:
    """Whether the call may have to wait in one of the referee's queues, and then to think."""
    match request:
        case pb.PlayBotsRequest():
            return any(bot.level not in _QUICK_LEVELS for bot in request.bots)
        case pb.SuggestMoveRequest():
            return request.explain or request.level not in _QUICK_LEVELS
    # Any match may have hard bots, since the state holds their levels.
    return isinstance(
        request, pb.AdvanceMatchRequest | pb.ReplayMatchRequest | pb.ReviewMatchRequest
    )


def _narrate(given: Narrate) -> pb.Narrate | None:
    return optional(given, pb.Narrate, "narrate")


def _record(moves: Iterable[Recorded]) -> list[pb.RecordedMove]:
    return [_recorded(one, f"moves[{index}]") for index, one in enumerate(moves)]


def _recorded(one: Recorded, field: str) -> pb.RecordedMove:
    if isinstance(one, tuple | list):
        seat, made = one
        return pb.RecordedMove(
            seat=whole(seat, f"{field}.seat"), move=from_dict(made, Move, f"{field}.move")
        )
    return from_dict(one, pb.RecordedMove, field)
