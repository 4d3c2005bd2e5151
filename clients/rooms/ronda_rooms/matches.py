"""Runs matches: the referee judges each move, and the store decides which came first."""

import secrets
import time

from ronda.v1.match_pb2 import Move, PublicView, Update
from ronda.v1.service_pb2 import RecordedMove, ReplayMatchRequest, StartMatchRequest
from ronda_client import Client
from ronda_rooms.room import Player, Refused, Room, Settings, Turn
from ronda_rooms.store import Played, Store

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that is easily read as another.
LOBBY_SECONDS = 2 * 3600
MATCH_SECONDS = 24 * 3600
MAX_MOVES = 10_000  # The longest record that ReplayMatch takes.
MAX_CATCH_UP = 100
MAX_TRIES = 50


class Matches:
    def __init__(self, store: Store, referee: Client, bot_seconds: float) -> None:
        self.store, self.referee, self._bot_seconds = store, referee, bot_seconds

    def create(self, host: Player, settings: Settings) -> Room:
        # Dealing now has the referee check the settings. No one sees a card before the start.
        first = self.referee.start_match(
            settings.ruleset, seat_count=settings.seat_count, options=settings.options
        )
        count = len(first.seats)
        settings.ruleset, settings.seat_count = first.public.ruleset, count
        settings.options = dict(first.public.options)
        while True:
            room = Room(
                code="".join(secrets.choice(CODE_LETTERS) for _ in range(6)),
                settings=settings,
                host=host.token_hash,
                players=[host, *[None] * (count - 1)],
                turns=[None] * count,
                state=first.state,
                bot_seed=secrets.token_hex(16),
                expires=time.time() + LOBBY_SECONDS,
            )
            if stored := self.store.add(room, first):
                return stored

    def start(self, room: Room, token_hash: str) -> None:
        was_waiting = room.phase == "lobby"
        room.start(token_hash)
        if was_waiting:
            room.expires = time.time() + MATCH_SECONDS
            self._set_turns(room, self.store.first_update(room.code).public, None)

    def play(self, code: str, token_hash: str, move: Move, seen: int, request_id: str) -> int:
        """Plays a person's move, chosen at revision `seen`, and gives the revision it made."""
        for _ in range(MAX_TRIES):
            # The room is read first. If a twin of this request lands later, the swap fails.
            room = self.store.room(code)
            seat = room.seat_of(token_hash)
            if earlier := self.store.request(code, seat, request_id):
                if earlier.move != move:
                    raise Refused(409, "REQUEST_ID_REUSED", "requestId was used for another move")
                return earlier.update.public.revision
            if room.phase == "lobby":
                raise Refused(409, "NOT_STARTED", "The match has not started yet.")
            if _is_stale(room, seat, move, seen):
                raise Refused(409, "STALE_REVISION", "The match moved on before your move arrived.")
            room.expires = time.time() + MATCH_SECONDS
            if self.apply(room, seat, move, request_id):
                return room.revision
        raise Refused(503, "OVERLOADED", "Too many moves arrived at once. Try again.")

    def apply(self, room: Room, seat: int, move: Move, request_id: str | None = None) -> bool:
        """One try. False if another move was stored while the referee judged this one."""
        revision = room.revision
        if revision >= MAX_MOVES - 1 and not move.HasField("resign") and room.phase != "over":
            raise Refused(
                409, "MATCH_TOO_LONG", "This match is too long to go on. Resign to end it."
            )
        update = self.referee.apply_move(room.state, seat, move, expected_revision=revision)
        room.state, room.revision = update.state, update.public.revision
        room.version += 1
        if update.public.HasField("result"):
            room.phase = "over"
        self._set_turns(room, update.public, seat)
        update.ClearField("state")
        return self.store.swap(room, revision, Played(seat, request_id, move, update))

    def updates(self, room: Room, version: int | None) -> list[Update]:
        """What a player who has seen the room at `version` has missed, oldest first."""
        if room.phase == "lobby":
            return []
        if version is None or not 0 <= room.version - version <= MAX_CATCH_UP:
            return [self.referee.view_match(room.state)]
        # Since the start, version and revision have grown together.
        seen = room.revision - (room.version - version)
        missed = [played.update for played in self.store.moves(room.code, seen, room.revision)]
        return [self.store.first_update(room.code), *missed] if seen < 0 else missed

    def record(self, room: Room) -> ReplayMatchRequest:
        if room.phase != "over":
            raise Refused(409, "NOT_OVER", "The record shows every card, so it waits for the end.")
        moves = self.store.moves(room.code, 0, room.revision)
        start = StartMatchRequest(
            ruleset=room.settings.ruleset,
            seat_count=len(room.players),
            options=room.settings.options,
            seed=moves[-1].update.public.result.seed,
        )
        return ReplayMatchRequest(
            start=start, moves=[RecordedMove(seat=one.seat, move=one.move) for one in moves]
        )

    def _set_turns(self, room: Room, public: PublicView, mover: int | None) -> None:
        """Starts, keeps or stops each seat's clock after a move."""
        kent = public.board.HasField("kent")
        new_table = public.board.kent.table_version != room.table_version
        room.table_version = public.board.kent.table_version
        signalled = any(event.HasField("signalled") for event in public.events)
        now, limit = time.time(), room.settings.turn_seconds
        for seat, player in enumerate(room.players):
            turn = room.turns[seat]
            if player:
                # In Kent the time is for one table, so signalling buys none.
                keep = not new_table if kent else seat != mover
                wanted, due = seat in public.awaiting, now + limit if limit else None
            else:
                # A bot that has passed may still answer a signal.
                keep = seat != mover
                asked = kent and keep and (signalled or turn is not None)
                wanted = seat in public.awaiting or asked
                due = now + self._pause(public)
            if not wanted or room.phase == "over":
                room.turns[seat] = None
            elif not (turn and keep):
                room.turns[seat] = Turn(public.revision, due)

    def _pause(self, public: PublicView) -> float:
        """Long enough to watch the last move, and in Kent for people to reach a card first."""
        if public.board.HasField("battle"):
            return self._bot_seconds * 0.2  # A flip takes no thought, and there are thousands.
        seats = public.seat_count
        span = (seats / 2, seats) if public.board.HasField("kent") else (0.7, 1.1)
        pause = secrets.SystemRandom().uniform(*span)
        return self._bot_seconds * (pause + 0.3 * min(len(public.events), 10))


def _is_stale(room: Room, seat: int, move: Move, seen: int) -> bool:
    """Whether a move was meant for a turn that is over.

    Another seat's move alone does not make it so: both seats of Battle flip at once. Kent has no
    turns, and there the referee guards each move.
    """
    if seen > room.revision:
        return True
    if room.table_version or move.HasField("resign") or room.phase == "over":
        return False
    turn = room.turns[seat]
    return seen < (turn.since if turn else room.revision)
