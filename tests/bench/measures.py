"""One function for each figure."""

import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

from tests.bench import arrivals, rig
from tests.bench.work import A_BATCH, A_DEAL, Work
from tests.released.checkout import released_server
from tests.support.callers import metric
from tests.support.server import RONDA, Server
from tests.support.waiting import eventually

RIVALS = Path(__file__).with_name("rivals")
RIVAL_VENV = Path(".bench/venv")
METHOD = "/ronda.v1.RefereeService/"
APPLY = "/v1/matches:applyMove"
RELEASE = "a2a62f6"


def pinned_server():
    return Server(command=(*rig.ON_SERVER_CORE, RONDA))


@contextlib.contextmanager
def pinned_release():
    """The release that the newer calls are compared with."""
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


def unary(port, path, bodies, each, connections=rig.CONNECTIONS, reply_bytes=1):
    return lambda: sum(
        rig.h2load(port, path, one, each, connections, reply_bytes) for one in bodies
    )


def grpc_calls(server, call, bodies, each=480, moves_each=1, connections=rig.CONNECTIONS):
    with accepting(server, each * len(bodies) * moves_each):
        load = unary(server.grpc_port, METHOD + call, bodies, each, connections)
        return rig.cost(server.process.pid, load)


def grpc_moves(server, bodies, each=480, connections=rig.CONNECTIONS):
    return grpc_calls(server, "ApplyMove", bodies, each, connections=connections)


def json_moves(server, bodies, each=480, connections=rig.CONNECTIONS):
    with accepting(server, each * len(bodies)):
        load = unary(server.http_port, APPLY, bodies, each, connections)
        return rig.cost(server.process.pid, load)


def batched_moves(server, port, path, body, calls=240):
    with accepting(server, calls * A_BATCH):
        return rig.cost(server.process.pid, lambda: rig.h2load(port, path, body, calls) * A_BATCH)


def grpc_batches(server, work):
    return batched_moves(server, server.grpc_port, METHOD + "BatchApplyMoves", work.grpc_batch)


def json_batches(server, work):
    return batched_moves(server, server.http_port, "/v1/matches:batchApplyMoves", work.json_batch)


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


def latency(server, work, transport, rate, seconds=3):
    """p50 and p99 in milliseconds."""
    calls, refused = int(rate * seconds), metric(server, "ronda_refusals_total")
    if transport == "gRPC":
        caller, bodies = arrivals.GrpcCaller(server.grpc_port, METHOD + "ApplyMove"), work.grpc
    else:
        caller, bodies = arrivals.JsonCaller(server.http_port, APPLY), work.json
    taken = arrivals.latencies(caller, bodies, rate, calls)
    assert metric(server, "ronda_refusals_total") == refused
    return taken[calls // 2], taken[calls * 99 // 100]


@contextlib.contextmanager
def batches_beside(server, work, transport, moves_a_second=2000):
    """Sends full batches at a steady rate to the worker that single calls go to."""
    if transport == "gRPC":
        target = server.grpc_port, METHOD + "BatchApplyMoves", work.grpc_batch
    else:
        target = server.http_port, "/v1/matches:batchApplyMoves", work.json_batch
    steady = ("-D", "60", "--rps", str(moves_a_second / A_BATCH))
    before = metric(server, "ronda_moves_total")
    with (
        rig.h2load_command(*target, connections=1) as command,
        subprocess.Popen([*command, *steady], stdout=subprocess.DEVNULL) as load,
    ):
        try:
            eventually(lambda: metric(server, "ronda_moves_total") > before)
            yield
            assert load.poll() is None
        finally:
            load.terminate()


@contextlib.contextmanager
def busy_bots(server, work):
    """Keeps the bot queue full of hard moves."""
    limit = (
        int(metric(server, "ronda_queue_limit", queue="bots")) // 2
    )  # One of the two transports.
    with (
        rig.h2load_command(
            server.grpc_port, METHOD + "SuggestMove", work.suggest_hard, limit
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
            grpc_moves(server, work.grpc, each)
            json_moves(server, work.json, each)
            grpc_batches(server, work)
            json_batches(server, work)
            rig.h2load(server.grpc_port, METHOD + "SuggestMove", work.suggest_hard, 16)
            for role in ("grpc", "http", "bots", "replays"):
                sizes.setdefault(role, []).append(rig.resident_megabytes(server.pids(role)[0]))
    return {role: (seen[0], seen[-1]) for role, seen in sizes.items()}
