"""Metrics and logs: right, bounded, and free of secrets."""

import json
import queue
import random
import re
import sys

import grpc
import pytest

from tests.support.callers import Grpc, Http, metric, next_move
from tests.support.server import KEY, Server
from tests.support.waiting import eventually

TRACE = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01"
CARD = re.compile(r"-(coins|cups|swords|clubs|hearts|diamonds|spades)")
BROKEN_ENGINE = """
import sys, ronda_engine
from ronda_service.cli import main

def crash(match, *_, **__):
    raise KeyError(f"7-coins {match.seed}")

ronda_engine.play = ronda_engine.suggest = crash
sys.exit(main())
"""


def test_counts_are_right_across_transports_and_workers():
    with Server("--workers", "2") as server:
        for kind in (Http, Grpc) * 4:
            with kind(server) as caller:
                move = next_move(caller.start("kdbti"))
                caller.call("SuggestMove", {"state": move["state"], "seat": move["seat"]})
                caller.refusal("ApplyMove", move | {"seat": 1})
                caller.call("ApplyMove", move | {"move": {"resign": {}}})
        with Grpc(server) as rpc:
            assert len(list(rpc.stream([{"request": move}, {}]))) == 2
            with pytest.raises(grpc.RpcError):
                rpc.raw("Invented", b"")
        server.fetch("/invented")
        apply = {"grpc_method": "ApplyMove"}
        expected = [
            (8, "ronda_matches_started_total", {"ruleset": "kdoub"}),
            (8, "ronda_matches_finished_total", {"ruleset": "kdoub"}),
            (9, "ronda_moves_total", {"ruleset": "kdoub"}),
            (8, "ronda_refusals_total", {"reason": "NOT_YOUR_TURN"}),
            (8, "ronda_bot_seconds_count", {"level": "medium"}),
            (25, "ronda_states_opened_total", {"format": "1"}),
            (4, "grpc_server_handled_total", apply | {"grpc_code": "OK"}),
            (4, "grpc_server_handled_total", apply | {"grpc_code": "FAILED_PRECONDITION"}),
            (8, "grpc_server_handling_seconds_count", apply),
            (1, "grpc_server_handled_total", {"grpc_method": "StreamMoves", "grpc_code": "OK"}),
            (2, "ronda_stream_messages_total", {}),
            (4, "ronda_http_requests_total", {"call": "ApplyMove", "status": "422"}),
            (8, "ronda_http_request_seconds_count", {"call": "ApplyMove"}),
            (1, "ronda_build_info", {}),
        ]
        assert [
            (metric(server, name, **labels), name, labels) for _, name, labels in expected
        ] == expected
        assert b"nvented" not in server.fetch("/metrics")[2]


def test_a_call_that_its_caller_gave_up_on_counts_as_cancelled():
    with Server() as server, Grpc(server) as rpc:
        assert rpc.start()
        silence = queue.Queue()
        method = rpc.connection.stream_unary("/ronda.v1.RefereeService/ApplyMove")
        with pytest.raises(grpc.RpcError):
            method(iter(silence.get, None), timeout=0.5)
        silence.put(None)
        eventually(lambda: metric(server, "grpc_server_handled_total", grpc_code="CANCELLED") == 1)
        assert metric(server, "ronda_refusals_total") == 0


def test_a_log_line_carries_the_request_id_and_the_trace(caller, server):
    caller.call("ListRulesets", {}, {"traceparent": TRACE})
    assert server.log("call")[-1]["traceparent"] == TRACE
    refused = caller.refusal("ViewMatch", {}, {"traceparent": TRACE})
    line = server.log("refusal")[-1]
    assert (line["requestId"], line["traceparent"]) == (refused.request_id, TRACE)
    assert (line["call"], line["reason"]) == ("ViewMatch", "MALFORMED_REQUEST")
    caller.refusal("ViewMatch", {}, {"traceparent": '"}{"event":"forged'})
    assert "traceparent" not in server.log("refusal")[-1]


def test_a_refusal_is_logged_with_its_ruleset_and_a_short_user_agent(server):
    agent = 'Tea/1.0 "}{ ' + "x" * 500
    with Http(server) as http, Grpc(server, [("grpc.primary_user_agent", agent)]) as rpc:
        state = http.start("ronda-family")["state"]
        for call, request in [
            ("ApplyMove", {"state": state, "seat": 1, "move": {"timeout": {}}}),
            ("SuggestMove", {"state": state, "seat": 1, "level": "hard"}),
            ("PlayBots", {"state": state, "bots": [{"seat": 7}]}),
            ("StartMatch", {"ruleset": " Ronda-Family", "seatCount": 9}),
        ]:
            for refused in (
                http.refusal(call, request, {"User-Agent": agent}),
                rpc.refusal(call, request),
            ):
                line = server.wait_for_request(refused.request_id)
                assert (line["ruleset"], line["userAgent"]) == ("ronda-family", agent[:120])


def test_endings_lengths_and_timeouts_are_counted():
    with Server() as server, Http(server) as http:
        for last in ("resign", "leave", "leave"):
            update = http.start("kdoub")
            for move in ("timeout", "timeout", last):
                update = http.call("ApplyMove", next_move(update) | {"move": {move: {}}})
        expected = [
            (1, "ronda_match_endings_total", {"reason": "RESIGNATION"}),
            (2, "ronda_match_endings_total", {"reason": "DESERTION"}),
            (3, "ronda_match_moves_count", {}),
            (9, "ronda_match_moves_sum", {}),
            (6, "ronda_timeouts_total", {}),
        ]
        for count, name, labels in expected:
            assert metric(server, name, ruleset="kdoub", **labels) == count, name


def test_no_log_line_metric_or_error_holds_a_state_seed_key_or_card():
    seed, api_key = "5eed" * 16, "an-api-key-that-is-secret"
    secrets, errors = [seed, KEY, api_key], []
    headers = {"authorization": f"Bearer {api_key}"}
    with Server("--log-level", "debug", RONDA_API_KEYS=api_key) as server:
        for kind in (Http, Grpc):
            for ruleset in ("ronda-classic", "kdoub", "sotta", "kent", "battle"):
                with kind(server) as caller:
                    update = caller.call("StartMatch", {"ruleset": ruleset, "seed": seed}, headers)
                    move = next_move(update, random.Random(2))
                    state, cards = update["state"], update["public"]["deck"]["cards"]
                    secrets += [state[8:40], caller.call("ApplyMove", move, headers)["state"][8:40]]
                    wrong = [
                        ("StartMatch", {"ruleset": state}),
                        ("StartMatch", {"ruleset": ruleset, "seed": seed + "!"}),
                        (
                            "StartMatch",
                            {"ruleset": ruleset, "setup": {"deck": cards[:1] * len(cards)}},
                        ),
                        ("ApplyMove", move | {"state": state[:-1]}),
                        ("ApplyMove", move | {"move": {"play": {"card": state}}}),
                        (
                            "ApplyMove",
                            move | {"move": {"swap": {"give": cards[:4], "take": cards[:4]}}},
                        ),
                        (
                            "ApplyMove",
                            move | {"move": {"claim": {"cards": cards[:3], "rank": seed}}},
                        ),
                        ("SuggestMove", {"state": state, "seat": 0, "level": state}),
                    ]
                    for name in (state, seed, "q-hearts"):
                        wrong.append(("StartMatch", {"ruleset": ruleset, "options": {name: name}}))
                    errors += [caller.refusal(*call, headers).detail for call in wrong]
                    stranger = {"authorization": f"Bearer {api_key}x", "traceparent": state}
                    errors.append(caller.refusal("ApplyMove", move, stranger).detail)
        errors.append(server.fetch(f"/{state}?seed={seed}")[2].decode())
        metrics = server.fetch("/metrics")[2].decode()
        server.stop()
        log = server.log_text()
    assert len([json.loads(line) for line in log.splitlines()]) > len(errors)
    for text in (log, metrics, *errors):
        assert not CARD.search(text)
        assert not any(secret in text for secret in secrets)


def test_a_crash_gives_a_request_id_and_nothing_else():
    with Server(command=(sys.executable, "-c", BROKEN_ENGINE)) as server:
        for kind in (Http, Grpc):
            with kind(server) as caller:
                move = next_move(caller.start(seed="kept-secret"))
                asked = {"state": move["state"], "seat": move["seat"], "level": "hard"}
                for refused in (
                    caller.refusal("ApplyMove", move),
                    caller.refusal("SuggestMove", asked),
                ):
                    assert (refused.reason, refused.detail) == (
                        "INTERNAL",
                        f"request {refused.request_id}",
                    )
                    [line] = [
                        one for one in server.log("fault") if one["requestId"] == refused.request_id
                    ]
                    assert (line["exception"], line["stack"][-1][-5:]) == ("KeyError", "crash")
        with Grpc(server) as rpc:
            assert [one["error"]["reason"] for one in rpc.stream([{"request": move}] * 2)] == [
                "INTERNAL"
            ] * 2
            [result] = rpc.call("BatchApplyMoves", {"requests": [move]})["results"]
            assert result["error"]["detail"] == f"request {result['error']['requestId']}"
        assert "kept-secret" not in server.log_text()
        assert not CARD.search(server.log_text())
