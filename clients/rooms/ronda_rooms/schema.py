"""The database's tables, and the step from each format to the next."""

import sqlite3

from msgspec import json

from ronda.v1.match_pb2 import Update
from ronda_rooms.room import Room

FORMAT = 2

_FORMAT_1 = """
PRAGMA journal_mode = WAL;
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
_FORMAT_2 = (
    "CREATE TABLE purses (hash TEXT PRIMARY KEY, balance INTEGER NOT NULL CHECK (balance >= 0))",
    "CREATE INDEX rooms_by_expiry ON rooms (expires)",
    "ALTER TABLE moves ADD COLUMN version INTEGER NOT NULL DEFAULT 0",
    "PRAGMA user_version = 2",
)


def migrate(db: sqlite3.Connection) -> None:
    """Brings a new or older file to this format, wholly or not at all."""
    (found,) = db.execute("PRAGMA user_version").fetchone()  # Format 1 left it at 0.
    if found > FORMAT:
        raise sqlite3.DatabaseError(f"its format is {found}, and this release reads up to {FORMAT}")
    if found == FORMAT:
        return
    db.executescript(_FORMAT_1)
    with db:
        db.execute("BEGIN IMMEDIATE")
        for statement in _FORMAT_2:
            db.execute(statement)
        for first, text in db.execute("SELECT first_update, room FROM rooms").fetchall():
            room = _from_format_1(json.decode(text, type=Room), Update.FromString(first))
            db.execute("UPDATE rooms SET room = ? WHERE code = ?", (json.encode(room), room.code))
            db.execute(
                "UPDATE moves SET version = revision + ? WHERE code = ?", (room.dealt_at, room.code)
            )


def _from_format_1(room: Room, first: Update) -> Room:
    room.sides = len(first.public.scores)
    room.dealt_at = room.version - room.revision  # After the deal, only moves changed a room.
    for player, turn in zip(room.players, room.turns, strict=True):
        if player:
            player.purse_hash = player.token_hash
        elif turn and turn.due:  # Each bot had a deadline of its own.
            room.bots_due, turn.due = min(turn.due, room.bots_due or turn.due), None
    return room
