"""Every way a call can fail, as one family of exceptions."""

import contextlib

import grpc
from google.protobuf.message import DecodeError, Message
from google.rpc import status_pb2
from google.rpc.error_details_pb2 import ErrorInfo, LocalizedMessage, RetryInfo
from grpc import StatusCode

from ronda.v1.errors_pb2 import StreamError


class RondaError(Exception):
    """A call that changed nothing. Branch on `reason`; `detail` is for people."""

    def __init__(self, reason: str, detail: str, code: StatusCode, request_id: str = "") -> None:
        super().__init__(reason, detail, code, request_id)
        self.reason = reason
        self.detail = detail
        self.code = code
        self.request_id = request_id
        """Finds the call in the server's log. Empty if the server did not give one."""
        self.message = ""
        """For a refused move with `narrate`, a sentence for the player in their language."""
        self.retry_after = 0.0
        """The seconds that the server asked to be left alone for."""

    def __str__(self) -> str:
        request = f" (request {self.request_id})" if self.request_id else ""
        return f"{self.reason}: {self.detail}{request}"


class InvalidRequestError(RondaError):
    """The request would be wrong at any point of the match."""


class IllegalMoveError(RondaError):
    """The rules do not allow the move now."""


class StaleError(RondaError):
    """The move answers a turn, revision, table or leg that has passed."""


class AccessError(RondaError):
    """The API key was refused, or the call is turned off."""


class UnavailableError(RondaError):
    """No replica took the call, even after retries."""


class DeadlineError(RondaError):
    """No answer came in time."""


_KINDS = {
    StatusCode.INVALID_ARGUMENT: InvalidRequestError,
    StatusCode.RESOURCE_EXHAUSTED: InvalidRequestError,
    StatusCode.FAILED_PRECONDITION: IllegalMoveError,
    StatusCode.ABORTED: StaleError,
    StatusCode.UNAUTHENTICATED: AccessError,
    StatusCode.PERMISSION_DENIED: AccessError,
    StatusCode.UNAVAILABLE: UnavailableError,
    StatusCode.DEADLINE_EXCEEDED: DeadlineError,
}
_CODES = {code.value[0]: code for code in StatusCode}
# Without a reason from the referee, each of these is a lost connection or a proxy's reset.
_BROKEN = {StatusCode.UNAVAILABLE, StatusCode.CANCELLED, StatusCode.INTERNAL, StatusCode.UNKNOWN}
# What the referee's RetryInfo says, for refusals that cannot carry one.
_USUAL_RETRY_AFTER = 1.0


def error(reason: str, detail: str, code: StatusCode, request_id: str = "") -> RondaError:
    return _KINDS.get(code, RondaError)(reason, detail, code, request_id)


def network(detail: str) -> RondaError:
    return error("NETWORK", detail, StatusCode.UNAVAILABLE)


def timed_out() -> RondaError:
    return error("TIMEOUT", "the referee did not answer in time", StatusCode.DEADLINE_EXCEEDED)


def too_large(detail: str) -> RondaError:
    return error("REQUEST_TOO_LARGE", detail, StatusCode.RESOURCE_EXHAUSTED)


def closed() -> RondaError:
    return error("CLIENT_CLOSED", "the client was closed", StatusCode.CANCELLED)


def from_stream(refusal: StreamError) -> RondaError:
    code = _CODES.get(refusal.code, StatusCode.UNKNOWN)
    found = error(refusal.reason, refusal.detail, code, refusal.request_id)
    found.message = refusal.message
    if code is StatusCode.UNAVAILABLE:
        found.retry_after = _USUAL_RETRY_AFTER
    return found


def from_rpc(failure: grpc.RpcError) -> RondaError:
    code, detail = failure.code(), failure.details() or ""
    info, retry, words = ErrorInfo(), RetryInfo(), LocalizedMessage()
    _unpack_details(failure, info, retry, words)
    if info.reason:
        found = error(info.reason, detail, code, info.metadata.get("requestId", ""))
    else:
        found = _from_transport(code, detail)
    found.message = words.message
    if retry.HasField("retry_delay"):
        found.retry_after = max(retry.retry_delay.ToNanoseconds() / 1e9, 0)
    return found


def _from_transport(code: StatusCode, detail: str) -> RondaError:
    """A failure that gRPC itself or a proxy gave, and so has no reason from the referee."""
    # gRPC enforces the size limits itself, and says at which end.
    if code is StatusCode.RESOURCE_EXHAUSTED and "larger than max" in detail:
        if "CLIENT: Received" in detail:
            return RondaError("REPLY_TOO_LARGE", detail, code)
        return too_large(detail)
    if "with status: 413" in detail:
        return too_large(detail)
    if code is StatusCode.RESOURCE_EXHAUSTED or "with status: 429" in detail:
        limited = UnavailableError("OVERLOADED", detail or "a rate limit refused the call", code)
        limited.retry_after = _USUAL_RETRY_AFTER
        return limited
    if code in _BROKEN:
        return network(detail)
    if code is StatusCode.DEADLINE_EXCEEDED:
        return timed_out()
    return error(code.name, detail, code)


def _unpack_details(failure: grpc.RpcError, *wanted: Message) -> None:
    trailers: object = failure.trailing_metadata() or ()
    for name, value in trailers:  # type: ignore[attr-defined]
        if name == "grpc-status-details-bin":
            with contextlib.suppress(DecodeError):
                for detail in status_pb2.Status.FromString(value).details:
                    for one in wanted:
                        detail.Unpack(one)
