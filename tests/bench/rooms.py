"""What a move costs the rooms backend, with many two-player rooms playing Ronda at once.

Each player is a browser as the page drives it: one connection waits for changes, another sends
moves, and every update is narrated. A room whose match ends plays again. With
--postgresql, the two players of each room call different instances.
"""

import argparse
import asyncio
import contextlib
import json
import os
import random
import re
import resource
import secrets
import statistics
import tempfile
import time
from pathlib import Path

import uvloop

from tests.bench import rig
from tests.support.rooms import COMMAND, Rooms, new_database
from tests.support.server import Server

PAUSE_SECONDS = 5
WAIT_SECONDS = 6  # As the page asks.


class Link:
    """One kept-alive connection. A general HTTP client would cost more than the server."""

    def __init__(self, port, token):
        self._port, self._token, self._streams = port, token, None

    async def call(self, path, body=None):
        if self._streams:
            # As a browser does, it opens another if the server has closed an idle connection.
            with contextlib.suppress(ConnectionError, asyncio.IncompleteReadError):
                return await self._exchange(path, body)
            self._streams[1].close()
        self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        return await self._exchange(path, body)

    async def _exchange(self, path, body):
        reader, writer = self._streams
        if reader.at_eof():
            raise ConnectionResetError
        data = b"" if body is None else json.dumps(body).encode()
        head = (
            f"{'GET' if body is None else 'POST'} /api/rooms{path} HTTP/1.1\r\nHost: rooms\r\n"
            f"Authorization: Bearer {self._token}\r\nContent-Length: {len(data)}\r\n\r\n"
        )
        writer.write(head.encode() + data)
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
        if head.startswith(b"HTTP/1.1 503"):  # As the page does. It shows in the delays.
            await asyncio.sleep(1)
            return await self.call(path, body)
        assert head.startswith(b"HTTP/1.1 200"), reply
        return json.loads(reply)


class Player:
    def __init__(self, port):
        token = secrets.token_hex(32)
        self.sending, self._waiting = Link(port, token), Link(port, token)
        self.code = self._version = self.update = None

    def enter(self, reply):
        self.code, self._version, self.update = reply["room"]["code"], 0, None

    async def reach(self, revision):
        while not self.update or self.update["public"]["revision"] < revision:
            reply = await self._waiting.call(
                f"/{self.code}?after={self._version}&wait={WAIT_SECONDS}"
            )
            self._version = reply["room"]["version"]
            self.update = reply["updates"][-1] if reply["updates"] else self.update


async def open_room(instances):
    host, guest = players = Player(instances[0].port), Player(instances[-1].port)
    body = {"name": "Amina", "language": "ar", "settings": {"ruleset": "ronda-classic"}}
    body["settings"]["turnSeconds"] = 600  # Opening all the rooms takes longer than a turn.
    host.enter(await host.sending.call("", body))
    guest.enter(await guest.sending.call(f"/{host.code}/join", {"name": "Zoé", "language": "fr"}))
    await host.sending.call(f"/{host.code}/start", {})
    for player in players:
        await player.reach(0)
    return players


async def play(players, delays):
    """Adds to `delays` the time from sending each move until both players have seen it."""
    revision, due = 0, time.monotonic() + random.uniform(0, PAUSE_SECONDS)
    while True:
        await asyncio.gather(*(player.reach(revision) for player in players))
        public = players[0].update["public"]
        if "result" in public:
            for player in players:
                player.enter(await player.sending.call(f"/{player.code}/again", {}))
            revision = 0
            continue
        mover, revision = players[public["awaiting"][0]], revision + 1
        move = random.choice(mover.update["seat"]["legalMoves"])
        body = {"move": move, "revision": revision - 1, "requestId": str(revision)}
        async with asyncio.TaskGroup() as group:
            for player in players:
                group.create_task(player.reach(revision))
            await asyncio.sleep(due - time.monotonic())
            sent, due = time.monotonic(), due + PAUSE_SECONDS
            await mover.sending.call(f"/{mover.code}/moves", body)
        delays.append(time.monotonic() - sent)


async def measure(instances, referee, count, seconds):
    tables, delays = [await open_room(instances) for _ in range(count)], []
    pids = [one.process.pid for one in (*instances, referee)]
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(play(players, delays)) for players in tables]
        async with asyncio.timeout(120):  # A first move opens a connection or two.
            while len(delays) < count:
                await asyncio.sleep(0.1)
        delays.clear()
        before = [rig.cpu_seconds(pid) for pid in pids]
        await asyncio.sleep(seconds)
        *own, judging = (rig.cpu_seconds(pid) - cpu for pid, cpu in zip(pids, before, strict=True))
        moves, memory = len(delays), max(map(rig.resident_megabytes, pids[:-1]))
        for task in tasks:
            task.cancel()
    cuts = statistics.quantiles(delays, n=100)
    planned = count * seconds // PAUSE_SECONDS
    print(f"{count} rooms made {moves} moves in {seconds} s, of {planned} planned")
    print(f"rooms: {sum(own) / moves * 1000:.2f} ms of CPU a move, {memory:.0f} MB in an instance")
    print(f"referee: {judging / moves * 1000:.2f} ms of CPU a move")
    median, p99, worst = (f"{delay * 1000:.0f} ms" for delay in (cuts[49], cuts[98], max(delays)))
    print(f"both players saw a move after {median} (p99 {p99}, at worst {worst})")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.rooms", description=__doc__)
    parser.add_argument("--rooms", type=int, default=1000, help="how many (%(default)s)")
    parser.add_argument("--seconds", type=int, default=60, help="how long (%(default)s)")
    parser.add_argument("--postgresql", action="store_true", help="two instances on PostgreSQL")
    flags = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    # Rooms has a core to itself. The players and the referee share another.
    os.sched_setaffinity(0, {rig.LOAD_CORE})
    with (
        tempfile.TemporaryDirectory() as folder,
        Server("--workers=1", "--drain-seconds=0") as referee,
        contextlib.ExitStack() as stack,
    ):
        given = Path(folder), f"--referee={referee.target}", f"--max-rooms={flags.rooms}"
        database = new_database("postgresql") if flags.postgresql else None
        instances = [
            stack.enter_context(
                Rooms(*given, command=(*rig.ON_SERVER_CORE, *COMMAND), database=database)
            )
            for _ in range(2 if database else 1)
        ]
        uvloop.run(measure(instances, referee, flags.rooms, flags.seconds))


if __name__ == "__main__":
    main()
