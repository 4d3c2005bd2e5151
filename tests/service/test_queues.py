"""Slow calls: where they wait, when they are refused, and what is left of them in the log."""

import json
import random
import socket
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import cache

import grpc
import pytest

import ronda_engine as engine
from ronda_api.limits import MAX_REVIEW_MOVES
from tests.support.callers import Grpc, Http, Refused, metric, next_move, refusal_of
from tests.support.server import Server
from tests.support.waiting import eventually

METHOD = "/ronda.v1.RefereeService/"
SHORT = {"start": {"ruleset": "ronda-classic", "seed": "tea"}, "seat": 0}
ENDLESS_REVIEWS = """
import sys
from ronda_api import requests
from ronda_service.cli import main

def start(record, given=requests.recorded_start):
    if record.start.seed == "endless":
        print('{"event": "endless"}', flush=True)
    while record.start.seed == "endless":
        pass
    return given(record)

requests.recorded_start = start
sys.exit(main())
"""


@cache
def longest_review():
    options = {"target": "1000"}
    match, _ = engine.start("ronda-classic", seed="tea", seat_count=4, options=options)
    luck, moves = random.Random(1), []
    for _ in range(MAX_REVIEW_MOVES):
        [seat] = engine.awaiting(match)
        move = luck.choice(engine.legal_moves(match, seat))
        match = engine.play(match, seat, move).match
        moves.append({"seat": seat, "move": {"play": {"card": move.card}}})
    start = {"ruleset": "ronda-classic", "seed": "tea", "seatCount": 4, "options": options}
    return {"start": start, "moves": moves, "seat": 0}


@pytest.fixture(scope="module")
def own():
    """These tests stop its processes. tests/service/test_batch.py has the limit on the wait."""
    with Server("--max-wait-ms=10000", command=(sys.executable, "-c", ENDLESS_REVIEWS)) as server:
        yield server


def depth(server, queue):
    return metric(server, "ronda_queue_depth", queue=queue)


def send(rpc, call, request, timeout=60):
    method = rpc.connection.unary_unary(METHOD + call)
    return method.future(rpc.encode(call, request), timeout=timeout)


def test_only_large_batches_and_long_runs_of_bots_wait_for_their_process(caller_kind, own):
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        caller, *waiters = [stack.enter_context(caller_kind(own)) for _ in range(4)]
        move = next_move(caller.start(seatCount=4))
        run = {"state": move["state"], "bots": [{"seat": seat} for seat in range(4)]}
        alone = {"state": move["state"], "control": {"bots": run["bots"]}}
        before = metric(own, "ronda_moves_total")
        with own.held("batches"):
            waiting = [
                pool.submit(waiters[0].call, "BatchApplyMoves", {"requests": [move] * 20}),
                pool.submit(waiters[1].call, "PlayBots", run | {"maxMoves": 30}),
                pool.submit(waiters[2].call, "AdvanceMatch", alone),
            ]
            eventually(lambda: depth(own, "batches") == 3)
            small = caller.call("BatchApplyMoves", {"requests": [move] * 4})["results"]
            short = caller.call("PlayBots", run | {"maxMoves": 6})["steps"]
        batch, long, advanced = (call.result() for call in waiting)
    assert batch["results"] == small * 5
    assert (len(long["steps"]), long["steps"][:6]) == (30, short)
    assert metric(own, "ronda_moves_total") - before == 20 + 30 + len(advanced["steps"]) + 4 + 6


def test_four_seats_may_review_at_once_and_what_would_be_late_is_refused_at_once(own):
    with Grpc(own) as rpc, Http(own) as http, own.held("reviews"):
        waiting = [send(rpc, "ReviewMatch", longest_review() | {"seat": n}) for n in range(4)]
        eventually(lambda: depth(own, "reviews") == 4)
        for caller in (rpc, http):
            refused = caller.refusal("ReviewMatch", longest_review())
            assert (refused.reason, "too late" in refused.detail) == ("OVERLOADED", True)
            assert caller.call("ReplayMatch", {"start": SHORT["start"]})
        hurried = send(rpc, "ReviewMatch", SHORT, timeout=20).exception()
        assert refusal_of(hurried).reason == "OVERLOADED"
        assert dict(hurried.trailing_metadata())["grpc-retry-pushback-ms"] == "1000"
        assert [call.cancel() for call in waiting] == [True] * 4
        eventually(lambda: depth(own, "reviews") == 0)


def test_the_operator_can_add_processes():
    flags = ("--review-workers", "2", "--replay-workers", "3", "--workers", "2")
    with Server(*flags) as server, Http(server) as http, server.held("reviews"):
        assert [len(server.pids(role)) for role in ("reviews", "replays", "batches")] == [2, 3, 2]
        assert http.call("ReviewMatch", SHORT)["decisions"] == []


def test_work_stops_when_its_caller_leaves_and_the_log_says_where_the_time_went(own):
    endless = SHORT | {"start": {"ruleset": "ronda-classic", "seed": "endless"}}
    body, before = json.dumps(endless).encode(), len(own.log("cancelled"))
    head = f"POST /v1/matches:review HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n"
    with Grpc(own) as rpc:
        assert rpc.call("ReviewMatch", SHORT)
        with socket.create_connection(("127.0.0.1", own.http_port)) as connection:
            connection.sendall(head.encode() + body)
            own.wait_for_log("endless")
            behind = send(rpc, "ReviewMatch", endless, timeout=2).exception()
            assert behind.code() == grpc.StatusCode.DEADLINE_EXCEEDED
            waited = own.wait_for_log("cancelled", before + 1)
        ran = own.wait_for_log("cancelled", before + 2)
        assert rpc.call("ReviewMatch", SHORT)["decisions"] == []
    assert [(line["door"], line["queue"]) for line in (waited, ran)] == [
        ("grpc", "reviews"),
        ("http", "reviews"),
    ]
    assert waited["runSeconds"] == 0 < waited["waitSeconds"] <= waited["seconds"]
    assert 0 < ran["runSeconds"] <= ran["seconds"]
    assert metric(own, "ronda_http_requests_total", call="ReviewMatch", status="499") == 1
    assert own.log("worker died") == []


def test_a_worker_holds_only_a_few_megabytes_for_a_queue(own):
    body = b'{"requests": []}'.rjust(1_000_000)

    def outcome():
        with Http(own) as http:
            try:
                return http.call("BatchApplyMoves", body) and "OK"
            except Refused as refused:
                return refused.reason

    with ThreadPoolExecutor(9) as pool:
        with own.held("batches"):
            waiting = [pool.submit(outcome) for _ in range(9)]
            eventually(lambda: depth(own, "batches") == 9)
            assert outcome() == "OVERLOADED"
        assert {call.result() for call in wait(waiting).done} == {"OK"}
