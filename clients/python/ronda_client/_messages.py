"""Turns arguments into requests, and replies into plain data."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message
from grpc import StatusCode

from ronda.v1 import service_pb2 as pb
from ronda.v1.match_pb2 import Move
from ronda_client import _errors

MessageT = TypeVar("MessageT", bound=Message)
Plain: TypeAlias = Mapping[str, Any]
"""A message as the JSON gateway spells it."""
Options: TypeAlias = Mapping[str, str | int | bool]
Recorded: TypeAlias = pb.RecordedMove | Plain | tuple[int, Move | Plain]


def to_dict(message: Message) -> dict[str, Any]:
    """A message as the JSON gateway writes it, with zeros and empty lists."""
    return json_format.MessageToDict(message, always_print_fields_with_no_presence=True)


def text(given: object, field: str) -> str:
    """Protobuf's own complaint about a wrong type names no field."""
    if given is None or isinstance(given, str):
        return given or ""
    raise _malformed(f"{field} must be a string, not {type(given).__name__}")


def start(
    ruleset: str,
    seat_count: int | None,
    options: Options | None,
    seed: str | None,
    setup: pb.Setup | Plain | None,
) -> pb.StartMatchRequest:
    return pb.StartMatchRequest(
        ruleset=text(ruleset, "ruleset"),
        seat_count=seat_count,
        options=_quoted(options or {}),
        seed=text(seed, "seed"),
        setup=None if setup is None else _read(setup, pb.Setup, "setup"),
    )


def move(state: str, seat: int, made: Move | Plain, revision: int | None) -> pb.ApplyMoveRequest:
    return pb.ApplyMoveRequest(
        state=text(state, "state"),
        seat=seat,
        move=_read(made, Move, "move"),
        expected_revision=revision,
    )


def suggest(state: str, seat: int, level: str | None, seed: str | None) -> pb.SuggestMoveRequest:
    return pb.SuggestMoveRequest(
        state=text(state, "state"), seat=seat, level=text(level, "level"), seed=text(seed, "seed")
    )


def replay(first: pb.StartMatchRequest | Plain, moves: Iterable[Recorded]) -> pb.ReplayMatchRequest:
    return pb.ReplayMatchRequest(
        start=_read(first, pb.StartMatchRequest, "start"),
        moves=[_recorded(one, f"moves[{index}]") for index, one in enumerate(moves)],
    )


def _recorded(one: Recorded, field: str) -> pb.RecordedMove:
    if isinstance(one, tuple | list):
        seat, made = one
        return pb.RecordedMove(seat=seat, move=_read(made, Move, f"{field}.move"))
    return _read(one, pb.RecordedMove, field)


def _read(given: MessageT | Plain, kind: type[MessageT], field: str) -> MessageT:
    if isinstance(given, kind):
        return given
    fault = f"expected an object or a {kind.DESCRIPTOR.full_name}"
    if isinstance(given, Mapping):
        try:
            return json_format.ParseDict(_as_proto_json(given), kind())
        except (json_format.ParseError, RecursionError, TypeError, ValueError) as error:
            fault = " ".join(str(error).split())[:300]
    raise _malformed(f"{field}: {fault}")


def _malformed(detail: str) -> _errors.RondaError:
    return _errors.error("MALFORMED_REQUEST", detail, StatusCode.INVALID_ARGUMENT)


def _as_proto_json(value: Any, name: str = "") -> Any:
    """Quotes options and ranks as the gateway does, and stops `[]` from passing for `{}`."""
    if isinstance(value, Mapping):
        if name == "options":
            return _quoted(value)
        return {key: _as_proto_json(item, key) for key, item in value.items()}
    if name == "rank" and isinstance(value, int):
        return str(value)
    if name in _MOVE_FIELDS and value is not None:
        raise ValueError(f"{name} must be an object")
    return list(value) if isinstance(value, tuple) else value


_MOVE_FIELDS = {name for one in Move.DESCRIPTOR.fields for name in (one.name, one.json_name)}


def _quoted(options: Options) -> dict[str, str]:
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in options.items()
    }
