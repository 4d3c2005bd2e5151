"""Reads the server's secrets. No message here repeats one."""

import contextlib
import os
import re
import secrets
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ronda_service.usage import UsageError

_STATE_KEY = re.compile(r"[0-9a-fA-F]{64}")
_API_KEY = re.compile(r"(?!#)[!-~]+")
_ASSIGNMENT = re.compile(r"[A-Z_]*KEYS?=[^=]")
_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)


def new_key() -> str:
    return secrets.token_hex(32)


def state_keys(environment: Mapping[str, str]) -> tuple[bytes, ...]:
    return _checked_state_keys(*_listed("RONDA_STATE_KEYS", environment))


def api_keys(environment: Mapping[str, str]) -> tuple[str, ...]:
    source, keys = _listed("RONDA_API_KEYS", environment)
    for place, key in enumerate(keys, 1):
        if not _API_KEY.fullmatch(key):
            raise UsageError(
                f"key {place} of {source} must be printable ASCII without spaces or a leading #"
            )
    return tuple(keys)


def suspect_api_keys(keys: Sequence[str]) -> Iterator[str]:
    """Warnings about keys written as in a .env file. They are taken as they stand."""
    for place, key in enumerate(keys, 1):
        if _ASSIGNMENT.match(key):
            yield f"API key {place} begins with a variable's name, which is part of the key"
        elif {key[0], key[-1]} & {'"', "'"}:
            yield f"API key {place} has quotes, which are part of the key"


def local_key_file(environment: Mapping[str, str]) -> Path:
    home = environment.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
    return Path(home, "ronda", "state-key")


def local_state_keys(path: Path) -> tuple[bytes, ...]:
    """The key of a server on loopback that was given none. It is made on first use."""
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Linked into place whole, so that two servers starting together share one key.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                print(new_key(), file=draft, flush=True)
                with contextlib.suppress(FileExistsError):
                    os.link(draft.name, path)
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8; save it as UTF-8") from None
    except OSError as error:
        raise UsageError(
            f"cannot keep a key in {path} ({error.strerror}); set RONDA_STATE_KEYS"
        ) from None
    return _checked_state_keys(str(path), _split(str(path), text))


def _checked_state_keys(source: str, keys: list[str]) -> tuple[bytes, ...]:
    for place, key in enumerate(keys, 1):
        if not _STATE_KEY.fullmatch(key):
            raise UsageError(
                f"key {place} of {source} must be 64 hex digits; `ronda keygen` makes one"
            )
    return tuple(map(bytes.fromhex, keys))


def _listed(variable: str, environment: Mapping[str, str]) -> tuple[str, list[str]]:
    """Where a list of keys came from, and its keys."""
    from_file = f"{variable}_FILE"
    text, path = environment.get(variable), environment.get(from_file)
    if text and path:
        raise UsageError(f"set {variable} or {from_file}, not both")
    if not path:
        return variable, _split(variable, text) if text else []
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(
            f"the file that {from_file} names is not UTF-8; save it as UTF-8"
        ) from None
    except OSError as error:
        raise UsageError(f"{from_file} must name a readable file ({error.strerror})") from None
    return from_file, _split(from_file, text)


def _split(source: str, text: str) -> list[str]:
    keys = [key.strip() for key in re.split(r"[,\n]", _COMMENT.sub("", text)) if key.strip()]
    if not keys:
        raise UsageError(f"{source} holds no key")
    return keys
