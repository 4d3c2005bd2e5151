"""One function for each figure."""

import contextlib
import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from ronda_api.later import Queue
from tests.bench import arrivals, rig
from tests.bench.work import A_BATCH, A_DEAL, A_RUN, Work
from tests.released.checkout import released_server
from tests.support.callers import ROUTES, metric
from tests.support.server import RONDA, Server
from tests.support.waiting import eventually

RIVALS = Path(__file__).with_name("rivals")
RIVAL_VENV = Path(".bench/venv")
METHOD = "/ronda.v1.RefereeService/"
TRANSPORTS = ("gRPC", "JSON")
ROLES = ("grpc", "http", *Queue)
RELEASE = "239fc63"


def pinned_server():
    return Server(command=(*rig.ON_SERVER_CORE, RONDA))


@contextlib.contextmanager
def pinned_release():
    """The latest release, to compare with."""
    with contextlib.ExitStack() as stack:
        os.sched_setaffinity(0, {rig.SERVER_CORE})
        server = stack.enter_context(released_server(RELEASE))
        os.sched_setaffinity(0, {rig.LOAD_CORE})
        yield server


def install_rivals():
    uv = Path(sys.executable).with_name("uv")
    for command in (
        ["npm", "ci", "--silent", "--prefix", RIVALS],
        [uv, "venv", "-q", "--allow-existing", "--python", sys.executable, RIVAL_VENV],
        [uv, "pip", "install", "-q", "--python", RIVAL_VENV, "-r", RIVALS / "requirements.txt"],
    ):
        subprocess.run(command, check=True)


@contextlib.contextmanager
def accepting(server, moves):
    """Checks that the server really accepted that many moves."""
    before = metric(server, "ronda_moves_total")
    yield
    assert metric(server, "ronda_moves_total") - before == moves


def aimed(server, transport, request):
    """The port, path and body of a request."""
    call, bodies = request
    if transport == "gRPC":
        return server.grpc_port, METHOD + call, bodies[transport]
    return server.http_port, ROUTES[call][1], bodies[transport]


def side_by_side(transport, sides, each, moves=1, connections=rig.CONNECTIONS):
    """The cost of a turn on each server. A side is a server and its turns, and a turn is a list
    of requests that make `moves` moves between them."""

    def take(server, turn):
        for request in turn:
            rig.h2load(*aimed(server, transport, request), each, connections)
        return each

    with contextlib.ExitStack() as checks:
        for server, turns in sides:
            checks.enter_context(accepting(server, each * len(turns) * moves))
        return rig.costs(
            *((one.process.pid, [partial(take, one, t) for t in turns]) for one, turns in sides)
        )


def single_moves(transport, servers, requests, each=480, connections=rig.CONNECTIONS):
    sides = [(server, [[request] for request in requests]) for server in servers]
    return side_by_side(transport, sides, each, connections=connections)


def batched_moves(transport, servers, work):
    sides = [(server, [[work.batch]] * 5) for server in servers]
    found = side_by_side(transport, sides, 48, A_BATCH)
    return [rig.Cost(one.microseconds / A_BATCH, one.per_second * A_BATCH) for one in found]


def turns(transport, server, release, work):
    sides = [(server, work.advances), (release, work.three_calls)]
    return side_by_side(transport, sides, 240, moves=4)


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


def echo(transport, pid, port, work, each=480):
    if transport == "gRPC":
        path, body, reply = "/bench.Echo/Echo", rig.framed(bytes(250)), 600
    else:
        path, body, reply = "/echo", work.moves[0][1]["JSON"], 250
    once = partial(rig.h2load, port, path, body, each, reply_bytes=reply)
    return rig.cost(pid, lambda: sum(once() for _ in range(A_DEAL)))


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


def latency(server, work, transport, rate, seconds=3):
    """p50 and p99 in milliseconds, and the other moves that were made each second meanwhile."""
    calls, refused = int(rate * seconds), metric(server, "ronda_refusals_total")
    ports, paths, bodies = zip(*(aimed(server, transport, one) for one in work.moves), strict=True)
    kind = arrivals.GrpcCaller if transport == "gRPC" else arrivals.JsonCaller
    moves, began = metric(server, "ronda_moves_total"), time.perf_counter()
    taken = arrivals.latencies(kind(ports[0], paths[0]), bodies, rate, calls)
    others = (metric(server, "ronda_moves_total") - moves - calls) / (time.perf_counter() - began)
    assert metric(server, "ronda_refusals_total") == refused
    return taken[calls // 2], taken[calls * 99 // 100], others


@contextlib.contextmanager
def beside(server, transport, request, a_second):
    """Sends a request at a steady rate to the worker that single calls go to."""
    before = metric(server, "ronda_moves_total")
    with (
        rig.h2load_command(*aimed(server, transport, request), connections=1) as command,
        subprocess.Popen(
            [*command, "-D", "60", "--rps", str(a_second)], stdout=subprocess.DEVNULL
        ) as load,
    ):
        try:
            eventually(lambda: metric(server, "ronda_moves_total") > before)
            yield
            assert load.poll() is None
        finally:
            load.terminate()
    eventually(lambda: metric(server, "ronda_queue_depth") == 0)


def neighbours(server, transport, work):
    """What may run on the same core as the single calls."""
    return {
        "": contextlib.nullcontext(),
        ", hard bots": busy_bots(server, work),
        ", batches": beside(server, transport, work.batch, 2000 / A_BATCH),
        ", runs of bots": beside(server, transport, work.run, 1000 / A_RUN),
    }


@contextlib.contextmanager
def busy_bots(server, work):
    """Keeps the bot queue full of hard moves."""
    # Half of the limit is each transport's.
    limit = int(metric(server, "ronda_queue_limit", queue="bots")) // 2
    with (
        rig.h2load_command(*aimed(server, "gRPC", work.hard), limit) as command,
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
    """Megabytes at rest, after the first tenth of the moves, and after all."""
    sizes = []

    def weigh(server):
        family = rig.family(server.process.pid)
        whole = {
            f"all, {k}": sum(rig.resident_megabytes(pid, k) for pid in family)
            for k in ("Pss", "Rss")
        }
        sizes.append({role: rig.resident_megabytes(server.pids(role)[0]) for role in ROLES} | whole)

    with pinned_server() as server:
        weigh(server)
        for part in range(parts):
            work = Work(server, seed=part)
            for transport in TRANSPORTS:
                single_moves(transport, [server], work.moves, -(-moves // parts // A_DEAL))
                batched_moves(transport, [server], work)
            rig.h2load(*aimed(server, "gRPC", work.hard), 16)
            weigh(server)
    return {name: [sizes[at][name] for at in (0, 1, -1)] for name in sizes[0]}
