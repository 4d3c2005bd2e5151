"""Serves rooms in which people play each other, with a Ronda referee judging the moves."""

import argparse
import asyncio
import gc
import logging
import os
import signal
import sys
from contextlib import nullcontext
from pathlib import Path

import uvloop

from ronda_client import AsyncClient
from ronda_rooms import clock, errors, matches, servers, sqlite

try:
    from ronda_rooms import lobbies, playing, postgres, web
except ModuleNotFoundError as missing:
    sys.exit(f'ronda-rooms needs {missing.name}. Install the extra: pip install ".[rooms]"')

_STATE = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
_FLAGS = [
    ("host", "127.0.0.1", None, "the address to serve on"),
    ("port", 8090, (0, 65535), "the port to serve on; 0 picks a free one"),
    ("database", f"{_STATE}/ronda/rooms.db", None, "an SQLite file, or a postgresql:// URL"),
    ("max-rooms", 1000, (1, 10**6), "how many rooms may be open at once"),
    ("bot-seconds", 1.0, (0, 60), "how long players watch each move of a bot"),
    ("hosting-cost", 0, (0, 10**6), "the play money that a host pays for a match between people"),
]


def read_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ronda-rooms", description=__doc__)
    referee = parser.add_mutually_exclusive_group(required=True)
    referee.add_argument("--with-referee", action="store_true", help="start `ronda serve` too")
    referee.add_argument("--referee", metavar="HOST:PORT", help="a running referee's gRPC address")
    for name, usual, _, use in _FLAGS:
        parser.add_argument(f"--{name}", type=type(usual), default=usual, help=f"{use} ({usual})")
    flags = parser.parse_args()
    for name, _, limits, _ in _FLAGS:
        if limits and not limits[0] <= getattr(flags, name.replace("-", "_")) <= limits[1]:
            parser.error(f"--{name} must be from {limits[0]} to {limits[1]}")
    return flags


async def run(flags: argparse.Namespace) -> None:
    stop, key = asyncio.Event(), os.environ.get("RONDA_API_KEY") or None
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    opening = postgres.open_postgres if "://" in flags.database else sqlite.open_sqlite
    async with (
        opening(flags.database) as store,
        nullcontext(flags.referee) if flags.referee else servers.own_referee(stop) as address,
        # No retries: the page and the clock have their own, and those tell the true time.
        AsyncClient(address, api_key=key, timeout=5, retries=0) as referee,
    ):
        await store.sweep(flags.max_rooms)  # A database that is read-only fails here.
        app = web.application([*playing.routes, *lobbies.routes])
        app.state.matches, app.state.stop = matches.Matches(store, referee, flags), stop
        async with servers.serving(app, flags.host, flags.port) as url:
            ticking = asyncio.create_task(clock.run(app.state.matches))
            print(f"Rooms are open at {url}", flush=True)
            await stop.wait()
            ticking.cancel()
            store.hear()  # So that every wait is answered now.


def main() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    gc.set_threshold(20_000)  # By default it would walk every waiting player again and again.
    try:
        uvloop.run(run(read_flags()))
    except (errors.DatabaseError, OSError, ValueError) as error:
        sys.exit(f"ronda-rooms: {error}")


if __name__ == "__main__":
    main()
