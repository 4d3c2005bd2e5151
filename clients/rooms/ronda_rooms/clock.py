"""Moves for bots, and sends `timeout` for people whose time is up.

Every deadline is in the database, so a restart forgets none.
"""

import logging
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor

from ronda_client import RondaError, moves
from ronda_rooms.matches import Matches
from ronda_rooms.room import Refused, Room

TICK_SECONDS = 0.02
RETRY_SECONDS = 2
GRACE_SECONDS = 10

log = logging.getLogger(__name__)


def run_clock(matches: Matches, stop: threading.Event) -> None:
    started = time.time()
    jobs: dict[str, Future[None]] = {}
    with ThreadPoolExecutor(4) as pool:
        while not stop.wait(TICK_SECONDS):
            jobs = {code: job for code, job in jobs.items() if not job.done()}
            for code in matches.store.due():
                if code not in jobs:
                    jobs[code] = pool.submit(_attend, matches, code, started)
        pool.shutdown(cancel_futures=True)


def _attend(matches: Matches, code: str, started: float) -> None:
    """Acts for the seat that is longest due. If a person's move gets in first nothing is stored,
    and the next tick looks at the room afresh."""
    room, now = matches.store.room(code), time.time()
    due, seat = min(
        ((turn.due, seat) for seat, turn in enumerate(room.turns) if turn and turn.due),
        default=(now + 1, 0),
    )
    # No one could move while the backend was down, so players get a moment to come back.
    grace = started + min(GRACE_SECONDS, room.settings.turn_seconds)
    if due > now:
        return
    try:
        if room.players[seat] is None:
            _move_bot(matches, room, seat)
        elif now < grace:
            _put_off(matches, room, seat, grace)
        else:
            matches.apply(room, seat, moves.timeout())
    except Refused:
        _put_off(matches, room, seat, None)
    except RondaError as error:
        log.warning("The referee did not move for a seat: %s", error.reason)
        _put_off(matches, room, seat, time.time() + RETRY_SECONDS)
    except Exception:
        log.exception("A seat's clock failed")
        time.sleep(RETRY_SECONDS)


def _move_bot(matches: Matches, room: Room, seat: int) -> None:
    move = matches.referee.suggest_move(
        room.state, seat, level=room.settings.level, seed=room.bot_seed
    )
    if move.HasField("pass_table"):
        awaited = matches.referee.view_match(room.state).public.awaiting
        if seat not in awaited:
            # It has passed already, and the signal it was asked about changes nothing.
            room.turns[seat] = None
            matches.store.swap(room, room.revision)
            return
    matches.apply(room, seat, move)


def _put_off(matches: Matches, room: Room, seat: int, due: float | None) -> None:
    if turn := room.turns[seat]:
        turn.due = due
        matches.store.swap(room, room.revision)
