"""What a machine does to a replica, at the default settings."""

import json
import os
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from ronda_service.runtime import scheduling
from tests.support import processes
from tests.support.callers import Grpc, Http, metric, next_move
from tests.support.server import KEY, RONDA, Server, clean_environment
from tests.support.waiting import eventually

ROLES = ("grpc", "http", "batches", "bots", "replays", "reviews")
FROZEN = ROLES[:3]
"""Every queue's process is watched in the same way."""
SLOW_ENGINE = """
import sys, time, ronda_engine
from ronda_service.cli import main

def slowed(function):
    def slow(*arguments, **more):
        %s
        return function(*arguments, **more)
    return slow

ronda_engine.play, ronda_engine.replay = slowed(ronda_engine.play), slowed(ronda_engine.replay)
sys.exit(main())
"""
COMPUTES = "until = time.monotonic() + 4.5\n        while time.monotonic() < until: pass"
BLOCKS = "time.sleep(600)"


def ready_by_grpc(server):
    with Grpc(server) as rpc, suppress(grpc.RpcError):
        check = health_pb2_grpc.HealthStub(rpc.connection).Check
        return check(health_pb2.HealthCheckRequest(), 30).status == 1


def ready_by_http(server):
    return server.fetch("/readyz")[0] == 200


def makes_every_kind_of_call(server):
    for kind in (Http, Grpc):
        with kind(server) as caller:
            move = next_move(caller.start())
            asked = {"state": move["state"], "seat": move["seat"], "level": "hard"}
            assert caller.call("SuggestMove", asked)
            assert caller.call("ReplayMatch", {"state": move["state"]})


def test_a_frozen_worker_fails_the_probes_on_both_ports_and_is_replaced():
    def freeze(server, role):
        with server.frozen(role) as pid:
            if role != "http":
                said = f"a {role} worker does not respond".encode()
                eventually(lambda: said in server.fetch("/readyz")[2])
            if role != "grpc":
                eventually(lambda: ready_by_grpc(server) is False)
            assert server.wait_for_log("worker frozen")["child"] == pid
            server.wait_for_log("worker started", len(ROLES) + 1)
            eventually(lambda: ready_by_http(server) and ready_by_grpc(server))
        makes_every_kind_of_call(server)
        assert metric(server, "ronda_worker_restarts_total", role=role) == 1
        assert len(server.log("worker died")) == 1

    def block(server):
        with Grpc(server) as rpc, pytest.raises(grpc.RpcError):
            rpc.call("ApplyMove", next_move(rpc.start()))
        assert server.wait_for_log("worker frozen")["role"] == "grpc"

    def freeze_the_parent(server):
        server.process.send_signal(signal.SIGSTOP)
        try:
            eventually(lambda: b"the parent process" in server.fetch("/readyz")[2])
            assert not ready_by_grpc(server)
        finally:
            server.process.send_signal(signal.SIGCONT)
        eventually(lambda: ready_by_http(server))
        assert server.log("worker frozen") == []

    # All at once, since each takes nine seconds of waiting.
    with ExitStack() as stack, ThreadPoolExecutor(6) as pool:
        *servers, spare = [stack.enter_context(Server()) for _ in range(len(FROZEN) + 1)]
        blocking = stack.enter_context(Server(command=(sys.executable, "-c", SLOW_ENGINE % BLOCKS)))
        trials = [pool.submit(freeze, *pair) for pair in zip(servers, FROZEN, strict=True)]
        for trial in [*trials, pool.submit(block, blocking), pool.submit(freeze_the_parent, spare)]:
            trial.result()


def test_a_busy_worker_and_a_long_replay_are_not_taken_for_frozen():
    with (
        Server(command=(sys.executable, "-c", SLOW_ENGINE % COMPUTES)) as server,
        Grpc(server) as rpc,
        Http(server) as http,
        ThreadPoolExecutor() as pool,
    ):
        move = next_move(rpc.start())
        replay = pool.submit(http.call, "ReplayMatch", {"state": move["state"]})
        play = pool.submit(rpc.call, "ApplyMove", move)

        def done_and_ready_throughout():
            assert ready_by_http(server)
            return replay.done() and play.done()

        eventually(done_and_ready_throughout)
        assert replay.result()
        assert play.result()


def test_play_goes_on_when_no_one_reads_the_log():
    variables = clean_environment(RONDA_STATE_KEYS=KEY, RONDA_GRPC_PORT=0, RONDA_HTTP_PORT=0)
    with subprocess.Popen(
        [RONDA, "serve"], env=variables, stderr=subprocess.PIPE, bufsize=0
    ) as ronda:
        try:
            line = {}
            while line.get("event") != "ready":
                assert select.select([ronda.stderr], [], [], 60)[0]
                line = json.loads(ronda.stderr.readline())
            server = Server.at(line)
            with Http(server) as http, Grpc(server) as rpc:
                for caller in (http, rpc):
                    caller.call("BatchApplyMoves", {"requests": [{}] * 64})
                    for _ in range(200):
                        caller.refusal("ViewMatch", {})
                assert http.start() == rpc.start()
            lost = metric(server, "ronda_log_lines_lost_total")
        finally:
            status = processes.stop(ronda)
        events = [json.loads(line)["event"] for line in ronda.stderr.read().splitlines()]
    assert status == 0
    assert lost > 0
    assert events.count("refusal") + lost == 2 * (64 + 200)


def test_it_keeps_nothing_in_the_temporary_folder(tmp_path):
    with Server(TMPDIR=tmp_path) as server:
        tmp_path.rmdir()
        makes_every_kind_of_call(server)
        assert metric(server, "ronda_matches_started_total") == 2


def test_restarts_add_nothing_to_a_scrape_and_take_nothing_from_a_count():
    def series():
        return [line.rpartition(b" ")[0] for line in server.fetch("/metrics")[2].splitlines()]

    with Server("--bot-workers", "8") as server:
        makes_every_kind_of_call(server)
        before, started = series(), len(server.log("worker started"))
        for times in (1, 2):
            for line in server.log("worker started")[-started:]:
                os.kill(line["child"], signal.SIGKILL)
            server.wait_for_log("worker started", started * (times + 1))
            eventually(lambda: ready_by_http(server) and ready_by_grpc(server))
            makes_every_kind_of_call(server)
            assert metric(server, "ronda_matches_started_total") == 2 * (times + 1)
            assert metric(server, "ronda_bot_seconds_count") == 2 * (times + 1)
        assert series() == before
        assert metric(server, "ronda_worker_restarts_total") == 2 * started
        assert metric(server, "ronda_queue_limit", queue="bots") == 2 * 32


def test_a_worker_takes_batch_scheduling_only_while_it_is_saturated(monkeypatch):
    loads, clocks, policies = [0.1, 0.95, 0.95, 0.5], SimpleNamespace(wall=0, cpu=0), []

    async def pass_a_second(_seconds):
        policies.append(os.sched_getscheduler(0))
        clocks.wall, clocks.cpu = clocks.wall + 1, clocks.cpu + loads.pop(0)

    monkeypatch.setattr(scheduling, "asyncio", SimpleNamespace(sleep=pass_a_second))
    monkeypatch.setattr(scheduling, "monotonic", lambda: clocks.wall)
    monkeypatch.setattr(scheduling, "process_time", lambda: clocks.cpu)
    with pytest.raises(IndexError):
        scheduling.batch_when_saturated().send(None)
    usual, batch = os.SCHED_OTHER, os.SCHED_BATCH
    assert policies == [usual, usual, batch, batch, usual]
