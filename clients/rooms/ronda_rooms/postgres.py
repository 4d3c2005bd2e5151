"""The database that any number of instances can share."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import asyncpg

from ronda_rooms.errors import Conflict, DatabaseError
from ronda_rooms.store import FORMAT, PATIENCE_SECONDS, SCHEMA, Statement, Store

_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_OPTIONS: dict[str, Any] = dict.fromkeys(["timeout", "command_timeout"], PATIENCE_SECONDS)
# An instance that freezes, or loses its network, must not keep a room locked.
_LIMIT = {"idle_in_transaction_session_timeout": f"{PATIENCE_SECONDS}s"}
_OPTIONS["server_settings"] = _LIMIT | {"synchronous_commit": "on"}


@asynccontextmanager
async def open_postgres(url: str) -> AsyncIterator[Store]:
    try:
        no_reset = partial(asyncio.sleep, 0)  # A connection keeps nothing from one use to the next.
        pool = await asyncpg.create_pool(url, min_size=1, max_size=8, reset=no_reset, **_OPTIONS)
        async with pool.acquire() as link, link.transaction():
            await link.execute("SELECT pg_advisory_xact_lock(hashtext('ronda rooms'))")
            if not await link.fetchval("SELECT to_regclass('format')"):
                await link.execute(f"{SCHEMA} SELECT {FORMAT} AS number INTO format")
            if (found := await link.fetchval("SELECT number FROM format")) > FORMAT:
                raise ValueError(f"its format is {found}, and this release reads up to {FORMAT}")
    except (*_FAILURES, ValueError) as error:  # The URL is left out: it may hold a password.
        raise OSError(f"PostgreSQL: {str(error) or 'no answer'}") from None
    listening = asyncio.create_task(_listen(url, store := Postgres(pool)))
    yield store
    listening.cancel()
    pool.terminate()


async def _listen(url: str, store: Store) -> None:
    while True:
        with suppress(*_FAILURES):
            link = await asyncpg.connect(url, **_OPTIONS)
            try:
                await link.add_listener("rooms", lambda _, __, ___, code: store.hear(str(code)))
                store.hear()  # Any room may have changed while no one listened.
                while await link.fetchval("SELECT true"):
                    await asyncio.sleep(0.2)
            finally:
                link.terminate()
        await asyncio.sleep(0.1)


class Postgres(Store):
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        super().__init__()
        self._pool = pool

    async def rows(self, sql: str, *values: object) -> Sequence[Any]:
        async with self._link() as link:
            return list(await link.fetch(sql, *values))

    async def write(self, statements: Sequence[Statement], changed: str = "") -> None:
        async with self._link() as link, link.transaction():
            for sql, values, guard in statements:
                if (await link.execute(sql, *values)).endswith(" 0") and guard:
                    raise Conflict
            if changed:
                await link.execute("SELECT pg_notify('rooms', $1)", changed)

    @asynccontextmanager
    async def _link(self) -> AsyncIterator[Any]:
        try:
            async with self._pool.acquire(timeout=PATIENCE_SECONDS) as link:
                yield link
        except _FAILURES as error:  # After its first line, an error may quote a row.
            raise DatabaseError(str(error).split("\n")[0] or "no answer") from None
