"""What happens without a request. Every instance does all of it, so none is missed if one dies."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from ronda_client import RondaError
from ronda_rooms import stakes
from ronda_rooms.errors import Conflict, Refused, report
from ronda_rooms.matches import LATE_SECONDS, Matches
from ronda_rooms.shuffle import SHUFFLE_SECONDS

TICK_SECONDS, ROUND_SECONDS = 0.05, 10
UNOPENED_SECONDS = 20  # Long enough for a new key to reach every replica of the referee.


async def run(matches: Matches) -> None:
    waking: dict[str, asyncio.Task[None]] = {}
    unopened: dict[str, float] = {}  # When the referee first refused each state.

    async def wake_rooms() -> None:
        for code in set(await matches.store.codes("due <= $1", time.time())) - waking.keys():
            waking[code] = asyncio.create_task(_survive(_wake(matches, code)), name=code)
            waking[code].add_done_callback(lambda task: waking.pop(task.get_name()))

    await asyncio.gather(
        _every(TICK_SECONDS, wake_rooms),
        _every(ROUND_SECONDS, lambda: _cancel_unopened(matches, unopened)),
        _every(ROUND_SECONDS, lambda: matches.store.sweep(matches.flags.max_rooms)),
    )


async def _wake(matches: Matches, code: str) -> None:
    async with matches.store.editing(code) as room:
        if not room.due or room.due > time.time():  # A person or an instance came first.
            return
        if room.phase != "lobby" or not (shuffle := room.shuffle):
            await matches.wake(room)
        elif shuffle.missing and time.time() > shuffle.due + LATE_SECONDS:
            shuffle.due = time.time() + SHUFFLE_SECONDS  # Rooms was down, so no share could come.
        elif shuffle.missing:
            room.shuffle = shuffle.afresh(attempt=room.version)
        else:
            try:
                await stakes.require_payers(matches.store, room, room.people)
                await matches.deal(room)
            except Refused:  # A payer has gone meanwhile, or spent the purse in another room.
                room.shuffle = None


async def _cancel_unopened(matches: Matches, unopened: dict[str, float]) -> None:
    """Refunds the matches that the referee keeps refusing to open, as after a change of key."""
    earlier, now = dict(unopened), time.time()
    unopened.clear()
    for code in await matches.store.codes("phase = 'playing' AND since < $1", now - ROUND_SECONDS):
        with suppress(Conflict, Refused):
            try:
                await matches.referee.view_match(state := (await matches.store.room(code)).state)
            except RondaError as error:
                if not error.reason.startswith("STATE_"):
                    raise
                unopened[state] = earlier.get(state, now)
                async with matches.store.editing(code) as room:
                    lost = room.state == state and now >= unopened[state] + UNOPENED_SECONDS
                    if lost and room.phase == "playing":
                        logging.warning("Cancelling a match, with a refund: %s", error.reason)
                        stakes.pay(room, stakes.costs(room))
                        room.end(cancelled=True)


async def _every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while began := time.time():
        await _survive(job())
        while began <= time.time() < began + seconds:  # The time of day may be set back.
            await asyncio.sleep(TICK_SECONDS)


async def _survive(job: Awaitable[None]) -> None:
    try:
        with suppress(Conflict, Refused):  # Another instance has done it, or the room has closed.
            await job
    except Exception as error:
        report(error)
        await asyncio.sleep(LATE_SECONDS + 0.5)  # So that the referee will see an outage.
