"""The default database: one file, for one instance."""

import asyncio
import fcntl
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

from ronda_rooms.errors import Conflict, DatabaseError
from ronda_rooms.store import PATIENCE_SECONDS, Statement, Store
from ronda_rooms.upgrade import upgrade

Batch = list[tuple[Sequence[Statement], list[Exception]]]


@asynccontextmanager
async def open_sqlite(name: str) -> AsyncIterator[Store]:
    path = Path(name).resolve()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for one in path, Path(f"{path}.lock"):
        one.touch(mode=0o600)  # It holds every hand.
    with one.open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            with _connect(path) as db:
                upgrade(db, path)
        except BlockingIOError:
            raise OSError(f"{name}: another instance has it; to run two, use PostgreSQL") from None
        except (sqlite3.Error, ValueError) as error:
            raise OSError(f"{name}: {error}") from None
        with _connect(path) as reader, _connect(path) as writer:
            yield (store := Sqlite(reader, writer))
            await store.write([])  # Which waits for the writes under way.


def _connect(path: Path) -> closing[sqlite3.Connection]:
    db = sqlite3.connect(path, PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
    db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
    return closing(db)


class Sqlite(Store):
    """With a write-ahead log, a reader waits for no one. Writes wait in a thread, and those that
    arrive meanwhile share the next trip to the disk."""

    def __init__(self, reader: sqlite3.Connection, writer: sqlite3.Connection) -> None:
        super().__init__()
        self._reader, self._writer, self._turn = reader, writer, asyncio.Lock()
        self._waiting: Batch = []

    async def rows(self, sql: str, *values: object) -> Sequence[Any]:
        try:
            return self._reader.execute(sql.replace("$", "?"), values).fetchall()
        except sqlite3.Error as error:
            raise DatabaseError(error) from None

    async def write(self, statements: Sequence[Statement], changed: str = "") -> None:
        batch, failures = self._waiting, list[Exception]()
        batch.append((statements, failures))
        await asyncio.shield(self._flush(batch))  # Others depend on it, even if this one gives up.
        if failures:
            raise failures[0]
        self.hear(changed)

    async def _flush(self, batch: Batch) -> None:
        async with self._turn:
            if batch is self._waiting:  # Otherwise an earlier writer has taken this one along.
                self._waiting = []
                await asyncio.to_thread(self._commit, batch)

    def _commit(self, batch: Batch) -> None:
        try:
            with self._writer as db:
                db.execute("BEGIN IMMEDIATE")
                for statements, failures in batch:
                    db.execute("SAVEPOINT one")
                    for sql, values, guard in statements:
                        if not db.execute(sql.replace("$", "?"), values).rowcount and guard:
                            db.execute("ROLLBACK TO one")
                            failures.append(Conflict())
                            break
        except Exception as error:
            for _, failures in batch:
                failures.append(DatabaseError(error))
