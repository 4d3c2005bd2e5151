"""Idle connections outlast a load balancer's, and silent ones lock no one out."""

import re
import resource
import select
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from ronda_service.config.settings import Settings
from tests.deploy.parts import DEPLOY
from tests.support.callers import Http, metric
from tests.support.programs import program
from tests.support.server import RONDA, Server
from tests.support.waiting import eventually

HALF_A_HEAD = b"POST /v1/matches:start HTTP/1.1\r\nHo"
A_PROBE = b"GET /health HTTP/1.1\r\nHost: x\r\n\r\n"
GOOGLE_CLOUD_SECONDS = 600


@pytest.fixture
def connect():
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:

        def opened(server, sent):
            link = socket.create_connection(("127.0.0.1", server.http_port), 60)
            stack.enter_context(link).sendall(sent)
            return link

        yield opened


def closed(links):
    watch = select.poll()
    for link in links:
        watch.register(link, select.POLLRDHUP)
    ended = dict(watch.poll(0))
    return [link.fileno() in ended for link in links]


def test_the_gateway_and_nginx_outlast_a_load_balancers_idle_connections():
    assert Settings.idle_timeout > GOOGLE_CLOUD_SECONDS
    servers = (DEPLOY / "nginx/ronda.conf").read_text().split("\nserver {")[1:]
    kept = [float(re.search(r"keepalive_timeout (\d+)s", one)[1]) for one in servers]
    assert kept == [Settings.idle_timeout] * 2


def test_the_oldest_unanswered_connections_give_way_and_no_other_does(connect):
    replay = {"start": {"ruleset": "battle", "seed": "x"}}
    with Server() as server, Http(server) as idle, ThreadPoolExecutor() as pool:
        idle.start()
        again = connect(server, A_PROBE)
        assert b"alive" in again.recv(1000)
        with server.held("replays"):
            waiting = pool.submit(server.post, "replay", replay)
            eventually(lambda: metric(server, "ronda_queue_depth") == 1)
            again.sendall(HALF_A_HEAD)
            crowd = [connect(server, sent) for sent in (b"", HALF_A_HEAD) * 400]
            eventually(lambda: sum(closed(crowd)) >= 300)
        assert waiting.result()[0] == 200
        assert closed([again, *crowd[:2], *crowd[-2:]]) == [True] * 3 + [False] * 2
        assert closed([idle.connection.sock]) == [False]


@pytest.mark.parametrize("sent", [HALF_A_HEAD, A_PROBE], ids=["half-sent", "idle"])
def test_more_connections_than_the_worker_has_files_lock_no_one_out(connect, sent):
    with Server(command=(program("prlimit"), "--nofile=400", RONDA)) as server:
        for _ in range(420):
            connect(server, sent)
        assert server.post("replay", {"start": {"ruleset": "battle", "seed": "x"}})[0] == 200
        assert server.log("worker died") + server.log("library fault") == []
