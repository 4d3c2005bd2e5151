"""The routes: who is asking, and what for."""

import hashlib
import re
import time
from collections.abc import Callable
from typing import Any

from werkzeug.routing import Map, Rule

from ronda_client import to_dict
from ronda_rooms import bodies, views
from ronda_rooms.errors import Refused, malformed
from ronda_rooms.lobbies import Lobbies
from ronda_rooms.matches import Matches
from ronda_rooms.names import tidy_name
from ronda_rooms.room import Player, Room
from ronda_rooms.server import Request
from ronda_rooms.views import Json

POLL_SECONDS = 25


class Routes:
    def __init__(self, lobbies: Lobbies, matches: Matches) -> None:
        self._lobbies, self._matches = lobbies, matches
        self._store, self._referee = matches.store, matches.referee

    def table(self) -> Map:
        routes: dict[str, Callable[..., Any]] = {
            "GET /api/rulesets": self.rulesets,
            "GET /api/purse": self.purse,
            "POST /api/rooms": self.create,
            "GET /api/rooms/<code>": self.follow,
            "GET /api/rooms/<code>/preview": self.preview,
            "GET /api/rooms/<code>/record": self.record,
            "GET /api/rooms/<code>/story": self.story,
            "POST /api/rooms/<code>/join": self.join,
            "POST /api/rooms/<code>/sit": self.sit,
            "POST /api/rooms/<code>/leave": self.leave,
            "POST /api/rooms/<code>/fill": self.fill,
            "POST /api/rooms/<code>/start": self.start,
            "POST /api/rooms/<code>/share": self.share,
            "POST /api/rooms/<code>/moves": self.play,
            "POST /api/rooms/<code>/here": self.here,
            "POST /api/rooms/<code>/again": self.again,
        }
        rules = [(route.split(), handler) for route, handler in routes.items()]
        return Map(
            [Rule(path, methods=[verb], endpoint=to) for (verb, path), to in rules],
            merge_slashes=False,
        )

    async def rulesets(self, request: Request) -> Json:
        return to_dict(await self._referee.list_rulesets(language=_language(request)))

    async def purse(self, request: Request) -> Json:
        balance = self._store.balance(_token_hash(request))
        return {"balance": balance, "hostingCost": self._lobbies.hosting_cost}

    async def create(self, request: Request) -> Json:
        token, body = _token_hash(request), await request.body(bodies.Create)
        return self._shown(await self._lobbies.create(_player(body, token), body.settings), token)

    async def preview(self, request: Request, code: str) -> Json:
        return {"room": views.preview(self._store, self._store.room(code))}

    async def join(self, request: Request, code: str) -> Json:
        token, body = _token_hash(request), await request.body(bodies.Join)
        return self._shown(self._lobbies.join(code, _player(body, token)), token)

    async def sit(self, request: Request, code: str) -> Json:
        token, body = _token_hash(request), await request.body(bodies.Sit)
        with self._store.editing(code) as room:
            room.sit(token, body.seat)
        return self._shown(room, token)

    async def leave(self, request: Request, code: str) -> Json:
        token = _token_hash(request)
        with self._store.editing(code) as room:
            room.leave(token)
        return {}

    async def fill(self, request: Request, code: str) -> Json:
        token, body = _token_hash(request), await request.body(bodies.Fill)
        with self._store.editing(code) as room:
            room.fill(token, body.bots)
        return self._shown(room, token)

    async def start(self, request: Request, code: str) -> Json:
        token, deadline = _token_hash(request), time.time() + POLL_SECONDS
        await self._lobbies.start(code, token)
        # A host who has no share to give is answered when the cards are dealt.
        while (room := self._store.room(code)).phase == "lobby" and room.shuffle:
            if room.player_of(token).gives_share or time.time() > deadline:
                break
            await self._store.wait(code, deadline - time.time())
        return self._shown(room, token)

    async def share(self, request: Request, code: str) -> Json:
        token, body = _token_hash(request), await request.body(bodies.Share)
        with self._store.editing(code) as room:
            seat, shuffle = room.seat_of(token), room.shuffle
            if not shuffle or shuffle.attempt != body.attempt or seat not in shuffle.commitments:
                raise Refused(409, "STALE_SHARE", "That shuffle is not waiting for your share.")
            if body.commitment and not body.share:
                shuffle.commit(seat, body.commitment)
            elif body.share and not body.commitment:
                shuffle.reveal(seat, body.share)
            else:
                raise malformed("give either commitment or share")
        return self._shown(room, token)

    async def follow(self, request: Request, code: str) -> Json:
        token, after = _token_hash(request), request.query.get("after")
        if after is not None and not re.fullmatch("[0-9]{1,9}", after):
            raise malformed("after must be a version from an earlier reply")
        version, room = None if after is None else int(after), self._store.room(code)
        room.seat_of(token)
        if room.phase == "lobby" and room.host == token:
            with self._store.editing(code, quietly=not room.host_is_away) as room:
                room.hand_to(token)
        if room.version == version:
            request.require_room_to_wait()
            await self._store.wait(code, POLL_SECONDS)
            room = self._store.room(code)
        missed = await views.updates(self._store, self._referee, room, room.seat_of(token), version)
        return self._shown(room, token) | {"updates": missed}

    async def play(self, request: Request, code: str) -> Json:
        token, body = _token_hash(request), await request.body(bodies.Play)
        move = bodies.move_of(body.move)
        revision = await self._matches.play(code, token, move, body.revision, body.request_id)
        return {"revision": revision}

    async def here(self, request: Request, code: str) -> Json:
        token, body = _token_hash(request), await request.body(bodies.Here)
        with self._store.editing(code) as room:
            player = room.player_of(token)
            player.language = body.language or player.language
            room.come_back(room.seat_of(token))
        return self._shown(room, token)

    async def again(self, request: Request, code: str) -> Json:
        token = _token_hash(request)
        return self._shown(await self._lobbies.again(code, token), token)

    async def record(self, request: Request, code: str) -> Json:
        token, room = _token_hash(request), self._store.room(code)
        room.seat_of(token)
        return views.record(self._store, room)

    async def story(self, request: Request, code: str) -> Json:
        return views.record(self._store, self._store.room(code), _language(request) or "en")

    def _shown(self, room: Room, token_hash: str) -> Json:
        return {"room": views.seated(self._store, room, token_hash)}


def _token_hash(request: Request) -> str:
    """A player draws its own token, so taking a seat is safe to repeat when a reply is lost."""
    given = re.fullmatch("(?i:bearer) ([0-9a-f]{64})", request.header("authorization"))
    if not given:
        detail = "Send `Authorization: Bearer TOKEN`, with 64 random lower-case hex digits."
        raise Refused(401, "UNAUTHENTICATED", detail)
    return _hash(given[1])


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _player(body: bodies.Join, token_hash: str) -> Player:
    purse_hash = _hash(body.purse) if body.purse else token_hash
    return Player(tidy_name(body.name), token_hash, purse_hash, body.language, body.gives_share)


def _language(request: Request) -> str:
    return request.query.get("language", "")[: bodies.MAX_LANGUAGE]
