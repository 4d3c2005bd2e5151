"""Starts a real rooms backend on loopback, and plays in it over HTTP."""

import asyncio
import http.client
import json
import re
import secrets
import signal
import sqlite3
import struct
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import asyncpg
import pytest

from tests.support import processes
from tests.support.postgres import shared_cluster
from tests.support.server import clean_environment

SOURCE = Path(__file__).parents[2] / "clients/rooms"
COMMAND = (sys.executable, "-m", "ronda_rooms")
DATABASES = ("sqlite", "postgresql")


def environment(folder, **variables):
    return clean_environment(XDG_STATE_HOME=folder, **variables)


def new_database(kind):
    """For `Rooms(database=)`."""
    return shared_cluster().database() if kind == "postgresql" else None


def shared(*flags):
    """A module's `rooms` fixture, on each database."""

    @pytest.fixture(scope="module", params=DATABASES)
    def rooms(server, tmp_path_factory, request):
        folder, database = tmp_path_factory.mktemp("rooms"), new_database(request.param)
        with Rooms(folder, "--referee", server.target, *flags, database=database) as running:
            yield running
        assert "Traceback" not in running.log_text()

    return rooms


class Rooms:
    """`with Rooms(tmp_path, "--referee", server.target) as rooms:` keeps its files in tmp_path.

    Unless it is given a `command`, its time can be put forward. Those in one folder share it.
    """

    def __init__(self, folder, *flags, command=None, database=None, **variables):
        self._shift = folder / "shift"
        if not self._shift.exists():
            self._shift.write_bytes(struct.pack("d", 0))
        shifted = (sys.executable, "-P", Path(__file__).with_name("shifted.py"), self._shift)
        self._command, self.postgres = command or shifted, database
        self.database, self._log = folder / "ronda/rooms.db", folder / f"{secrets.token_hex(4)}.log"
        self._flags = [*flags, *([f"--database={database}"] if database else [])]
        self._environment = environment(folder, **variables)
        self.port = 0
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """Starts it, the second time on the same port and database."""
        before = len(self.log_text()) if self.port else 0
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command, f"--port={self.port}", *self._flags],
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 60
        while not (ready := re.search(r"open at (\S+:(\d+))/", self.log_text()[before:])):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise AssertionError(self.log_text())
            time.sleep(0.02)
        self.url, self.port = ready[1], int(ready[2])

    def stop(self, how=signal.SIGTERM):
        return processes.stop(self.process, how)

    def log_text(self):
        return self._log.read_text()

    def now(self):
        return time.time() + struct.unpack("d", self._shift.read_bytes())[0]

    def skip(self, seconds):
        """Lets that time pass for every room."""
        with self._shift.open("r+b") as file:
            shift = struct.unpack("d", file.read())[0]
            file.seek(0)
            file.write(struct.pack("d", shift + seconds))

    def skip_to_due(self, code):
        """Not beyond it, which the referee would take for an outage."""
        if due := self.sql("SELECT due FROM rooms WHERE code = $1", code)[0][0]:
            self.skip(max(0, due - self.now()))

    @contextmanager
    def connection(self):
        """Gives a function that runs a query, with `$1` and so on, and gives its rows."""
        if not self.postgres:
            with closing(sqlite3.connect(self.database, 30, isolation_level=None)) as link:
                link.execute("PRAGMA foreign_keys = ON")
                yield lambda sql, *values: link.execute(sql.replace("$", "?"), values).fetchall()
            return
        with asyncio.Runner() as runner:
            link = runner.run(asyncpg.connect(self.postgres))
            try:
                yield lambda *query: [*map(tuple, runner.run(link.fetch(*query)))]
            finally:
                runner.run(link.close())

    def sql(self, query, *values):
        with self.connection() as run:
            return run(query, *values)

    def clear(self):
        """So that one test's rooms do not play on while the next lets time pass."""
        with self.connection() as run:
            run("DELETE FROM rooms")
            run("DELETE FROM purses")

    def stored(self, code):
        return json.loads(self.sql("SELECT room FROM rooms WHERE code = $1", code)[0][0])

    def overwrite(self, room):
        query = "UPDATE rooms SET room = $1 WHERE code = $2"
        self.sql(query, json.dumps(room).encode(), room["code"])

    def lobby(self, ruleset, people, each=None, **settings):
        """The players of a new room, host first. `each` adds to what every one of them sends."""
        host, each = Player(self), each or {}
        body = {"name": "Player 0", "settings": {"ruleset": ruleset, **settings}, **each}
        status, reply = host.call("/api/rooms", body)
        assert status == 200, reply
        host.code = reply["room"]["code"]
        guests = [Player(self, host.code) for _ in range(1, people)]
        for number, guest in enumerate(guests, 1):
            guest.do("join", name=f"Player {number}", **each)
        return [host, *guests]

    def match(self, ruleset, people, **settings):
        """The players of a started match, by seat. Bots have the other seats."""
        players = self.lobby(ruleset, people, **settings)
        players[0].do("fill", bots=True)
        for player in players:
            player.follow()
        players[0].do("start")
        for player in players:
            player.follow()
        return players


class Player:
    def __init__(self, rooms, code=None):
        self.rooms, self.code, self.token = rooms, code, secrets.token_hex(32)
        self.room, self.updates, self.received = None, [], []

    def call(self, path, body=None, headers=None):
        """The status and JSON of one request: a POST if it has a body."""
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        headers = {"Authorization": f"Bearer {self.token}"} if headers is None else headers
        with closing(http.client.HTTPConnection("127.0.0.1", self.rooms.port, timeout=40)) as link:
            link.request("GET" if body is None else "POST", path, data, headers)
            reply = link.getresponse()
            text = reply.read().decode()
        self.received.append(text)
        assert reply.headers["Content-Type"].endswith("json; charset=utf-8")
        return reply.status, json.loads(text)

    def get(self, rest=""):
        return self.call(f"/api/rooms/{self.code}{rest}")

    def anyone(self, rest):
        """Asks about the player's room without a token."""
        return self.call(f"/api/rooms/{self.code}/{rest}", headers={})

    def post(self, verb, **body):
        return self.call(f"/api/rooms/{self.code}/{verb}", body)

    def do(self, verb, **body):
        status, reply = self.post(verb, **body)
        assert status == 200, reply
        return reply

    def follow(self):
        """Waits for the next change, and gives its updates."""
        status, reply = self.get(f"?after={self.room['version']}" if self.room else "")
        assert status == 200, reply
        self.room = reply["room"]
        self.updates += reply["updates"]
        return reply["updates"]

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.public
            self.follow()

    def reach(self, revision):
        self.until(lambda: self.public["revision"] >= revision)

    def send(self, move, request_id=None, revision=None):
        revision = self.public["revision"] if revision is None else revision
        request_id = request_id or secrets.token_hex(8)
        return self.post("moves", move=move, revision=revision, requestId=request_id)

    def look(self):
        """The room as it is now, without waiting."""
        self.room = None
        self.follow()
        return self.room

    def balance(self):
        return self.call("/api/purse")[1]["balance"]

    def events(self, kind):
        every = (event for update in self.updates for event in update["public"]["events"])
        return [event[kind] for event in every if kind in event]

    @property
    def public(self):
        return self.updates[-1]["public"]

    @property
    def seat(self):
        return self.updates[-1]["seat"]


def waiting(stack, player, rest=None, body=None):
    """A connection whose request is not yet answered: by default, a wait for the next change."""
    link = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", player.rooms.port)))
    path = f"/api/rooms/{player.code}" + (rest or f"?after={player.room['version']}")
    link.request("POST" if body else "GET", path, body, {"Authorization": f"Bearer {player.token}"})
    link.sock.settimeout(30)
    return link


def time_out(player):
    """Lets time pass until the match moves. On a busy machine it may first put the deadline off."""
    revision = player.public["revision"]
    while player.public["revision"] == revision:
        player.rooms.skip_to_due(player.code)
        player.follow()


def in_turn(players):
    """The players of a match just dealt, from the one who leads: the dealer is drawn by lot."""
    leader = players[0].public["awaiting"][0]
    return players[leader:] + players[:leader]


def at_once(*calls):
    gate = threading.Barrier(len(calls))

    def run(call):
        gate.wait(30)
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def refusal(answer):
    status, reply = answer
    return status, reply.get("reason")


def assert_no_secrets(server, record, seat, received):
    """Holds all that a seat was sent against where the referee says each card lay."""
    revisions = []
    for text in received:
        reply = json.loads(text)
        for update in reply.pop("updates", []):
            assert set(update) == {"public", "seat"}
            revision = update["public"]["revision"]
            revisions.append(revision)
            so_far = {"start": record["start"], "moves": record["moves"][:revision]}
            replayed = server.post("replay", so_far)[1]
            truth = replayed["update"]
            events = replayed["steps"][-1]["events"] if revision else replayed["startEvents"]
            assert update["public"]["events"] in ([], events)
            assert update["seat"]["seat"] == seat
            assert update["seat"]["hand"] == truth["seats"][seat]["hand"]
            hidden = {card for one in truth["seats"] if one["seat"] != seat for card in one["hand"]}
            # The deck lists every card. Events may name one that has just been seen to go, or
            # that a new round has dealt again.
            public = {**update["public"], "deck": None, "options": None, "events": None}
            shown = json.dumps([public, {**update["seat"], "events": None}])
            assert not hidden & set(_CARD.findall(shown))
            for event in update["seat"]["events"]:
                assert set(event.get("cardsReceived", {"cards": []})["cards"]).isdisjoint(hidden)
            if "result" not in update["public"]:
                assert record["start"]["seed"] not in json.dumps(update)
        if "moves" not in reply:
            reply.get("room", {}).pop("settings", None)  # Sota's odd card is an option.
            if reply.get("room", {}).get("phase") != "over":
                assert record["start"]["seed"] not in json.dumps(reply)
            assert not _CARD.search(json.dumps(reply))
        # A state is longer than any other word that is sent; a seed and its commitment have 64.
        assert not re.search(r'"state"|[\w-]{65}', text)
    assert revisions, "the seat was sent nothing"
    return revisions


_CARD = re.compile(r"\b\w+-(?:coins|cups|swords|clubs|hearts|diamonds|spades)\b")
