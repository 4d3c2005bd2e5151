"""What both clients need to reach a server: channel settings, credentials and retries."""

import ipaddress
import os
import random
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

import grpc

from ronda_client import _errors
from ronda_client._errors import RondaError, UnavailableError

TARGET = "127.0.0.1:50051"
TIMEOUT = 10.0
SLOW_TIMEOUT = 60.0
"""Longer than the referee may take to answer or refuse a slow call: 50 s for a review."""
RETRIES = 10
FIRST_PAUSE, LONGEST_PAUSE = 0.05, 1.0

Pem: TypeAlias = bytes | str | os.PathLike[str]
Traceparent: TypeAlias = str | Callable[[], str | None] | None
ChannelOptions: TypeAlias = Mapping[str, str | int] | None
Metadata: TypeAlias = tuple[tuple[str, str], ...]

_API_KEY = re.compile(r"[!-~]+")
_TRACEPARENT = re.compile(r"[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}(-[!-~]{1,200})?")
_CHANNEL_OPTIONS: dict[str, str | int] = {
    # A replay's reply grows with the record, and gRPC stops at 4 MiB.
    "grpc.max_receive_message_length": 64 << 20,
    # gRPC would wait up to two minutes before it looks for a restarted server.
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1000,
    # A server's workers share out connections, not calls, so each client opens its own.
    "grpc.use_local_subchannel_pool": 1,
    "grpc.lb_policy_name": "round_robin",
    # A frozen replica keeps its sockets open. Pings find it while its calls still have time to
    # go elsewhere, and it gets no more until it has answered a new connection.
    "grpc.keepalive_time_ms": 2000,
    "grpc.keepalive_timeout_ms": 3000,
    "grpc.http2.ping_timeout_ms": 3000,
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.http2.max_pings_without_data": 0,
    "grpc.min_reconnect_backoff_ms": 3000,  # Despite its name, the limit on connecting.
    # gRPC would keep a name's addresses for 30 s, which outlasts a rolling update's old pods.
    "grpc.dns_min_time_between_resolutions_ms": 500,
    # Hangs up after 10 to 20 idle seconds, before the server does and gRPC prints its GOAWAY.
    "grpc.client_idle_timeout_ms": 10_000,
}


@dataclass(frozen=True, kw_only=True)
class Tls:
    """Each of `ca`, `cert` and `key` is the path of a PEM file, or its bytes."""

    ca: Pem | None = None
    """The authority that signed the server's certificate. By default the public ones."""
    cert: Pem | None = None
    """This client's certificate, for a server that asks for one."""
    key: Pem | None = field(default=None, repr=False)
    server_name: str | None = None
    """The name in the server's certificate, if it is not the target's."""

    def __post_init__(self) -> None:
        if (self.cert is None) != (self.key is None):
            raise ValueError("Tls needs both cert and key, or neither")


class Connection:
    def __init__(
        self,
        target: str,
        api_key: str | None,
        timeout: float | None,
        retries: int,
        tls: Tls | bool,
        traceparent: Traceparent,
        channel_options: ChannelOptions,
    ) -> None:
        if (
            not isinstance(target, str)
            or not target.strip()
            or target.lower().startswith(("http://", "https://"))
        ):
            raise ValueError(f"target must be the gRPC server's HOST:PORT, such as {TARGET}")
        if not (timeout is None or timeout > 0) or retries < 0:
            raise ValueError("timeout must be above 0, and retries 0 or more")
        self.target = target.strip()
        self.closed = False
        self._timeout, self._retries, self._traceparent = timeout, retries, traceparent
        self._authorization = _authorization(api_key)
        self.credentials: grpc.ChannelCredentials | None = None
        options = dict(_CHANNEL_OPTIONS)
        if _is_local(self.target):
            # gRPC would hand even these calls, with their key and states, to `https_proxy`.
            options["grpc.enable_http_proxy"] = 0
        if tls:
            tls = tls if isinstance(tls, Tls) else Tls()
            self.credentials = grpc.ssl_channel_credentials(
                _pem(tls.ca, "ca"), _pem(tls.key, "key"), _pem(tls.cert, "cert")
            )
            if tls.server_name:
                options["grpc.ssl_target_name_override"] = tls.server_name
        self.options = [*{**options, **(channel_options or {})}.items()]

    def metadata(self) -> Metadata:
        trace = self._traceparent() if callable(self._traceparent) else self._traceparent
        # It often comes from a stranger's header, and a bad one must not cost a move.
        if trace and _TRACEPARENT.fullmatch(trace):
            return (*self._authorization, ("traceparent", trace))
        return self._authorization

    def attempts(self, timeout: float | None, slow: bool = False) -> "Attempts":
        if timeout is None:
            timeout = self._timeout or (SLOW_TIMEOUT if slow else TIMEOUT)
        return Attempts(self, timeout, self._retries, slow)


class Attempts:
    """The tries of one call, which share one deadline."""

    def __init__(self, connection: Connection, timeout: float, retries: int, slow: bool) -> None:
        self._connection, self._slow = connection, slow
        self._deadline = time.monotonic() + timeout
        self._retries = retries
        self._pause = 0.0

    def time_left(self) -> float:
        """Seconds for the next try."""
        if self._connection.closed:
            raise _errors.closed()
        left = self._deadline - time.monotonic()
        if not left > 0:
            raise _errors.timed_out()
        # gRPC reads a deadline beyond its clock's range as one that has passed.
        return min(left, 1e8)

    def pause_after(self, failure: grpc.RpcError | RondaError) -> float:
        """Seconds to wait before the next try. Raises if there is to be none."""
        if self._connection.closed:
            raise _errors.closed() from None
        error = failure if isinstance(failure, RondaError) else _errors.from_rpc(failure)
        if self._slow and "with status: 504" in error.detail:
            # A proxy gave up waiting, and the same work would take as long again.
            raise _errors.timed_out() from None
        # An aged or draining connection is replaced at once, since another replica will answer.
        moving_on = not self._pause and error.reason in ("SHUTTING_DOWN", "STREAM_EXPIRED")
        asked = 0 if moving_on else error.retry_after
        if asked:
            self._pause = max(self._pause, FIRST_PAUSE)
        # Random, so that callers who were refused together do not come back together.
        pause = asked + self._pause * random.uniform(0.5, 1)
        in_time = time.monotonic() + pause < self._deadline
        if not (isinstance(error, UnavailableError) and self._retries and in_time):
            raise error from None
        self._retries -= 1
        self._pause = min(max(self._pause * 2, FIRST_PAUSE), LONGEST_PAUSE)
        return pause


def _is_local(target: str) -> bool:
    """Whether a gRPC target, such as `dns:///localhost:50051`, names this machine."""
    for address in re.sub(r"^(dns|ipv4|ipv6):(//[^/]*)?/?", "", target.lower()).split(","):
        host = address[1:].partition("]")[0] if address.startswith("[") else address.split(":")[0]
        try:
            ip = ipaddress.ip_address(host or address)
        except ValueError:
            if f".{host}".removesuffix(".").endswith(".localhost"):
                return True
        else:
            ip = getattr(ip, "ipv4_mapped", None) or ip
            if ip.is_loopback or ip.is_unspecified:
                return True
    return False


def _authorization(api_key: str | None) -> Metadata:
    key = (api_key or "").strip()
    if key and not _API_KEY.fullmatch(key):
        raise ValueError("api_key must be printable ASCII without spaces")
    return (("authorization", f"Bearer {key}"),) if key else ()


def _pem(source: Pem | None, name: str) -> bytes | None:
    if source is None:
        return None
    if isinstance(source, str) and "-----BEGIN " in source:
        source = source.encode()  # Taken for a path, a key would be printed in the error.
    pem = source if isinstance(source, bytes) else Path(source).read_bytes()
    if b"-----BEGIN " not in pem:
        raise ValueError(f"Tls.{name} is not in PEM form")
    return pem
