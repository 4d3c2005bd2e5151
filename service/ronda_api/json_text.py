"""Parses a body, with the same errors on every interpreter."""

import json
import re
from array import array
from itertools import accumulate
from typing import Any, NamedTuple

from marshmallow import ValidationError

from ronda_api.errors import malformed
from ronda_engine.core.errors import quoted

_MOST_DEPTH = 500
_TEXTS = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NO_STEPS = bytes(set(range(256)) - set(b"[{]}"))
_NOT_AN_OBJECT = "must be a JSON object"


def parse(body: bytes) -> dict[str, object]:
    try:
        _require_shallow(body)
        document = json.loads(body, object_pairs_hook=_once_each)
    except json.JSONDecodeError as error:
        fault = _syntax_fault(error) if body else "it is empty"
    except UnicodeDecodeError as error:
        fault = f"byte {error.start} is not UTF-8"
    except RecursionError:
        fault = "it is nested too deeply"
    except ValueError:
        fault = "a number is too long"
    else:
        if isinstance(document, dict | _Repeats):
            return members_of(document)
        fault = "it must begin with {"
    raise malformed(f"the body {_NOT_AN_OBJECT}: {fault}")


def _syntax_fault(error: json.JSONDecodeError) -> str:
    """Names a trailing comma on every interpreter, as Python does from 3.13."""
    before = error.doc[: error.pos].rstrip()
    kind = {"}": "object", "]": "array"}.get(error.doc[error.pos : error.pos + 1])
    if kind and before.endswith(","):
        message = f"Illegal trailing comma before end of {kind}"
        error = json.JSONDecodeError(message, error.doc, len(before) - 1)
    return f"{error.msg} (line {error.lineno}, column {error.colno})"


def _require_shallow(body: bytes) -> None:
    """The parser's own limit varies with the interpreter, and on a device the stack ends first."""
    if len(body) > _MOST_DEPTH and body.count(b"[") + body.count(b"{") > _MOST_DEPTH:
        bare = _TEXTS.sub("", body.decode(json.detect_encoding(body), "replace")).encode()
        if max(accumulate(array("b", bare.translate(_STEPS, _NO_STEPS)), initial=0)) > _MOST_DEPTH:
            raise RecursionError


class _Repeats(NamedTuple):
    """Stands for an object that gives a name twice."""

    name: str


def _once_each(pairs: list[tuple[str, object]]) -> object:
    members = dict(pairs)
    if len(members) == len(pairs):
        return members
    seen: set[str] = set()
    for name, _ in pairs:
        if name in seen:
            break
        seen.add(name)
    return _Repeats(name)


def members_of(value: object) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    if isinstance(value, _Repeats):
        raise malformed(f"the field {quoted(value.name)} is given twice; give it once")
    if value == []:  # PHP cannot tell an empty object from an empty list.
        return {}
    raise ValidationError(_NOT_AN_OBJECT)
