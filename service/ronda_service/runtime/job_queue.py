"""Runs slow calls in processes of their own, so that they never hold up a move.

A gRPC or HTTP worker makes a pair of sockets for each call, and posts one of them to the queue's
inbox. Whichever of the queue's processes is free takes it. No socket has a name or a file, so
none can be removed, or reached from outside the replica.
"""

import asyncio
import contextlib
import os
import select
import socket
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from ronda_api.errors import Explained, Sentence, overloaded
from ronda_engine import Refusal
from ronda_service.config.settings import Settings
from ronda_service.telemetry import metrics
from ronda_service.telemetry.logs import log, whereabouts

_PATIENCE_SECONDS = 30
_NICENESS = 10
_SECONDS_BETWEEN_POSTS = 0.05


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


class Inbox:
    """Carries sockets to a queue's processes. The parent makes it, and every worker inherits it."""

    def __init__(self) -> None:
        self._posted, self._taken = socket.socketpair()
        self._posted.setblocking(False)
        self._taken.setblocking(False)

    def fileno(self) -> int:
        return self._taken.fileno()

    async def post(self, connection: socket.socket) -> None:
        while True:
            with contextlib.suppress(BlockingIOError):  # It holds a few hundred.
                socket.send_fds(self._posted, [b"."], [connection.fileno()])
                return
            await asyncio.sleep(_SECONDS_BETWEEN_POSTS)

    def take(self) -> socket.socket:
        [descriptor] = socket.recv_fds(self._taken, 1, 1)[1]
        return socket.socket(fileno=descriptor)


class JobQueue:
    """One worker's bounded share of a queue."""

    def __init__(self, name: str, inbox: Inbox, settings: Settings) -> None:
        self._name = name
        self._inbox = inbox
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
        loop, parts = asyncio.get_running_loop(), []
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                await self._inbox.post(theirs)
            ours.setblocking(False)
            await loop.sock_sendall(ours, msgspec.msgpack.encode(job))
            ours.shutdown(socket.SHUT_WR)
            while part := await loop.sock_recv(ours, 1 << 16):
                parts.append(part)
        return b"".join(parts)

    def _count(self, change: int) -> None:
        self._depth += change
        self._gauge.set(self._depth)

    def _overloaded(self, how: str) -> Refusal:
        return overloaded(f"the queue for {self._name} {how}")


def work(inbox: Inbox, lifeline: int, answer: Callable[[Job], bytes]) -> None:
    """Answers jobs, at a lower priority than moves, until the parent is gone."""
    os.nice(_NICENESS)
    while lifeline not in select.select([inbox.fileno(), lifeline], [], [])[0]:
        # Another process may take the job first, and a caller may leave at any point.
        with contextlib.suppress(OSError, msgspec.DecodeError), inbox.take() as connection:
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
