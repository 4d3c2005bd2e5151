"""Serves rooms in which people play each other, with a Ronda referee judging the moves."""

import argparse
import asyncio
import gc
import logging
import os
import signal
import sqlite3
import sys
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import uvloop

from ronda_client import AsyncClient
from ronda_rooms.clock import run_clock
from ronda_rooms.lobbies import Lobbies
from ronda_rooms.matches import Matches
from ronda_rooms.referee import own_referee
from ronda_rooms.server import App
from ronda_rooms.store import Store
from ronda_rooms.web import Routes

RANGES = {
    "port": (0, 65535),
    "max_rooms": (1, 10**6),
    "bot_seconds": (0, 60),
    "hosting_cost": (0, 10**6),
}


def read_flags() -> argparse.Namespace:
    state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    parser = argparse.ArgumentParser(prog="python -m ronda_rooms", description=__doc__)
    referee = parser.add_mutually_exclusive_group(required=True)
    referee.add_argument("--with-referee", action="store_true", help="start `ronda serve` too")
    referee.add_argument("--referee", metavar="HOST:PORT", help="a running referee's gRPC address")
    for flag, default, meaning in [
        ("--host", "127.0.0.1", "the address to serve on"),
        ("--port", 8090, "the port to serve on; 0 picks a free one"),
        ("--max-rooms", 1000, "how many rooms may be open at once"),
        ("--bot-seconds", 1.0, "about how long a bot waits before it moves"),
        ("--hosting-cost", 0, "the play money that a host pays for a match between people"),
    ]:
        parser.add_argument(
            flag, type=type(default), default=default, help=f"{meaning} ({default})"
        )
    parser.add_argument(
        "--database",
        type=Path,
        default=state / "ronda/rooms.db",
        help="the SQLite file (%(default)s)",
    )
    flags = parser.parse_args()
    for name, (low, high) in RANGES.items():
        if not low <= getattr(flags, name) <= high:
            parser.error(f"--{name.replace('_', '-')} must be from {low} to {high}")
    return flags


def serve(flags: argparse.Namespace) -> None:
    stop = threading.Event()
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, lambda *_: stop.set())
    with ExitStack() as stack:
        store = stack.enter_context(closing(Store(flags.database, flags.max_rooms)))
        address = flags.referee or stack.enter_context(own_referee(stop))
        gc.set_threshold(20_000)  # By default it would walk every waiting player again and again.
        uvloop.run(run(flags, store, address, stop))


async def run(flags: argparse.Namespace, store: Store, address: str, stop: threading.Event) -> None:
    key = os.environ.get("RONDA_API_KEY") or None
    # Few retries, since the page and the clock have their own.
    async with AsyncClient(address, api_key=key, timeout=5, retries=2) as referee:
        matches = Matches(store, referee, flags.bot_seconds)
        lobbies = Lobbies(matches, flags.hosting_cost)
        app = App(Routes(lobbies, matches).table(), flags.host, flags.port)
        async with asyncio.TaskGroup() as group:
            clock = group.create_task(run_clock(lobbies, matches))
            group.create_task(app.server.serve())
            await app.wait_until_open()
            host = f"[{flags.host}]" if ":" in flags.host else flags.host
            print(f"Rooms are open at http://{host}:{app.port}/", flush=True)
            while not stop.is_set():
                await asyncio.sleep(0.1)
            clock.cancel()
            app.server.stop()


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    arguments = read_flags()
    try:
        serve(arguments)
    except sqlite3.Error as error:
        sys.exit(f"ronda_rooms: {arguments.database}: {error}")
    except (OSError, ValueError) as error:
        sys.exit(f"ronda_rooms: {error}")
