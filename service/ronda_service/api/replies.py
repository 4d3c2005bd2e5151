"""Shapes the engine's records as the contract's messages, for both doors.

A record has the name and fields of its message, so all that is left to do is to put
each value of a oneof under its arm. The result is plain data in ProtoJSON spelling.
"""

from collections.abc import Iterable
from enum import Enum
from typing import Any

from google.protobuf.descriptor import Descriptor
from msgspec import Struct
from msgspec.structs import asdict, replace

import ronda_engine as engine
from ronda.v1 import match_pb2
from ronda_engine.core.cards import names
from ronda_engine.core.options import Choice, Option
from ronda_engine.core.ruleset import Ruleset

Reply = dict[str, Any]


def _arms(*messages: Descriptor) -> dict[str, str]:
    return {
        field.message_type.name: field.json_name
        for message in messages
        for field in message.oneofs[0].fields
        if field.message_type
    }


_MESSAGES = match_pb2.DESCRIPTOR.message_types_by_name
_ARM = _arms(*(_MESSAGES[name] for name in ("Move", "Event", "PrivateEvent", "Board", "Notes")))


def arm(record: Struct) -> Reply:
    return {_ARM[type(record).__name__]: record}


def arms(records: Iterable[Struct]) -> list[Reply]:
    return [{_ARM[type(record).__name__]: record} for record in records]


def update(state: str, view: engine.View) -> Reply:
    public = view.public
    return {
        "state": state,
        "public": replace(public, events=arms(public.events), board=arm(public.board)),
        "seats": [
            _seat(seat) if seat.legal_moves or seat.events or seat.notes else seat
            for seat in view.seats
        ],
    }


def _seat(seat: engine.SeatView) -> engine.SeatView:
    return replace(
        seat,
        legal_moves=arms(seat.legal_moves),
        events=[{"follows": event.follows, **arm(event.secret)} for event in seat.events],
        notes=seat.notes and arm(seat.notes),
    )


def ruleset(preset: Ruleset) -> Reply:
    defaults = preset.describe(preset.rules)
    return {
        "name": preset.name,
        "game": preset.game.name,
        "seatCounts": preset.seat_counts,
        "options": [_option(preset, option, defaults[option.name]) for option in preset.options],
        "aliases": preset.aliases,
        "title": preset.title,
        "summary": preset.summary,
    }


def _option(preset: Ruleset, option: Option, default: str) -> Reply:
    common = {"name": option.name, "defaultValue": default, "meaning": option.meaning}
    if isinstance(option, Choice):
        conflicts = [
            {"choice": choice, "seatCount": seats}
            for choice, seats in option.conflicts
            if seats in preset.seat_counts
        ]
        return common | {"values": list(option.values), "conflicts": conflicts}
    return common | {
        "values": [],
        "conflicts": [],
        "range": {"min": option.low, "max": option.high},
    }


def insides(match: engine.Match) -> Reply:
    """What InspectMatch adds to a view."""
    places = match.game.places(match.state)
    return {
        "seed": match.seed,
        "places": [{"name": place.name, "cards": names(place.cards)} for place in places],
        "fields": {name: _readable(value) for name, value in asdict(match.state).items()},
    }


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
