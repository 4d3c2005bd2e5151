"""Every setting of `ronda serve`: one flag and one RONDA_ variable each."""

import argparse
import ipaddress
import re
import socket
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ronda_service.config import keys
from ronda_service.telemetry.logs import LEVELS
from ronda_service.usage import UsageError

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]+)?")
_SWITCH = {"true": True, "1": True, "yes": True, "on": True}
_SWITCH |= {"false": False, "0": False, "no": False, "off": False}


def _number(kind: type[float], low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        expected = f"a {'whole ' if kind is int else ''}number from {low:g} to {high:g}"
        try:
            value = kind(text)
        except ValueError:
            raise ValueError(expected) from None
        if not low <= value <= high:
            raise ValueError(expected)
        return value

    return read


def _switch(text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise ValueError("true or false")
    return _SWITCH[text.lower()]


def _host(text: str) -> str:
    """One address, so that the guards judge the very address that is bound."""
    try:
        found = socket.getaddrinfo(text.strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise ValueError("an address or a name of this machine") from None
    return str(min(found, key=lambda entry: entry[0] != socket.AF_INET)[4][0])


def _level(text: str) -> str:
    if text.lower() not in LEVELS:
        raise ValueError(f"one of {', '.join(LEVELS)}")
    return text.lower()


def _origins(text: str) -> frozenset[str]:
    origins = frozenset(one.strip().lower().rstrip("/") for one in text.split(",") if one.strip())
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise ValueError("origins such as https://play.example.com, separated by commas")
    return origins


def _file(text: str) -> Path:
    try:
        Path(text).read_bytes()
    except OSError as error:
        raise ValueError(f"a readable file ({error.strerror})") from None
    return Path(text)


def _setting(default: Any, read: Callable[[str], object], meaning: str) -> Any:
    return field(default=default, metadata={"read": read, "meaning": meaning})


@dataclass(frozen=True)
class Settings:
    host: str = _setting("127.0.0.1", _host, "the address both ports listen on")
    grpc_port: int = _setting(50051, _number(int, 0, 65535), "the gRPC port; 0 picks a free one")
    http_port: int = _setting(8080, _number(int, 0, 65535), "the HTTP port; 0 picks a free one")
    workers: int = _setting(1, _number(int, 1, 256), "processes each for gRPC, HTTP and batches")
    bot_workers: int = _setting(1, _number(int, 1, 256), "processes that think for bots")
    replay_workers: int = _setting(1, _number(int, 1, 256), "processes that replay records")
    review_workers: int = _setting(1, _number(int, 1, 256), "processes that review records")
    bot_queue: int = _setting(
        32, _number(int, 1, 256), "calls that each worker lets wait for bots before it refuses"
    )
    max_wait_ms: float = _setting(
        500, _number(float, 1, 10_000), "how long calls may wait for a worker before it sheds load"
    )
    drain_seconds: float = _setting(
        0, _number(float, 0, 300), "how long to keep serving, not ready, after SIGTERM"
    )
    read_timeout: float = _setting(
        10, _number(float, 0.1, 300), "seconds for a request's body to arrive"
    )
    # Google Cloud's load balancer keeps an idle connection for 600 s, and AWS's for 60 s.
    idle_timeout: float = _setting(
        620, _number(float, 1, 86_400), "seconds after which an idle HTTP connection is closed"
    )
    max_connection_age: float = _setting(
        300, _number(float, 1, 86_400), "seconds after which a connection or stream is renewed"
    )
    inspect: bool = _setting(False, _switch, "allow InspectMatch, which shows every card")
    table: bool = _setting(True, _switch, "serve the playable table at /")
    cors_origins: frozenset[str] = _setting(
        frozenset(), _origins, "origins whose pages may call the gateway, separated by commas"
    )
    tls_cert: Path | None = _setting(None, _file, "PEM certificate chain for both ports")
    tls_key: Path | None = _setting(None, _file, "PEM private key of that certificate")
    tls_client_ca: Path | None = _setting(None, _file, "demand client certificates from this CA")
    allow_unauthenticated: bool = _setting(
        False, _switch, "serve a non-loopback address without API keys"
    )
    log_level: str = _setting("info", _level, "debug, info, warning or error")
    # Secrets have no flags, since a command line is visible to other users.
    state_keys: tuple[bytes, ...] = field(default=(), repr=False)
    api_keys: tuple[str, ...] = field(default=(), repr=False)

    def address(self, port: int) -> str:
        return f"[{self.host}]:{port}" if ":" in self.host else f"{self.host}:{port}"


def listening_address(host: str) -> str:
    """gRPC takes 0.0.0.0 to mean IPv6 as well, and cannot be told otherwise. HTTP follows it."""
    return "::" if host == "0.0.0.0" and socket.has_dualstack_ipv6() else host


_FLAGS = [setting for setting in fields(Settings) if setting.metadata]


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _variable(name: str) -> str:
    return f"RONDA_{name.upper()}"


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Each flag has a variable: --grpc-port is RONDA_GRPC_PORT. Secrets come from "
        "RONDA_STATE_KEYS and RONDA_API_KEYS, or from files named by the same with _FILE."
    )
    for setting in _FLAGS:
        meaning = setting.metadata["meaning"]
        if setting.default not in (None, frozenset()):
            meaning += f" (default: {str(setting.default).lower()})"
        if setting.type is bool:
            parser.add_argument(
                _flag(setting.name), action=argparse.BooleanOptionalAction, help=meaning
            )
        else:
            parser.add_argument(_flag(setting.name), metavar="VALUE", help=meaning)


def read(flags: argparse.Namespace, environment: Mapping[str, str]) -> Settings:
    """A flag wins over its variable. `state_keys` is empty only on loopback."""
    values: dict[str, Any] = {}
    for setting in _FLAGS:
        source, text = _flag(setting.name), getattr(flags, setting.name)
        if text is None:
            source = _variable(setting.name)
            text = environment.get(source, "").strip() or None
        if text is not None:
            try:
                values[setting.name] = setting.metadata["read"](str(text))
            except ValueError as expected:
                raise UsageError(f"{source} must be {expected}, not {text!r}") from None
    settings = replace(
        Settings(**values),
        state_keys=keys.state_keys(environment),
        api_keys=keys.api_keys(environment),
    )
    _check_exposure(settings)
    if settings.tls_cert or settings.tls_key or settings.tls_client_ca:
        from ronda_service.config import tls  # Slow to import, and every command imports this.

        tls.check(settings.tls_cert, settings.tls_key, settings.tls_client_ca)
    if settings.grpc_port == settings.http_port != 0:
        raise UsageError(f"--grpc-port and --http-port must differ; both are {settings.grpc_port}")
    return settings


def misspelled(environment: Mapping[str, str]) -> dict[str, str]:
    """Each variable that is no setting but is spelled like one that is unset, with that one."""
    known = {_variable(setting.name) for setting in fields(Settings)}
    known |= {f"{name}_FILE" for name in known if name.endswith("_KEYS")}
    given = {name.removesuffix("_FILE") for name in known if environment.get(name)}
    return {
        name: meant
        for name in environment
        if name.startswith("RONDA_") and name not in known
        for meant in get_close_matches(name, known, n=1, cutoff=0.88)
        if meant.removesuffix("_FILE") not in given
    }


def _check_exposure(settings: Settings) -> None:
    if ipaddress.ip_address(settings.host).is_loopback:
        return
    if not settings.state_keys:
        raise UsageError(
            f"{settings.host} is not loopback, so RONDA_STATE_KEYS must be set; "
            "`ronda keygen` makes a key"
        )
    if not settings.api_keys and not settings.allow_unauthenticated:
        raise UsageError(
            f"{settings.host} is not loopback, so set RONDA_API_KEYS, "
            "or pass --allow-unauthenticated to let anyone call"
        )
