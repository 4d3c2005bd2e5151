"""StreamMoves."""

import queue
import random
import signal
import socket
import time

import pytest

from tests.support.callers import Grpc, Refused, metric, next_move
from tests.support.server import Server
from tests.support.waiting import eventually


def test_matches_share_a_stream_and_a_refusal_does_not_end_it(rpc):
    outbox, luck = queue.Queue(), random.Random(3)
    sent = {}
    for name in ("ronda-family", "sotta", "kent"):
        sent[name] = next_move(rpc.start(name), luck)
        outbox.put({"id": name, "request": sent[name]})
    outbox.put({"id": "late", "request": sent["sotta"] | {"expectedRevision": 5}})
    outbox.put({"id": "empty"})
    outbox.put({"id": "huge", "request": {"state": "A" * 2**20}})
    outbox.put(b"\xff\xff")
    errors = {}
    for reply in rpc.stream(iter(outbox.get, None)):
        name = reply["id"]
        if "error" in reply:
            errors[name] = reply["error"]["reason"], reply["error"]["code"]
            continue
        assert reply["update"] == rpc.call("ApplyMove", sent.pop(name))
        if reply["update"]["public"]["awaiting"]:
            sent[name] = next_move(reply["update"], luck)
            outbox.put({"id": name, "request": sent[name]})
        elif not sent:
            outbox.put(None)
    assert errors == {
        "late": ("STALE_REVISION", 10),
        "empty": ("MALFORMED_REQUEST", 3),
        "huge": ("REQUEST_TOO_LARGE", 8),
        "": ("MALFORMED_REQUEST", 3),
    }


def test_a_caller_that_does_not_read_is_not_served_further():
    small_window = [("grpc.http2.bdp_probe", 0)]
    with Server() as server, Grpc(server, small_window) as rpc:
        message = rpc.encode("StreamMoves", {"request": next_move(rpc.start("kent", seatCount=8))})
        replies = rpc.stream(message for _ in range(1000))
        next(replies)
        served = []

        def has_stopped():
            # The worker is awake, since it answers another call between each two looks.
            assert rpc.start()
            served.append(metric(server, "ronda_moves_total"))
            return served[-5:] == served[-1:] * 5

        eventually(has_stopped)
        assert served[-1] < 500
        assert sum(1 for _ in replies) == 999


def test_an_id_too_long_is_not_sent_back(rpc):
    request = next_move(rpc.start())
    long, fits = rpc.stream([{"id": "x" * size, "request": request} for size in (5 << 20, 256)])
    assert (long["id"], long["error"]["reason"]) == ("", "MALFORMED_REQUEST")
    assert (len(fits["id"]), fits["update"]["public"]["revision"]) == (256, 1)


def test_a_connection_may_be_pinged_every_second(server):
    def frames():
        while head := incoming.read(9):
            yield head[3], head[4], incoming.read(int.from_bytes(head[:3]))

    ping, answered, goaway = b"\0\0\x08\x06\0\0\0\0\0" + bytes(8), (6, 1), 7
    with socket.create_connection(("127.0.0.1", server.grpc_port), 30) as connection:
        incoming = connection.makefile("rb")
        connection.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0")
        # By default the fourth is answered with GOAWAY.
        for _ in range(5):
            connection.sendall(ping)
            seen = next(one for one in frames() if one[:2] == answered or one[0] == goaway)
            assert seen[:2] == answered
            time.sleep(1)  # The interval is what is tested.


def test_a_stream_is_drained_at_shutdown():
    with Server() as server, Grpc(server) as rpc:
        outbox, message = queue.Queue(), {"request": next_move(rpc.start())}
        replies = rpc.stream(iter(outbox.get, None))
        outbox.put(message)
        next(replies)
        for _ in range(5):
            outbox.put(message)
        server.process.send_signal(signal.SIGTERM)
        assert all("update" in next(replies) for _ in range(5))
        with pytest.raises(Refused, match="SHUTTING_DOWN"):
            next(replies)
        outbox.put(None)
        assert server.process.wait(30) == 0


def test_a_stream_ends_cleanly_at_its_age():
    with Server("--max-connection-age", "1") as server, Grpc(server) as rpc:
        outbox = queue.Queue()
        with pytest.raises(Refused, match=r"UNAVAILABLE.*STREAM_EXPIRED"):
            next(rpc.stream(iter(outbox.get, None)))
        outbox.put(None)


def test_a_caller_that_leaves_is_no_fault(server):
    with Grpc(server) as rpc:
        message = rpc.encode("StreamMoves", {"request": next_move(rpc.start())})
        method = rpc.connection.stream_stream("/ronda.v1.RefereeService/StreamMoves")
        for _ in range(20):
            call = method(message for _ in range(500))
            next(call)
            call.cancel()
        assert rpc.start()
    assert server.log("fault") + server.log("library fault") == []
