"""One function for each figure."""

import contextlib
import json
import random
import subprocess
import sys
import time
from pathlib import Path

from ronda_engine import RULESETS
from tests.bench import arrivals, rig
from tests.support.doors import Grpc, Http, metric, next_move
from tests.support.server import RONDA, Server
from tests.support.waiting import eventually

RIVALS = Path(__file__).with_name("rivals")
RIVAL_VENV = Path(".bench/venv")
METHOD = "/ronda.v1.RefereeService/"
APPLY = "/v1/matches:applyMove"
A_DEAL = 12
"""Moves in a deal of four-seat Ronda, the one that brings new cards included."""


def pinned_server():
    return Server(command=(*rig.ON_SERVER_CORE, RONDA))


def install_rivals():
    uv = Path(sys.executable).with_name("uv")
    for command in (
        ["npm", "ci", "--silent", "--prefix", RIVALS],
        [uv, "venv", "-q", "--allow-existing", "--python", sys.executable, RIVAL_VENV],
        [uv, "pip", "install", "-q", "--python", RIVAL_VENV, "-r", RIVALS / "requirements.txt"],
    ):
        subprocess.run(command, check=True)


class Work:
    """A run of consecutive moves from one match, in each door's spelling."""

    def __init__(self, server, seed, ruleset="ronda-classic", skip=50):
        options = {"kent": {"race": "99"}}.get(ruleset, {})
        if ruleset == "ronda-classic" and skip != 50:
            options = {"target": "1000"}
        seats = 4 if 4 in RULESETS[ruleset].seat_counts else 2
        luck, requests = random.Random(seed), []
        with Http(server) as http, Grpc(server) as rpc:
            update = http.start(ruleset, seatCount=seats, options=options, seed=f"{seed:064x}")
            while len(requests) < skip + A_DEAL and update["public"]["awaiting"]:
                requests.append(next_move(update, luck))
                update = http.call("ApplyMove", requests[-1])
            requests = requests[-A_DEAL:]
            self.json = [http.encode("ApplyMove", one) for one in requests]
            self.grpc = [rig.framed(rpc.encode("ApplyMove", one)) for one in requests]
            messages = [{"id": str(i), "request": one} for i, one in enumerate(requests)]
            self.stream = b"".join(rig.framed(rpc.encode("StreamMoves", one)) for one in messages)
            asked = {"state": requests[0]["state"], "seat": requests[0]["seat"], "level": "hard"}
            self.suggest = rig.framed(rpc.encode("SuggestMove", asked))
        self.state_size = max(len(one["state"]) for one in requests)


@contextlib.contextmanager
def accepting(server, moves):
    """Checks that the server really accepted that many moves."""
    before = metric(server, "ronda_moves_total")
    yield
    assert metric(server, "ronda_moves_total") - before == moves


def unary(port, path, bodies, each, connections=rig.CONNECTIONS, reply_bytes=1):
    return lambda: sum(
        rig.h2load(port, path, one, each, connections, reply_bytes) for one in bodies
    )


def grpc_moves(server, work, each=480, connections=rig.CONNECTIONS):
    with accepting(server, each * A_DEAL):
        load = unary(server.grpc_port, METHOD + "ApplyMove", work.grpc, each, connections)
        return rig.cost(server.process.pid, load)


def json_moves(server, work, each=480, connections=rig.CONNECTIONS):
    with accepting(server, each * A_DEAL):
        load = unary(server.http_port, APPLY, work.json, each, connections)
        return rig.cost(server.process.pid, load)


def stream_moves(server, work, repeats=60, streams=rig.CONNECTIONS):
    def load():
        rig.h2load(
            server.grpc_port, METHOD + "StreamMoves", work.stream * repeats, streams, streams
        )
        return streams * repeats * A_DEAL

    with accepting(server, streams * repeats * A_DEAL):
        return rig.cost(server.process.pid, load)


def grpc_echo_server():
    return rig.serving(sys.executable, "-m", "tests.bench.echoes", "{port}")


def json_echo_server():
    granian = Path(sys.executable).with_name("granian")
    flags = ("--interface", "wsgi", "--blocking-threads", "1", "--no-log", "--port", "{port}")
    return rig.serving(granian, *flags, "tests.bench.echoes:app")


def grpc_echo(pid, port, each=480):
    bodies = [rig.framed(bytes(250))] * A_DEAL
    return rig.cost(pid, unary(port, "/bench.Echo/Echo", bodies, each, reply_bytes=600))


def json_echo(pid, port, work, each=480):
    return rig.cost(pid, unary(port, "/echo", work.json, each, reply_bytes=250))


def boardgame_io(seconds=3, matches=32):
    """A fresh server each time, since it copies a match's growing log on every move."""
    with (
        rig.serving("node", RIVALS / "server.js", "{port}") as (pid, port),
        subprocess.Popen(
            ["node", RIVALS / "load.js", *map(str, (port, seconds, matches))],
            stdout=subprocess.PIPE,
        ) as load,
    ):
        assert load.stdout.readline() == b"start\n"
        measured = rig.cost(pid, lambda: json.loads(load.stdout.readline())["moves"])
        assert load.wait() == 0
    return measured


def on_server_core(*command):
    ended = subprocess.run([*rig.ON_SERVER_CORE, *command], capture_output=True, check=True)
    return json.loads(ended.stdout)


def library():
    return on_server_core(sys.executable, "-m", "tests.bench.library", "1.5")


def uno():
    return on_server_core(RIVAL_VENV / "bin/python", RIVALS / "uno.py", "3")


def latency(server, work, door, rate, seconds=3):
    """p50 and p99 in milliseconds."""
    calls = int(rate * seconds)
    with accepting(server, calls):
        if door == "grpc":
            caller, bodies = arrivals.GrpcCaller(server.grpc_port, METHOD + "ApplyMove"), work.grpc
        else:
            caller, bodies = arrivals.JsonCaller(server.http_port, APPLY), work.json
        taken = arrivals.latencies(caller, bodies, rate, calls)
    return taken[calls // 2], taken[calls * 99 // 100]


@contextlib.contextmanager
def busy_bots(server, work):
    """Keeps the bot queue full of hard moves."""
    limit = int(metric(server, "ronda_queue_limit", queue="bots")) // 2  # One of the two doors.
    with (
        rig.h2load_command(
            server.grpc_port, METHOD + "SuggestMove", work.suggest, limit
        ) as command,
        subprocess.Popen([*command, "-D", "60"], stdout=subprocess.DEVNULL) as load,
    ):
        try:
            eventually(lambda: metric(server, "ronda_queue_depth") >= limit - 1)
            yield
            eventually(lambda: metric(server, "ronda_queue_depth") >= limit - 1, seconds=1)
        finally:
            load.terminate()
    eventually(lambda: metric(server, "ronda_queue_depth") == 0)


def start_up():
    """Seconds from the command to the `ready` line, with every process on one core."""
    began = time.perf_counter()
    with pinned_server():
        return time.perf_counter() - began


def soak(moves=200_000, parts=10):
    """Each worker's resident megabytes after the first tenth of the moves, and after all."""
    sizes = {}
    with pinned_server() as server:
        for part in range(parts):
            work = Work(server, seed=part)
            each = -(-moves // parts // A_DEAL)
            grpc_moves(server, work, each)
            json_moves(server, work, each)
            rig.h2load(server.grpc_port, METHOD + "SuggestMove", work.suggest, 32)
            for role in ("grpc", "http", "bots", "replays"):
                sizes.setdefault(role, []).append(rig.resident_megabytes(server.pids(role)[0]))
    return {role: (seen[0], seen[-1]) for role, seen in sizes.items()}
