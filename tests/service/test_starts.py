"""Starting from a position, or from seed shares."""

import hashlib

import pytest

from ronda_engine import RULESETS
from tests.support.callers import next_move

SHARES = [digit * 64 for digit in "a1f"]
SEED = hashlib.sha256(":".join(["ronda/v1/shares", *SHARES]).encode()).hexdigest()
RUN = {
    "table": ["5-coins", "6-coins", "7-coins", "10-coins"],
    "hands": [{"cards": ["5-cups"], "count": 3}, {"count": 3}],
}


def test_a_position_is_played_replayed_and_flagged(both, http):
    start = {"ruleset": "ronda-classic", "setup": {"position": RUN}}
    assert http.call("StartMatch", start)["public"]["callerChoseDeal"] is True
    start["seed"] = "tea"
    move = {"seat": 0, "move": {"play": {"card": "5-cups"}}}
    update = both("ApplyMove", move | {"state": both("StartMatch", start)["state"]})
    assert update["public"]["board"]["ronda"]["pileSizes"] == [5, 0]
    assert (
        both("ReplayMatch", {"start": start, "moves": [move]})["update"]["state"] == update["state"]
    )


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_inspected_setup_is_taken_back(both, ruleset):
    update = both("StartMatch", {"ruleset": ruleset, "seed": "tea"})
    while "setup" not in (inspected := both("InspectMatch", {"state": update["state"]})):
        update = both("ApplyMove", next_move(update))
    again = both("StartMatch", {"ruleset": ruleset, "seed": "mint", "setup": inspected["setup"]})
    assert [seat["hand"] for seat in again["seats"]] == [seat["hand"] for seat in update["seats"]]
    assert both("InspectMatch", {"state": again["state"]})["setup"] == inspected["setup"]


@pytest.mark.parametrize(
    ("change", "reason", "naming"),
    [
        ({"turn": 1}, "INVALID_SETUP", "setup.position.turn"),
        ({"lastCapture": {}}, "INVALID_SETUP", "setup.position.lastCapture.seat"),
        ({"table": [""]}, "UNKNOWN_CARD", "setup.position.table[0]"),
        ({"hands": [{"count": -1}, {"count": 2**31 - 1}]}, "INVALID_SETUP", "setup.position.hands"),
        ({"piles": [{}] * 1001}, "MALFORMED_REQUEST", "setup.position.piles"),
    ],
    ids=range(5),
)
def test_a_bad_position(refusal, change, reason, naming):
    start = {"ruleset": "ronda-classic", "setup": {"position": RUN | change}}
    refusal("StartMatch", start, reason, naming)


def test_shares_fix_a_seed_that_no_one_chose(both):
    start = {"ruleset": "battle", "seedShares": SHARES}
    update = both("StartMatch", start)
    assert update["public"]["callerChoseDeal"] is False
    assert update["public"]["seedCommitment"] == hashlib.sha256(SEED.encode()).hexdigest()
    resign = {"seat": 0, "move": {"resign": {}}}
    ended = both("ApplyMove", resign | {"state": update["state"]})
    assert ended["public"]["result"]["seed"] == SEED
    assert (
        both("ReplayMatch", {"start": start, "moves": [resign]})["update"]["state"]
        == ended["state"]
    )


@pytest.mark.parametrize(
    "change",
    [
        {"seed": "tea"},
        {"seedShares": SHARES[:1]},
        {"seedShares": SHARES * 6},
        {"seedShares": ["A" * 64] * 2},
    ],
    ids=range(4),
)
def test_bad_shares(refusal, change):
    start = {"ruleset": "battle", "seedShares": SHARES} | change
    refusal("StartMatch", start, "MALFORMED_REQUEST", "seedShares")
