"""Runs any game: the referee judges each move, and the store decides which came first."""

import random
import time

from ronda_client import AsyncClient, Move, RondaError, Update
from ronda_rooms import stakes
from ronda_rooms.errors import Refused
from ronda_rooms.room import Room, Turn
from ronda_rooms.store import Played, Store

MATCH_SECONDS = 24 * 3600
MAX_MOVES = 9_999  # With a resignation, the longest record that one ReplayMatch takes.
MAX_TRIES = 50


class Matches:
    def __init__(self, store: Store, referee: AsyncClient, bot_seconds: float) -> None:
        self.store, self.referee, self._bot_seconds = store, referee, bot_seconds

    async def play(self, code: str, token_hash: str, move: Move, seen: int, request_id: str) -> int:
        """Plays a person's move, chosen at revision `seen`, and gives the revision it made."""
        for _ in range(MAX_TRIES):
            # The room is read first. If a twin of this request lands later, `keep` fails.
            room = self.store.room(code)
            seat = room.seat_of(token_hash)
            if earlier := self.store.request(code, seat, request_id):
                if earlier.move != move:
                    raise Refused(409, "REQUEST_ID_REUSED", "requestId was used for another move")
                return earlier.update.public.revision
            if room.phase == "lobby":
                raise Refused(409, "NOT_STARTED", "The match has not started yet.")
            if seat in room.left and room.phase == "playing":
                raise Refused(409, "ALREADY_LEFT", "You have left this match.")
            if seen > room.revision:
                raise _stale()
            try:
                update = await self.judge(room, seat, move, seen)
            except RondaError as error:
                if error.reason == "STALE_MOVE":
                    # This route says STALE_MOVE only of a move that is stale by its own fields.
                    await self.judge(room, seat, move, None)
                elif error.reason != "NOT_YOUR_TURN" or seen == room.revision:
                    raise
                raise _stale(error.message) from None
            if self.keep(room, Played(seat, request_id, move, update)):
                return update.public.revision
        raise Refused(503, "OVERLOADED", "Too many moves arrived at once. Try again.")

    async def judge(self, room: Room, seat: int, move: Move, seen: int | None) -> Update:
        if room.revision >= MAX_MOVES and not move.HasField("resign") and room.phase != "over":
            raise Refused(409, "MATCH_TOO_LONG", "This match is too long. Resign to end it.")
        return await self.referee.apply_move(
            room.state, seat, move, seen_revision=seen, narrate=room.narrate()
        )

    def keep(self, judged: Room, *moves: Played) -> bool:
        """Stores moves and all that follows from them, unless the room changed while they were
        being judged."""
        with self.store.editing(judged.code) as room:
            if room.version != judged.version:
                return False
            for played in moves:
                if played.request_id:
                    room.come_back(played.seat)
                    room.people[played.seat].timeouts = 0
                    room.expires = time.time() + MATCH_SECONDS
                elif played.move.HasField("timeout"):
                    room.count_timeout(played.seat)
                if not played.request_id:
                    room.bots_due = None  # A person's move does not put the bots off.
                self.advance(room, played.update)
                self.store.add_move(room, played)
        return True

    def advance(self, room: Room, update: Update) -> None:
        """Brings the room, its clocks and its pot into step with an update."""
        public, now, limit = update.public, time.time(), room.settings.turn_seconds
        room.state, room.revision, room.left = update.state, public.revision, [*public.seats_left]
        room.version += 1
        update.ClearField("state")
        if public.HasField("result"):
            room.phase = "over"
            winners = [view.seat for view in update.seats if view.side in public.result.winners]
            stakes.settle(self.store, room, winners)
        present = room.present
        for seat, (view, turn) in enumerate(zip(update.seats, room.turns, strict=True)):
            if not view.HasField("awaited_since"):
                room.turns[seat] = None
            elif not turn or turn.since != view.awaited_since or seat not in present:
                due = now + limit if limit and seat in present else None
                room.turns[seat] = Turn(view.awaited_since, due)
        pause = self._pause(update, present)
        room.bots_due = None if pause is None else room.bots_due or now + pause

    def _pause(self, update: Update, present: list[int]) -> float | None:
        """Long enough to watch the last move, and for people who race a bot to get in first."""
        choices = {view.seat: len(view.legal_moves) for view in update.seats if view.legal_moves}
        most = max((count for seat, count in choices.items() if seat not in present), default=0)
        if most < 2:
            return self._bot_seconds * 0.2 if most else None
        pause = random.uniform(0.7, 1.1) + 0.3 * min(len(update.public.events), 10)
        return self._bot_seconds * pause * (2 if choices.keys() & present else 1)


def _stale(message: str = "") -> Refused:
    return Refused(409, "STALE_REVISION", "The match moved on before your move arrived.", message)
