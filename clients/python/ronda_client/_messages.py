"""Turns arguments into requests, and replies into plain data."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message
from google.protobuf.wrappers_pb2 import Int32Value
from grpc import StatusCode

from ronda.v1 import service_pb2 as pb
from ronda.v1.match_pb2 import Move
from ronda_client import _errors

MessageT = TypeVar("MessageT", bound=Message)
Plain: TypeAlias = Mapping[str, Any]
"""A message as the JSON gateway spells it."""
Options: TypeAlias = Mapping[str, str | int | bool]
Narrate: TypeAlias = pb.Narrate | Plain | None
Start: TypeAlias = pb.StartMatchRequest | Plain
Recorded: TypeAlias = pb.RecordedMove | Plain | tuple[int, Move | Plain]
Bots: TypeAlias = Iterable[int | pb.Bot | Plain] | Mapping[int, str]


def to_dict(message: Message) -> dict[str, Any]:
    """A message as the JSON gateway writes it, with zeros and empty lists."""
    return json_format.MessageToDict(message, always_print_fields_with_no_presence=True)


def text(given: object, field: str) -> str:
    """Protobuf's own complaint about a wrong type names no field."""
    if given is None or isinstance(given, str):
        return given or ""
    raise _malformed(f"{field} must be a string, not {type(given).__name__}")


def _whole(given: Any, field: str) -> int | None:
    """A phone's number may arrive as 2.0 or "2", which the gateway takes too."""
    if given is None or (type(given) is int and abs(given) < 2**31):
        return given
    try:
        return json_format.ParseDict(given, Int32Value()).value
    except (json_format.ParseError, TypeError, ValueError):
        raise _malformed(f"{field} must be a whole number that fits in 32 bits") from None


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
        seat_count=_whole(seat_count, "seat_count"),
        options=_quoted(options or {}),
        seed=text(seed, "seed"),
        seed_shares=[text(share, "each of seed_shares") for share in seed_shares or ()],
        setup=None if setup is None else _read(setup, pb.Setup, "setup"),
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
        seat=_whole(seat, "seat"),
        move=_read(made, Move, "move"),
        expected_revision=_whole(expected_revision, "expected_revision"),
        seen_revision=_whole(seen_revision, "seen_revision"),
        narrate=_narrate(narrate),
    )


def batch(
    requests: Iterable[pb.ApplyMoveRequest | Plain],
) -> tuple[pb.BatchApplyMovesRequest, dict[int, _errors.RondaError]]:
    """Also gives the faults of the entries that cannot be read. Empty ones keep their places."""
    entries, faults = [], {}
    for index, one in enumerate(requests):
        try:
            entries.append(_read(one, pb.ApplyMoveRequest, f"requests[{index}]"))
        except _errors.RondaError as fault:
            entries.append(pb.ApplyMoveRequest())
            faults[index] = fault
    return pb.BatchApplyMovesRequest(requests=entries), faults


def view(state: str, narrate: Narrate) -> pb.ViewMatchRequest:
    return pb.ViewMatchRequest(state=text(state, "state"), narrate=_narrate(narrate))


def suggest(
    state: str, seat: int, level: str | None, seed: str | None, narrate: Narrate, *, explain: bool
) -> pb.SuggestMoveRequest:
    return pb.SuggestMoveRequest(
        state=text(state, "state"),
        seat=_whole(seat, "seat"),
        level=text(level, "level"),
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
            _read({"seat": bot} if isinstance(bot, int) else bot, pb.Bot, f"bots[{index}]")
            for index, bot in enumerate(bots)
        ],
        seed=text(seed, "seed"),
        max_moves=_whole(max_moves, "max_moves"),
        narrate=_narrate(narrate),
    )


def replay(
    first: Start | None, moves: Iterable[Recorded], state: str | None, narrate: Narrate
) -> pb.ReplayMatchRequest:
    return pb.ReplayMatchRequest(
        start=None if first is None else _read(first, pb.StartMatchRequest, "start"),
        state=text(state, "state"),
        moves=_record(moves),
        narrate=_narrate(narrate),
    )


def review(
    first: Start, moves: Iterable[Recorded], seat: int, narrate: Narrate
) -> pb.ReviewMatchRequest:
    return pb.ReviewMatchRequest(
        start=_read(first, pb.StartMatchRequest, "start"),
        moves=_record(moves),
        seat=_whole(seat, "seat"),
        narrate=_narrate(narrate),
    )


def _narrate(given: Narrate) -> pb.Narrate | None:
    return None if given is None else _read(given, pb.Narrate, "narrate")


def _record(moves: Iterable[Recorded]) -> list[pb.RecordedMove]:
    return [_recorded(one, f"moves[{index}]") for index, one in enumerate(moves)]


def _recorded(one: Recorded, field: str) -> pb.RecordedMove:
    if isinstance(one, tuple | list):
        seat, made = one
        return pb.RecordedMove(
            seat=_whole(seat, f"{field}.seat"), move=_read(made, Move, f"{field}.move")
        )
    return _read(one, pb.RecordedMove, field)


def _read(given: MessageT | Plain, kind: type[MessageT], field: str) -> MessageT:
    if isinstance(given, kind):
        return given
    fault = f"expected an object or a {kind.DESCRIPTOR.full_name}"
    if isinstance(given, Mapping):
        try:
            return json_format.ParseDict(_as_proto_json(given, kind.DESCRIPTOR), kind())
        except (json_format.ParseError, RecursionError, TypeError, ValueError) as error:
            fault = " ".join(str(error).split())[:300]
    raise _malformed(f"{field}: {fault}")


def _malformed(detail: str) -> _errors.RondaError:
    return _errors.error("MALFORMED_REQUEST", detail, StatusCode.INVALID_ARGUMENT)


def _as_proto_json(value: Any, kind: Any, name: str = "") -> dict[str, Any]:
    """Reads an object as the gateway does, and lets it hold messages and tuples."""
    if isinstance(value, Message) and value.DESCRIPTOR is kind:
        return json_format.MessageToDict(value)
    if value == []:
        return {}  # PHP's spelling of an empty object.
    if not isinstance(value, Mapping):
        raise ValueError(f"{name} must be an object")
    if name == "options":
        return _quoted(value)
    return {key: _field_value(item, kind, key) for key, item in value.items()}


def _field_value(value: Any, owner: Any, name: str) -> Any:
    field = owner.fields_by_name.get(name) or owner.fields_by_camelcase_name.get(name)
    value = list(value) if isinstance(value, tuple) else value
    if field is None or field.message_type is None or value is None:
        return str(value) if name == "rank" and isinstance(value, int) else value
    if field.has_presence or name == "options":
        return _as_proto_json(value, field.message_type, name)
    if not isinstance(value, list):
        raise ValueError(f"{name} must be a list")
    return [_as_proto_json(item, field.message_type, f"each of {name}") for item in value]


def _quoted(options: Options) -> dict[str, str]:
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in options.items()
    }
