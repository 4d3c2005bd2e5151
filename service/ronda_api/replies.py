"""Shapes the engine's records as the contract's messages, for both transports.

A record has the name and fields of its message, so all that is left to do is to wrap
each value of a oneof in the field for its kind. The result is plain data in ProtoJSON spelling.
"""

from collections.abc import Iterable
from typing import Any

from google.protobuf.descriptor import Descriptor
from msgspec import Struct
from msgspec.structs import replace

import ronda_engine as engine
from ronda.v1 import match_pb2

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
    return {"state": state, **shown(view)}


def shown(view: engine.View) -> Reply:
    public = view.public
    return {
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
