"""The HTTP routes: who is asking, and what that seat may be told."""

import hashlib
import logging
import re
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from flask import Flask, Response, abort, jsonify, request, send_file
from google.protobuf import json_format
from msgspec import Meta, Struct
from werkzeug.exceptions import HTTPException

from ronda.v1.match_pb2 import Move
from ronda_client import RondaError, to_dict
from ronda_rooms.matches import Matches
from ronda_rooms.room import Player, Refused, Room, Settings, tidy_name
from ronda_table import MEDIA_TYPES, asset

MAX_BODY = 4096
POLL_SECONDS = 25
_PAGE = {path.name: path for path in Path(__file__).resolve().with_name("page").iterdir()}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
Body = TypeVar("Body")
log = logging.getLogger(__name__)


class Join(Struct, forbid_unknown_fields=True):
    name: str


class Create(Join):
    settings: Settings


class Sit(Struct, forbid_unknown_fields=True):
    seat: int


class Fill(Struct, forbid_unknown_fields=True):
    bots: bool


class Play(Struct, rename="camel", forbid_unknown_fields=True):
    move: msgspec.Raw
    revision: Annotated[int, Meta(ge=0)]
    request_id: Annotated[str, Meta(min_length=1, max_length=64)]


def create_app(matches: Matches) -> Flask:
    app, store = Flask(__name__, static_folder=None), matches.store
    # One byte more, to tell a chunked body that fits from one that Werkzeug cut short.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY + 1
    app.register_error_handler(Exception, _problem)
    app.after_request(_add_headers)

    @app.get("/")
    @app.get("/assets/<path:name>")
    def page(name: str = "index.html") -> Response:
        path = _PAGE.get(name) or asset(name) or abort(404)
        return send_file(path, MEDIA_TYPES[path.suffix])

    @app.get("/api/rulesets")
    def rulesets() -> Response:
        return jsonify(to_dict(matches.referee.list_rulesets()))

    @app.post("/api/rooms")
    def create() -> Response:
        token, body = _token_hash(), _body(Create)
        return _shown(matches.create(Player(tidy_name(body.name), token), body.settings), token)

    @app.post("/api/rooms/<code>/join")
    def join(code: str) -> Response:
        token, body = _token_hash(), _body(Join)
        with store.editing(code) as room:
            room.join(Player(tidy_name(body.name), token))
        return _shown(room, token)

    @app.post("/api/rooms/<code>/sit")
    def sit(code: str) -> Response:
        token, body = _token_hash(), _body(Sit)
        with store.editing(code) as room:
            room.sit(token, body.seat)
        return _shown(room, token)

    @app.post("/api/rooms/<code>/leave")
    def leave(code: str) -> Response:
        token = _token_hash()
        with store.editing(code) as room:
            room.leave(token)
        return jsonify({})

    @app.post("/api/rooms/<code>/fill")
    def fill(code: str) -> Response:
        token, body = _token_hash(), _body(Fill)
        with store.editing(code) as room:
            room.fill(token, body.bots)
        return _shown(room, token)

    @app.post("/api/rooms/<code>/start")
    def start(code: str) -> Response:
        token = _token_hash()
        with store.editing(code) as room:
            matches.start(room, token)
        return _shown(room, token)

    @app.get("/api/rooms/<code>")
    def follow(code: str) -> Response:
        token, after = _token_hash(), request.args.get("after")
        if after is not None and not re.fullmatch("[0-9]{1,9}", after):
            raise Refused(400, "MALFORMED_REQUEST", "after must be a version from an earlier reply")
        version = None if after is None else int(after)
        store.room(code).seat_of(token)
        if version is not None:
            store.wait(code, version, POLL_SECONDS)
        room = store.room(code)
        seat = room.seat_of(token)
        # The whole privacy rule: `public`, and the asker's own entry of `seats`.
        updates = [
            {"public": to_dict(update.public), "seat": to_dict(update.seats[seat])}
            for update in matches.updates(room, version)
        ]
        return _shown(room, token, updates=updates)

    @app.post("/api/rooms/<code>/moves")
    def play(code: str) -> Response:
        token, body = _token_hash(), _body(Play)
        revision = matches.play(code, token, _move(body.move), body.revision, body.request_id)
        return jsonify(revision=revision)

    @app.get("/api/rooms/<code>/record")
    def record(code: str) -> Response:
        token, room = _token_hash(), store.room(code)
        room.seat_of(token)
        return jsonify(to_dict(matches.record(room)))

    return app


def _token_hash() -> str:
    """A player draws its own token, so taking a seat is safe to repeat when a reply is lost."""
    given = re.fullmatch("(?i:bearer) ([0-9a-f]{64})", request.headers.get("Authorization", ""))
    if not given:
        detail = "Send `Authorization: Bearer TOKEN`, with 64 random lower-case hex digits."
        raise Refused(401, "UNAUTHENTICATED", detail)
    return hashlib.sha256(given[1].encode()).hexdigest()


def _body(shape: type[Body]) -> Body:
    data = request.get_data()
    if len(data) > MAX_BODY:
        abort(413)
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refused(400, "MALFORMED_REQUEST", str(error)) from None


def _move(text: msgspec.Raw) -> Move:
    try:
        move = json_format.Parse(bytes(text).decode(), Move())
    except (json_format.ParseError, UnicodeError) as error:
        raise Refused(400, "MALFORMED_REQUEST", "move: " + str(error).split("\n")[0]) from None
    if move.HasField("timeout"):
        raise Refused(400, "INVALID_MOVE", "move.timeout is sent by the room's clock alone")
    return move


def _shown(room: Room, token_hash: str, **more: object) -> Response:
    """The room as one player sees it, field by field: a Room also holds the state."""
    seat = room.seat_of(token_hash)
    seen = {
        "code": room.code,
        "version": room.version,
        "phase": room.phase,
        "settings": msgspec.to_builtins(room.settings),
        "names": [player and player.name for player in room.players],
        "bots": room.bots,
        "host": room.find(room.host),
        "seat": seat,
        "secondsLeft": room.seconds_left(seat),
    }
    return jsonify(room=seen, **more)


def _problem(error: Exception) -> Response:
    if isinstance(error, RondaError):
        error = _from_referee(error)
    elif isinstance(error, HTTPException):
        status = error.code or 500
        if status == 413:
            error = Refused(413, "REQUEST_TOO_LARGE", f"A body has at most {MAX_BODY} bytes.")
        else:
            error = Refused(status, error.name.upper().replace(" ", "_"), error.description or "")
    if not isinstance(error, Refused):
        log.error("A request failed", exc_info=error)
        error = Refused(500, "INTERNAL", "The room's server has a fault.")
    reply = jsonify(status=error.status, reason=error.reason, detail=error.detail)
    reply.status_code, reply.mimetype = error.status, "application/problem+json"
    if error.status == 401:
        reply.headers["WWW-Authenticate"] = "Bearer"
    return reply


def _from_referee(error: RondaError) -> Refused:
    """The referee's word on a move or a setting is for the player. The rest is the operator's."""
    statuses = {"INVALID_ARGUMENT": 400, "FAILED_PRECONDITION": 422, "ABORTED": 409}
    if error.code.name in statuses and not error.reason.startswith("STATE_"):
        return Refused(statuses[error.code.name], error.reason, error.detail)
    log.warning("The referee failed: %s", error.reason)
    return Refused(503, "REFEREE_UNAVAILABLE", f"The referee is unavailable ({error.reason}).")


def _add_headers(reply: Response) -> Response:
    reply.headers.update(_HEADERS)
    reply.headers.setdefault("Cache-Control", "no-store")
    return reply
