"""Every way a call can fail, as one family of exceptions."""

import grpc
from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2, status_pb2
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

    def __str__(self) -> str:
        request = f" (request {self.request_id})" if self.request_id else ""
        return f"{self.reason}: {self.detail}{request}"


class InvalidRequestError(RondaError):
    """The request would be wrong at any point of the match."""


class IllegalMoveError(RondaError):
    """The rules do not allow the move now."""


class StaleError(RondaError):
    """The move answers a revision, table or leg that has passed."""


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
    return error(refusal.reason, refusal.detail, code, refusal.request_id)


def from_rpc(failure: grpc.RpcError) -> RondaError:
    code, detail = failure.code(), failure.details() or ""
    if info := _error_info(failure):
        return error(info.reason, detail, code, info.metadata.get("requestId", ""))
    if code in _BROKEN:
        return network(detail)
    if code is StatusCode.DEADLINE_EXCEEDED:
        return timed_out()
    if code is StatusCode.RESOURCE_EXHAUSTED:
        # gRPC enforces the size limits itself, and says at which end.
        if "CLIENT: Received" in detail:
            return RondaError("REPLY_TOO_LARGE", detail, code)
        return too_large(detail)
    return error(code.name, detail, code)


def _error_info(failure: grpc.RpcError) -> error_details_pb2.ErrorInfo | None:
    info = error_details_pb2.ErrorInfo()
    trailers: object = failure.trailing_metadata() or ()
    for name, value in trailers:  # type: ignore[attr-defined]
        if name == "grpc-status-details-bin":
            try:
                if any(one.Unpack(info) for one in status_pb2.Status.FromString(value).details):
                    return info
            except DecodeError:
                return None
    return None
