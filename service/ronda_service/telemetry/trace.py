"""Follows one call, and counts and logs it however it ends."""

import re
import secrets
from asyncio import CancelledError
from time import perf_counter
from typing import NamedTuple, Self

from ronda_api.errors import CANCELLED, CODES, OK
from ronda_engine import Reason, Refusal
from ronda_service.telemetry import logs, metrics

_TRACEPARENT = re.compile(r"[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}")
_MOST_USER_AGENT = 120
_SLOW_SECONDS = 1


class Caller(NamedTuple):
    door: str
    authentic: bool
    traceparent: str | None
    user_agent: str | None


class Trace:
    """Use it round a call. Whatever goes wrong inside comes out as a `Refusal` with an id."""

    request_id: str | None = None
    """Present once the call has been logged."""
    queue: str | None = None
    queued_at = 0.0
    taken_at: float | None = None

    def __init__(self, call: str, caller: Caller, meter: str | None = None) -> None:
        self.call, self.caller, self._meter = call, caller, meter or caller.door
        self._began = perf_counter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        seconds, meter = perf_counter() - self._began, metrics.meter(self._meter, self.call)
        if error is None:
            meter(OK, seconds)
            slow = self.queue and seconds > _SLOW_SECONDS
            if slow or self.caller.traceparent is not None or logs.is_debug():
                self.request_id = self._log("info", "call")
        elif isinstance(error, CancelledError):
            meter(CANCELLED, seconds)
            self._log("info", "cancelled")
        elif isinstance(error, Exception):
            refusal = self.report(error)
            meter(CODES[refusal.reason], seconds)
            if refusal is not error:
                raise refusal from None

    def report(self, error: Exception) -> Refusal:
        """Logs and counts an error, unless a queue's process has, and gives it fit to be shown."""
        if not isinstance(error, Refusal):
            request_id = self._log("error", "fault", **logs.whereabouts(error))
            error = Refusal(Reason.INTERNAL, f"request {request_id}")
        elif error.request_id:
            return error
        else:
            agent = self.caller.user_agent and self.caller.user_agent[:_MOST_USER_AGENT]
            more = {"reason": error.reason, "ruleset": error.ruleset, "userAgent": agent}
            request_id = self._log("info", "refusal", **more)
        error.request_id = request_id
        metrics.REFUSALS[error.reason].inc()
        return error

    def _log(self, level: str, event: str, **more: object) -> str:
        request_id, parent, now = secrets.token_hex(8), self.caller.traceparent, perf_counter()
        if self.queue:
            taken_at = self.taken_at or now
            more["queue"] = self.queue
            more["waitSeconds"] = round(taken_at - self.queued_at, 6)
            more["runSeconds"] = round(now - taken_at, 6)
        logs.log(
            level,
            event,
            requestId=request_id,
            traceparent=parent if parent and _TRACEPARENT.fullmatch(parent) else None,
            door=self.caller.door,
            call=self.call,
            seconds=round(now - self._began, 6),
            **more,
        )
        return request_id
