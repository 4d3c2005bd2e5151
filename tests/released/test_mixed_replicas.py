"""In a rolling upgrade or a rollback, one match is served by old and new replicas in turn."""

import json
import random
from contextlib import ExitStack
from itertools import count, cycle, product

import pytest

from tests.released import pins
from tests.released.freeze import FROZEN
from tests.support.callers import Grpc, Http, next_move

MAX_MOVES = 120
FIRST_RELEASE = pytest.mark.parametrize("release", ["a2a62f6"], indirect=True)


def test_plain_matches_of_every_ruleset_pass_back_and_forth(release, old_server, server):
    contract = pins.read(release, "contract.json")
    with ExitStack() as stack:
        old, old_rpc, new, new_rpc = (
            stack.enter_context(kind(replica))
            for replica in (old_server, server)
            for kind in (Http, Grpc)
        )
        rulesets = old.call("ListRulesets", {})["rulesets"]
        assert rulesets
        for ruleset in rulesets:
            # Each side deals once, and each takes states from itself and from the other.
            for seats, replicas in [
                (min(ruleset["seatCounts"]), [old, new_rpc, new, old_rpc, new]),
                (max(ruleset["seatCounts"]), [new, old_rpc, old, new_rpc, new]),
            ]:
                start = {"ruleset": ruleset["name"], "seatCount": seats, "seed": "mixed"}
                assert_plays_as_on(old, cycle(replicas), start, contract)


@pytest.mark.parametrize(
    ("start", "moves"),
    [
        ({"ruleset": "kdoub", "seatCount": 5}, [{"seat": 3, "move": {"leave": {}}}]),
        ({"ruleset": "ronda-classic", "options": {"rounds": "1"}}, []),
        ({"ruleset": "ronda-classic", "seatCount": 4, "options": {"teams": "false"}}, []),
        (
            {
                "ruleset": "ronda-classic",
                "setup": {
                    "position": {
                        "hands": [{"count": 3}] * 2,
                        "table": ["1-cups", "3-cups", "5-cups", "7-cups"],
                    }
                },
            },
            [],
        ),
    ],
    ids=["leaver", "rounds", "teams", "position"],
)
@FIRST_RELEASE
def test_the_first_release_refuses_a_match_that_it_would_misplay(old_server, server, start, moves):
    with Http(old_server) as old, Grpc(old_server) as old_rpc, Http(server) as new:
        update = new.call("ReplayMatch", {"start": start | {"seed": "x"}, "moves": moves})["update"]
        request = next_move(update)
        for replica in (old, old_rpc):
            assert replica.refusal("ApplyMove", request).reason == "STATE_INVALID"
        assert new.call("ApplyMove", request)["public"]["revision"] == len(moves) + 1


@pytest.mark.parametrize("release", ["239fc63"], indirect=True)
def test_the_second_release_refuses_every_state_of_format_3(old_server):
    samples = (FROZEN / "format-3.jsonl").read_text().splitlines()
    states = [json.loads(line)["state"] for line in samples]
    assert {len(state) > 512 for state in states} == {False, True}
    with Http(old_server) as old, Grpc(old_server) as old_rpc:
        for state, replica in product(states, (old, old_rpc)):
            refused = replica.refusal(
                "ApplyMove", {"state": state, "seat": 0, "move": {"leave": {}}}
            )
            assert refused.reason == ("STATE_INVALID" if len(state) > 512 else "STATE_TOO_NEW")


def test_a_released_state_is_taken_over(old_server, server):
    with Http(old_server) as old, Http(server) as new:
        update = old.call("ApplyMove", next_move(old.start("ronda-classic", seatCount=4)))
        control = {"bots": [{"seat": 1}], "botSeconds": 0}
        reply = new.call("AdvanceMatch", {"state": update["state"], "control": control, "now": 5})
    assert {step["seat"] for step in reply["steps"]} == {1}
    assert reply["clock"] == {"deadline": 35, "away": [], "bots": [1]}


@FIRST_RELEASE
def test_a_wait_that_an_old_replica_forgot_refuses_no_good_move(old_server, server):
    with Http(old_server) as old, Http(server) as new:
        update = new.start("ronda-classic", seatCount=4)
        for replica in (new, new, old, new, old, old, new, new):
            seen = {"seenRevision": update["public"]["revision"]} if replica is new else {}
            update = replica.call("ApplyMove", next_move(update) | seen)
        late = next_move(update) | {"seenRevision": 4}
        assert new.refusal("ApplyMove", late).reason == "STALE_MOVE"


def assert_plays_as_on(old, replicas, start, contract):
    """Every update is that of the same match played on the old replica alone."""
    luck = random.Random(0)
    alone, mixed = old.call("StartMatch", start), next(replicas).call("StartMatch", start)
    for revision in count():
        seen = pins.known(mixed, "Update", contract) | {"state": alone["state"]}
        pins.assert_same(seen, alone, f"{start} at revision {revision}: update")
        if "result" in alone["public"]:
            return
        request = next_move(alone, luck) | {"expectedRevision": revision}
        if revision == MAX_MOVES:
            request["move"] = {"resign": {}}
        alone = old.call("ApplyMove", request)
        mixed = next(replicas).call("ApplyMove", request | {"state": mixed["state"]})
