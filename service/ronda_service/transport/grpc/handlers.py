"""RefereeService's methods. They take and give raw bytes, so every fault is ours to report."""

import asyncio
from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import Any, NoReturn, TypeAlias

import grpc
from google.rpc import error_details_pb2, status_pb2

from ronda.v1.service_pb2 import StreamMovesRequest
from ronda_engine import Refusal
from ronda_service import errors
from ronda_service.api import requests
from ronda_service.api.calls import CALLS, Call
from ronda_service.api.replies import Reply
from ronda_service.config.settings import Settings
from ronda_service.runtime.job_queue import Job
from ronda_service.telemetry import metrics
from ronda_service.transport.grpc import codec
from ronda_service.transport.patience import Patience
from ronda_service.transport.pipeline import Desk, Refused

Context: TypeAlias = "grpc.aio.ServicerContext[bytes, bytes]"

_STREAM = "StreamMoves"
_STREAM_DRAIN_SECONDS = 1.0


class Handlers:
    def __init__(self, desk: Desk, settings: Settings) -> None:
        self._desk = desk
        self._settings = settings
        self._patience = Patience(settings.read_timeout)
        self._loop = asyncio.get_running_loop()
        self._streams: set[asyncio.Timeout] = set()
        self._stopping = False
        self._stream_meter = metrics.grpc_meter(_STREAM, "bidi_stream")
        self._message_meter = metrics.stream_meter()

    def by_method(self) -> dict[str, "grpc.RpcMethodHandler[Any, Any]"]:
        # A unary method is served as if it streamed, which is the same on the wire, because
        # grpcio waits for a unary request without limit before it calls the handler.
        return {
            **{
                name: grpc.stream_unary_rpc_method_handler(self._unary(call))
                for name, call in CALLS.items()
            },
            _STREAM: grpc.stream_stream_rpc_method_handler(self._stream),
        }

    def drain_streams(self) -> None:
        """Gives each stream a moment to answer what was already sent, then ends it."""
        self._stopping = True
        for life in self._streams:
            if not life.expired():
                life.reschedule(self._loop.time() + _STREAM_DRAIN_SECONDS)

    def busy(self) -> bool:
        lanes = self._desk.lanes.values()
        return bool(self._streams or self._patience.waiting or any(lane.depth for lane in lanes))

    def _unary(self, call: Call) -> Callable[[object, Context], Awaitable[bytes]]:
        desk, meter = self._desk, metrics.grpc_meter(call.name)

        async def handle(_requests: object, context: Context) -> bytes:
            began = perf_counter()
            authorization, traceparent = _headers(context)
            try:
                desk.authenticate(authorization)
                body = await self._patience.wait(context.read())
                if not isinstance(body, bytes):
                    await _notice_cancellation()
                    raise errors.malformed("the call must carry one request message")
                if len(body) > errors.MAX_REQUEST_BYTES:
                    raise errors.too_large()
                desk.admit()
                if call.lane:
                    reply = await desk.lanes[call.lane].ask(Job(desk.door, call.name, body))
                else:
                    reply = codec.answer(desk.api, call, body)
            except asyncio.CancelledError:
                meter("CANCELLED", perf_counter() - began)
                raise
            except Exception as error:
                refused = desk.refused(call.name, began, traceparent, error)
                meter(refused.codes.grpc, perf_counter() - began)
                await _abort(context, refused)
            if request_id := desk.accepted(call.name, began, traceparent):
                context.set_trailing_metadata((("x-request-id", request_id),))
            meter("OK", perf_counter() - began)
            return reply

        return handle

    async def _stream(self, _requests: object, context: Context) -> None:
        began = perf_counter()
        authorization, traceparent = _headers(context)
        code = "CANCELLED"
        try:
            self._desk.authenticate(authorization)
            await self._answer_messages(context, traceparent)
            await _notice_cancellation()
            code = "OK"
        except grpc.aio.InternalError:
            pass  # The caller left while a reply was being written.
        except Exception as error:
            refused = self._desk.refused(_STREAM, began, traceparent, error)
            code = refused.codes.grpc
            await _abort(context, refused)
        finally:
            self._stream_meter(code, perf_counter() - began)

    async def _answer_messages(self, context: Context, traceparent: str | None) -> None:
        if self._stopping:
            raise errors.shutting_down()
        life = asyncio.timeout(self._settings.max_connection_age)
        try:
            async with life:
                self._streams.add(life)
                await context.send_initial_metadata(())
                # Reading only after each write is the back-pressure.
                while isinstance(body := await context.read(), bytes):
                    await context.write(self._answer_message(body, traceparent))
        except TimeoutError:
            if self._stopping:
                raise errors.shutting_down() from None
            raise Refusal(
                "STREAM_EXPIRED", "the stream has reached its age; open another"
            ) from None
        finally:
            self._streams.discard(life)

    def _answer_message(self, body: bytes, traceparent: str | None) -> bytes:
        desk, began = self._desk, perf_counter()
        reply: Reply = {}
        try:
            message = codec.read(body, StreamMovesRequest)
            if len(message.id.encode()) > errors.MAX_STREAM_ID_BYTES:
                raise errors.malformed(f"id must be at most {errors.MAX_STREAM_ID_BYTES} bytes")
            reply["id"] = message.id
            if len(body) > errors.MAX_REQUEST_BYTES:
                raise errors.too_large()
            desk.admit()
            requests.require(message, "request")
            answer = codec.write(_STREAM, reply | {"update": desk.api.apply_move(message.request)})
        except Exception as error:
            refused = desk.refused(_STREAM, began, traceparent, error)
            self._message_meter(refused.codes.grpc, perf_counter() - began)
            reply["error"] = {
                "reason": refused.reason,
                "detail": refused.detail,
                "code": _code(refused).value[0],
                "requestId": refused.request_id,
            }
            return codec.write(_STREAM, reply)
        desk.accepted(_STREAM, began, traceparent)
        self._message_meter("OK", perf_counter() - began)
        return answer


async def _notice_cancellation() -> None:
    """grpcio reports a broken call as a clean end of messages, and only then cancels it."""
    await asyncio.sleep(0.02)


def _headers(context: Context) -> tuple[str | None, str | None]:
    headers: dict[str, Any] = dict(context.invocation_metadata() or ())
    return headers.get("authorization"), headers.get("traceparent")


def _code(refused: Refused) -> grpc.StatusCode:
    return grpc.StatusCode[refused.codes.grpc]


async def _abort(context: Context, refused: Refused) -> NoReturn:
    code = _code(refused)
    status = status_pb2.Status(code=code.value[0], message=refused.detail)
    status.details.add().Pack(
        error_details_pb2.ErrorInfo(
            reason=refused.reason, domain="ronda.v1", metadata={"requestId": refused.request_id}
        )
    )
    if code is grpc.StatusCode.UNAVAILABLE:
        retry = error_details_pb2.RetryInfo(retry_delay={"seconds": errors.RETRY_AFTER_SECONDS})
        status.details.add().Pack(retry)
    trailers = (("grpc-status-details-bin", status.SerializeToString()),)
    await context.abort(code, refused.detail, trailers)
