"""Starting, supervising and stopping."""

import os
import secrets
import signal
import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2

from ronda_service.runtime.worker import STOP_GRACE_SECONDS
from ronda_service.server import reserve
from tests.support.callers import Grpc, Http, metric
from tests.support.processes import free_port
from tests.support.server import KEY, RONDA, Server, clean_environment
from tests.support.waiting import eventually

ROLES = ("grpc", "http", "batches", "bots", "replays", "reviews")
LONG_REPLAY = {
    "start": {"ruleset": "kent", "seed": "x"},
    "moves": [{"seat": 0, "move": {"signal": {"gesture": 2}}}] * 10_000,
}
AS_ON_WINDOWS = """
import os, signal, sys
sys.modules.update(dict.fromkeys(["fcntl", "resource", "termios", "uvloop"]))
del os.fork, os.nice, signal.SIGHUP, signal.SIGKILL, signal.SIGALRM
from ronda_service.cli import main
sys.exit(main())
"""


def complaint(*flags, command=(RONDA,), **variables):
    environment = clean_environment(**{"RONDA_GRPC_PORT": 0, "RONDA_HTTP_PORT": 0} | variables)
    ended = subprocess.run(
        [*command, "serve", *map(str, flags)],
        env=environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (2, "", 1), ended.stderr
    return ended.stderr


def is_closed(port):
    with socket.socket() as trial:
        return trial.connect_ex(("127.0.0.1", port)) != 0


def running(pid):
    listed = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return listed.stdout.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize(
    ("flags", "variables", "naming"),
    [
        (["--workers", "0"], {}, "--workers must be a whole number from 1"),
        (["--wrokers", "2"], {}, "no --wrokers; see `ronda serve --help`"),
        (["--api-keys", KEY], {}, "keys go in RONDA_API_KEYS"),
        ([f"--state-keys={KEY}"], {}, "RONDA_STATE_KEYS"),
        ([KEY], {}, "too many arguments"),
        ([], {"RONDA_API_KEYS": "#retired"}, "RONDA_API_KEYS holds no key"),
        ([], {"RONDA_API_KEYS": "new,#retired"}, "key 2 of RONDA_API_KEYS"),
        (["--grpc-port", "9", "--http-port", "9"], {}, "must differ"),
        (["--cors-origins", "*"], {}, "--cors-origins"),
        (["--tls-cert", __file__], {}, "--tls-key"),
        (["--tls-cert", __file__, "--tls-key", __file__], {}, "PEM"),
        ([], {"RONDA_HTTP_PORT": "http\n80"}, "RONDA_HTTP_PORT"),
        ([], {"RONDA_INSPECT": "maybe"}, "RONDA_INSPECT must be true or false"),
        ([], {"RONDA_STATE_KEYS": f"{KEY},{KEY}0"}, "key 2 of RONDA_STATE_KEYS"),
        ([], {"RONDA_API_KEYS": " , "}, "RONDA_API_KEYS holds no key"),
        ([], {"RONDA_API_KEYS_FILE": "/no/such/file"}, "RONDA_API_KEYS_FILE"),
        (["--host", "0.0.0.0"], {"RONDA_API_KEYS": "k"}, "RONDA_STATE_KEYS must be set"),
        (["--host", "0.0.0.0"], {"RONDA_STATE_KEYS": KEY}, "--allow-unauthenticated"),
    ],
)
def test_a_bad_setting_ends_it_with_one_line(flags, variables, naming):
    line = complaint(*flags, **variables)
    assert naming in line
    assert KEY not in line


def test_a_misspelled_variable_is_pointed_out_unless_the_right_one_is_set():
    slips = {"RONDA_API_KEY": KEY, "RONDA_WORKER": 2, "RONDA_STATE_KEY": KEY, "RONDA_PORT": 1}
    with Server(**slips, RONDA_STATE_KEYS=KEY) as server:
        warnings = server.log("variable ignored")
    assert {one["variable"]: one["didYouMean"] for one in warnings} == {
        "RONDA_API_KEY": "RONDA_API_KEYS",
        "RONDA_WORKER": "RONDA_WORKERS",
    }
    assert KEY not in str(warnings)


def test_a_comment_in_a_key_file_is_no_key(tmp_path):
    file = tmp_path / "keys"
    file.write_text("# backend, staging\nsesame\n  #retired\n")
    with Server(RONDA_API_KEYS_FILE=file) as server:
        statuses = [
            server.fetch("/v1/rulesets", headers={"authorization": f"Bearer {key}"})[0]
            for key in ("sesame", "staging", "#retired", "retired")
        ]
    assert statuses == [200, 401, 401, 401]


def test_a_port_taken_by_another_ronda_ends_it_with_one_line(server):
    for flag, port in (("--grpc-port", server.grpc_port), ("--http-port", server.http_port)):
        assert f"port {port} is already in use" in complaint(flag, port)


def test_of_two_servers_started_together_only_one_takes_the_port():
    port = free_port()
    with ThreadPoolExecutor() as pool:
        starts = [pool.submit(Server, RONDA_GRPC_PORT=port) for _ in range(2)]
    for start in starts:
        if not start.exception():
            start.result().stop()
    [refused] = [start.exception() for start in starts if start.exception()]
    assert "already in use" in str(refused)


def test_without_keys_it_makes_one_and_keeps_it(tmp_path):
    variables = {"RONDA_STATE_KEYS": None, "XDG_STATE_HOME": tmp_path}
    with Server(**variables) as first, Http(first) as http:
        state = http.start()["state"]
        key_file = Path(first.wait_for_log("local key")["file"])
        assert key_file.read_text().strip() not in first.log_text()
    assert list(tmp_path.rglob("*/*")) == [key_file]
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
    ports = {"RONDA_GRPC_PORT": first.grpc_port, "RONDA_HTTP_PORT": first.http_port}
    with Server(**variables | ports) as second, Http(second) as http:
        assert http.call("ViewMatch", {"state": state})["state"] == state


def test_the_last_line_of_the_start_says_where_to_point_a_browser(server):
    ready = server.wait_for_log("ready")
    assert list(ready.items())[-1] == ("message", f"Open {server.url}/ in a browser to play.")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_address_means_the_same_addresses_on_both_ports():
    def opens(host, port):
        with suppress(OSError), socket.create_connection((host, port), 10):
            return True

    with Server("--host", "0.0.0.0", "--no-table", RONDA_API_KEYS=secrets.token_hex()) as server:
        assert opens("127.0.0.1", server.grpc_port)
        for host in ("127.0.0.1", "::1"):
            assert opens(host, server.http_port) == opens(host, server.grpc_port)
        assert f"http://localhost:{server.http_port}/docs" in server.log("ready")[0]["message"]


def test_on_macos_the_parent_keeps_no_socket_that_would_take_connections(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with reserve("127.0.0.1", 0, "--port") as port, socket.socket() as alone:
        alone.bind(("127.0.0.1", port))
        assert alone.getsockname()[1] == port


def test_on_windows_every_command_loads_and_serve_says_what_to_use():
    line = complaint(command=(sys.executable, "-c", AS_ON_WINDOWS))
    assert "use WSL or the container image" in line


def test_health_lists_its_services_and_reflection_speaks_v1(server):
    with grpc.insecure_channel(server.target) as channel:
        listed = health_pb2_grpc.HealthStub(channel).List(health_pb2.HealthListRequest(), 30)
        reflect = channel.stream_stream("/grpc.reflection.v1.ServerReflection/ServerReflectionInfo")
        asked = reflection_pb2.ServerReflectionRequest(list_services="").SerializeToString()
        [services] = reflect(iter([asked]), timeout=30)
    statuses = {name: one.status for name, one in listed.statuses.items()}
    assert statuses == dict.fromkeys(("", "ronda.v1.RefereeService"), 1)
    assert b"ronda.v1.RefereeService" in services
    assert server.log("library fault") == []


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left_behind(how):
    with Server("--workers", "2") as server:
        children = [pid for role in ROLES for pid in server.pids(role)]
        assert all(map(running, children))
        assert server.stop(how) == (-how if how is signal.SIGKILL else 0)
        eventually(lambda: not any(map(running, children)))


def test_on_sigterm_readiness_turns_false_while_calls_are_still_served():
    with Server("--drain-seconds", "4") as server, grpc.insecure_channel(server.target) as channel:
        check = health_pb2_grpc.HealthStub(channel).Check
        server.process.send_signal(signal.SIGTERM)
        eventually(lambda: b"SHUTTING_DOWN" in server.fetch("/readyz")[2])
        not_serving = health_pb2.HealthCheckResponse.NOT_SERVING
        eventually(lambda: check(health_pb2.HealthCheckRequest(), 30).status == not_serving)
        assert server.fetch("/healthz")[0] == 200
        with Http(server) as http, Grpc(server) as rpc:
            assert http.start() == rpc.start()
        assert server.process.wait(30) == 0


def test_a_health_watch_is_told_and_does_not_hold_up_the_stop():
    with Server() as server, grpc.insecure_channel(server.target) as channel:
        watch = health_pb2_grpc.HealthStub(channel).Watch(health_pb2.HealthCheckRequest(), 60)
        assert next(watch).status == health_pb2.HealthCheckResponse.SERVING
        server.process.send_signal(signal.SIGTERM)
        assert next(watch).status == health_pb2.HealthCheckResponse.NOT_SERVING
        assert server.process.wait(STOP_GRACE_SECONDS - 2) == 0


def test_calls_in_flight_finish_after_sigterm():
    with (
        Server() as server,
        Http(server) as http,
        Grpc(server) as rpc,
        ThreadPoolExecutor() as pool,
    ):
        [replayer] = server.pids("replays")
        os.kill(replayer, signal.SIGSTOP)
        replays = [pool.submit(caller.call, "ReplayMatch", LONG_REPLAY) for caller in (http, rpc)]
        uploading = socket.create_connection(("127.0.0.1", server.http_port), 60)
        uploading.sendall(
            b"POST /v1/matches:start HTTP/1.1\r\nHost: x\r\nContent-Length: 17\r\n\r\n{"
        )
        eventually(lambda: metric(server, "ronda_queue_depth", queue="replays") == 2)
        server.process.send_signal(signal.SIGTERM)
        eventually(lambda: is_closed(server.grpc_port) and is_closed(server.http_port))
        os.kill(replayer, signal.SIGCONT)
        with uploading:
            uploading.sendall(b'"ruleset":"war"}')
            assert uploading.recv(12) == b"HTTP/1.1 200"
        assert [len(replay.result()["steps"]) for replay in replays] == [10_000] * 2
        assert server.process.wait(30) == 0
