"""AdvanceMatch through both transports. tests/engine/test_clocks.py has the rules of time."""

import base64
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from ronda_engine import RULESETS
from tests.support.callers import Http, metric
from tests.support.server import KEY, Server
from tests.support.waiting import eventually

NOW = 1_800_000_000.25
SHORT = {"battle": {"max-turns": "20"}, "ronda-classic": {"target": "11"}}
NARRATE = {"language": "fr"}


@pytest.fixture(scope="module")
def own():
    """The shipped settings and a newer key. No other file touches its counts or queues."""
    with Server(RONDA_STATE_KEYS=f"{'22' * 32},{KEY}") as server:
        yield server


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


def format_of(state):
    return base64.urlsafe_b64decode(state[:4])[0]


def test_an_update_is_what_the_single_calls_give_apart_from_the_bots_entries(both):
    request, narrate = begin(bots=bots(1, 3)), {"narrate": NARRATE}
    dealt = both("AdvanceMatch", request | narrate)
    steps = dealt["steps"] + both("AdvanceMatch", a_move(dealt) | narrate | {"now": NOW})["steps"]
    alone = both("StartMatch", request["start"] | narrate)
    assert [step.get("seat") for step in steps] == [None, 0, 1]
    for step in steps:
        if "move" in step:
            move = {"state": alone["state"], "seat": step["seat"], "move": step["move"]}
            alone = both("ApplyMove", move | narrate)
        assert step["update"]["public"] == alone["public"]
        assert step["update"]["seats"][::2] == alone["seats"][::2]
        assert all(map(empty, step["update"]["seats"][1::2]))
    assert (format_of(dealt["state"]), format_of(alone["state"])) == (3, 1)


def test_zeros_are_taken_and_written(both):
    control = {"bots": [{"seat": 0}], "turnSeconds": 0, "botSeconds": 0}
    reply = both("AdvanceMatch", begin(seats=2, **control) | {"now": 0})
    assert [step.get("seat") for step in reply["steps"]] == [None, 0]
    assert reply["clock"] == {"deadline": 86_400, "away": [], "bots": [0]}
    racing = both("AdvanceMatch", begin("kent", **control) | {"now": 0})
    assert racing["wakeAt"] == 0
    over = both("AdvanceMatch", {"state": reply["state"], "seat": 1, "move": {"resign": {}}})
    assert (over["clock"], "wakeAt" in over) == ({"away": [], "bots": [0]}, False)
    standings = over["steps"][0]["update"]["public"]["result"]["standings"]
    assert [(one["seat"], one["place"], one["quit"]) for one in standings] == [
        (0, 1, False),
        (1, 2, True),
    ]
    assert standings[1]["counts"]["achras"] == 0


def test_the_defaults_are_the_replicas_time_a_drawn_seed_and_thirty_seconds(caller):
    began = time.time()
    one, other = (caller.call("AdvanceMatch", {"start": {"ruleset": "kent"}}) for _ in range(2))
    assert began - 0.001 <= one["wakeAt"] - 30 <= time.time()
    assert one["steps"] != other["steps"]
    assert not one["steps"][0]["update"]["public"]["callerChoseDeal"]


def test_with_nothing_to_do_the_state_is_the_same_text(both):
    dealt = both("AdvanceMatch", begin(bots=bots(1, 3)))
    equal = {"bots": [{"seat": 3, "level": "5"}, {"seat": 1}], "leaveSeconds": 180}
    for more in ({}, {"seat": 2}, {"control": equal}):
        reply = both("AdvanceMatch", {"state": dealt["state"], "now": NOW + 29} | more)
        assert reply == dealt | {"steps": []}
    emptied = both("AdvanceMatch", {"state": dealt["state"], "now": NOW + 29, "control": {}})
    assert emptied["clock"] == {"deadline": NOW + 59, "away": [], "bots": []}


def test_a_new_key_alone_is_nothing_to_do(http, own):
    state = http.call("AdvanceMatch", begin())["state"]
    with Http(own) as later:
        assert later.call("AdvanceMatch", {"state": state, "now": NOW})["state"] == state


def test_the_other_calls_keep_the_control_and_only_a_view_hides_entries(both):
    dealt = both("AdvanceMatch", begin(bots=bots(1, 3), turnSeconds=20))
    viewed = both("ViewMatch", {"state": dealt["state"], "narrate": NARRATE})
    assert [empty(entry) for entry in viewed["seats"]] == [False, True, False, True]
    moved = both("ApplyMove", a_move(dealt))
    [step] = both("PlayBots", {"state": moved["state"], "bots": bots(1)})["steps"]
    state = step["update"]["state"]
    replayed = both("ReplayMatch", {"state": state})["update"]
    inspected = both("InspectMatch", {"state": state})["update"]
    for update in (moved, step["update"], replayed, inspected):
        assert not any(map(empty, update["seats"]))
    later = both("AdvanceMatch", {"state": replayed["state"], "now": NOW + 20})
    assert (later["steps"], later["wakeAt"], later["clock"]["bots"]) == ([], NOW + 40, [1, 3])


def test_counts_are_given_only_for_a_match_that_was_seen_whole(both):
    start, resign = begin()["start"], {"seat": 0, "move": {"resign": {}}}
    plain, run = both("StartMatch", start), both("AdvanceMatch", begin())

    def counted(update):
        return bool(update["public"]["result"]["standings"][3]["counts"])

    def advanced(reply):
        return both("AdvanceMatch", {"state": reply["state"], "now": NOW} | resign)

    def replayed(**record):
        return both("ReplayMatch", record | {"moves": [resign]})["update"]

    assert counted(advanced(run)["steps"][0]["update"])
    assert counted(both("ViewMatch", {"state": advanced(run)["state"]}))
    assert counted(both("ApplyMove", {"state": run["state"]} | resign))
    assert counted(replayed(start=start))
    assert format_of(replayed(start=start)["state"]) == 1
    assert not counted(advanced(plain)["steps"][0]["update"])
    assert not counted(both("ApplyMove", {"state": plain["state"]} | resign))
    assert not counted(replayed(state=plain["state"]))


PLAY = {"seat": 0, "move": {"play": {"card": "1-cups"}}}
KENT = {"start": {"ruleset": "kent"}}


@pytest.mark.parametrize(
    ("change", "reason", "naming"),
    [
        ({"state": ""}, "MALFORMED_REQUEST", "either start or state"),
        (KENT, "MALFORMED_REQUEST", "either start or state"),
        (KENT | {"state": "", "seat": 0}, "MALFORMED_REQUEST", "no seat or move"),
        (KENT | {"state": "", "move": {"leave": {}}}, "MALFORMED_REQUEST", "no seat or move"),
        ({"state": "", "start": {"ruleset": "rami"}}, "UNKNOWN_RULESET", "ruleset"),
        ({"state": "tea"}, "STATE_INVALID", "state"),
        ({"move": {"leave": {}}}, "MALFORMED_REQUEST", "seat is required"),
        (PLAY, "MALFORMED_REQUEST", "seenRevision is required"),
        (PLAY | {"seenRevision": 1}, "STALE_REVISION", "seenRevision"),
        ({"seat": 0, "move": {}, "seenRevision": 0}, "INVALID_MOVE", "move"),
        ({"seat": 0, "move": {"timeout": {}}}, "INVALID_MOVE", "wakeAt"),
        ({"seat": 0, "move": {"flip": {}}, "seenRevision": 0}, "MOVE_NOT_IN_GAME", "flip"),
        (PLAY | {"seat": 2, "seenRevision": 0}, "NOT_YOUR_TURN", "not awaited"),
        ({"seat": 1}, "NOT_YOUR_TURN", "bot"),
        ({"seat": -1}, "INVALID_SEAT", "seat"),
        ({"now": NOW * 1000, "state": "tea"}, "MALFORMED_REQUEST", "now must be in seconds"),
        ({"now": -1}, "MALFORMED_REQUEST", "now"),
        ({"now": "NaN"}, "MALFORMED_REQUEST", "now"),
        ({"control": {"leaveSeconds": 0}, "state": "tea"}, "MALFORMED_REQUEST", "leaveSeconds"),
        ({"control": {"bots": bots(1, 1)}}, "MALFORMED_REQUEST", "control.bots"),
        ({"control": {"bots": [{}]}}, "MALFORMED_REQUEST", "control.bots"),
        ({"control": {"bots": bots(1, level="11")}}, "MALFORMED_REQUEST", "level"),
        ({"control": {"bots": bots(4)}, "seat": 0}, "INVALID_SEAT", "each seat of control.bots"),
    ],
)
def test_a_refusal_names_its_cause(http, refusal, change, reason, naming):
    state = http.call("AdvanceMatch", begin(bots=bots(1)))["state"]
    # The deadline has come, and the refusal is still of the whole call.
    refusal("AdvanceMatch", {"state": state, "now": NOW + 30} | change, reason, naming)


def test_a_refusal_is_told_in_the_players_words(http, refusal):
    state = http.call("AdvanceMatch", begin(bots=bots(1)))["state"]
    for asked in ({"seat": 1}, PLAY | {"seat": 2, "seenRevision": 0}):
        request = {"state": state, "narrate": NARRATE} | asked
        assert refusal("AdvanceMatch", request, "NOT_YOUR_TURN", "seat").message


def test_bots_that_search_make_the_moves_that_play_bots_would(both):
    hard = bots(1, 2, 3, level="hard")
    dealt = both("AdvanceMatch", begin(bots=hard))
    reply = both("AdvanceMatch", a_move(dealt) | {"now": NOW})
    moved = both("ApplyMove", a_move(dealt))
    alone = both("PlayBots", {"state": moved["state"], "bots": hard})["steps"]
    assert [step["move"] for step in reply["steps"][1:]] == [step["move"] for step in alone]
    assert reply["wakeAt"] == NOW + 30 + len(alone)


def test_a_full_queue_of_hard_bots_never_refuses_a_persons_move(caller_kind, own):
    def call(name, request):
        with caller_kind(own) as caller:
            return caller.call(name, request)

    dealt = call("AdvanceMatch", begin(bots=bots(1, 2, 3, level="hard")))
    move = a_move(dealt) | {"now": NOW}
    last_cards = {"hands": [{"count": 1}] * 2, "piles": [{"count": 19}] * 2}
    ending = call("StartMatch", begin(seats=2)["start"] | {"setup": {"position": last_cards}})
    hint = {"state": ending["state"], "seat": 0, "level": "hard"}
    whole = call("AdvanceMatch", move)
    with ThreadPoolExecutor(32) as pool, caller_kind(own) as caller, own.frozen("bots"):
        waiting = [pool.submit(call, "SuggestMove", hint) for _ in range(32)]
        eventually(lambda: metric(own, "ronda_queue_depth", queue="bots") == 32)
        assert caller.refusal("SuggestMove", hint).reason == "OVERLOADED"
        short = caller.call("AdvanceMatch", move)
        again = caller.call("AdvanceMatch", {"state": short["state"], "now": short["wakeAt"]})
    assert all(one.result() for one in waiting)
    assert (short["steps"], short["wakeAt"]) == (whole["steps"][:1], NOW + 1)
    assert again == short | {"steps": [], "wakeAt": NOW + 2}
    rest = call("AdvanceMatch", {"state": short["state"], "now": again["wakeAt"]})
    assert (rest["steps"], rest["wakeAt"]) == (whole["steps"][1:], whole["wakeAt"] + 2)


def test_steps_absences_and_late_wake_ups_are_counted(caller_kind, own):
    def totals():
        names = ("matches_started", "matches_finished", "moves", "timeouts", "absences")
        found = {name: metric(own, f"ronda_{name}_total", ruleset="battle") for name in names}
        late = {name: metric(own, f"ronda_wake_late_seconds_{name}") for name in ("count", "sum")}
        return found | late | {"in time": metric(own, "ronda_wake_late_seconds_bucket", le="2.0")}

    before = totals()
    with caller_kind(own) as caller:
        reply = caller.call("AdvanceMatch", begin("battle", 2, bots=bots(1)))
        # A call before its time is no wake-up. Then an outage, three timeouts and the leaving.
        for late in (-1, 40, 0, 0.5, 2, 0):
            reply = caller.call(
                "AdvanceMatch", {"state": reply["state"], "now": reply["wakeAt"] + late}
            )
    assert {name: total - before[name] for name, total in totals().items()} == {
        "matches_started": 1,
        "matches_finished": 1,
        "moves": reply["steps"][-1]["update"]["public"]["revision"],
        "timeouts": 3,
        "absences": 1,
        "count": 5,
        "sum": 42.5,
        "in time": 4,
    }
