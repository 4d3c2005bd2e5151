"""What the shipped nginx configuration must let through, and what it must hide."""

import json
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import jsonschema_rs
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from ronda.v1 import service_pb2 as pb
from ronda.v1.service_pb2_grpc import RefereeServiceStub
from ronda_api.calls import CALLS
from ronda_api.later import Queue
from ronda_api.limits import MAX_REQUEST_BYTES
from ronda_client import Client, RondaError
from ronda_service.config.settings import Settings
from ronda_service.runtime.inbox import terms
from tests.deploy.cluster import API_KEY, behind_nginx
from tests.deploy.parts import DEPLOY, ROOT, listening
from tests.support.callers import ROUTES
from tests.support.processes import free_port
from tests.support.server import RONDA, Server
from tests.support.waiting import eventually

OPENAPI = json.loads((ROOT / "proto/ronda/v1/openapi.json").read_text())
START = {"ruleset": "battle", "seed": "through nginx"}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with behind_nginx(tmp_path_factory.mktemp("nginx")) as running:
        yield running


@pytest.fixture
def own_cluster(tmp_path_factory):
    with behind_nginx(tmp_path_factory.mktemp("nginx")) as running:
        yield running


def no_retries(cluster):
    return Client(cluster.target, api_key=API_KEY, retries=0, timeout=30)


def refusal(answer):
    status, headers, problem = answer
    assert headers["Content-Type"] == "application/problem+json; charset=utf-8"
    jsonschema_rs.validate(OPENAPI["components"]["schemas"]["Problem"], problem)
    assert problem["status"] == status
    return status, problem["reason"]


def grpc_reason(call, *arguments):
    with pytest.raises(RondaError) as raised:
        call(*arguments)
    return raised.value.reason


def test_both_transports_reach_both_replicas(cluster):
    with no_retries(cluster) as client:
        for _ in range(8):
            client.list_rulesets()
            assert cluster.fetch("/v1/rulesets")[0] == 200
    for replica in cluster.replicas:
        lines = replica.server.fetch("/metrics")[2].decode().splitlines()
        counts = [line for line in lines if "ListRulesets" in line and "_total{" in line]
        assert [float(line.split()[-1]) > 0 for line in counts] == [True, True], counts


def test_health_passes_and_metrics_do_not(cluster):
    with grpc.insecure_channel(cluster.target) as channel:
        health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), 30)
    assert health.status == health.SERVING
    assert cluster.fetch("/readyz", headers={})[0] == 200
    for path in ("/metrics", "//metrics", "/%6detrics", "/metrics?x"):
        assert refusal(cluster.fetch(path)) == (404, "NOT_FOUND")


def test_refusals_keep_their_reasons(cluster):
    assert refusal(cluster.fetch("/v1/rulesets", headers={})) == (401, "UNAUTHENTICATED")
    with Client(cluster.target, retries=0) as stranger, no_retries(cluster) as client:
        assert grpc_reason(stranger.list_rulesets) == "UNAUTHENTICATED"
        assert grpc_reason(client.start_match, "poker") == "UNKNOWN_RULESET"


def test_the_slow_calls_pass(cluster):
    with no_retries(cluster) as client:
        state = client.start_match(**START).state
        assert client.replay_match(START, []).update.state == state
        assert client.suggest_move(state, 0).HasField("flip")
    assert cluster.fetch("/v1/matches:replay", {"start": START})[2]["update"]["state"] == state
    advice = cluster.fetch("/v1/matches:suggestMove", {"state": state, "seat": 0})[2]
    assert advice == {"move": {"flip": {}}}


def test_every_call_that_may_wait_in_a_queue_is_given_the_time():
    text = (DEPLOY / "nginx/ronda.conf").read_text()
    places = re.findall(r"location ~ (\S+) {[^}]*read_timeout (\d+)s", text)
    # A batch is refused unless its wait is short, so it needs no more time than a move.
    queues = {name: call.queue for name, call in CALLS.items() if call.queue is not Queue.BATCHES}
    queues |= dict.fromkeys(("AdvanceMatch", "PlayBots", "SuggestMove"), Queue.BOTS)
    for name in queues.keys() & ROUTES.keys():
        needed = [terms(Settings())[queues[name]].patience + 5] if queues[name] else []
        for path in f"/ronda.v1.RefereeService/{name}", ROUTES[name][1]:
            assert [int(given) for place, given in places if re.search(place, path)] == needed


def test_the_manuals_recipe_starts_replicas_that_demand_a_key(tmp_path):
    page = (ROOT / "docs/operations.md").read_text()
    recipe = re.search(r"\*\*nginx\*\*.*?```sh\n(.*?)```", page, re.S)[1]
    ports = {old: free_port() for old in re.findall(r"-port (\d+)", recipe)}
    assert all(f"127.0.0.1:{old} " in (DEPLOY / "nginx/ronda.conf").read_text() for old in ports)
    recipe = re.sub(r"(?<=-port )\d+", lambda old: str(ports[old[0]]), recipe)
    folder = tmp_path / "deploy/nginx"
    folder.mkdir(parents=True)
    script = f"""
        cd {tmp_path}; PATH={Path(RONDA).parent}:$PATH; trap 'kill $(jobs -p); wait' TERM
        {recipe} wait"""
    with listening(["bash", "-c", script], ports["8081"], tmp_path / "log"):
        key = {"Authorization": f"Bearer {(folder / 'api-keys').read_text().strip()}"}
        first, second = (Server.at({"grpcPort": 0, "httpPort": ports[n]}) for n in ("8081", "8082"))
        eventually(lambda: second.fetch("/health"), seconds=60)
        state = {"state": first.post("start", START, key)[1]["state"]}
        assert second.post("view", state, key)[0] == 200
        assert [replica.post("view", state)[0] for replica in (first, second)] == [401, 401]


def test_the_size_limit_is_the_referees_to_the_byte(cluster):
    body = json.dumps(START).encode().ljust(MAX_REQUEST_BYTES)
    assert cluster.fetch("/v1/matches:start", body)[0] == 200
    answer = cluster.fetch("/v1/matches:start", body + b" ")
    assert refusal(answer) == (413, "REQUEST_TOO_LARGE")
    assert answer[1]["Access-Control-Allow-Origin"] == "*"
    state = "x" * (MAX_REQUEST_BYTES - 4)
    assert pb.ViewMatchRequest(state=state).ByteSize() == MAX_REQUEST_BYTES
    with no_retries(cluster) as client:
        assert grpc_reason(client.view_match, state) == "STATE_INVALID"
        assert grpc_reason(client.view_match, state + "x") == "REQUEST_TOO_LARGE"


def test_a_stream_may_carry_more_than_one_request_may(cluster):
    with no_retries(cluster) as client:
        state = client.start_match(**START).state
    move = {"state": state, "seat": 0, "move": {"flip": {}}}
    moves = [move, move | {"state": "x" * (MAX_REQUEST_BYTES // 2)}] * 5
    ids = list(map(str, range(len(moves))))
    messages = (pb.StreamMovesRequest(id=one, request=moves[int(one)]) for one in ids)
    with grpc.insecure_channel(cluster.target) as channel:
        metadata = [("authorization", f"Bearer {API_KEY}")]
        replies = list(RefereeServiceStub(channel).StreamMoves(messages, 60, metadata))
    assert [reply.id for reply in replies] == ids
    outcomes = [reply.error.reason or reply.update.public.revision for reply in replies]
    assert outcomes == [1, "STATE_INVALID"] * 5


def test_calls_find_a_living_replica_until_none_is_left(own_cluster):
    first, second = own_cluster.replicas
    with no_retries(own_cluster) as client, ThreadPoolExecutor(8) as callers:
        state = client.start_match(**START).state

        def answers(grpc_client):
            calls = [
                lambda: grpc_client.start_match(**START).state,
                lambda: own_cluster.fetch("/v1/matches:start", START)[2].get("state"),
            ]
            return set(callers.map(lambda call: call(), calls * 4))

        # A frozen replica still takes calls. nginx sends JSON again, but keeps no copy of
        # a gRPC message, which is therefore the client's to retry.
        first.signal_all(signal.SIGSTOP)
        try:
            with Client(own_cluster.target, api_key=API_KEY, timeout=60) as retrying:
                assert answers(retrying) == {state}
        finally:
            first.kill()
        assert answers(client) == {state}

        second.kill()
        answer = own_cluster.fetch("/v1/matches:start", START)
        assert refusal(answer) == (503, "OVERLOADED")
        assert answer[1]["Retry-After"] == "1"
        assert answer[1]["Access-Control-Allow-Origin"] == "*"
        assert answer[1]["Access-Control-Expose-Headers"] == "Retry-After"
        asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "a, b"}
        status, headers, _ = own_cluster.fetch("/v1/matches:start", None, asked, "OPTIONS")
        assert (status, headers["Access-Control-Allow-Origin"]) == (204, "*")
        assert headers["Access-Control-Allow-Headers"] == "a, b"
        assert grpc_reason(client.list_rulesets) == "NETWORK"
