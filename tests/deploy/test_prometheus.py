"""A real Prometheus, with the shipped configuration, watches a server with two workers."""

import contextlib
import json
import math
import random
import re
import shutil
import urllib.parse
import urllib.request
from collections import Counter

import grpc
import pytest
import yaml

from ronda.v1 import service_pb2 as pb
from ronda.v1.service_pb2_grpc import RefereeServiceStub
from ronda_client import Client, RondaError, to_dict
from tests.deploy.matches import is_over, next_move
from tests.deploy.parts import DEPLOY, listening, output, substituted
from tests.support.processes import free_port
from tests.support.programs import program
from tests.support.server import Server
from tests.support.waiting import wait_until

ALERTS = DEPLOY / "prometheus/alerts.yml"
ALERT_TESTS = DEPLOY / "prometheus/alerts.test.yml"
RULES = {rule["alert"]: rule for rule in yaml.safe_load(ALERTS.read_text())["groups"][0]["rules"]}
DASHBOARD = json.loads((DEPLOY / "grafana/dashboards/ronda.json").read_text())
PANELS = {panel["title"]: panel for panel in DASHBOARD["panels"]}
GRAFANA_VARIABLES = {
    "$namespace": "",
    "$instance": ".+",
    "$__rate_interval": "5m",
    "$__range": "1h",
}
ABSENT = {"start": {"ruleset": "battle", "seed": "x"}, "control": {"bots": [{"seat": 1}]}}

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def filled(query):
    return re.sub(r"\$\w+", lambda name: GRAFANA_VARIABLES[name[0]], query)


class Prometheus:
    def __init__(self, port):
        self._url = f"http://127.0.0.1:{port}/api/v1"

    def get(self, path, **parameters):
        url = f"{self._url}/{path}?{urllib.parse.urlencode(parameters)}"
        with _DIRECT.open(url, timeout=30) as reply:
            return json.load(reply)["data"]

    def query(self, expression):
        """The labels and value of each series that has a number."""
        series = self.get("query", query=expression)["result"]
        found = [(one["metric"], float(one["value"][1])) for one in series]
        return [(labels, value) for labels, value in found if not math.isnan(value)]

    def totals(self, metric, *labels):
        found = self.query(f"sum by ({', '.join(labels)}) ({metric}) > 0")
        return {"/".join(one[label] for label in labels): value for one, value in found}

    def wait_for_scrapes(self):
        def scrapes():
            try:
                return sum(value for _, value in self.query("sum_over_time(up[1h])"))
            except OSError:
                return 0  # It opens its port before its database.

        enough = scrapes() + 2
        wait_until(lambda: scrapes() >= enough, "Prometheus has scraped")


def make_calls(server, prometheus):
    """Plays over every transport, and keeps its own count of what it did."""
    made = {name: Counter() for name in ("grpc", "http", "moves", "matches")}
    chance = random.Random(5)

    def by_json(call, verb, request):
        status, reply = server.post(verb, request)
        made["http"][f"{call}/{status}"] += 1
        return reply

    def by_grpc(call, method, *arguments, **more):
        # A connection for each call, so that the calls reach both workers.
        with Client(server.target, retries=0, timeout=60) as client:
            try:
                reply, code = to_dict(method(client, *arguments, **more)), "OK"
            except RondaError as error:
                reply, code = None, error.code.name
        made["grpc"][f"{call}/{code}"] += 1
        return reply

    for ruleset in ("ronda-classic", "kdoub", "ronda-classic"):
        update = by_grpc("StartMatch", Client.start_match, ruleset, seed=str(chance.random()))
        made["matches"][ruleset] += 1
        while not is_over(update):
            request = {"state": update["state"], **next_move(update, chance, resign_at=24)}
            if update["public"]["revision"] % 2:
                update = by_json("ApplyMove", "applyMove", request)
            else:
                update = by_grpc("ApplyMove", Client.apply_move, **request)
            made["moves"][ruleset] += 1

    late = request | {"state": update["state"]}
    by_json("ApplyMove", "applyMove", late)
    by_grpc("ApplyMove", Client.apply_move, **late)
    by_json("ViewMatch", "view", {"state": "torn"})
    advice = {"state": request["state"], "seat": request["seat"], "level": "easy"}
    by_json("SuggestMove", "suggestMove", advice)
    prometheus.wait_for_scrapes()  # A rate needs to have seen the series before it grew.
    by_grpc("SuggestMove", Client.suggest_move, **advice)

    # A player who never moves is away after three timeouts. The last wake-up is a second late.
    reply = by_json("AdvanceMatch", "advance", ABSENT | {"now": 0})
    made["matches"]["battle"] += 1
    for late_by in (0, 0, 1):
        wake_up = {"state": reply["state"], "now": reply["wakeAt"] + late_by}
        made["moves"]["battle"] += sum("move" in step for step in reply["steps"])
        reply = by_json("AdvanceMatch", "advance", wake_up)
    made["moves"]["battle"] += len(reply["steps"])
    assert reply["clock"]["away"] == [0]

    # The last move five times more, each of which ends the match again, and one too late.
    with grpc.insecure_channel(server.target) as channel:
        messages = [pb.StreamMovesRequest(request=one) for one in (*[request] * 5, late)]
        assert len(list(RefereeServiceStub(channel).StreamMoves(iter(messages), 60))) == 6
    made["grpc"]["StreamMoves/OK"] += 1
    made["moves"][ruleset] += 5
    made["finished"] = made["matches"] + Counter({ruleset: 5, "battle": -1})
    return made


@contextlib.contextmanager
def watching(folder, shipped, changes):
    binary, config, port = program("prometheus"), folder / shipped, free_port()
    config.write_text(substituted(DEPLOY / "prometheus" / shipped, changes))
    shutil.copy(ALERTS, folder)
    command = [binary, f"--config.file={config}", f"--storage.tsdb.path={folder}/data"]
    with listening([*command, f"--web.listen-address=127.0.0.1:{port}"], port, folder / "log"):
        prometheus = Prometheus(port)
        prometheus.wait_for_scrapes()
        yield prometheus


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    with Server("--workers", "2", "--log-level", "debug") as server:
        changes = {"ronda:8080": f"127.0.0.1:{server.http_port}", "15s": "1s"}
        with watching(tmp_path_factory.mktemp("watch"), "prometheus.yml", changes) as prometheus:
            made = make_calls(server, prometheus)
            prometheus.wait_for_scrapes()
            yield server, prometheus, made


@pytest.fixture
def prometheus(watched):
    return watched[1]


def test_counts_equal_the_calls_made_on_all_workers(watched):
    server, prometheus, made = watched
    served = {entry["pid"] for entry in server.log("call")}
    assert served == {*server.pids("grpc"), *server.pids("http")}
    assert len(served) == 4

    totals = prometheus.totals
    assert totals("grpc_server_handled_total", "grpc_method", "grpc_code") == made["grpc"]
    assert totals("ronda_http_requests_total", "call", "status") == made["http"]
    assert totals("ronda_stream_messages_total", "grpc_code") == {"OK": 5, "FAILED_PRECONDITION": 1}
    assert totals("grpc_server_handling_seconds_count", "job") == {"ronda": made["grpc"].total()}
    assert totals("ronda_http_request_seconds_count", "job") == {"ronda": made["http"].total()}
    assert totals("ronda_stream_message_seconds_count", "job") == {"ronda": 6}
    assert totals("ronda_moves_total", "ruleset") == made["moves"]
    assert totals("ronda_matches_started_total", "ruleset") == made["matches"]
    assert totals("ronda_matches_finished_total", "ruleset") == made["finished"]
    assert totals("ronda_refusals_total", "reason") == {"MATCH_OVER": 3, "STATE_INVALID": 1}
    bots_moves = made["moves"]["battle"] - 3
    assert totals("ronda_bot_seconds_count", "level") == {"easy": 2, "medium": bots_moves}
    assert totals("ronda_absences_total", "ruleset") == {"battle": 1}
    assert totals("ronda_wake_late_seconds_count", "job") == {"ronda": 3}
    assert totals("ronda_wake_late_seconds_sum", "job") == {"ronda": 1}
    [key_id] = server.wait_for_log("ready")["keyIds"]
    opened = made["moves"].total() - bots_moves + 5
    assert totals("ronda_states_opened_total", "key_id") == {key_id: opened}
    assert totals("ronda_build_info", "sealing_key_id") == {key_id: 1}
    limits = {"batches": 4 * 256, "bots": 4 * 32, "replays": 4 * 32, "reviews": 4 * 16}
    assert totals("ronda_queue_limit", "queue") == limits


@pytest.mark.parametrize("title", PANELS)
def test_every_dashboard_query_returns_data(prometheus, title):
    assert PANELS[title]["targets"]
    for target in PANELS[title]["targets"]:
        expression = filled(target["expr"])
        series = prometheus.query(expression)
        assert series, expression
        named = set(re.findall(r"{{(\w+)}}", target["legendFormat"]))
        assert all(set(labels) == named for labels, _ in series), "each line has its own legend"


def test_the_dashboard_can_list_the_replicas(watched):
    server, prometheus, _ = watched
    [query] = [one["query"] for one in DASHBOARD["templating"]["list"] if one["name"] == "instance"]
    metric, label = re.fullmatch(r"label_values\((.+), (\w+)\)", filled(query)).groups()
    replicas = prometheus.get(f"label/{label}/values", **{"match[]": metric})
    assert replicas == [f"127.0.0.1:{server.http_port}"]


@pytest.mark.parametrize("alert", RULES)
def test_every_alert_measures_something(prometheus, alert):
    measure = re.fullmatch(r"(.*) [<>] [\d.]+\s*", RULES[alert]["expr"], re.S)[1]
    assert prometheus.query(measure), measure
    selectors = re.findall(r"\b(?:ronda_\w+|grpc_server_\w+|up)\b(?:{.*?})?", measure)
    assert selectors
    for selector in selectors:
        assert prometheus.query(selector), selector


def test_prometheus_runs_the_rules_and_illegal_moves_fire_none(prometheus):
    [group] = prometheus.get("rules")["groups"]
    assert {rule["name"]: rule["health"] for rule in group["rules"]} == dict.fromkeys(RULES, "ok")
    assert not prometheus.query('ALERTS{alertstate="firing"}')


def test_the_job_for_kubernetes_finds_each_pod_once_under_the_name_that_alerts_use(
    server, tmp_path
):
    pod = yaml.safe_load((DEPLOY / "kubernetes/deployment.yaml").read_text())["spec"]["template"]
    ours = pod["metadata"]["labels"]["app.kubernetes.io/name"]
    ports = {"grpc": server.grpc_port, "http": server.http_port}
    pods = [("a", ours, "Running"), ("b", ours, "Pending"), ("c", "other", "Running")]
    # What discovery would find is listed instead, since no cluster is at hand.
    found = [
        {
            "targets": [f"127.0.0.1:{ports[port['name']]}"],
            "labels": {
                "__meta_kubernetes_namespace": "production",
                "__meta_kubernetes_pod_name": name,
                "__meta_kubernetes_pod_label_app_kubernetes_io_name": label,
                "__meta_kubernetes_pod_phase": phase,
                "__meta_kubernetes_pod_container_port_name": port["name"],
            },
        }
        for name, label, phase in pods
        for port in pod["spec"]["containers"][0]["ports"]
    ]
    listed = f"scrape_interval: 1s\n    static_configs: {json.dumps(found)}"
    changes = {"kubernetes_sd_configs:\n      - role: pod": listed}
    with watching(tmp_path, "kubernetes.yml", changes) as prometheus:
        assert prometheus.totals("up", "job", "namespace", "instance") == {"ronda/production/a": 1}
        assert len(prometheus.get("targets")["activeTargets"]) == 1
        assert not prometheus.query(RULES["RondaDown"]["expr"])


def test_no_alert_or_panel_adds_one_namespace_to_another():
    for rule in RULES.values():
        assert not re.search(r"\b(sum|count)\b(?! by \(namespace)", rule["expr"]), rule["alert"]
    for target in (target for panel in PANELS.values() for target in panel["targets"]):
        selectors = re.findall(
            r"\b(?:ronda_\w+|grpc_server_\w+|up)\b({namespace=)?", target["expr"]
        )
        assert set(selectors) == {"{namespace="}, target["expr"]


def test_each_alert_fires_when_it_should():
    output(program("promtool"), "test", "rules", ALERT_TESTS)
    cases = yaml.safe_load(ALERT_TESTS.read_text())["tests"]
    checks = [check for case in cases for check in case.get("alert_rule_test", [])]
    assert {check["alertname"] for check in checks if check.get("exp_alerts")} == set(RULES)


def test_the_metrics_follow_the_conventions(watched):
    output(program("promtool"), "check", "metrics", input=watched[0].fetch("/metrics")[2].decode())
