"""Both transports tell the same story, in the contract's words."""

import hashlib
import json
import random

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from ronda_engine import RULESETS
from tests.support.callers import OPENAPI, next_move

SHORT = {"battle": {"max-turns": "40"}, "kent": {"race": "3"}}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_whole_match_is_the_same_through_both_transports(both, ruleset):
    start = {
        "ruleset": ruleset,
        "seatCount": RULESETS[ruleset].seat_counts[-1],
        "options": SHORT.get(ruleset, {}),
        "seed": "mint tea",
    }
    update = first = both("StartMatch", start)
    luck, moves, steps = random.Random(1), [], []
    while update["public"]["awaiting"]:
        request = next_move(update, luck)
        if len(moves) % 9 == 8:
            request["move"] = {"timeout": {}}
        update = both("ApplyMove", request | {"expectedRevision": len(moves)})
        moves.append({"seat": request["seat"], "move": request["move"]})
        steps.append({"events": update["public"]["events"], "lines": []})
    result = update["public"]["result"]
    assert hashlib.sha256(result["seed"].encode()).hexdigest() == first["public"]["seedCommitment"]

    viewed = both("ViewMatch", {"state": update["state"]})
    terms = {name: first["public"][name] for name in ("deck", "options")}
    assert viewed["public"] == update["public"] | terms | {"events": []}

    replayed = both("ReplayMatch", {"start": start, "moves": moves})
    assert replayed["update"]["state"] == update["state"]
    assert (replayed["startEvents"], replayed["steps"]) == (first["public"]["events"], steps)
    assert "refused" not in replayed

    inspected = both("InspectMatch", {"state": first["state"]})
    cards = [card for place in inspected["places"] for card in place["cards"]]
    assert sorted(cards) == sorted(first["public"]["deck"]["cards"])
    assert inspected["seed"] == "mint tea"

    seat = first["public"]["awaiting"][0]
    for level in ("easy", "", "HARD"):
        asked = {"state": first["state"], "seat": seat}
        both("ApplyMove", asked | both("SuggestMove", asked | {"level": level}))


def test_every_listed_option_value_starts_a_match_unless_it_conflicts(both, http):
    rulesets = both("ListRulesets", {})["rulesets"]
    assert [ruleset["name"] for ruleset in rulesets] == list(RULESETS)
    for ruleset in rulesets:
        defaults = {option["name"]: option["defaultValue"] for option in ruleset["options"]}
        for name in (ruleset["name"], *ruleset["aliases"]):
            public = http.start(name)["public"]
            assert (public["ruleset"], public["options"]) == (ruleset["name"], defaults)
            assert list(public["board"]) == [ruleset["game"]]
        for option in ruleset["options"]:
            for value in option["values"] or map(str, option["range"].values()):
                for seats in ruleset["seatCounts"]:
                    request = {"seatCount": seats, "options": {option["name"]: value}}
                    if option["name"] == "teams":  # Four sides can have no last-capture bonus.
                        request["options"]["last-capture"] = "off"
                    if option["name"] in ("declare-until", "catching"):
                        request["options"]["declarations"] = "called"
                    if {"choice": value, "seatCount": seats} in option["conflicts"]:
                        refused = http.refusal("StartMatch", request | {"ruleset": ruleset["name"]})
                        assert refused.reason == "INVALID_OPTION"
                    else:
                        started = http.start(ruleset["name"], **request)
                        assert started["public"]["options"][option["name"]] == value


def test_the_same_request_gives_the_same_bytes(caller):
    start = caller.encode("StartMatch", {"ruleset": "ronda-classic", "seed": "again"})
    move = caller.encode("ApplyMove", next_move(caller.start()))
    for name, body in (("StartMatch", start), ("ApplyMove", move)):
        assert len({caller.raw(name, body) for _ in range(5)}) == 1


def test_without_a_seed_the_server_draws_256_bits(caller):
    seeds = set()
    for _ in range(3):
        update = caller.call("StartMatch", {"ruleset": "battle"})
        assert update["public"]["callerChoseDeal"] is False
        resign = {"state": update["state"], "seat": 0, "move": {"resign": {}}}
        seed = caller.call("ApplyMove", resign)["public"]["result"]["seed"]
        assert len(bytes.fromhex(seed)) == 32
        assert seed not in json.dumps(update)
        seeds.add(seed)
    assert len(seeds) == 3


def test_a_chosen_seed_or_deck_is_flagged(caller):
    seeded = caller.start("battle")["public"]
    prepared = {"ruleset": "battle", "setup": {"deck": seeded["deck"]["cards"], "dealer": 0}}
    public = caller.call("StartMatch", prepared)["public"]
    assert (seeded["callerChoseDeal"], public["callerChoseDeal"]) == (True, True)
    assert public["board"]["battle"]["dealer"] == 0


def test_a_replay_stops_at_the_first_refused_move(caller):
    flip = {"seat": 0, "move": {"flip": {}}}
    record = {"start": {"ruleset": "war", "seed": "x"}, "moves": [flip, flip, flip | {"seat": 1}]}
    reply = caller.call("ReplayMatch", record)
    assert (reply["refused"]["index"], reply["refused"]["reason"]) == (1, "NOT_YOUR_TURN")
    assert (len(reply["steps"]), reply["update"]["public"]["revision"]) == (1, 1)


def test_a_replay_takes_ten_thousand_moves_and_no_more(caller):
    start = {"ruleset": "kent", "seed": "x"}
    moves = [{"seat": 0, "move": {"signal": {"gesture": 2}}}] * 10_000
    reply = caller.call("ReplayMatch", {"start": start, "moves": moves})
    assert reply["update"]["public"]["revision"] == len(reply["steps"]) == 10_000
    refused = caller.refusal("ReplayMatch", {"start": start, "moves": moves + moves[:1]})
    assert refused.reason == "REPLAY_TOO_LONG"


def test_health_and_reflection(server):
    with grpc.insecure_channel(server.target) as channel:
        for service in ("", "ronda.v1.RefereeService"):
            request = health_pb2.HealthCheckRequest(service=service)
            reply = health_pb2_grpc.HealthStub(channel).Check(request, timeout=30)
            assert reply.status == reply.SERVING
        reflected = ProtoReflectionDescriptorDatabase(channel)
        assert "ronda.v1.RefereeService" in reflected.get_services()
        assert reflected.FindFileContainingSymbol("ronda.v1.Update").name == "ronda/v1/match.proto"
    assert [server.fetch(path)[0] for path in ("/healthz", "/readyz")] == [200, 200]
    assert json.loads(server.fetch("/openapi.json")[2]) == OPENAPI
