"""Rooms, their moves and the purses, in SQLite. Nothing here waits on the network."""

import asyncio
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from msgspec import json

from ronda.v1.match_pb2 import Move, Update
from ronda_rooms.errors import Refused
from ronda_rooms.room import Room
from ronda_rooms.schema import migrate

FIRST_BALANCE = 1000
HOUSE = "house"
"""The purse that takes hosting costs. It starts empty, and no token's hash can name it."""


class Played(NamedTuple):
    seat: int
    request_id: str | None
    move: Move
    update: Update


class Store:
    def __init__(self, path: Path, max_rooms: int) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)  # It holds every hand.
        self._db = sqlite3.connect(path, isolation_level=None)
        migrate(self._db)
        # A commit outlives the process without waiting for the disk, which would stall every room.
        self._db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL")
        self._max_rooms = max_rooms
        self._changes: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Never await inside one: every room shares the connection."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def editing(self, code: str, *, quietly: bool = False) -> Iterator[Room]:
        """One transaction on a room. A change wakes its players, unless it is made quietly."""
        with self.transaction():
            room = self.room(code)
            version, before = room.version, json.encode(room)
            yield room
            if json.encode(room) != before:
                room.version = max(room.version, version + (not quietly))
                self._db.execute(
                    "UPDATE rooms SET revision = ?, due = ?, expires = ?, room = ? WHERE code = ?",
                    (room.revision, room.due, room.expires, json.encode(room), code),
                )
        if room.version != version and (change := self._changes.pop(code, None)):
            change.set()

    async def wait(self, code: str, seconds: float) -> None:
        """Returns once the room changes, or the time is up."""
        change = self._changes.setdefault(code, asyncio.Event())
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await change.wait()

    def add(self, room: Room, founder: str) -> Room | None:
        """The stored room, which for a founder who asks twice is the earlier one. None if the
        code is in use."""
        for (code,) in self._rows("SELECT code FROM rooms WHERE founder = ?", founder):
            return self.room(code)
        if self._rows("SELECT count(*) FROM rooms")[0][0] >= self._max_rooms:
            raise Refused(503, "TOO_MANY_ROOMS", "Every room is in use. Try again later.")
        added = self._db.execute(
            "INSERT OR IGNORE INTO rooms VALUES (?, ?, x'', 0, NULL, ?, ?)",
            (room.code, founder, room.expires, json.encode(room)),
        )
        return room if added.rowcount else None

    def room(self, code: str) -> Room:
        query = "SELECT room FROM rooms WHERE code = ? AND expires > ?"
        for (text,) in self._rows(query, code, time.time()):
            return json.decode(text, type=Room)
        raise Refused(404, "NO_SUCH_ROOM", "No room has that code. It may have closed.")

    def due(self, by: float) -> list[str]:
        query = "SELECT code FROM rooms WHERE due <= ? AND +expires > ?"
        return [code for (code,) in self._rows(query, by, time.time())]

    def expired(self) -> list[str]:
        query = "SELECT code FROM rooms WHERE expires <= ?"
        return [code for (code,) in self._rows(query, time.time())]

    def remove(self, code: str) -> Room:
        [(text,)] = self._rows("SELECT room FROM rooms WHERE code = ?", code)
        self._db.execute("DELETE FROM rooms WHERE code = ?", (code,))
        return json.decode(text, type=Room)

    def add_deal(self, code: str, first: Update) -> None:
        query = "UPDATE rooms SET first_update = ? WHERE code = ?"
        self._db.execute(query, (first.SerializeToString(), code))

    def deal(self, code: str) -> Update:
        rows = self._rows("SELECT first_update FROM rooms WHERE code = ?", code)
        return Update.FromString(rows[0][0])

    def add_move(self, room: Room, played: Played) -> None:
        blobs = played.move.SerializeToString(), played.update.SerializeToString()
        self._db.execute(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)",
            (room.code, room.revision, played.seat, played.request_id, *blobs, room.version),
        )

    def moves(self, code: str, revision: int = 0, version: int = 0) -> list[Played]:
        """The moves after both that revision and that version."""
        return self._played("code = ? AND revision > ? AND version > ?", code, revision, version)

    def request(self, code: str, seat: int, request_id: str) -> Played | None:
        found = self._played("code = ? AND seat = ? AND request_id = ?", code, seat, request_id)
        return found[0] if found else None

    def balance(self, purse_hash: str) -> int:
        rows = self._rows("SELECT balance FROM purses WHERE hash = ?", purse_hash)
        return rows[0][0] if rows else 0 if purse_hash == HOUSE else FIRST_BALANCE

    def credit(self, purse_hash: str, points: int) -> None:
        if points:
            balance = self.balance(purse_hash) + points
            self._db.execute("REPLACE INTO purses VALUES (?, ?)", (purse_hash, balance))

    def _played(self, where: str, *values: object) -> list[Played]:
        query = f"SELECT seat, request_id, move, caused FROM moves WHERE {where} ORDER BY revision"
        return [
            Played(seat, request_id, Move.FromString(move), Update.FromString(caused))
            for seat, request_id, move, caused in self._rows(query, *values)
        ]

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall()
