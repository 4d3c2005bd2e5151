"""RefereeService's methods. They take and give raw bytes, so every fault is ours to report."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

import grpc
from google.rpc import error_details_pb2, status_pb2

from ronda.v1.service_pb2 import StreamMovesRequest
from ronda_api import errors, requests
from ronda_api.calls import CALLS
from ronda_api.limits import MAX_REQUEST_BYTES
from ronda_engine import Reason, Refusal
from ronda_service.config.settings import Settings
from ronda_service.telemetry import metrics
from ronda_service.telemetry.trace import Caller, Trace
from ronda_service.transport.grpc import codec
from ronda_service.transport.grpc.memory import WINDOW_BYTES, MemoryGuard, shielded, was_cut
from ronda_service.transport.pipeline import Pipeline, require_key

Context: TypeAlias = "grpc.aio.ServicerContext[bytes, bytes]"

_STREAM = metrics.STREAM
_STREAM_DRAIN_SECONDS = 1.0


class Handlers:
    def __init__(self, pipeline: Pipeline, settings: Settings, memory: MemoryGuard) -> None:
        self._pipeline = pipeline
        self._settings = settings
        self._memory = memory
        self._unary_calls = 0
        self._stopping = False

    def by_method(self) -> dict[str, "grpc.RpcMethodHandler[Any, Any]"]:
        # A unary method is served as if it streamed, which is the same on the wire, because
        # grpcio waits for a unary request without limit before it calls the handler.
        return {
            name: grpc.stream_stream_rpc_method_handler(self._stream)
            if name == _STREAM
            else grpc.stream_unary_rpc_method_handler(self._unary(name))
            for name in CALLS
        }

    def drain_streams(self) -> None:
        """Gives each stream a moment to answer what was already sent, then ends it."""
        self._stopping = True
        for life in self._memory.streams:
            if not life.expired():
                life.reschedule(asyncio.get_running_loop().time() + _STREAM_DRAIN_SECONDS)

    def busy(self) -> bool:
        return bool(self._memory.streams or self._unary_calls)

    def _identify(self, context: Context) -> Caller:
        headers: dict[str, Any] = dict(context.invocation_metadata() or ())
        get = headers.get
        return self._pipeline.identify(get("authorization"), get("traceparent"), get("user-agent"))

    def _unary(self, name: str) -> Callable[[object, Context], Awaitable[bytes]]:
        async def handle(_requests: object, context: Context) -> bytes:
            caller = self._identify(context)
            self._unary_calls += 1
            try:
                with Trace(name, caller) as trace:
                    reply = await self._pipeline.answer(
                        trace,
                        await self._read(context) if caller.authentic else b"",
                        context.time_remaining,
                    )
            except Refusal as refusal:
                ending = _ending(refusal)
            else:
                if trace.request_id:
                    context.set_trailing_metadata((("x-request-id", trace.request_id),))
                return reply
            finally:
                self._unary_calls -= 1
            return await context.abort(*ending)

        return handle

    async def _read(self, context: Context) -> bytes | Refusal:
        limit = asyncio.timeout(self._settings.read_timeout)
        try:
            async with limit:
                body = await self._memory.read(context, limit)
        except TimeoutError:
            return _crowded() if was_cut(limit) else errors.too_slow(self._settings.read_timeout)
        if not isinstance(body, bytes):
            await _notice_cancellation()
            return errors.malformed("the call must carry one request message")
        return errors.too_large() if len(body) > MAX_REQUEST_BYTES else body

    async def _stream(self, _requests: object, context: Context) -> None:
        caller = self._identify(context)
        try:
            with Trace(_STREAM, caller):
                try:
                    await self._answer_messages(context, caller)
                except grpc.aio.InternalError:  # The caller left while a reply was being written.
                    raise asyncio.CancelledError from None
                await _notice_cancellation()
        except Refusal as refusal:
            ending = _ending(refusal)
        else:
            return
        await context.abort(*ending)

    async def _answer_messages(self, context: Context, caller: Caller) -> None:
        require_key(caller)
        if self._stopping:
            raise _shutting_down()
        life = asyncio.timeout(self._settings.max_connection_age)
        try:
            async with life:
                with self._memory.streaming(life):
                    await shielded(self._read_and_write(context, caller, life))
        except TimeoutError:
            if self._stopping:
                raise _shutting_down() from None
            if was_cut(life):
                raise _crowded() from None
            raise Refusal(
                Reason.STREAM_EXPIRED, "the stream has reached its age; open another"
            ) from None

    async def _read_and_write(
        self, context: Context, caller: Caller, life: asyncio.Timeout
    ) -> None:
        """Reading only after each write is the back-pressure."""
        await context.send_initial_metadata(())
        may_be_large = True
        while True:
            if may_be_large:
                async with self._memory.reading(life):
                    body = await context.read()
            else:
                body = await context.read()
            if not isinstance(body, bytes) or life not in self._memory.streams:
                return
            reply, may_be_large = await self._answer_message(body, caller), len(body) > WINDOW_BYTES
            del body
            await context.write(reply)

    async def _answer_message(self, body: bytes, caller: Caller) -> bytes:
        try:
            with Trace(_STREAM, caller, metrics.MESSAGE) as trace:
                if len(body) > MAX_REQUEST_BYTES:
                    raise _id_and_fault(body)[1] or errors.too_large()
                return await self._pipeline.answer(trace, body, lambda: None)
        except Refusal as refusal:
            error = errors.entry(refusal.with_traceback(None))
        return codec.write(_STREAM, {"id": _id_and_fault(body)[0], "error": error})


def _shutting_down() -> Refusal:
    return Refusal(Reason.SHUTTING_DOWN, "this replica is stopping; retry on another")


def _crowded() -> Refusal:
    return errors.overloaded("too many large requests are arriving")


def _id_and_fault(body: bytes) -> tuple[str, Refusal | None]:
    """The id under which a message is refused, or why it has none."""
    try:
        return requests.stream_id(codec.parse(body, StreamMovesRequest)), None
    except Refusal as refusal:
        return "", refusal


async def _notice_cancellation() -> None:
    """grpcio reports a broken call as a clean end of messages, and only then cancels it."""
    await asyncio.sleep(0.02)


def _ending(refusal: Refusal) -> tuple[grpc.StatusCode, str, tuple[tuple[str, str | bytes], ...]]:
    """What to abort with. An abort keeps its frame for a while, so that must hold no body."""
    refusal.__traceback__ = None
    code, reason = grpc.StatusCode[errors.CODES[refusal.reason].grpc], refusal.reason.value
    status = status_pb2.Status(code=code.value[0], message=refusal.detail)
    status.details.add().Pack(
        error_details_pb2.ErrorInfo(
            reason=reason, domain="ronda.v1", metadata={"requestId": refusal.request_id}
        )
    )
    # Repeated in plain text for libraries that cannot unpack a status, and for gRPC's own retries.
    plain = [("ronda-reason", reason)]
    if code is grpc.StatusCode.UNAVAILABLE:
        pause = errors.RETRY_AFTER_SECONDS
        status.details.add().Pack(error_details_pb2.RetryInfo(retry_delay={"seconds": pause}))
        plain.append(("grpc-retry-pushback-ms", str(1000 * pause)))
    if said := refusal.sentence:
        localized = error_details_pb2.LocalizedMessage(locale=said.language, message=said.text)
        status.details.add().Pack(localized)
    return code, refusal.detail, (("grpc-status-details-bin", status.SerializeToString()), *plain)
