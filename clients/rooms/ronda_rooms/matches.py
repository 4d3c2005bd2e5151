"""Runs any game with AdvanceMatch, which plays the bots and keeps the clocks."""

import time
from argparse import Namespace
from contextlib import suppress
from typing import Any, NamedTuple

from ronda.v1.service_pb2 import AdvanceMatchResponse, MatchStep, Narrate, StepUpdate
from ronda_client import AsyncClient, IllegalMoveError, Move, RondaError, StartMatchRequest, moves
from ronda_rooms import stakes
from ronda_rooms.errors import Refused, report, require
from ronda_rooms.room import Room
from ronda_rooms.store import DAY, Statement, Store

MAX_MOVES = 9_900  # One call makes up to 100 more, and ReplayMatch must take the whole record.
LATE_SECONDS = 2  # The referee takes a later call for an outage, and puts the deadline off.
RETRY_SECONDS = 5
_STALE = "STALE_REVISION", "The match moved on before your move."


class Matches(NamedTuple):
    store: Store
    referee: AsyncClient
    flags: Namespace

    async def deal(self, room: Room) -> None:
        shares = room.shuffle.all_shares if room.shuffle and room.shuffle.shares else []
        reply = await self.ask(room, start=terms(room, seed_shares=shares))
        stakes.collect(room)
        room.phase = "playing"
        keep(room, reply)

    async def play(self, code: str, token_hash: str, move: Move, seen: int, request: bytes) -> int:
        """Plays a person's move, chosen at revision `seen`, and gives the revision it made."""
        async with self.store.editing(code) as room:
            seat, made, same = room.seat_of(token_hash), room.revision + 1, "request_id = $3"
            for earlier in await self.store.steps(f"seat = $2 AND {same}", code, seat, request):
                require(earlier.move == move, "REQUEST_ID_REUSED", "It named another move.")
                return earlier.update.public.revision
            room.require_match()
            if room.phase == "playing":
                require(seat not in room.left, "ALREADY_LEFT", "You have left this match.")
                fits = room.revision < MAX_MOVES or move == moves.resign()
                require(fits, "MATCH_TOO_LONG", "This match is too long. Resign to end it.")
            require(seen <= room.revision, *_STALE)
            try:
                keep(room, await self.ask(room, seat=seat, move=move, seen_revision=seen), request)
                return made
            except RondaError as error:
                if error.reason == "STALE_MOVE":  # Passed on only if its own fields make it stale.
                    await self.referee.apply_move(room.state, seat, move, narrate=narrate(room))
                if error.reason in ("STALE_MOVE", "NOT_YOUR_TURN") and seen < room.revision:
                    raise Refused(409, *_STALE, message=error.message) from None
                if report(failure := error).status < 500:
                    raise
            # The move will be sent again, and must get in before its turn's timeout.
            room.wake = room.wake and max(room.wake, time.time() + RETRY_SECONDS)
        raise failure

    async def wake(self, room: Room) -> None:
        if room.stayed and room.revision < MAX_MOVES:
            asked, reply = time.time(), await self.ask(room)
            hung = time.time() > asked + LATE_SECONDS  # Then no one could move meanwhile.
            keep(room, await self.ask(room) if hung else reply)
            return
        # A match too long is lost by a seat that it waits for. Bots leave once everyone else has.
        move, words = moves.resign() if room.stayed else moves.leave(), narrate(room)
        for seat in [*room.awaiting, *range(len(room.players))]:
            with suppress(IllegalMoveError):  # The seat is out or has left, or the match is over.
                made = await self.referee.apply_move(room.state, seat, move, narrate=words)
                room.state, update = made.state, StepUpdate(public=made.public, seats=made.seats)
                _add(room, MatchStep(seat=seat, move=move, update=update))

    async def ask(self, room: Room, **asked: Any) -> AdvanceMatchResponse:
        if not room.controlled:
            seats = [seat for seat, player in enumerate(room.players) if not player]
            asked["control"] = {
                "bots": [{"seat": seat, "level": room.settings.level} for seat in seats],
                "turnSeconds": room.settings.turn_seconds,
                "botSeconds": self.flags.bot_seconds,
                "leaveSeconds": _leave_seconds(room),
            }
        asked["state"] = None if "start" in asked else room.state
        return await self.referee.advance_match(now=time.time(), narrate=narrate(room), **asked)


def terms(room: Room, **seed: Any) -> StartMatchRequest:
    game: Any = {"ruleset": room.settings.ruleset, "options": room.settings.options, **seed}
    game["setup"] = None if room.dealer is None else {"dealer": room.dealer}
    return StartMatchRequest(seat_count=len(room.players), **game)


def narrate(room: Room, language: str = "") -> Narrate | None:
    """Asks for words: in `language`, or else in each player's own and the host's for others."""
    words = Narrate(language=language or room.people[room.seat_of(room.host)].language)
    for seat, player in enumerate(room.players):
        own = player.language or "en" if player and not language else ""
        words.players.add(name=player.name if player else f"Bot {seat + 1}", language=own)
    return words if language or any(one.language for one in room.people.values()) else None


def keep(room: Room, reply: AdvanceMatchResponse, request: bytes | None = None) -> None:
    room.state, room.controlled, room.wake = reply.state, True, reply.wake_at
    room.deadline, leaving = reply.clock.deadline or None, time.time() + _leave_seconds(room)
    room.away = {seat: room.away.get(seat, leaving) for seat in reply.clock.away}
    for index, step in enumerate(reply.steps):
        _add(room, step, None if index else request)
    if room.wake and (not room.stayed or room.revision >= MAX_MOVES):
        room.wake = room.deadline or time.time()


def _add(room: Room, step: MatchStep, request: bytes | None = None) -> None:
    public, seat = step.update.public, step.seat if step.HasField("seat") else None
    room.revision, room.version, room.since = public.revision, room.version + 1, time.time()
    room.awaiting, room.left = [*public.awaiting], [*public.seats_left]
    move, caused = step.move.SerializeToString(), step.update.SerializeToString()
    row = room.code, room.revision, room.version, seat, request, move, caused
    room.unsaved.append(Statement("INSERT INTO steps VALUES ($1, $2, $3, $4, $5, $6, $7)", row))
    if public.HasField("result"):
        stakes.settle(room, step.update)
        room.end()


def _leave_seconds(room: Room) -> int:
    return 6 * room.settings.turn_seconds or DAY
