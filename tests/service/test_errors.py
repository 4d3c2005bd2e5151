"""Each refusal has the same reason and detail through both transports."""

import pytest

from tests.support.callers import OPENAPI, ROUTES, Http, next_move
from tests.support.server import Server

PLAY = {"play": {"card": "7-coins"}}


@pytest.mark.parametrize(
    ("change", "reason", "naming"),
    [
        ({"ruleset": ""}, "MALFORMED_REQUEST", "ruleset"),
        ({"ruleset": "poker"}, "UNKNOWN_RULESET", "ronda-classic"),
        ({"seed": "é" * 33}, "MALFORMED_REQUEST", "seed"),
        ({"seatCount": 0}, "INVALID_SEAT_COUNT", "2, 3 or 4"),
        ({"options": {"targte": "21"}}, "INVALID_OPTION", "'targte'"),
        ({"options": {"x" * 256: "21"}}, "INVALID_OPTION", "target"),
        ({"options": {"target": "0", "race": "0"}}, "INVALID_OPTION", "options.race"),
        ({"seatCount": 3, "options": {"deal": "fours"}}, "INVALID_OPTION", "options.deal"),
        ({"setup": {"deck": ["x"] * 1001}}, "MALFORMED_REQUEST", "setup.deck"),
        ({"options": dict.fromkeys(map(str, range(1001)), "")}, "MALFORMED_REQUEST", "options"),
        ({"setup": {"dealer": 2}}, "INVALID_SETUP", "setup.dealer"),
        ({"setup": {"scores": [41, 0]}}, "INVALID_SETUP", "setup.scores[0]"),
        ({"setup": {"deck": ["7-coins"]}}, "INVALID_SETUP", "setup.deck"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_start(refusal, change, reason, naming):
    refusal("StartMatch", {"ruleset": "ronda-classic"} | change, reason, naming)


@pytest.mark.parametrize(
    ("ruleset", "move", "reason", "naming"),
    [
        ("ronda-classic", {}, "INVALID_MOVE", "move"),
        ("ronda-classic", {"play": {}}, "MALFORMED_REQUEST", "move.play.card"),
        ("ronda-classic", {"play": {"card": "8-coins"}}, "UNKNOWN_CARD", "move.play.card"),
        ("ronda-classic", {"play": {"card": "q-hearts"}}, "UNKNOWN_CARD", "move.play.card"),
        ("ronda-classic", {"declare": {}}, "NOTHING_TO_DECLARE", "move.declare"),
        ("ronda-classic", {"flip": {}}, "MOVE_NOT_IN_GAME", "move.flip"),
        ("kdoub", {"challenge": {}}, "NOTHING_TO_CHALLENGE", "move.challenge"),
        ("kdoub", {"claim": {}}, "INVALID_CLAIM", "move.claim.cards"),
        ("kdoub", {"claim": {"cards": ["1-cups"] * 2, "rank": "1"}}, "INVALID_MOVE", "cards[1]"),
        ("sotta", {"draw": {}}, "MALFORMED_REQUEST", "move.draw.position"),
        ("sotta", {"draw": {"position": -1}}, "INVALID_MOVE", "move.draw.position"),
        ("kent", {"swap": {"give": ["1-cups"]}}, "INVALID_MOVE", "move.swap"),
        ("kent", {"signal": {"gesture": 0}}, "INVALID_MOVE", "move.signal.gesture"),
        ("kent", {"passTable": {"tableVersion": 0}}, "STALE_MOVE", "tableVersion"),
        ("kent", {"counterKent": {"seat": 9}}, "INVALID_MOVE", "move.counterKent.seat"),
    ],
)
def test_a_bad_move(refusal, http, ruleset, move, reason, naming):
    refusal("ApplyMove", next_move(http.start(ruleset)) | {"move": move}, reason, naming)


def test_the_first_fault_is_the_one_reported(refusal, http):
    update = http.start()
    resign = {"state": update["state"], "seat": 0, "move": {"resign": {}}}
    other_hand = {"play": {"card": update["seats"][1]["hand"][0]}}
    request = {"state": "garbage", "move": {"flip": {}}, "expectedRevision": 7}
    for repair, reason, naming in (
        ({}, "MALFORMED_REQUEST", "seat"),
        ({"seat": 2}, "STATE_INVALID", "state"),
        ({"state": http.call("ApplyMove", resign)["state"]}, "INVALID_SEAT", "seat"),
        ({"seat": 1}, "STALE_REVISION", "expectedRevision"),
        ({"expectedRevision": 1}, "MATCH_OVER", "state"),
        ({"state": update["state"], "expectedRevision": 0}, "NOT_YOUR_TURN", "seat 1"),
        ({"seat": 0}, "MOVE_NOT_IN_GAME", "move"),
        ({"move": other_hand}, "CARD_NOT_IN_HAND", "move.play.card"),
    ):
        request |= repair
        refusal("ApplyMove", request, reason, naming)


def test_every_field_documented_as_required_is_refused_by_name_when_missing(refusal, http):
    state = http.start()["state"]
    whole = {
        "state": state,
        "seat": 0,
        "move": PLAY,
        "ruleset": "kent",
        "start": {"ruleset": "kent", "seed": "x"},
    }
    checked = 0
    for name in ROUTES:
        required = OPENAPI["components"]["schemas"][f"{name}Request"].get("required", [])
        for missing in required:
            request = {field: whole[field] for field in required if field != missing}
            refusal(name, request, "MALFORMED_REQUEST", f"{missing} is required")
            checked += 1
    assert checked == 10


def test_the_slow_calls_refuse_like_the_others(refusal, http):
    asked = {"state": http.start()["state"], "seat": 0}
    refusal("SuggestMove", asked | {"level": "brutal"}, "MALFORMED_REQUEST", "level")
    refusal("SuggestMove", asked | {"seat": 1}, "NOT_YOUR_TURN", "seat 1")
    refusal("ReplayMatch", {"start": {"ruleset": "kent"}}, "MALFORMED_REQUEST", "start.seed")
    start = {"ruleset": "kent", "seed": "x", "setup": {"dealer": 9}}
    refusal("ReplayMatch", {"start": start}, "INVALID_SETUP", "start.setup.dealer")
    record = {"start": {"ruleset": "kent", "seed": "x"}, "moves": [{"move": PLAY}]}
    refusal("ReplayMatch", record, "MALFORMED_REQUEST", "moves[0].seat")


def test_a_foreign_state_and_inspection_by_default(refusal):
    with Server(RONDA_STATE_KEYS="22" * 32) as other, Http(other) as foreign:
        request = {"state": foreign.start()["state"]}
        refused = foreign.refusal("InspectMatch", request)
    assert (refused.code, refused.reason) == (403, "INSPECT_DISABLED")
    refusal("ViewMatch", request, "STATE_KEY_UNKNOWN", "state")


@pytest.mark.parametrize("call", ["ViewMatch", "SuggestMove"])
def test_the_size_limit_is_one_mebibyte(caller, call):
    overhead = len(caller.encode(call, {"state": "A" * 100_000})) - 100_000
    fits = {"state": "A" * (2**20 - overhead)}
    assert caller.refusal(call, fits).reason in ("STATE_INVALID", "MALFORMED_REQUEST")
    for state in (fits["state"] + "A", "A" * 5_000_000):
        assert caller.refusal(call, {"state": state}).reason == "REQUEST_TOO_LARGE"


def test_bytes_that_are_not_a_message(rpc):
    for call in ("ApplyMove", "ReplayMatch"):
        for body in (b"\xff\xff\xff", b"\x0a\x02\xc3\x28"):
            assert rpc.refusal(call, body).reason == "MALFORMED_REQUEST"


def test_paths_and_methods_that_are_not_served(server):
    for path in ("/v1/matches", "/v1//rulesets", "/%00%ff", "/assets/../../etc/passwd"):
        status, headers, _ = server.fetch(path)
        assert (status, headers["Content-Type"]) == (404, "application/problem+json; charset=utf-8")
    status, headers, body = server.fetch("/v1/matches:start")
    assert (status, headers["Allow"]) == (405, "OPTIONS, POST")
    assert b"METHOD_NOT_ALLOWED" in body
