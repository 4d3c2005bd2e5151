"""Floods at the default settings: memory stays bounded, load is shed, and moves are served."""

import json
import socket
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from tests.support import processes
from tests.support.callers import Grpc, Refused, metric, next_move
from tests.support.processes import megabytes
from tests.support.programs import program
from tests.support.server import Server
from tests.support.waiting import eventually

FLOOD = Path(processes.__file__).with_name("flood.mjs")
MB = 1_000_000


@pytest.fixture
def replica():
    with Server() as server, Grpc(server) as rpc:
        yield server, rpc, next_move(rpc.start())
        events = ("fault", "library fault", "worker died")
        assert [line for event in events for line in server.log(event)] == []


@contextmanager
def flooding(server, rpc, method, request, connections, calls, seconds):
    """Keeps `calls` in flight on each connection, until the block or `seconds` ends."""
    plan = {"port": server.grpc_port, "method": method, "seconds": seconds}
    plan |= {"connections": connections, "calls": calls, "pipelined": method == "StreamMoves"}
    with tempfile.TemporaryFile() as message:
        message.write(rpc.encode(method, request))
        message.seek(0)
        node = subprocess.Popen([program("node"), FLOOD, json.dumps(plan)], stdin=message)
    try:
        yield node
    finally:
        processes.stop(node)


def peak_megabytes(pid):
    return megabytes(pid, "VmHWM")


def is_served(rpc, move):
    try:
        return rpc.call("ApplyMove", move)
    except Refused as refused:
        if refused.reason != "OVERLOADED":
            raise


def padded(move, size):
    return move | {"state": "A" * size}


# The method, its request, the connections, the calls on each, and the gRPC worker's most MB.
FLOODS = {
    "pipelined streams": ("StreamMoves", lambda move: {"request": move}, 1, 50, 120),
    "streams of 8 MB": ("StreamMoves", lambda move: {"request": padded(move, 8 * MB)}, 4, 30, 400),
    "calls of 1 MB": ("ApplyMove", lambda move: padded(move, MB), 10, 100, 350),
    "calls of 8 MB": ("ApplyMove", lambda move: padded(move, 8 * MB), 4, 30, 400),
    "batches": ("BatchApplyMoves", lambda move: {"requests": [move] * 64}, 10, 100, 160),
}


@pytest.mark.parametrize("kind", FLOODS)
def test_a_flood_takes_bounded_memory_while_moves_are_served(replica, kind):
    server, rpc, move = replica
    method, request, connections, calls, most = FLOODS[kind]
    with flooding(server, rpc, method, request(move), connections, calls, seconds=3) as node:
        eventually(lambda: is_served(rpc, move) and node.poll() is not None, seconds=60)
    assert node.returncode == 0
    # A stream is counted only once the worker has noticed its end.
    eventually(lambda: metric(server, "grpc_server_handled_total", grpc_method=method) > 0)
    workers = [line["child"] for line in server.log("worker started")]
    assert sum(map(peak_megabytes, [server.process.pid, *workers])) < 600
    assert peak_megabytes(server.pids("grpc")[0]) < most
    eventually(lambda: rpc.refusal("ViewMatch", {"state": "A" * 999_999}).reason == "STATE_INVALID")
    # Above this, large requests would go on taking turns.
    eventually(lambda: megabytes(server.pids("grpc")[0]) <= 110)


def test_thousands_of_calls_in_flight_are_shed_in_part_while_health_answers(replica):
    server, rpc, move = replica
    check = health_pb2_grpc.HealthStub(rpc.connection).Check

    def healthy_and_shedding():
        assert check(health_pb2.HealthCheckRequest(), 20).status == 1
        return metric(server, "grpc_server_handled_total", grpc_code="UNAVAILABLE") > 100

    with flooding(server, rpc, "ApplyMove", move, 40, 100, seconds=40):
        eventually(healthy_and_shedding, seconds=40)
        served = metric(server, "ronda_moves_total")
        eventually(lambda: metric(server, "ronda_moves_total") > served)
    eventually(lambda: all(is_served(rpc, move) for _ in range(20)), seconds=60)


def test_messages_on_too_many_streams_are_shed_and_the_streams_go_on(replica):
    server, rpc, move = replica
    with flooding(server, rpc, "StreamMoves", {"request": move}, 10, 100, seconds=30):
        eventually(lambda: metric(server, "ronda_stream_messages_total", grpc_code="UNAVAILABLE"))
        assert metric(server, "grpc_server_handled_total", grpc_method="StreamMoves") == 0


def test_grpc_calls_whose_caller_has_gone_are_not_computed(replica):
    server, rpc, move = replica
    method = rpc.connection.unary_unary("/ronda.v1.RefereeService/ApplyMove")
    with server.held("grpc"):
        calls = [method.future(rpc.encode("ApplyMove", move), timeout=0.5) for _ in range(100)]
        assert all(call.exception(30) for call in calls)
    assert rpc.call("ApplyMove", move)
    assert metric(server, "ronda_moves_total") < 20


def post(server, verb, request):
    body = json.dumps(request).encode()
    head = f"POST /v1/matches:{verb} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n"
    connection = socket.create_connection(("127.0.0.1", server.http_port), timeout=30)
    connection.sendall(head.encode() + body)
    return connection


def test_json_calls_whose_caller_has_gone_are_not_computed(replica):
    server, _, move = replica
    with server.held("http"):
        for _ in range(600):
            post(server, "applyMove", move).close()
    assert server.post("applyMove", move)[0] == 200
    assert metric(server, "ronda_moves_total") < 300


def test_a_queued_call_whose_caller_has_gone_gives_up_its_place(replica):
    server, _, move = replica
    asked = {"state": move["state"], "seat": move["seat"], "level": "hard"}
    with server.held("bots"):
        with closing(post(server, "suggestMove", asked)):
            eventually(lambda: metric(server, "ronda_queue_depth") == 1)
        eventually(lambda: metric(server, "ronda_http_requests_total", status="499") == 1)
        assert metric(server, "ronda_queue_depth") == 0
    assert server.post("suggestMove", asked)[0] == 200
    assert metric(server, "ronda_bot_seconds_count") == 1
