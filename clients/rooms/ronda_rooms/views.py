"""What each asker may be told, field by field: a Room also holds the state and other secrets."""

import time
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from ronda.v1.match_pb2 import PublicView
from ronda.v1.service_pb2 import StepUpdate
from ronda_client import RondaError, Update, to_dict
from ronda_rooms import stakes
from ronda_rooms.matches import Matches, narrate
from ronda_rooms.room import Room

MAX_UPDATES = 100
BETWEEN = "revision BETWEEN $2 AND $3"
Json = dict[str, Any]


async def preview(matches: Matches, room: Room) -> Json:
    """For anyone who has the code."""
    shown = {
        "code": room.code,
        "phase": room.phase,
        "settings": room.settings,
        "hostingCost": room.hosting_cost,
        "names": [player and player.name for player in room.players],
        "held": [one and one.name for one in map(room.held.get, range(len(room.players)))],
        "sides": room.sides,
        "bots": room.bots,
        "host": room.find(room.host),
        "pot": room.pot,
        "won": [player.won if player else 0 for player in room.players],
        "cancelled": room.cancelled,
        "nextCode": room.next_code,
        "declined": room.declined,
    }
    if room.phase == "over" and not room.cancelled:
        [last] = await matches.store.steps("revision = $2", room.code, room.revision)
        public = last.update.public
        shown["result"] = to_dict(public.result) | {"scores": [*public.scores]}
    return shown


async def watched(matches: Matches, room: Room) -> Json:
    timed = [seat for seat in room.awaiting if seat in room.stayed and seat not in room.away]
    clocks, seats = dict.fromkeys(timed, room.deadline), range(len(room.players))
    # Without a clock, the deadline is when a player is taken to have left.
    clocks, leaving = (clocks, room.away) if room.settings.turn_seconds else ({}, clocks)
    return await preview(matches, room) | {
        "version": room.version,
        "gone": room.gone(),
        "away": [*room.away],
        "clocks": [_seconds_until(clocks.get(seat)) for seat in seats],
        "forfeits": [_seconds_until(leaving.get(seat)) for seat in seats],
        "botSeconds": matches.flags.bot_seconds,
    }


async def seated(matches: Matches, room: Room, token_hash: str) -> Json:
    seat, shown, shuffle = room.seat_of(token_hash), await watched(matches, room), None
    if mix := room.shuffle:
        shuffle = {"attempt": mix.attempt, "seats": [*mix.commitments], "missing": mix.missing}
        shuffle |= {"late": mix.late, "commitments": mix.listed}
        shuffle["shares"] = mix.all_shares if room.phase == "over" else []
    return shown | {
        "seat": seat,
        "secondsLeft": shown["clocks"][seat],
        "hostAway": shown["host"] in shown["gone"],
        "short": await stakes.short(matches.store, room) if room.phase == "lobby" else [],
        "balance": await matches.store.balance(room.people[seat].purse_hash),
        "dealer": room.dealer,
        "shuffle": shuffle,
    }


async def updates(matches: Matches, room: Room, seat: int | None, version: int) -> list[Json]:
    """What someone who has seen the room at `version` has missed, oldest first."""
    if room.phase == "lobby" or version == room.version:
        return []
    if version >= 0 and 0 < (behind := room.version - version) <= MAX_UPDATES:
        span = room.code, room.revision - behind, room.revision
        missed = await matches.store.steps(f"{BETWEEN} AND version > $4", *span, version)
        return [told(step.update, seat) for step in missed]
    words = narrate(room, "" if seat is None else room.people[seat].language)
    with suppress(RondaError):
        return [told(await matches.referee.view_match(room.state, narrate=words), seat)]
    # Without the referee the last step will do, with what only the deal carries.
    steps = await matches.store.steps("revision IN (0, $2)", room.code, room.revision)
    deal, last = steps[0].update.public, steps[-1].update
    if room.revision:
        last.public.MergeFrom(PublicView(deck=deal.deck, options=deal.options))
    return [told(last, seat)]


def told(update: Update | StepUpdate, seat: int | None) -> Json:
    """The whole privacy rule: `public`, and the asker's own entry of `seats`."""
    own = {} if seat is None else {"seat": to_dict(update.seats[seat])}
    return {"public": _public(update.public.SerializeToString()), **own}


@lru_cache(256)  # Everyone is sent the same, and writing it is the costliest part of a move.
def _public(view: bytes) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(to_dict(PublicView.FromString(view))))


def _seconds_until(due: float | None) -> float | None:
    return max(0, round(due - time.time(), 1)) if due else None
