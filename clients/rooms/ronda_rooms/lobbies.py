"""The routes that open a room, take it from the lobby to the deal, and open the next."""

import secrets
from contextlib import suppress
from typing import Annotated

from msgspec import Meta

from ronda_rooms import stakes
from ronda_rooms.call import Call, hash_of
from ronda_rooms.errors import Refused, require
from ronda_rooms.names import tidy_name
from ronda_rooms.room import Player, Room, Settings
from ronda_rooms.shuffle import Shuffle
from ronda_rooms.web import Routes

Language = Annotated[str, Meta(max_length=35)]
Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
routes = Routes()


@routes.serve("POST /api/rooms")
async def create(
    call: Call,
    *,
    name: str,
    settings: Settings,
    purse: Hex = "",
    language: Language = "",
    gives_share: bool = False,
) -> Room:
    for earlier in await call.store.codes("founder = $1", call.token):
        return await call.store.room(earlier)
    # A trial deal, which no one sees, has the referee check the settings and complete them.
    trial = await call.matches.referee.start_match(
        settings.ruleset, seat_count=settings.seat_count, options=settings.options
    )
    seats, public = len(trial.seats), trial.public
    settings.ruleset, settings.seat_count = public.ruleset, seats
    settings.options = dict(public.options)
    room = Room(settings, [None] * seats, len(public.scores), call.flags.hosting_cost)
    await _seat(call, room, _player(call, name, purse, language, gives_share))
    await call.store.write(await call.store.adding(room, call.token, call.flags.max_rooms))
    return room


@routes.serve("POST …/join")
async def join(
    call: Call, *, name: str, purse: Hex = "", language: Language = "", gives_share: bool = False
) -> Room:
    async with call.store.editing(call.code) as room:
        await _seat(call, room, _player(call, name, purse, language, gives_share))
    return room


def _player(call: Call, name: str, purse: str, language: str, gives_share: bool) -> Player:
    purse_hash = hash_of(purse) if purse else call.token
    return Player(tidy_name(name), call.token, purse_hash, language, gives_share)


async def _seat(call: Call, room: Room, player: Player, after: Room | None = None) -> None:
    """`after` another room, a player has the same seat if it is free, and its host hosts again."""
    if room.find(call.token) is None:
        room.join(player, after.find(call.token) if after else None)
        room.host = call.token if after and after.host == call.token else room.host
        await stakes.require_payers(call.store, room, [room.seat_of(call.token)])
    room.hear(call.token)


@routes.serve("POST …/sit", edits=True)
async def sit(call: Call, room: Room, *, seat: int, swap: bool = False) -> None:
    own = room.seat_of(call.token)
    room.require_lobby()
    if swap:
        room.act_as_host(call.token)
    require(not room.occupant(seat) or seat == own or swap, "SEAT_TAKEN", "That seat is taken.")
    room.players[seat], room.players[own] = room.players[own], room.players[seat]
    room.held = {own if at == seat else at: one for at, one in room.held.items()}


@routes.serve("POST …/free", edits=True)
async def free(call: Call, room: Room, *, seat: int) -> None:
    room.act_as_host(call.token)
    room.require_lobby()
    if player := room.occupant(seat):
        blocks = seat in [*room.held, *room.gone(), *await stakes.short(call.store, room)]
        require(blocks and player.token_hash != call.token, "SEAT_TAKEN", "That player is here.")
        room.release(player.token_hash)


@routes.serve("POST …/fill", edits=True)
async def fill(call: Call, room: Room, *, bots: bool) -> None:
    room.act_as_host(call.token)
    room.require_lobby()
    room.bots = bots


@routes.serve("POST …/leave")
async def leave(call: Call) -> object:
    async with call.visit() as room:
        room.require_lobby()
        room.release(call.token)
    with suppress(Refused):  # There was no earlier match, or not with this player.
        async with call.visit(room.previous_code or "-") as old:
            await decline(call, old)
    return {}


@routes.serve("POST …/start")
async def start(call: Call) -> Room:
    async with call.visit() as room:
        room.act_as_host(call.token)
        await _start(call, room)
    # A host who has no share to give is answered when the cards are dealt.
    waits = not room.people[room.seat_of(call.token)].gives_share
    return await call.wait(room, lambda now: waits and now.phase == "lobby" and now.shuffle)


async def _start(call: Call, room: Room) -> None:
    if room.phase != "lobby" or room.shuffle:
        return
    stakes.refuse_for(room, room.held, "SEAT_HELD", "Wait for an answer, or free the seat")
    require(room.bots or all(room.players), "SEATS_EMPTY", "Wait for players, or add bots.")
    await stakes.require_payers(call.store, room, room.people)
    # The dealer is drawn before any share is known, or it would choose the hands.
    room.dealer = secrets.randbelow(len(room.players))
    if givers := [seat for seat, one in room.people.items() if one.gives_share]:
        room.shuffle = Shuffle(room.version, dict.fromkeys(givers))
    else:
        await call.matches.deal(room)


@routes.serve("POST …/share", edits=True)
async def share(
    call: Call, room: Room, *, attempt: int, commitment: Hex = "", share: Hex = ""
) -> None:
    seat, shuffle = room.seat_of(call.token), room.shuffle
    if not shuffle or shuffle.attempt != attempt or seat not in shuffle.commitments:
        raise Refused(409, "STALE_SHARE", "That shuffle is not waiting for your share.")
    shuffle.take(seat, commitment, share)


@routes.serve("POST …/again")
async def again(call: Call) -> Room:
    """Takes the same seat in the next room, which starts once all who stayed have come."""
    async with call.visit() as old:
        old.require_over()
        player = old.people[old.seat_of(call.token)]
        old.declined = [name for name in old.declined if name != player.name]
        if not await call.store.codes("code = $1", old.next_code):
            await _seat(call, room := old.rematch(), player, old)
            old.next_code = room.code
            old.unsaved.extend(await call.store.adding(room, room.code, call.flags.max_rooms))
    async with call.store.editing(old.next_code or "") as room:
        await _seat(call, room, player, old)
        agreed = room.host == old.host or not room.hosting_cost  # A new host must see the cost.
        seats = [room.find(one.token_hash) for one in old.stayed.values()]
        if agreed and None not in seats and not room.gone():
            with suppress(Refused):  # A seat is empty or a purse is short: the host decides.
                await _start(call, room)
    return room


@routes.serve("POST …/decline", edits=True)
async def decline(call: Call, old: Room) -> None:
    old.require_over()
    name = old.people[old.seat_of(call.token)].name
    old.declined = sorted({*old.declined, name})
    with suppress(Refused):  # There is no next room, or it is too late.
        async with call.store.editing(old.next_code or "") as room:
            room.require_lobby()
            room.release(call.token)
            room.declined = sorted({*room.declined, name})
    old.next_code = old.next_code if await call.store.codes("code = $1", old.next_code) else None
