"""Rooms and their moves, in SQLite."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from msgspec import json

from ronda.v1.match_pb2 import Move, Update
from ronda_rooms.room import Refused, Room

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY,
    founder TEXT NOT NULL UNIQUE,
    first_update BLOB NOT NULL,
    revision INTEGER NOT NULL,
    due REAL,
    expires REAL NOT NULL,
    room BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS rooms_by_due ON rooms (due);
CREATE TABLE IF NOT EXISTS moves (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    request_id TEXT,
    move BLOB NOT NULL,
    caused BLOB NOT NULL,
    PRIMARY KEY (code, revision),
    UNIQUE (code, seat, request_id)
);
"""


class Played(NamedTuple):
    seat: int
    request_id: str | None
    move: Move
    update: Update


class Store:
    def __init__(self, path: Path, max_rooms: int) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)  # It holds every hand.
        self._db = sqlite3.connect(path, check_same_thread=False)
        self._db.executescript(_SCHEMA)
        self._max_rooms = max_rooms
        # Guards the one connection. It is never held while the referee is asked.
        self._lock = threading.RLock()
        self._watched: WeakValueDictionary[str, threading.Condition] = WeakValueDictionary()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def add(self, room: Room, first: Update) -> Room | None:
        """The stored room, which for a repeated request is the earlier one. None if the code
        is in use."""
        with self._lock, self._db:
            self._db.execute("DELETE FROM rooms WHERE expires < ?", (time.time(),))
            for (code,) in self._rows("SELECT code FROM rooms WHERE founder = ?", room.host):
                return self.room(code)
            if self._rows("SELECT count(*) FROM rooms")[0][0] >= self._max_rooms:
                raise Refused(503, "TOO_MANY_ROOMS", "Every room is in use. Try again later.")
            added = self._db.execute(
                "INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, 0, NULL, ?, ?)",
                (room.code, room.host, first.SerializeToString(), room.expires, json.encode(room)),
            )
            return room if added.rowcount else None

    def room(self, code: str) -> Room:
        found = self._rows(
            "SELECT room FROM rooms WHERE code = ? AND expires > ?", code, time.time()
        )
        if not found:
            raise Refused(404, "NO_SUCH_ROOM", "No room has that code. It may have closed.")
        return json.decode(found[0][0], type=Room)

    @contextmanager
    def editing(self, code: str) -> Iterator[Room]:
        """For the lobby, whose changes need no referee and so can simply take turns."""
        with self._lock:
            room = self.room(code)
            before = json.encode(room)
            yield room
            if json.encode(room) != before:
                room.version += 1
                self.swap(room, room.revision)

    def swap(self, room: Room, revision: int, played: Played | None = None) -> bool:
        """Stores the room and its move together, unless the match has left `revision`."""
        with self._lock:
            with self._db:
                swapped = self._db.execute(
                    "UPDATE rooms SET revision = ?, due = ?, expires = ?, room = ?"
                    " WHERE code = ? AND revision = ?",
                    (room.revision, room.due, room.expires, json.encode(room), room.code, revision),
                ).rowcount
                if swapped and played:
                    seat, request_id, move, update = played
                    blobs = move.SerializeToString(), update.SerializeToString()
                    self._db.execute(
                        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
                        (room.code, room.revision, seat, request_id, *blobs),
                    )
            if swapped and (watchers := self._watched.get(room.code)):
                watchers.notify_all()
        return bool(swapped)

    def wait(self, code: str, version: int, seconds: float) -> None:
        """Returns once the room is not at `version`, or the time is up."""
        with self._lock:
            change = self._watched.setdefault(code, threading.Condition(self._lock))
            change.wait_for(lambda: self.room(code).version != version, seconds)

    def due(self) -> list[str]:
        now = time.time()
        rows = self._rows("SELECT code FROM rooms WHERE due <= ? AND expires > ?", now, now)
        return [code for (code,) in rows]

    def first_update(self, code: str) -> Update:
        rows = self._rows("SELECT first_update FROM rooms WHERE code = ?", code)
        return Update.FromString(rows[0][0])

    def moves(self, code: str, after: int, last: int) -> list[Played]:
        return self._played("code = ? AND revision > ? AND revision <= ?", code, after, last)

    def request(self, code: str, seat: int, request_id: str) -> Played | None:
        found = self._played("code = ? AND seat = ? AND request_id = ?", code, seat, request_id)
        return found[0] if found else None

    def _played(self, where: str, *values: object) -> list[Played]:
        query = f"SELECT seat, request_id, move, caused FROM moves WHERE {where} ORDER BY revision"
        return [
            Played(seat, request_id, Move.FromString(move), Update.FromString(caused))
            for seat, request_id, move, caused in self._rows(query, *values)
        ]

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._lock:
            return self._db.execute(query, values).fetchall()
