"""The one path of every call: authenticate, admit, run, log and count.

A transport reads the bytes, gives them to `Pipeline.answer`, and writes what comes back.
"""

import asyncio
import hashlib
import hmac
import re
import secrets
from collections.abc import Coroutine
from time import perf_counter
from typing import Any, NamedTuple

from google.rpc import code_pb2

from ronda_api import errors, requests
from ronda_api.calls import CALLS, Call
from ronda_api.context import NeedsThinking
from ronda_api.errors import Codes, Explained, Sentence
from ronda_api.replies import Reply
from ronda_engine import Refusal
from ronda_service.runtime.job_queue import QUEUES, Job, JobFault, JobQueue
from ronda_service.runtime.worker import Worker
from ronda_service.telemetry import logs, metrics
from ronda_service.transport.codec import Codec, run
from ronda_service.transport.shedding import BatchLine, Probe, Shedder

_TRACEPARENT = re.compile(r"[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}")
_MOST_USER_AGENT = 120
_MOVES_IN_A_SLICE = 4
"""Other calls run between the slices of a batch, so none waits for a whole one."""


class Route(NamedTuple):
    call: str
    meter: metrics.Meter


class Caller(NamedTuple):
    authentic: bool
    traceparent: str | None
    user_agent: str | None


class Accepted(NamedTuple):
    reply: bytes
    request_id: str | None
    """Present if the call was logged."""


class Refused(NamedTuple):
    """An error as it may be shown to the caller."""

    reason: str
    detail: str
    codes: Codes
    request_id: str
    sentence: Sentence | None = None

    def as_entry(self) -> Reply:
        """The error of one move on a stream or in a batch."""
        code = code_pb2.Code.Value(self.codes.grpc)
        entry = {"reason": self.reason, "detail": self.detail, "code": code}
        entry["requestId"] = self.request_id
        return entry | ({"message": self.sentence.text} if self.sentence else {})


Answer = Accepted | Refused


class Pipeline:
    def __init__(self, codec: Codec, worker: Worker, probe: Probe) -> None:
        settings = worker.settings
        self._codec = codec
        self._context = worker.context
        self._shedder = Shedder(settings.max_wait_ms / 1000, probe)
        self._batches = BatchLine(settings.max_wait_ms / 1000)
        self._queues = {name: JobQueue(name, worker.inboxes[name], settings) for name in QUEUES}
        self._api_keys = [_digest(key) for key in settings.api_keys]
        self._logs_all = settings.log_level == "debug"

    def identify(
        self, authorization: str | None, traceparent: str | None, user_agent: str | None
    ) -> Caller:
        """Apart from `answer`, so that a stream does it once and a stranger's body goes unread."""
        if not self._api_keys:
            return Caller(True, traceparent, user_agent)
        scheme, _, token = (authorization or "").partition(" ")
        # Digests hide the keys' lengths, and every key is compared, so timing tells nothing.
        offered = _digest(token.strip())
        matches = sum(hmac.compare_digest(offered, key) for key in self._api_keys)
        return Caller(bool(matches) and scheme.lower() == "bearer", traceparent, user_agent)

    def answer(
        self, route: Route, caller: Caller, body: bytes | Refusal, began: float
    ) -> Answer | Coroutine[Any, Any, Answer]:
        """`body` may be the refusal that reading it earned. A slow call gives a coroutine."""
        call = CALLS[route.call]
        try:
            if not caller.authentic:
                raise errors.unauthenticated()
            if isinstance(body, Refusal):
                raise body
            self._shedder.admit()
            if call.batch or call.always_queued:
                return self._answer_later(route, caller, body, began)
            reply = run(self._codec, self._context, call, body)
        except NeedsThinking:
            assert isinstance(body, bytes)
            return self._answer_later(route, caller, body, began)
        except Exception as error:
            return self.refuse(route, caller, began, error)
        return self._accept(route, caller, began, reply)

    def refuse(self, route: Route, caller: Caller, began: float, error: Exception) -> Refused:
        refused = self._report(route.call, caller, began, error)
        route.meter(refused.codes, perf_counter() - began)
        return refused

    async def _answer_later(
        self, route: Route, caller: Caller, body: bytes, began: float
    ) -> Answer:
        call = CALLS[route.call]
        try:
            if call.queue:
                reply = await self._queues[call.queue].ask(Job(self._codec.NAME, call.name, body))
            else:
                reply = await self._run_batch(call, caller, body, began)
        except Exception as error:
            return self.refuse(route, caller, began, error)
        return self._accept(route, caller, began, reply)

    async def _run_batch(self, call: Call, caller: Caller, body: bytes, began: float) -> bytes:
        codec, parts = self._codec, []
        entries = codec.read_batch(body)
        requests.require_few(entries, "requests", errors.MAX_BATCH_MOVES)

        def result(entry: object) -> Reply:
            try:
                return {"update": call.run(self._context, codec.read_entry(entry, call.request))}
            except Exception as error:
                return {"error": self._report(call.name, caller, began, error).as_entry()}

        async with self._batches.turn(len(entries), len(body)):
            for first in range(0, len(entries), _MOVES_IN_A_SLICE):
                if first:
                    await asyncio.sleep(0)
                results = list(map(result, entries[first : first + _MOVES_IN_A_SLICE]))
                parts.append(codec.write_results(results))
        return codec.join_results(parts)

    def _accept(self, route: Route, caller: Caller, began: float, reply: bytes) -> Accepted:
        logged = caller.traceparent is not None or self._logs_all
        request_id = self._log("info", "call", route.call, caller, began) if logged else None
        route.meter(errors.OK, perf_counter() - began)
        return Accepted(reply, request_id)

    def _report(self, call: str, caller: Caller, began: float, error: Exception) -> Refused:
        ruleset, sentence = (
            (error.ruleset, error.sentence) if isinstance(error, Explained) else (None, None)
        )
        if isinstance(error, Refusal):
            reason, detail = str(error.reason), error.detail
            agent = caller.user_agent and caller.user_agent[:_MOST_USER_AGENT]
            more = {"reason": reason, "ruleset": ruleset, "userAgent": agent}
            request_id = self._log("info", "refusal", call, caller, began, **more)
        else:
            place = error.place if isinstance(error, JobFault) else logs.whereabouts(error)
            request_id = self._log("error", "fault", call, caller, began, **place)
            reason, detail = "INTERNAL", f"request {request_id}"
        metrics.REFUSALS[reason].inc()
        return Refused(reason, detail, errors.CODES[reason], request_id, sentence)

    def _log(
        self, level: str, event: str, call: str, caller: Caller, began: float, **more: object
    ) -> str:
        request_id, trace = secrets.token_hex(8), caller.traceparent
        logs.log(
            level,
            event,
            requestId=request_id,
            traceparent=trace if trace and _TRACEPARENT.fullmatch(trace) else None,
            door=self._codec.NAME,
            call=call,
            seconds=round(perf_counter() - began, 6),
            **more,
        )
        return request_id


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()
