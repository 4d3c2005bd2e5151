"""One loop serves every game: `seenRevision`, `leave`, PlayBots and replays in parts."""

import random

import pytest

from ronda_engine import RULESETS
from tests.support.callers import Http, metric, next_move
from tests.support.server import Server

SHORT = {"battle": {"max-turns": "30"}, "ronda-classic": {"target": "11"}}
SHORT["ronda-morocco-play"] = SHORT["ronda-classic"]


def start(ruleset):
    seats = min(4, RULESETS[ruleset].seat_counts[-1])
    return {
        "ruleset": ruleset,
        "seatCount": seats,
        "options": SHORT.get(ruleset, {}),
        "seed": "tea",
    }


def everyone(update, level="medium"):
    return [{"seat": seat["seat"], "level": level} for seat in update["seats"]]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_step_of_the_bots_is_what_apply_move_gives(both, http, ruleset):
    update = both("StartMatch", start(ruleset))
    while steps := both("PlayBots", {"state": update["state"], "bots": everyone(update)})["steps"]:
        assert len(steps) <= 100
        for step in steps:
            move = {"state": update["state"], "seat": step["seat"], "move": step["move"]}
            update = step["update"]
            assert http.call("ApplyMove", move) == update
    assert "result" in update["public"]


@pytest.mark.parametrize(
    ("ruleset", "level"), [("kdoub", "hard"), ("ronda-family", "hard"), ("kent", "")]
)
def test_the_steps_do_not_depend_on_how_many_are_asked_for(both, ruleset, level):
    first = both("StartMatch", start(ruleset))
    asked = {"state": first["state"], "bots": everyone(first, level), "seed": "mint"}
    whole = both("PlayBots", asked | {"maxMoves": 4})["steps"]
    assert len(whole) == 4
    for step in whole:
        assert both("PlayBots", asked | {"maxMoves": 1})["steps"] == [step]
        asked["state"] = step["update"]["state"]


def test_bots_stop_at_a_person_and_play_for_a_seat_that_has_left(both):
    update = both("StartMatch", start("ronda-classic"))
    assert both("PlayBots", {"state": update["state"]}) == {"steps": []}
    update = both("ApplyMove", {"state": update["state"], "seat": 1, "move": {"leave": {}}})
    assert (update["public"]["seatsLeft"], update["public"]["awaiting"]) == ([1], [0])
    steps = both("PlayBots", {"state": update["state"], "bots": [{"seat": 0}]})["steps"]
    assert [step["seat"] for step in steps] == [0, 1]


@pytest.mark.parametrize(
    ("change", "reason", "naming"),
    [
        ({"bots": [{"seat": 0}, {"seat": 0}]}, "MALFORMED_REQUEST", "bots[1].seat repeats"),
        ({"bots": [{"level": "easy"}]}, "MALFORMED_REQUEST", "bots[0].seat is required"),
        ({"bots": [{"seat": 0, "level": "brutal"}]}, "MALFORMED_REQUEST", "bots[0].level"),
        ({"bots": [{"seat": 2}]}, "INVALID_SEAT", "each seat of bots must be from 0 to 1"),
        ({"bots": [{"seat": 0, "level": "hard"}, {"seat": -1}]}, "INVALID_SEAT", "from 0 to 1"),
        ({"maxMoves": 0}, "MALFORMED_REQUEST", "maxMoves"),
        ({"maxMoves": 101}, "MALFORMED_REQUEST", "maxMoves"),
        ({"seed": "x" * 65}, "MALFORMED_REQUEST", "seed"),
    ],
)
def test_a_bad_request_to_the_bots(refusal, http, change, reason, naming):
    refusal("PlayBots", {"state": http.start()["state"]} | change, reason, naming)


def test_only_real_thinking_waits_for_the_bots_process(caller_kind):
    with Server() as server, caller_kind(server) as caller:
        ronda, kdoub = caller.start(), caller.start("kdoub")
        with server.held("bots"):
            for update, level in ((ronda, "easy"), (ronda, "medium"), (kdoub, "hard")):
                asked = {"state": update["state"], "seat": 0, "level": level}
                assert caller.call("SuggestMove", asked)["move"]
                assert caller.call("PlayBots", {"state": asked.pop("state"), "bots": [asked]})[
                    "steps"
                ]
            idle = {"state": ronda["state"], "bots": [{"seat": 1, "level": "hard"}]}
            assert caller.call("PlayBots", idle) == {"steps": []}


def test_steps_count_as_moves_and_their_state_is_opened_once():
    with Server() as server, Http(server) as http:
        update = http.start(seatCount=4)
        for level in ("medium", "hard"):
            bots = everyone(update, level)[:3]
            assert (
                len(http.call("PlayBots", {"state": update["state"], "bots": bots})["steps"]) == 3
            )
            assert metric(server, "ronda_bot_seconds_count", level=level) == 3
        assert metric(server, "ronda_moves_total") == 6
        assert metric(server, "ronda_states_opened_total") == 2


def test_a_move_is_judged_by_the_revision_that_its_player_saw(both, refusal):
    update = both("StartMatch", start("battle"))
    flip = {"seat": 0, "move": {"flip": {}}, "seenRevision": 0}
    assert [seat["awaitedSince"] for seat in update["seats"]] == [0, 0]
    refusal(
        "ApplyMove",
        flip | {"state": update["state"], "seenRevision": 1},
        "STALE_REVISION",
        "seenRevision",
    )
    for seat in (0, 1):
        update = both("ApplyMove", flip | {"state": update["state"], "seat": seat})
    refusal("ApplyMove", flip | {"state": update["state"]}, "STALE_MOVE", "seenRevision")


def test_a_record_replays_in_parts(both, refusal):
    update, luck, moves = both("StartMatch", start("kdoub")), random.Random(1), []
    for _ in range(30):
        request = next_move(update, luck)
        update = both("ApplyMove", request)
        moves.append({"seat": request["seat"], "move": request["move"]})
    whole = both("ReplayMatch", {"start": start("kdoub"), "moves": moves})
    first = both("ReplayMatch", {"start": start("kdoub"), "moves": moves[:12]})
    state = first["update"]["state"]
    rest = both("ReplayMatch", {"state": state, "moves": moves[12:]})
    assert (rest["update"], rest["startEvents"]) == (whole["update"], [])
    assert first["steps"] + rest["steps"] == whole["steps"]
    refusal(
        "ReplayMatch", {"state": state, "start": start("kdoub")}, "MALFORMED_REQUEST", "not both"
    )
    refusal("ReplayMatch", {"moves": moves}, "MALFORMED_REQUEST", "start is required")
