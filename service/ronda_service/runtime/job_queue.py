"""Runs slow calls in processes of their own, so that they never hold up a move.

A queue is a Unix socket in the server's private folder. A gRPC or HTTP worker connects once
for each call, and whichever of the queue's processes is free accepts it.
"""

import asyncio
import contextlib
import os
import select
import socket
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec

from ronda_engine import Refusal
from ronda_service.config.settings import Settings
from ronda_service.errors import Explained, Sentence, overloaded
from ronda_service.telemetry import metrics
from ronda_service.telemetry.logs import log, whereabouts

_PATIENCE_SECONDS = 30
_NICENESS = 10


class Size(NamedTuple):
    processes: int
    calls: int
    """The most that each gRPC or HTTP worker lets wait or run."""


QUEUES: dict[str, Callable[[Settings], Size]] = {
    "bots": lambda settings: Size(settings.bot_workers, settings.bot_queue),
    "replays": lambda _settings: Size(processes=1, calls=8),
}


class Job(msgspec.Struct):
    transport: str
    call: str
    body: bytes


class Outcome(msgspec.Struct):
    reply: bytes = b""
    refusal: tuple[str, str, str | None, Sentence | None] | None = None
    fault: dict[str, object] | None = None


class JobFault(Exception):
    """A call crashed in a queue's process."""

    def __init__(self, place: dict[str, object]) -> None:
        self.place = place


class JobQueue:
    """One worker's bounded share of a queue."""

    def __init__(self, name: str, folder: Path, settings: Settings) -> None:
        self._name = name
        self._path = str(folder / name)
        self._limit = QUEUES[name](settings).calls
        self._depth = 0
        self._gauge = metrics.QUEUE_DEPTH.labels(name)
        metrics.QUEUE_LIMIT.labels(name).set(self._limit)

    async def ask(self, job: Job) -> bytes:
        if self._depth >= self._limit:
            raise self._overloaded(f"is full, at {self._limit} calls")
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
            raise JobFault(outcome.fault)
        if outcome.refusal is not None:
            raise Explained(*outcome.refusal)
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
        self._depth += change
        self._gauge.set(self._depth)

    def _overloaded(self, how: str) -> Refusal:
        return overloaded(f"the queue for {self._name} {how}")


def listen(name: str, folder: Path) -> socket.socket:
    listener = socket.create_server(str(folder / name), family=socket.AF_UNIX, backlog=4096)
    listener.setblocking(False)
    return listener


def work(listener: socket.socket, lifeline: int, answer: Callable[[Job], bytes]) -> None:
    """Answers jobs, at a lower priority than moves, until the parent is gone."""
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
    except Explained as no:
        return Outcome(refusal=(no.reason, no.detail, no.ruleset, no.sentence))
    except Refusal as no:
        return Outcome(refusal=(no.reason, no.detail, None, None))
    except Exception as error:
        return Outcome(fault=whereabouts(error))
