"""Requests made to be costly, against a server whose memory is capped."""

import contextlib
import socket

import grpc
import pytest

from ronda_api.limits import MAX_REQUEST_BYTES
from tests.deploy import mutations
from tests.deploy.callers import capped_server, checked_callers
from tests.support.processes import megabytes

MOST_MEGABYTES = 150
"""The peak of any one process. An idle one takes about a third of it."""


@pytest.fixture
def callers():
    with capped_server() as server, checked_callers(server) as both:
        yield both


def over_the_limit(server):
    peaks = {one["role"]: megabytes(one["child"], "VmHWM") for one in server.log("worker started")}
    return {role: peak for role, peak in peaks.items() if peak > MOST_MEGABYTES}


def test_the_costliest_bodies_take_little_memory(callers):
    state = callers.by_json("StartMatch", {"ruleset": "ronda-classic"})[1]["state"]
    for send, bodies in (
        (callers.by_json, mutations.heavy_json(state)),
        (callers.by_grpc, mutations.heavy_protobuf(state)),
    ):
        for call, body in bodies:
            assert MAX_REQUEST_BYTES / 2 < len(body) <= MAX_REQUEST_BYTES
            assert send(call, body)[0] != "OK", body[:80]
    gzip = grpc.Compression.Gzip
    assert callers.by_grpc("ViewMatch", bytes(4 << 20), compression=gzip)[0] == "REQUEST_TOO_LARGE"
    assert over_the_limit(callers.server) == {}


def test_many_unfinished_bodies_from_a_caller_without_a_key_take_little_memory():
    head = b"POST /v1/matches:view HTTP/1.1\r\nHost: ronda\r\nContent-Length: %d\r\n\r\n"
    unfinished = head % MAX_REQUEST_BYTES + b" " * (MAX_REQUEST_BYTES - 1)
    with capped_server(RONDA_API_KEYS="k") as server, contextlib.ExitStack() as connections:
        for _ in range(200):
            # The server may refuse a body, or leave it unread.
            with contextlib.suppress(OSError):
                link = socket.create_connection(("127.0.0.1", server.http_port), 0.1)
                connections.enter_context(link).sendall(unfinished)
        answer = server.post("start", {"ruleset": "battle"}, {"Authorization": "Bearer k"})
        assert answer[0] == 200
        assert server.log("worker died") == []
        assert over_the_limit(server) == {}
