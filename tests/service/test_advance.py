"""AdvanceMatch through both transports. tests/engine/test_clocks.py has the rules of time."""

import pytest

from ronda_engine import RULESETS

NOW = 1_800_000_000.25
SHORT = {"battle": {"max-turns": "20"}, "ronda-classic": {"target": "11"}}
NARRATE = {"language": "fr"}


def begin(ruleset="ronda-classic", seats=4, **control):
    start = {"ruleset": ruleset, "seatCount": seats, "seed": "mint tea"}
    return {"start": start | {"options": SHORT.get(ruleset, {})}, "control": control, "now": NOW}


def bots(*seats, level="medium"):
    return [{"seat": seat, "level": level} for seat in seats]


def a_move(reply, seat=0):
    update = reply["steps"][-1]["update"]
    return {
        "state": reply["state"],
        "seat": seat,
        "move": update["seats"][seat]["legalMoves"][0],
        "seenRevision": update["public"]["revision"],
    }


def empty(entry):
    return not any(entry[field] for field in entry.keys() - {"seat", "side", "awaitedSince"})


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_whole_match_is_the_same_through_both_transports_and_replays(both, ruleset):
    seats = RULESETS[ruleset].seat_counts[0]
    request = begin(ruleset, seats, bots=bots(*range(1, seats)))
    reply = both("AdvanceMatch", request | {"narrate": NARRATE})
    steps = reply["steps"]
    assert steps[0].keys() == {"update"}
    while "wakeAt" in reply:
        mine = len(steps) < 12 and 0 in steps[-1]["update"]["public"]["awaiting"]
        now = reply["wakeAt"]
        asked = a_move(reply | {"steps": steps}) if mine else {"state": reply["state"]}
        reply = both("AdvanceMatch", asked | {"now": now, "narrate": NARRATE})
        steps += reply["steps"]
    for step in steps:
        update = step["update"]
        assert update.keys() == {"public", "seats"}
        assert all(map(empty, update["seats"][1:]))
        assert empty(update["seats"][0]) == (0 in update["public"]["seatsLeft"])

    record = [{"seat": step["seat"], "move": step["move"]} for step in steps[1:]]
    replayed = both("ReplayMatch", {"start": request["start"], "moves": record})
    result = steps[-1]["update"]["public"]["result"]
    assert replayed["update"]["public"]["result"] == result
    [listed] = [one for one in both("ListRulesets", {})["rulesets"] if one["name"] == ruleset]
    assert result["standings"][0]["counts"].keys() == {one["name"] for one in listed["counts"]}
