"""Starting, supervising and stopping."""

import os
import signal
import socket
import stat
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from ronda_service.runtime.worker import STOP_GRACE_SECONDS
from tests.support.doors import Grpc, Http, metric
from tests.support.processes import free_port
from tests.support.server import KEY, RONDA, Server, clean_environment
from tests.support.waiting import eventually

ROLES = ("grpc", "http", "bots", "replays")
LONG_REPLAY = {
    "start": {"ruleset": "kent", "seed": "x"},
    "moves": [{"seat": 0, "move": {"signal": {"gesture": 2}}}] * 10_000,
}


def complaint(*flags, **variables):
    environment = clean_environment(**{"RONDA_GRPC_PORT": 0, "RONDA_HTTP_PORT": 0} | variables)
    ended = subprocess.run(
        [RONDA, "serve", *map(str, flags)],
        env=environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (2, "", 1), ended.stderr
    return ended.stderr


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


def test_dead_workers_are_replaced_and_their_counts_kept():
    with Server("--workers", "2") as server:
        assert [len(server.pids(role)) for role in ROLES] == [2, 2, 1, 1]
        with Http(server) as http:
            asked = {"state": http.start()["state"], "seat": 0}
        for pid in [pid for role in ROLES for pid in server.pids(role)]:
            os.kill(pid, signal.SIGKILL)
        server.wait_for_log("worker started", 12)
        eventually(lambda: server.fetch("/readyz")[0] == 200)
        for kind in (Http, Grpc):
            with kind(server) as door:
                assert door.call("SuggestMove", asked)["move"]
        assert metric(server, "ronda_worker_restarts_total") == 6
        assert metric(server, "ronda_matches_started_total") == 1


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left_behind(how, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    with Server("--workers", "2", TMPDIR=folder) as server:
        children = [pid for role in ROLES for pid in server.pids(role)]
        assert all(map(running, children))
        assert server.stop(how) == (-how if how is signal.SIGKILL else 0)
        eventually(lambda: not any(map(running, children)))
    assert list(folder.iterdir()) == []


def test_on_sigterm_readiness_turns_false_while_calls_are_still_served():
    with Server("--drain-seconds", "4") as server, grpc.insecure_channel(server.target) as channel:
        check = health_pb2_grpc.HealthStub(channel).Check
        server.process.send_signal(signal.SIGTERM)
        eventually(lambda: b"SHUTTING_DOWN" in server.fetch("/readyz")[2])
        not_serving = health_pb2.HealthCheckResponse.NOT_SERVING
        eventually(lambda: check(health_pb2.HealthCheckRequest()).status == not_serving)
        assert server.fetch("/healthz")[0] == 200
        with Http(server) as http, Grpc(server) as rpc:
            assert http.start() == rpc.start()
        assert server.process.wait(30) == 0


def test_a_health_watch_is_told_and_does_not_hold_up_the_stop():
    with Server() as server, grpc.insecure_channel(server.target) as channel:
        watch = health_pb2_grpc.HealthStub(channel).Watch(health_pb2.HealthCheckRequest())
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
        replays = [pool.submit(door.call, "ReplayMatch", LONG_REPLAY) for door in (http, rpc)]
        uploading = socket.create_connection(("127.0.0.1", server.http_port))
        uploading.sendall(
            b"POST /v1/matches:start HTTP/1.1\r\nHost: x\r\nContent-Length: 17\r\n\r\n{"
        )
        eventually(lambda: metric(server, "ronda_queue_depth", queue="replays") == 2)
        server.process.send_signal(signal.SIGTERM)
        time.sleep(1)
        os.kill(replayer, signal.SIGCONT)
        with uploading:
            uploading.sendall(b'"ruleset":"war"}')
            assert uploading.recv(12) == b"HTTP/1.1 200"
        assert [len(replay.result()["steps"]) for replay in replays] == [10_000] * 2
        assert server.process.wait(30) == 0
