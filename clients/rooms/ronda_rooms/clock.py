"""Acts when a deadline passes. Every deadline is in the database, so a restart forgets none."""

import asyncio
import logging
import time
from collections.abc import Iterator

from ronda_client import IllegalMoveError, Move, RondaError, StaleError, moves
from ronda_rooms import stakes
from ronda_rooms.lobbies import Lobbies
from ronda_rooms.matches import MAX_MOVES, Matches
from ronda_rooms.room import Room
from ronda_rooms.store import Played

TICK_SECONDS = 0.02
RETRY_SECONDS = 2
GRACE_SECONDS = 10

log = logging.getLogger(__name__)


async def run_clock(lobbies: Lobbies, matches: Matches) -> None:
    store, now = matches.store, time.time()
    for code in store.due(now + GRACE_SECONDS):
        with store.editing(code, quietly=True) as room:
            # No one could move while the backend was down, so players get a moment to come back.
            room.put_off(now + min(GRACE_SECONDS, room.settings.turn_seconds or GRACE_SECONDS))
    jobs: dict[str, asyncio.Task[None]] = {}
    async with asyncio.TaskGroup() as group:
        while True:
            stakes.close_expired(store)
            jobs = {code: job for code, job in jobs.items() if not job.done()}
            for code in set(store.due(time.time())) - jobs.keys():
                jobs[code] = group.create_task(_attend(lobbies, matches, code))
            await asyncio.sleep(TICK_SECONDS)


async def _attend(lobbies: Lobbies, matches: Matches, code: str) -> None:
    """If a person gets in first nothing is stored, and the next tick looks at the room afresh."""
    try:
        room = matches.store.room(code)
        if not room.due or room.due > time.time():
            return
        if room.phase == "lobby" and room.shuffle:
            await lobbies.finish_shuffle(room, room.shuffle)
        elif forced := next(_forced_moves(room), None):
            await _move_for(matches, room, *forced)
        else:
            await _move_bots(matches, room)
    except Exception as error:
        known = isinstance(error, RondaError)
        log.warning("A room's clock will try again: %s", error, exc_info=not known)
        await asyncio.sleep(RETRY_SECONDS)


def _forced_moves(room: Room) -> Iterator[tuple[int, Move, int | None]]:
    deserted = room.people.keys() <= set(room.left)  # Then the bots go too, which ends the match.
    for seat, (player, turn) in enumerate(zip(room.players, room.turns, strict=True)):
        if turn and turn.due == room.due:
            yield seat, moves.timeout(), turn.since
        if seat not in room.left and (
            player.leaves_at == room.due if player else turn and deserted
        ):
            yield seat, moves.leave(), None


async def _move_for(matches: Matches, room: Room, seat: int, move: Move, seen: int | None) -> None:
    move = moves.resign() if room.revision >= MAX_MOVES else move
    try:
        matches.keep(room, Played(seat, None, move, await matches.judge(room, seat, move, seen)))
    except (IllegalMoveError, StaleError):  # The seat is out of the match.
        with matches.store.editing(room.code) as room:
            room.turns[seat] = room.people[seat].leaves_at = None


async def _move_bots(matches: Matches, room: Room) -> None:
    bots = [seat for seat in range(len(room.players)) if seat not in room.present]
    # One move at a time, so that people can follow, unless many bots are awaited at once.
    count = min(sum(1 for seat in bots if room.turns[seat]) // 2 or 1, MAX_MOVES - room.revision)
    if count > 0:
        levels = {seat: "medium" if room.players[seat] else room.settings.level for seat in bots}
        reply = await matches.referee.play_bots(
            room.state, levels, seed=room.bot_seed, max_moves=count, narrate=room.narrate()
        )
        matches.keep(room, *(Played(one.seat, None, one.move, one.update) for one in reply.steps))
    with matches.store.editing(room.code, quietly=True) as latest:
        if latest.version == room.version:  # No bot had anything to do.
            latest.bots_due = None
