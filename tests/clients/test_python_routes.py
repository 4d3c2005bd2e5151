"""Where the Python clients send a call, and how long they wait for it, against mocks."""

import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from ronda_client import DeadlineError, moves
from ronda_client._connection import _is_local
from tests.clients.python_clients import refusal

START = {"ruleset": "battle"}


@pytest.fixture(params=["https_proxy", "http_proxy", "grpc_proxy"])
def proxied(request, monkeypatch):
    """The first line of each request to a proxy that passes nothing on."""
    lines = []

    class Proxy(socketserver.StreamRequestHandler):
        def handle(self):
            lines.append(self.rfile.readline().decode().strip())

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy) as proxy:
        for name in ("https_proxy", "http_proxy", "grpc_proxy", "no_proxy", "no_grpc_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv(request.param, f"http://127.0.0.1:{proxy.server_address[1]}")
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        yield lines
        proxy.shutdown()


def test_loopback_calls_never_go_through_a_proxy(server, connect, proxied):
    for host in ("127.0.0.1", "localhost", "dns:///127.0.0.1", "ipv4:127.0.0.1"):
        assert connect(f"{host}:{server.grpc_port}", retries=0).list_rulesets().rulesets
    assert proxied == []
    asked = connect(server.target, retries=0, channel_options={"grpc.enable_http_proxy": 1})
    assert refusal(asked.list_rulesets).reason == "NETWORK"
    assert proxied[0].startswith(f"CONNECT {server.target} ")


def test_which_targets_name_this_machine():
    local = "127.8.9.1:1 LOCALHOST:1 localhost. a.localhost:1 [::1]:1 ::1 ipv6:[::1]:1,[::1]:2"
    local += " 0.0.0.0:1 [::]:1 [::ffff:127.0.0.1]:1 dns:localhost:1 dns://dns.test/localhost:1"
    other = "referee:1 localhost.test:1 notlocalhost:1 127.0.0.1.test:1 dns://127.0.0.1/a.test:1"
    assert [target for target in local.split() if not _is_local(target)] == []
    assert [target for target in [*other.split(), "192.0.2.1:1"] if _is_local(target)] == []


class Mock(grpc.GenericRpcHandler):
    """Notes each call's deadline, and answers with an empty message after its `failures`."""

    def __init__(self):
        self.seconds, self.failures = [], []

    def service(self, _):
        def answer(_, context):
            self.seconds.append(context.time_remaining())
            if self.failures:
                context.abort(grpc.StatusCode.UNAVAILABLE, self.failures.pop())
            return b""

        return grpc.unary_unary_rpc_method_handler(answer)


@pytest.fixture
def mock():
    handler = Mock()
    server = grpc.server(ThreadPoolExecutor(1), [handler])
    handler.target = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    yield handler
    server.stop(None)


def test_slow_calls_outwait_the_referee_unless_the_caller_says_otherwise(connect, mock):
    client = connect(mock.target)
    client.advance_match("s")
    client.replay_match(START)
    client.review_match(START, [], 0)
    client.play_bots("s", {0: "easy", 1: "hard"})
    client.suggest_move("s", 0, level=9)
    client.explain_move("s", 0)
    assert all(50 < seconds < 61 for seconds in mock.seconds)
    mock.seconds.clear()
    client.view_match("s")
    client.play_bots("s", [0, 1])
    client.suggest_move("s", 0, level="medium")
    client.batch_apply_moves([{"move": moves.flip()}])
    client.replay_match(START, timeout=10)
    connect(mock.target, timeout=10).review_match(START, [], 0)
    assert all(seconds < 11 for seconds in mock.seconds)


def test_only_a_quick_call_is_sent_again_after_a_proxys_time_out(connect, mock):
    client = connect(mock.target)
    mock.failures = ["Received http2 header with status: 504"] * 2
    assert type(refusal(client.review_match, START, [], 0)) is DeadlineError
    assert len(mock.seconds) == 1
    client.view_match("s")
    assert len(mock.seconds) == 3
