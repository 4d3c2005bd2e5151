"""Brings a new or older SQLite file to this format, wholly or not at all."""

import logging
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec

from ronda_client import Update
from ronda_rooms import store
from ronda_rooms.room import Room

_STEPS = """INSERT INTO steps SELECT ?1, 0, ?2, NULL, NULL, x'', ?3 UNION ALL SELECT code, revision,
    {}, seat, CAST(request_id AS BLOB), move, caused FROM old_moves WHERE code = ?1"""
_PURSES = "INSERT INTO purses SELECT *, iif(balance < ? AND hash != ?, ?, NULL) FROM old_purses"


def upgrade(db: sqlite3.Connection, path: Path) -> None:
    found = db.execute("PRAGMA user_version").fetchone()[0] or 1  # Format 1 left it at 0.
    if found > store.FORMAT:
        raise ValueError(f"its format is {found}, and this release reads up to {store.FORMAT}")
    db.execute("PRAGMA journal_mode = WAL")
    new = f"{store.SCHEMA} PRAGMA user_version = {store.FORMAT};"
    if not db.execute("SELECT 1 FROM sqlite_master").fetchall():
        db.executescript(f"BEGIN; {new} COMMIT")
    elif found < store.FORMAT:
        # This fails while an older release has the file open, and keeps one out until the end.
        db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        old = ["moves", "rooms", "purses"][: found + 1]
        backup = Path(f"{path}.format-{found}.{time.strftime('%Y%m%d-%H%M%S')}")
        backup.touch(mode=0o600, exist_ok=False)
        with ExitStack() as on_failure, closing(sqlite3.connect(backup)) as copy:
            on_failure.callback(backup.unlink)  # The file is then as it was.
            db.backup(copy)
            aside = "".join(f"ALTER TABLE {name} RENAME TO old_{name};" for name in old)
            db.executescript(f"BEGIN; DROP INDEX rooms_by_due; {aside} {new}")
            _convert(db, found)
            for statement in *(f"DROP TABLE old_{name}" for name in old), "COMMIT":
                db.execute(statement)
            on_failure.pop_all()
        logging.warning("Converted the database from format %d. Its backup is %s", found, backup)


def _convert(db: sqlite3.Connection, found: int) -> None:
    now, query = time.time(), "SELECT founder, due, first_update, room FROM old_rooms"
    for founder, due, deal, text in db.execute(query):
        room = msgspec.convert(old := msgspec.json.decode(text), Room, str_keys=True)
        room.since = old["expires"] - (store.LOBBY_SECONDS if room.phase == "lobby" else store.DAY)
        room.heard = {room.host: old.get("host_seen", now)}
        room.sides = room.sides or len(Update.FromString(deal).public.scores)
        for seat, player in room.stayed.items():
            player.purse_hash = player.purse_hash or player.token_hash
            if room.phase == "playing" and (leaves := old["players"][seat].get("leaves_at")):
                room.away[seat] = leaves
        if room.phase == "playing":  # The referee takes over at the next move, or when this is due.
            turns = {seat: turn["due"] for seat, turn in enumerate(old["turns"]) if turn}
            room.awaiting, room.wake = [*turns], due or now
            room.deadline = max(filter(None, map(turns.get, room.people)), default=None)
        db.execute("INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?)", (*store.row_of(room), founder))
        if room.phase != "lobby":  # In format 1, only moves changed a room after its deal.
            steps = _STEPS.format("revision + ?2" if found == 1 else "version")
            db.execute(steps, (room.code, old.get("dealt_at", room.version - room.revision), deal))
    if found == 2:
        db.execute(_PURSES, (store.EMPTY_BALANCE, store.HOUSE, now + store.DAY))
