"""The one path of every call, whichever transport it came by."""

import hashlib
import hmac
from collections.abc import Callable

from ronda_api import calls
from ronda_api.later import Later, Queue
from ronda_engine import Reason, Refusal
from ronda_service.runtime.job_queue import Job, JobQueue
from ronda_service.runtime.worker import Worker
from ronda_service.telemetry.trace import Caller, Trace
from ronda_service.transport.shedding import Probe, Shedder


class Pipeline:
    def __init__(self, door: str, codec: calls.Codec, worker: Worker, probe: Probe) -> None:
        settings = worker.settings
        self._door, self._codec, self._context_for = door, codec, worker.context_for
        self._shedder = Shedder(settings.max_wait_ms / 1000, probe)
        self._queues = {name: JobQueue(worker.inboxes[name], worker.slot) for name in Queue}
        self._api_keys = [_digest(key) for key in settings.api_keys]

    def identify(
        self, authorization: str | None, traceparent: str | None, user_agent: str | None
    ) -> Caller:
        """Apart from `answer`, so that a stream does it once and a stranger's body goes unread."""
        authentic = not self._api_keys or self._is_a_key(authorization or "")
        return Caller(self._door, authentic, traceparent, user_agent)

    async def answer(
        self, trace: Trace, body: bytes | BaseException, will_wait: Callable[[], float | None]
    ) -> bytes:
        """`body` may be the error that reading it ended in.

        `will_wait` is called before a wait for a queue. It gives the seconds that the caller
        has left, if known, and from then on the transport cancels the call if they leave.
        """
        require_key(trace.caller)
        if not isinstance(body, bytes):
            raise body
        self._shedder.admit()
        codec, call = self._codec, calls.CALLS[trace.call]
        reply = calls.begin(self._context_for(trace), codec, call, body)
        if isinstance(reply, Later):
            job = Job(trace, reply.work, codec.write, reply.moves)
            try:
                return await self._queues[reply.queue].ask(job, will_wait())
            except Refusal as refusal:
                if not (reply.otherwise and refusal.reason is Reason.OVERLOADED):
                    raise
            reply = reply.otherwise()
        return codec.write(call.name, reply)

    def _is_a_key(self, authorization: str) -> bool:
        scheme, _, token = authorization.partition(" ")
        # Digests hide the keys' lengths, and every key is compared, so timing tells nothing.
        offered = _digest(token.strip())
        matches = sum(hmac.compare_digest(offered, key) for key in self._api_keys)
        return bool(matches) and scheme.lower() == "bearer"


def require_key(caller: Caller) -> None:
    if not caller.authentic:
        raise Refusal(
            Reason.UNAUTHENTICATED,
            "authorization must be `Bearer` and one of the server's API keys",
        )


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()
