"""The gateway without a server: one HTTP request in, and one response out."""

import secrets
import traceback
from binascii import crc32
from urllib.parse import parse_qsl, unquote

from ronda_api import calls, errors, routes, states
from ronda_api.context import Context, Tally
from ronda_api.limits import MAX_REQUEST_BYTES
from ronda_api.states import DEVICE_PREFIX, FORMAT, Opened
from ronda_engine import Match, Reason, Refusal, pack, unpack
from ronda_engine.match import state_format

Response = tuple[bytes, int, dict[str, str]]


class Unsealed:
    """A state is the prefix, then base64 of a CRC-32, a byte for the format and the packed match.

    A key would hide nothing, since the player's device would hold it.
    """

    def seal(self, match: Match) -> str:
        kept = state_format(match).to_bytes() + pack(match)
        return DEVICE_PREFIX + states.encode(crc32(kept).to_bytes(4) + kept)

    def open(self, state: str) -> Opened:
        data = states.decode(state.removeprefix(DEVICE_PREFIX))
        if not state.startswith(DEVICE_PREFIX):
            raise states.foreign("server", "device") if 1 <= data[0] <= FORMAT else states.damaged()
        check, kept = data[:4], data[4:]
        if crc32(kept).to_bytes(4) != check:
            raise states.damaged()
        if kept[0] > FORMAT:
            raise Refusal(Reason.STATE_TOO_NEW, "state was made by a later release; update the app")
        return Opened(unpack(kept[1:]), "", kept[0])


def _report(error: Exception) -> Refusal:
    request_id = secrets.token_hex(8)
    if not isinstance(error, Refusal):
        traceback.print_exception(error)
        error = Refusal(Reason.INTERNAL, f"request {request_id}")
    error.request_id = request_id
    return error


_CONTEXT = Context(Unsealed(), False, Tally(), _report)


def respond(method: str, path: str, query: str, encoding: str, body: bytes) -> Response:
    """`path` may have any prefix, since a page's client puts its own folder first."""
    _, version, rest = unquote(path).rpartition("/v1/")
    route = routes.ROUTES.get(version + rest)
    if route is None:
        return routes.problem(_report(routes.not_found()))
    verb, name = route
    allowed = ("GET", "HEAD", "OPTIONS") if verb == "GET" else ("OPTIONS", verb)
    allow = {"Allow": ", ".join(allowed)}
    if method not in allowed:
        problem, status, headers = routes.problem(_report(routes.wrong_method(allowed)))
        return problem, status, headers | allow
    if method == "OPTIONS":
        return b"", 200, allow
    call = calls.CALLS[name]
    try:
        if verb == "GET":
            # The first of a parameter's values counts, as in the gateway.
            given = dict(reversed(parse_qsl(query, keep_blank_values=True)))
            body = routes.body_of_query(call, given)
        elif refusal := routes.wrong_encoding(encoding):
            raise refusal
        elif len(body) > MAX_REQUEST_BYTES:
            raise errors.too_large()
        reply = routes.JSON.write(name, calls.run(routes.JSON, call, body, _CONTEXT))
    except Exception as error:
        return routes.problem(_report(error))
    return reply, 200, {"Content-Type": routes.JSON_TYPE}
