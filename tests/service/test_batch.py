"""BatchApplyMoves."""

import json
import random

import pytest

from ronda_engine import RULESETS
from tests.support.callers import Grpc, metric, next_move, refusal_of
from tests.support.server import Server
from tests.support.waiting import eventually


def moves(caller, count):
    luck, names = random.Random(1), list(RULESETS)
    return [next_move(caller.start(names[n % 8], seed=str(n)), luck) for n in range(count)]


@pytest.mark.parametrize("count", [0, 1, 9, 64])
def test_each_result_is_what_apply_move_gives(both, http, count):
    requests = moves(http, count)
    results = both("BatchApplyMoves", {"requests": requests})["results"]
    assert results == [{"update": http.call("ApplyMove", one)} for one in requests]


def test_a_refused_entry_does_not_touch_its_neighbours(caller, server):
    good = next_move(caller.start())
    bad = [good | {"seat": 1, "narrate": {"language": "fr"}}, {}, good | {"state": "x"}]
    before = metric(server, "ronda_moves_total"), metric(server, "ronda_refusals_total")
    first, *middle, last = caller.call("BatchApplyMoves", {"requests": [good, *bad, good]})[
        "results"
    ]
    after = metric(server, "ronda_moves_total"), metric(server, "ronda_refusals_total")
    assert (after[0] - before[0], after[1] - before[1]) == (2, 3)
    assert first == last == {"update": caller.call("ApplyMove", good)}
    assert [result["error"]["code"] for result in middle] == [9, 3, 3]
    for request, result in zip(bad, middle, strict=True):
        alone, error = caller.refusal("ApplyMove", request), result["error"]
        assert (error["reason"], error["detail"]) == (alone.reason, alone.detail)
        assert error.get("message") == alone.message
        assert server.wait_for_request(error["requestId"])["call"] == "BatchApplyMoves"


def test_an_entry_that_is_not_a_request_is_refused_alone(http):
    good = json.dumps(next_move(http.start()))
    bad = [
        "null",
        "7",
        '{"seat": "x"}',
        '{"sate": 1}',
        '{"seat": 0, "seat": 1}',
        '{"state": "\\ud800"}',
    ]
    body = f'{{"requests": [{", ".join([*bad, good])}]}}'.encode()
    *refused, accepted = http.call("BatchApplyMoves", body)["results"]
    assert [one["error"]["reason"] for one in refused] == ["MALFORMED_REQUEST"] * len(bad)
    assert accepted["update"]["public"]["revision"] == 1


def test_only_an_unreadable_or_overlong_batch_fails_whole(refusal, http, rpc):
    refusal("BatchApplyMoves", {"requests": [{}] * 65}, "MALFORMED_REQUEST", "at most 64")
    for caller, body in ((rpc, b"\xff\xff"), (http, b'{"requests": {}}'), (http, b'{"moves": []}')):
        assert caller.refusal("BatchApplyMoves", body).reason == "MALFORMED_REQUEST"


def test_a_full_batch_with_every_seat_named_is_not_too_large(both, http):
    players = [{"name": "Nom, prénom", "language": "fr"}] * 8
    request = next_move(http.start("kent", seatCount=8)) | {"narrate": {"players": players}}
    results = both("BatchApplyMoves", {"requests": [request] * 64})["results"]
    assert all("update" in result for result in results)


def test_a_few_calls_are_shed_when_they_hold_many_moves():
    """Too few calls to be shed as calls, or for their bytes, and over a second of moves."""

    def queued_or_refused():
        return metric(server, "ronda_queue_depth") + metric(server, "ronda_refusals_total")

    with Server() as server, Grpc(server) as rpc:
        body = rpc.encode("BatchApplyMoves", {"requests": [next_move(rpc.start())] * 64})
        assert 150 * len(body) < 4 << 20
        method = rpc.connection.unary_unary("/ronda.v1.RefereeService/BatchApplyMoves")
        with server.held("batches"):
            calls = [method.future(body, timeout=60) for _ in range(150)]
            eventually(lambda: queued_or_refused() == 150)
        errors = [call.exception() for call in calls]
        refusals = [refusal_of(error) for error in errors if error]
        assert {one.reason for one in refusals} == {"OVERLOADED"}
        assert any("s of work" in one.detail for one in refusals)
        assert metric(server, "ronda_moves_total") == 64 * errors.count(None) > 0
