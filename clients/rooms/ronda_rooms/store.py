"""Rooms, their steps and the purses. A room is written only if it is still as it was read."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from msgspec import json

from ronda.v1.service_pb2 import MatchStep, StepUpdate
from ronda_client import Move
from ronda_rooms.errors import require
from ronda_rooms.room import Room

FORMAT, SCHEMA = 3, Path(__file__).with_name("schema.sql").read_text()
PATIENCE_SECONDS, LOBBY_SECONDS, DAY = 3, 2 * 3600, 24 * 3600
FIRST_BALANCE, EMPTY_BALANCE = 1000, 100
HOUSE = "house"  # The purse that takes hosting costs. No token's hash can name it.

_OPEN_ROOMS = "SELECT count(*) FROM rooms WHERE phase IN ('lobby', 'playing')"
_ADD_ROOM = f"""INSERT INTO rooms SELECT $1, $2, $3, $4, $5, $6, $7
    WHERE ({_OPEN_ROOMS}) < $8 ON CONFLICT DO NOTHING"""
_UPDATE_ROOM = """UPDATE rooms SET edition = $2, phase = $3, since = $4, due = $5, room = $6
    WHERE code = $1 AND edition + 1 = $2"""
_CREDIT = f"""UPDATE purses SET balance = balance + $2,
    refill = CASE WHEN balance + $2 < {EMPTY_BALANCE} THEN coalesce(refill, $3) END
    WHERE hash = $1 AND balance + $2 >= 0"""


class Statement(NamedTuple):
    sql: str
    values: Sequence[object]
    guard: bool = False  # If it then changes no row, the whole write is a `Conflict`.


class Store:
    """A database supplies `rows` and `write`, which may raise DatabaseError. A write is one
    transaction, on the disk by its return; every instance then `hear`s the code given with it."""

    rows: Callable[..., Awaitable[Sequence[Any]]]
    write: Callable[..., Awaitable[None]]

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.changes: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    def hear(self, code: str | None = None) -> None:
        """Wakes those who wait for one room, or for any."""
        for one in [*self.changes] if code is None else [code]:
            self.changes.pop(one, asyncio.Event()).set()

    async def room(self, code: str) -> Room:
        query = "SELECT room FROM rooms WHERE code = $1"
        rows = await self.rows(query, code) if re.fullmatch("[A-Z0-9]{6}", code) else []
        require(rows, "NO_SUCH_ROOM", "No room has that code. It may have closed.", 404)
        return json.decode(rows[0][0], type=Room)

    @asynccontextmanager
    async def editing(self, code: str) -> AsyncIterator[Room]:
        """Stores what is done to the room, or raises `Conflict` if another instance came first."""
        async with self._locks.setdefault(code, asyncio.Lock()):  # It only saves conflicts.
            room = await self.room(code)
            text, version, looks = json.encode(room), room.version, room.looks()
            yield room
            if json.encode(room) != text:
                room.version = max(room.version, version + (room.looks() != looks))
                room.edition += 1
                if not room.people:
                    room.unsaved.append(Statement("DELETE FROM rooms WHERE code = $1", [code]))
                saving = [Statement(_UPDATE_ROOM, row_of(room), True), *room.unsaved]
                await self.write(saving, code if room.version != version else "")

    async def adding(self, room: Room, founder: str, most: int) -> list[Statement]:
        [(count,)] = await self.rows(_OPEN_ROOMS)
        require(count < most, "TOO_MANY_ROOMS", "Every room is in use. Try again later.", 503)
        # The lock on the house's row makes instances count the rooms one at a time.
        return [*credit(HOUSE, 0), Statement(_ADD_ROOM, (*row_of(room), founder, most), True)]

    async def codes(self, where: str, *values: object) -> list[str]:
        return [row[0] for row in await self.rows(f"SELECT code FROM rooms WHERE {where}", *values)]

    async def steps(self, where: str, *values: object) -> list[MatchStep]:
        query = f"SELECT seat, move, caused FROM steps WHERE code = $1 AND {where}"
        return [
            MatchStep(seat=seat, move=Move.FromString(move), update=StepUpdate.FromString(caused))
            for seat, move, caused in await self.rows(f"{query} ORDER BY revision", *values)
        ]

    async def balance(self, purse: str) -> int:
        rows = await self.rows("SELECT balance FROM purses WHERE hash = $1", purse)
        return rows[0][0] if rows else FIRST_BALANCE

    async def sweep(self, most: int) -> None:
        """Closes old rooms, none of which holds a stake, and refills empty purses."""
        now, aged = time.time(), "DELETE FROM rooms WHERE phase = $1 AND since < $2"
        query = "SELECT since FROM rooms WHERE phase = 'over' ORDER BY 1 DESC LIMIT 1 OFFSET $1"
        kept = max([now - DAY, *(row[0] for row in await self.rows(query, most - 1))])
        closing = Statement(aged, ("lobby", now - LOBBY_SECONDS)), Statement(aged, ("over", kept))
        await self.write([*closing, Statement("DELETE FROM purses WHERE refill <= $1", [now])])


def row_of(room: Room) -> tuple[object, ...]:
    return room.code, room.edition, room.phase, room.since, room.due, json.encode(room)


def credit(purse: str, points: int) -> list[Statement]:
    first, refill = (0, None) if purse == HOUSE else (FIRST_BALANCE, time.time() + DAY)
    adding = "INSERT INTO purses VALUES ($1, $2, NULL) ON CONFLICT DO NOTHING"
    return [Statement(adding, (purse, first)), Statement(_CREDIT, (purse, points, refill), True)]
