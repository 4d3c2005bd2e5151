"""One request: who is asking, about which room."""

import asyncio
import hashlib
import os
import re
import resource
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from starlette.requests import Request

from ronda_rooms.errors import require
from ronda_rooms.matches import Matches
from ronda_rooms.room import Room

POLL_SECONDS = 25
_HOW = "Send `Authorization: Bearer TOKEN`, with 64 random lower-case hex digits."


class Call:
    def __init__(self, request: Request) -> None:
        matches: Matches = request.app.state.matches
        self.matches, self.store, self.flags = matches, matches.store, matches.flags
        self.request, self.code = request, request.path_params.get("code", "")
        self._change = self.store.changes.setdefault(self.code, asyncio.Event())  # Before any read.

    @property
    def token(self) -> str:
        """Its hash. A player draws it, so taking a seat is safe to repeat when a reply is lost."""
        given = self.request.headers.get("authorization", "")
        require(re.fullmatch("(?i:bearer) [0-9a-f]{64}", given), "UNAUTHENTICATED", _HOW, 401)
        return hash_of(given[-64:])

    def number(self, name: str, usual: int = -1) -> int:
        given, detail = self.request.query_params.get(name), f"{name} must be a whole number"
        require(re.fullmatch("[0-9]{1,9}", given or "0"), "MALFORMED_REQUEST", detail, 400)
        return int(given or usual)

    async def wait(self, room: Room, waits: Callable[[Room], object], share: float = 3 / 4) -> Room:
        """The room, once `waits` no longer holds of it or the time is up. It is refused if `share`
        of the files allowed are open, since the rest are kept for moves."""
        end = time.monotonic() + min(self.number("wait", POLL_SECONDS), POLL_SECONDS)
        while waits(room) and time.monotonic() < end and not self.request.app.state.stop.is_set():
            os.close(lowest_free := os.open(os.devnull, os.O_RDONLY))
            most = resource.getrlimit(resource.RLIMIT_NOFILE)[0] * share
            require(lowest_free <= most, "OVERLOADED", "Too many are connected (ulimit -n).", 503)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._change.wait(), end - time.monotonic())
            self._change = self.store.changes.setdefault(self.code, asyncio.Event())
            room = await self.store.room(self.code)
        return room

    @asynccontextmanager
    async def visit(self, code: str = "") -> AsyncIterator[Room]:
        """Edits a room for one of its players, who has then been heard from."""
        async with self.store.editing(code or self.code) as room:
            room.seat_of(self.token)
            room.hear(self.token)
            yield room


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
