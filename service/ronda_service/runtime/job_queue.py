"""Runs slow calls in processes of their own, so that they never hold up a move.

A gRPC or HTTP worker makes a pair of sockets for each job, and posts one of them to the queue's
inbox. Whichever of the queue's processes is free takes it. No socket has a name or a file, so
none can be reached from outside the replica, and what they carry can be pickled.
"""

import asyncio
import contextlib
import os
import pickle
import select
import signal
import socket
import struct
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import NamedTuple

from ronda_api.context import Context
from ronda_api.errors import overloaded
from ronda_api.replies import Reply
from ronda_engine import Refusal
from ronda_service.runtime.inbox import Inbox
from ronda_service.runtime.worker import Worker
from ronda_service.telemetry import metrics
from ronda_service.telemetry.logs import log
from ronda_service.telemetry.trace import Trace

_NICENESS = 10
_CPU_SECONDS_BETWEEN_LOOKS = 0.1
_MOST_HELD_BYTES = 8 << 20
_TIME = struct.Struct("d")


class Job(NamedTuple):
    trace: Trace
    work: Callable[[Context], Reply]
    write: Callable[[str, Reply], bytes]
    moves: int


class JobQueue:
    """One worker's bounded share of a queue."""

    def __init__(self, inbox: Inbox, slot: int) -> None:
        self._inbox, self._slot = inbox, slot
        self._calls = self._bytes = inbox.moves_by_slot[slot] = 0
        self._gauge = metrics.QUEUE_DEPTH.labels(inbox.name)
        metrics.QUEUE_LIMIT.labels(inbox.name).set(inbox.terms.calls)

    async def ask(self, job: Job, seconds_left: float | None) -> bytes:
        inbox, trace = self._inbox, job.trace
        self._admit(job.moves, min(seconds_left or inbox.terms.patience, inbox.terms.patience))
        trace.queue, trace.queued_at = inbox.name, perf_counter()
        message = pickle.dumps(job)
        self._hold(1, job.moves, len(message))
        try:
            async with asyncio.timeout(inbox.terms.patience):
                outcome: bytes | Refusal = pickle.loads(await self._exchange(message, trace))
        except (OSError, EOFError, struct.error, pickle.UnpicklingError) as error:
            # Too slow, or the process died and is being replaced: a retry is right for both.
            log("warning", "lane silent", queue=inbox.name, exception=type(error).__name__)
            raise self._overloaded("gave no answer") from None
        finally:
            self._hold(-1, -job.moves, -len(message))
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    def _admit(self, moves: int, seconds_left: float) -> None:
        """An idle queue takes anything, which is also how it finds that it is quick again."""
        terms, wait = self._inbox.terms, self._inbox.expected_wait()
        if self._calls >= terms.calls or self._bytes > _MOST_HELD_BYTES:
            raise self._overloaded(f"is full, at {self._calls} calls")
        if wait and wait > min(terms.longest_wait, seconds_left - self._inbox.seconds_for(moves)):
            raise self._overloaded(f"has about {wait:.1f} s of work, so this would be too late")

    def _hold(self, calls: int, moves: int, size: int) -> None:
        self._calls += calls
        self._bytes += size
        self._inbox.moves_by_slot[self._slot] += moves
        self._gauge.set(self._calls)

    async def _exchange(self, message: bytes, trace: Trace) -> bytes:
        loop, parts = asyncio.get_running_loop(), []
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                await self._inbox.post(theirs)
            ours.setblocking(False)
            await loop.sock_sendall(ours, message)
            [trace.taken_at] = _TIME.unpack(await loop.sock_recv(ours, _TIME.size))
            while part := await loop.sock_recv(ours, 1 << 18):
                parts.append(part)
        return b"".join(parts)

    def _overloaded(self, how: str) -> Refusal:
        return overloaded(f"the queue for {self._inbox.name} {how}")


class _CallerLeft(BaseException):
    """Not an `Exception`, so that a batch does not take it for one entry's fault."""


def work(worker: Worker, inbox: Inbox) -> None:
    """Answers jobs, at a lower priority than moves, until the parent is gone."""
    os.nice(_NICENESS)
    worker.ready()
    while worker.lifeline not in select.select([inbox.fileno(), worker.lifeline], [], [])[0]:
        # Another process may take the job first, and a caller may leave at any point.
        with (
            contextlib.suppress(OSError, EOFError, pickle.UnpicklingError, _CallerLeft),
            inbox.take() as connection,
        ):
            connection.settimeout(inbox.terms.patience)
            with connection.makefile("rb") as incoming:
                job: Job = pickle.load(incoming)
            job.trace.taken_at = began = perf_counter()
            connection.sendall(_TIME.pack(began))  # Fails if the caller has left already.
            with _while_open(connection):
                outcome = _outcome(worker, job)
            inbox.learn(job.moves, perf_counter() - began)
            connection.sendall(pickle.dumps(outcome))


def _outcome(worker: Worker, job: Job) -> bytes | Refusal:
    try:
        return job.write(job.trace.call, job.work(worker.context_for(job.trace)))
    except Exception as error:
        return job.trace.report(error)


@contextlib.contextmanager
def _while_open(connection: socket.socket) -> Iterator[None]:
    """Breaks off a long job whose caller has left. A call is pure, so nothing is left half done."""

    def look(*_: object) -> None:
        if select.select([connection], [], [], 0)[0]:
            raise _CallerLeft

    signal.signal(signal.SIGVTALRM, look)
    signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS_BETWEEN_LOOKS, _CPU_SECONDS_BETWEEN_LOOKS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
