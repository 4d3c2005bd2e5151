"""What both doors do around a call: admit it, and account for how it ended."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import NamedTuple

from ronda_engine import Refusal
from ronda_service.errors import CODES, Codes
from ronda_service.runtime.job_queue import REPLAY_QUEUE, Lane, LaneFault
from ronda_service.runtime.worker import Worker
from ronda_service.telemetry import logs, metrics
from ronda_service.transport.shedding import Shedder

_TRACEPARENT = re.compile(r"[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}")


class Refused(NamedTuple):
    """An error as it may be shown to the caller."""

    reason: str
    detail: str
    codes: Codes
    request_id: str


class Desk:
    def __init__(self, door: str, worker: Worker, probe: Callable[[], Awaitable[object]]) -> None:
        settings = worker.settings
        self.door = door
        self.api = worker.api
        self.admit = Shedder(settings.max_wait_ms / 1000, probe).admit
        self.lanes = {
            name: Lane(name, worker.folder, limit)
            for name, limit in (("bots", settings.bot_queue), ("replays", REPLAY_QUEUE))
        }
        self._api_keys = [_digest(key) for key in settings.api_keys]
        self._logs_all = settings.log_level == "debug"

    def authenticate(self, authorization: str | None) -> None:
        if not self._api_keys:
            return
        scheme, _, token = (authorization or "").partition(" ")
        # Digests hide the keys' lengths, and every key is compared, so timing tells nothing.
        offered = _digest(token.strip())
        matches = sum(hmac.compare_digest(offered, key) for key in self._api_keys)
        if not matches or scheme.lower() != "bearer":
            raise Refusal(
                "UNAUTHENTICATED", "authorization must be `Bearer` and one of the server's API keys"
            )

    def accepted(self, call: str, began: float, traceparent: str | None) -> str | None:
        """Logs a call if it is traced or all are logged, and then gives its request id."""
        if traceparent is None and not self._logs_all:
            return None
        return self._log("info", "call", call, began, traceparent)

    def refused(
        self, call: str, began: float, traceparent: str | None, error: Exception
    ) -> Refused:
        if isinstance(error, Refusal):
            reason, detail = str(error.reason), error.detail
            request_id = self._log("info", "refusal", call, began, traceparent, reason=reason)
        else:
            reason = "INTERNAL"
            place = error.place if isinstance(error, LaneFault) else logs.whereabouts(error)
            request_id = self._log("error", "fault", call, began, traceparent, **place)
            detail = f"request {request_id}"
        metrics.REFUSALS[reason].inc()
        return Refused(reason, detail, CODES[reason], request_id)

    def _log(
        self, level: str, event: str, call: str, began: float, trace: str | None, **more: object
    ) -> str:
        request_id = secrets.token_hex(8)
        logs.log(
            level,
            event,
            requestId=request_id,
            traceparent=trace if trace and _TRACEPARENT.fullmatch(trace) else None,
            door=self.door,
            call=call,
            seconds=round(perf_counter() - began, 6),
            **more,
        )
        return request_id


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()
