"""The routes that follow a room, make its moves and tell its story."""

from contextlib import suppress
from typing import Annotated

from google.protobuf.json_format import MessageToDict
from msgspec import Meta

from ronda.v1.service_pb2 import RecordedMove, ReplayMatchRequest
from ronda_client import Move, to_dict
from ronda_rooms import views
from ronda_rooms.call import Call
from ronda_rooms.errors import DatabaseError
from ronda_rooms.lobbies import Language
from ronda_rooms.matches import MAX_MOVES, keep, narrate, terms
from ronda_rooms.room import Room
from ronda_rooms.views import Json
from ronda_rooms.web import Routes

HEARD_SECONDS = 15  # A lobby's page that keeps asking costs the database one write in this time.
Revision = Annotated[int, Meta(ge=0)]
RequestId = Annotated[str, Meta(min_length=1, max_length=64)]
routes = Routes()


@routes.serve("GET …")
async def follow(call: Call) -> Json:
    token, after, room = call.token, call.number("after"), await call.store.room(call.code)
    if room.seat_of(token) in room.gone(HEARD_SECONDS):
        with suppress(DatabaseError):
            async with call.visit() as room:
                pass
    room = await call.wait(room, lambda now: now.version == after)
    updates = await views.updates(call.matches, room, room.seat_of(token), after)
    return {"room": await views.seated(call.matches, room, token), "updates": updates}


@routes.serve("POST …/moves")
async def moves(call: Call, *, move: Move, revision: Revision, request_id: RequestId) -> Json:
    made = await call.matches.play(call.code, call.token, move, revision, request_id.encode())
    return {"revision": made}


@routes.serve("POST …/here", edits=True)
async def here(call: Call, room: Room, *, language: Language = "") -> None:
    seat = room.seat_of(call.token)
    room.people[seat].language = language or room.people[seat].language
    if seat in room.away and room.revision < MAX_MOVES:
        keep(room, await call.matches.ask(room, seat=seat))


@routes.serve("GET …/watch")
async def watch(call: Call) -> Json:
    after, room = call.number("after"), await call.store.room(call.code)
    room = await call.wait(room, lambda now: now.version == after, 1 / 2)  # Players come first.
    updates = await views.updates(call.matches, room, None, after)
    return {"room": await views.watched(call.matches, room), "updates": updates}


@routes.serve("GET …/log")
async def log(call: Call) -> Json:
    room, first = await call.store.room(call.code), call.number("from", 0)
    seat = room.seat_of(call.token) if "authorization" in call.request.headers else None
    steps = await call.store.steps(views.BETWEEN, room.code, first, first + views.MAX_UPDATES - 1)
    return {"updates": [views.told(step.update, seat) for step in steps]}


@routes.serve("GET …/preview")
async def preview(call: Call) -> Json:
    return {"room": await views.preview(call.matches, await call.store.room(call.code))}


@routes.serve("GET …/record")
@routes.serve("GET …/story")
async def record(call: Call) -> Json:
    """The story is for anyone, and adds the players' names."""
    room, is_story = await call.store.room(call.code), call.request.url.path.endswith("story")
    if not is_story:
        room.seat_of(call.token)
    room.require_over()  # It shows every card.
    room.require_match()
    steps = await call.store.steps(views.BETWEEN, room.code, 0, room.revision)
    start = terms(room, seed=steps[-1].update.public.result.seed)
    moves = [RecordedMove(seat=step.seat, move=step.move) for step in steps[1:]]
    words = narrate(room, call.request.query_params.get("language") or "en") if is_story else None
    # Without the empty fields, of which an older reader would not know the newer ones.
    return MessageToDict(ReplayMatchRequest(start=start, moves=moves, narrate=words))


@routes.serve("GET /api/rulesets")
async def rulesets(call: Call) -> Json:
    language = call.request.query_params.get("language")
    return to_dict(await call.matches.referee.list_rulesets(language=language))


@routes.serve("GET /api/purse")
async def purse(call: Call) -> Json:
    return {"balance": await call.store.balance(call.token), "hostingCost": call.flags.hosting_cost}


@routes.serve("GET /health")
async def health(call: Call) -> Json:
    await call.store.balance("")
    return {"status": "ok"}
