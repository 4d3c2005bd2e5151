"""Takes schemathesis past the seal: no state that it invents would ever open."""

import functools
import json
import zlib
from pathlib import Path

import schemathesis


@functools.cache
def _good_requests():
    return json.loads(Path("good.json").read_text())


def _call_of(case):
    return case.operation.definition.raw["operationId"]


@schemathesis.hook
def before_call(context, case, kwargs):
    """Keeps one generated field, or none, in a request that is otherwise good."""
    if isinstance(case.body, dict) and case.body:
        choice = zlib.crc32(repr(case.body).encode())
        if choice % 3:
            good = _good_requests()[_call_of(case)]
            kept = dict([[*case.body.items()][choice % len(case.body)]]) if choice % 3 == 1 else {}
            case.body = good[choice % len(good)] | kept


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code == 200 and case.method.upper() in ("GET", "POST"):
        with Path("accepted").open("a") as accepted:
            print(_call_of(case), file=accepted)
