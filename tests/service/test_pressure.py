"""Slow callers, full queues and floods."""

import asyncio
import json
import queue
import socket
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from ronda_service.transport.http.connection_age import Ages
from tests.support.callers import Grpc, Http, Refused, metric, next_move, refusal_of
from tests.support.server import Server
from tests.support.waiting import eventually

HALF_A_BODY = b"POST /v1/matches:start HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{"
HALF_A_HEAD = b"POST /v1/matches:start HTTP/1.1\r\nHo"
HALF_A_PREFACE = b"PRI * HTTP/2"
PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0"


def connect(stack, port, sent):
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=40))
    connection.sendall(sent)
    return connection


def until_closed(connection):
    with connection.makefile("rb") as incoming:
        return incoming.read()


def healthy(server):
    with grpc.insecure_channel(server.target) as channel:
        reply = health_pb2_grpc.HealthStub(channel).Check(
            health_pb2.HealthCheckRequest(), timeout=30
        )
    return reply.status == reply.SERVING and server.fetch("/healthz")[0] == 200


def silent_call(rpc, silence):
    """A call whose headers are sent and whose message never is."""
    method = rpc.connection.stream_unary("/ronda.v1.RefereeService/ApplyMove")
    return method.future(iter(silence.get, None))


def test_silent_callers_block_no_one():
    with Server("--read-timeout", "300", "--idle-timeout", "300") as server, ExitStack() as stack:
        rpc, silence = stack.enter_context(Grpc(server)), queue.Queue()
        for _ in range(100):
            for sent in (b"", HALF_A_HEAD, HALF_A_BODY):
                connect(stack, server.http_port, sent)
            for sent in (b"", HALF_A_PREFACE):
                connect(stack, server.grpc_port, sent)
        calls = [silent_call(rpc, silence) for _ in range(50)]
        assert stack.enter_context(Http(server)).start() == rpc.start()
        assert healthy(server)
        for _ in calls:
            silence.put(None)
        assert {refusal_of(call.exception(30)).reason for call in calls} == {"MALFORMED_REQUEST"}


def test_silent_callers_time_out():
    with Server("--read-timeout", "0.5", "--idle-timeout", "1") as server, ExitStack() as stack:
        silence = queue.Queue()
        stack.callback(silence.put, None)
        call = silent_call(stack.enter_context(Grpc(server)), silence)
        half = connect(stack, server.http_port, HALF_A_BODY)
        kept = connect(stack, server.http_port, b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        others = [connect(stack, server.http_port, sent) for sent in (b"", HALF_A_HEAD)]
        others += [
            connect(stack, server.grpc_port, sent) for sent in (b"", HALF_A_PREFACE, PREFACE)
        ]
        assert b"REQUEST_TIMEOUT" in until_closed(half)
        assert b"alive" in until_closed(kept)
        assert refusal_of(call.exception(30)).reason == "REQUEST_TIMEOUT"
        for connection in others:
            assert b"200" not in until_closed(connection)
        assert server.log("fault") + server.log("library fault") == []


def test_a_caller_that_leaves_in_mid_body_is_no_fault(server):
    with ExitStack() as stack:
        connection = connect(stack, server.http_port, HALF_A_BODY)
        connection.shutdown(socket.SHUT_WR)
        assert b" 500 " not in until_closed(connection)
    assert healthy(server)
    assert server.log("fault") + server.log("library fault") == []


def test_large_bodies_share_a_budget_that_moves_do_not_need():
    head = b"POST /v1/matches:start HTTP/1.1\r\nHost: x\r\nContent-Length: 1000000\r\n\r\n"
    padded = b'{"ruleset": "war"}'.rjust(1_000_000)
    with Server("--read-timeout", "300") as server, Http(server) as http, ExitStack() as stack:
        uploads = [connect(stack, server.http_port, head + padded[:-1]) for _ in range(40)]
        assert http.call("ApplyMove", next_move(http.start()))
        for upload in uploads:
            upload.sendall(padded[-1:])
        statuses = Counter(upload.recv(12)[-3:] for upload in uploads)
        assert set(statuses) == {b"200", b"503"}
        assert http.call("StartMatch", padded)


def test_busy_connections_are_renewed():
    with Server("--max-connection-age", "1") as server, Http(server) as http, Grpc(server) as rpc:
        http.start()
        assert http.headers["Connection"] is None
        eventually(lambda: http.start() and http.headers["Connection"] == "close")
        rpc.start()
        states = []
        rpc.connection.subscribe(states.append)
        eventually(lambda: grpc.ChannelConnectivity.IDLE in states, seconds=10)
        assert rpc.start() == http.start()


def test_short_connections_neither_pile_up_nor_keep_a_long_one_young():
    ages = Ages(max_age=300, idle_timeout=30)
    tracemalloc.start()
    for tick in range(150_000):
        now = tick / 500
        assert not ages.is_old(f"passer-by:{tick}", now)
        assert tick % 500 or not ages.is_old("regular", now)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 6_000_000
    assert ages.is_old("regular", 300)
    assert not ages.is_old("passer-by:0", 300)


def test_a_full_bot_queue_refuses_bots_and_holds_up_nothing_else(caller_kind):
    with Server("--bot-queue", "3") as server, ThreadPoolExecutor(3) as pool, ExitStack() as stack:
        caller, *waiters = [stack.enter_context(caller_kind(server)) for _ in range(4)]
        move = next_move(caller.start())
        asked = {"state": move["state"], "seat": move["seat"], "level": "hard"}
        with server.held("bots"):
            waiting = [pool.submit(waiter.call, "SuggestMove", asked) for waiter in waiters]
            eventually(lambda: metric(server, "ronda_queue_depth", queue="bots") == 3)
            assert caller.refusal("SuggestMove", asked).reason == "OVERLOADED"
            assert caller_kind is Grpc or caller.headers["Retry-After"] == "1"
            assert caller.call("ApplyMove", move)
            assert caller.call("ReplayMatch", {"start": {"ruleset": "war", "seed": "x"}})
        assert len({json.dumps(call.result()) for call in waiting}) == 1
        assert metric(server, "ronda_queue_depth") == 0


async def flood_grpc(server, body):
    async with grpc.aio.insecure_channel(server.target) as channel:
        method = channel.unary_unary("/ronda.v1.RefereeService/ApplyMove")

        async def call():
            try:
                return await method(body, timeout=60) and "OK"
            except grpc.RpcError as error:
                return refusal_of(error).reason

        async def caller():
            return [await call() for _ in range(8)]

        return await asyncio.gather(*(caller() for _ in range(300)))


async def flood_http(server, body):
    head = f"POST /v1/matches:applyMove HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n"

    async def caller():
        reader, writer = await asyncio.open_connection("127.0.0.1", server.http_port)
        # Pipelined, so that the queue does not depend on this process outrunning the server.
        writer.write((head.encode() + body) * 16)
        outcomes = []
        for _ in range(16):
            headers = (await reader.readuntil(b"\r\n\r\n")).lower()
            length = int(headers.split(b"content-length:")[1].split()[0])
            outcomes.append(json.loads(await reader.readexactly(length)).get("reason", "OK"))
        writer.close()
        return outcomes

    return await asyncio.wait_for(asyncio.gather(*(caller() for _ in range(300))), 80)


@pytest.mark.parametrize(("kind", "flood"), [(Http, flood_http), (Grpc, flood_grpc)])
def test_a_flood_is_shed_in_part_while_health_answers(kind, flood):
    with (
        Server("--max-wait-ms", "2") as server,
        kind(server) as caller,
        ThreadPoolExecutor() as pool,
    ):
        move = next_move(caller.start())
        outcomes = Counter()
        while not outcomes["OVERLOADED"] and outcomes.total() < 20_000:
            flooding = pool.submit(asyncio.run, flood(server, caller.encode("ApplyMove", move)))
            while not flooding.done():
                assert healthy(server)
            outcomes.update(outcome for caller in flooding.result() for outcome in caller)
        assert set(outcomes) == {"OK", "OVERLOADED"}
        assert metric(server, "ronda_refusals_total", reason="OVERLOADED") == outcomes["OVERLOADED"]

        def is_served():
            with suppress(Refused):
                return caller.call("ApplyMove", move)

        eventually(is_served)
