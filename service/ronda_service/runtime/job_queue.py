"""Runs slow calls in processes of their own, so that they never hold up a move.

A lane is a Unix socket in the server's private folder. Door workers connect once for each
call, and whichever of the lane's processes is free accepts it.
"""

import asyncio
import contextlib
import os
import select
import socket
from collections.abc import Callable
from pathlib import Path

import msgspec

from ronda_engine import Refusal
from ronda_service.telemetry import metrics
from ronda_service.telemetry.logs import log, whereabouts

REPLAY_QUEUE = 8
_PATIENCE_SECONDS = 30
_NICENESS = 10


class Job(msgspec.Struct):
    door: str
    call: str
    body: bytes


class Outcome(msgspec.Struct):
    reply: bytes = b""
    refusal: tuple[str, str] | None = None
    fault: dict[str, object] | None = None


class LaneFault(Exception):
    """A call crashed in a lane's process."""

    def __init__(self, place: dict[str, object]) -> None:
        self.place = place


class Lane:
    """A door worker's bounded queue for one lane."""

    def __init__(self, name: str, folder: Path, limit: int) -> None:
        self._name = name
        self._path = str(folder / name)
        self.limit = limit
        self.depth = 0
        self._gauge = metrics.QUEUE_DEPTH.labels(name)
        metrics.QUEUE_LIMIT.labels(name).set(limit)

    async def ask(self, job: Job) -> bytes:
        if self.depth >= self.limit:
            raise self._overloaded(f"is full, at {self.limit} calls")
        self._count(1)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                outcome = msgspec.msgpack.decode(await self._exchange(job), type=Outcome)
        except (OSError, msgspec.DecodeError) as error:
            # Too slow, or the process died and is being replaced: a retry is right for both.
            log("warning", "lane silent", queue=self._name, exception=type(error).__name__)
            raise self._overloaded("gave no answer") from None
        finally:
            self._count(-1)
        if outcome.fault is not None:
            raise LaneFault(outcome.fault)
        if outcome.refusal is not None:
            raise Refusal(*outcome.refusal)
        return outcome.reply

    async def _exchange(self, job: Job) -> bytes:
        reader, writer = await asyncio.open_unix_connection(self._path)
        try:
            writer.write(msgspec.msgpack.encode(job))
            writer.write_eof()
            return await reader.read()
        finally:
            writer.close()

    def _count(self, change: int) -> None:
        self.depth += change
        self._gauge.set(self.depth)

    def _overloaded(self, how: str) -> Refusal:
        return Refusal("OVERLOADED", f"the queue for {self._name} {how}; retry after a pause")


def listen(name: str, folder: Path) -> socket.socket:
    listener = socket.create_server(str(folder / name), family=socket.AF_UNIX, backlog=4096)
    listener.setblocking(False)
    return listener


def work(listener: socket.socket, lifeline: int, answer: Callable[[Job], bytes]) -> None:
    """Answers jobs, at a lower priority than the doors, until the parent is gone."""
    os.nice(_NICENESS)
    while lifeline not in select.select([listener.fileno(), lifeline], [], [])[0]:
        # Another process may take the job first, and a caller may leave at any point.
        with contextlib.suppress(OSError, msgspec.DecodeError), listener.accept()[0] as connection:
            connection.settimeout(_PATIENCE_SECONDS)
            with connection.makefile("rb") as incoming:
                job = msgspec.msgpack.decode(incoming.read(), type=Job)
            connection.send(b"")  # Fails if the caller has left, which saves the thinking.
            connection.sendall(msgspec.msgpack.encode(_outcome(job, answer)))


def _outcome(job: Job, answer: Callable[[Job], bytes]) -> Outcome:
    try:
        return Outcome(reply=answer(job))
    except Refusal as refusal:
        return Outcome(refusal=(refusal.reason, refusal.detail))
    except Exception as error:
        return Outcome(fault=whereabouts(error))
