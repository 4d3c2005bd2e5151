"""What each asker may be told, field by field: a Room also holds the state and other secrets."""

import time
from functools import lru_cache
from typing import Any

import msgspec
from google.protobuf.json_format import MessageToDict

from ronda.v1.match_pb2 import PublicView
from ronda.v1.service_pb2 import RecordedMove, ReplayMatchRequest, Setup, StartMatchRequest
from ronda_client import AsyncClient, to_dict
from ronda_rooms.errors import Refused
from ronda_rooms.room import Room
from ronda_rooms.shuffle import Shuffle
from ronda_rooms.store import Store

MAX_CATCH_UP = 100
Json = dict[str, Any]


def preview(store: Store, room: Room) -> Json:
    """For anyone who has the code."""
    shown = _outside(room)
    if room.phase == "over":
        public = store.moves(room.code, room.revision - 1)[0].update.public
        shown["result"] = to_dict(public.result) | {"scores": [*public.scores]}
    return shown


def seated(store: Store, room: Room, token_hash: str) -> Json:
    seat = room.seat_of(token_hash)
    clocks = [_seconds_until(turn.due if turn else None) for turn in room.turns]
    return _outside(room) | {
        "version": room.version,
        "seat": seat,
        "secondsLeft": clocks[seat],
        "clocks": clocks,
        "away": [at for at, one in room.people.items() if one.leaves_at and at not in room.left],
        "hostAway": room.host_is_away,
        "balance": store.balance(room.people[seat].purse_hash),
        "dealer": room.dealer,
        "shuffle": room.shuffle and _shuffle(room.shuffle, over=room.phase == "over"),
        "nextCode": room.next_code,
    }


async def updates(
    store: Store, referee: AsyncClient, room: Room, seat: int, version: int | None
) -> list[Json]:
    """What a player who has seen the room at `version` has missed, oldest first."""
    if room.phase == "lobby":
        return []
    if version is None or not 0 <= room.version - version <= MAX_CATCH_UP:
        missed = [await referee.view_match(room.state, narrate=room.narrate())]
    else:
        moves = store.moves(room.code, room.revision - (room.version - version), version)
        missed = [store.deal(room.code)] if version < room.dealt_at else []
        missed += [played.update for played in moves]
    # The whole privacy rule: `public`, and the asker's own entry of `seats`.
    return [
        {"public": _public(one.public.SerializeToString()), "seat": to_dict(one.seats[seat])}
        for one in missed
    ]


def record(store: Store, room: Room, language: str = "") -> Json:
    """With a language, it also holds the players' names."""
    if room.phase != "over":
        raise Refused(409, "NOT_OVER", "The record shows every card, so it waits for the end.")
    played = store.moves(room.code)
    start = StartMatchRequest(
        ruleset=room.settings.ruleset,
        seat_count=len(room.players),
        options=room.settings.options,
        seed=played[-1].update.public.result.seed,
        setup=None if room.dealer is None else Setup(dealer=room.dealer),
    )
    moves = [RecordedMove(seat=one.seat, move=one.move) for one in played]
    narrate = room.narrate(language) if language else None
    # Without the empty fields, of which an older reader would not know the newer ones.
    return MessageToDict(ReplayMatchRequest(start=start, moves=moves, narrate=narrate))


@lru_cache(256)
def _public(view: bytes) -> msgspec.Raw:
    """Every seat is sent the same, and writing it is the costliest part of a move."""
    return msgspec.Raw(msgspec.json.encode(to_dict(PublicView.FromString(view))))


def _outside(room: Room) -> Json:
    return {
        "code": room.code,
        "phase": room.phase,
        "settings": msgspec.to_builtins(room.settings),
        "hostingCost": room.hosting_cost,
        "names": [player and player.name for player in room.players],
        "sides": room.sides,
        "bots": room.bots,
        "host": room.find(room.host),
        "pot": room.pot,
        "won": [player.won if player else 0 for player in room.players],
    }


def _shuffle(shuffle: Shuffle, over: bool) -> Json:
    return {
        "attempt": shuffle.attempt,
        "seats": [*shuffle.commitments],
        "missing": shuffle.missing,
        "late": shuffle.late,
        "commitments": shuffle.listed,
        "shares": shuffle.all_shares if over else [],
    }


def _seconds_until(due: float | None) -> float | None:
    return max(0, round(due - time.time(), 1)) if due else None
