"""Seeded bad input, sent to a server whose memory is capped: no fault, crash or hang.

FUZZ_SEED and FUZZ_SCALE make another run, or a longer one.
"""

import copy
import json
import os
import random
import string
import sys
from collections import Counter
from pathlib import Path

import pytest

from ronda_engine import RULESETS
from tests.deploy import mutations
from tests.deploy.callers import PATIENCE_SECONDS, VERBS, capped_server, checked_callers, encoded
from tests.deploy.matches import is_over, next_move
from tests.deploy.parts import output

SEED, SCALE = int(os.environ.get("FUZZ_SEED", "1")), int(os.environ.get("FUZZ_SCALE", "1"))
WORDS = {"narrate": {"language": "ar", "players": [{"name": "Fes", "language": "fr"}]}}


@pytest.fixture(scope="module")
def capped():
    with capped_server() as server:
        yield server


@pytest.fixture
def callers(capped):
    with checked_callers(capped) as both:
        yield both


@pytest.fixture(scope="module")
def good(capped):
    """Well-formed requests of each call, from a match of every ruleset."""
    chance, requests = random.Random(SEED), {call: [] for call in VERBS}
    for name, ruleset in RULESETS.items():
        start = {"ruleset": name, "seed": "fuzz", "seatCount": chance.choice(ruleset.seat_counts)}
        update, moves = capped.post("start", start)[1], []
        setup = {"dealer": 0, "deck": update["public"]["deck"]["cards"]}
        options = update["public"]["options"]
        requests["StartMatch"] += [start | {"options": options}, start | {"setup": setup}]
        requests["StartMatch"].append(start | {"setup": {"scores": [1, 2]}})
        requests["StartMatch"].append(start | {"seed": "", "seedShares": ["ab" * 32, "cd" * 32]})
        control = {"bots": [{"seat": 1, "level": "easy"}], "turnSeconds": 20, "botSeconds": 1}
        begin = {"start": start, "control": control, "now": 1000}
        later = {"state": capped.post("advance", begin)[1]["state"], "now": 1030}
        asked = {"seat": 0, "move": {"resign": {}}, "seenRevision": 0}
        requests["AdvanceMatch"] += [begin, later | WORDS, later | asked]
        while not is_over(update):
            moves.append(next_move(update, chance, resign_at=12))
            state = {"state": update["state"]}
            requests["ApplyMove"].append(state | moves[-1] | {"expectedRevision": len(moves) - 1})
            requests["SuggestMove"].append(state | {"seat": moves[-1]["seat"], "level": "easy"})
            requests["ApplyMove"].append(state | moves[-1] | {"seenRevision": 3} | WORDS)
            bots = [{"seat": moves[-1]["seat"], "level": "medium"}]
            requests["PlayBots"].append(state | {"bots": bots, "maxMoves": 3, "seed": "x"} | WORDS)
            if len(moves) == 3 and (setup := capped.post("inspect", state)[1].get("setup")):
                requests["StartMatch"] += [start | {"setup": setup} | WORDS] * 3
            update = capped.post("applyMove", state | moves[-1])[1]
        requests["ReviewMatch"].append({"start": start, "moves": moves[:2], "seat": 1} | WORDS)
        requests["BatchApplyMoves"].append({"requests": requests["ApplyMove"][-3:]})
        requests["ReplayMatch"].append(state | {"moves": moves[-1:]} | WORDS)
        requests["ReplayMatch"].append({"start": start, "moves": moves[:4]})
        requests["ViewMatch"] += [state, {"state": update["state"]}]
    return requests | {"InspectMatch": requests["ViewMatch"]}


@pytest.fixture
def chance():
    return random.Random(SEED)


def cases(good, chance, count):
    for call in chance.choices(list(VERBS), (5, 6, 1, 1, 2, 1, 2, 1, 1, 3), k=count * SCALE):
        yield call, copy.deepcopy(chance.choice(good[call]))


def test_no_damaged_state_opens(callers, good, chance):
    seen = Counter()
    for _ in range(200 * SCALE):
        call = chance.choice(["ApplyMove", "ViewMatch", "SuggestMove", "InspectMatch"])
        request = chance.choice(good[call])
        state = mutations.text(request["state"], chance, string.ascii_letters + "-_")
        if state and state != request["state"]:
            reason, detail = callers.by_both(call, request | {"state": state})
            assert reason in ("STATE_INVALID", "STATE_KEY_UNKNOWN"), state
            assert request["state"][8:24] not in detail
            seen[reason] += 1
    assert len(seen) == 2


def test_odd_cards_seats_and_options_get_one_answer_from_both_transports(callers, good, chance):
    seen = Counter()
    for call, request in cases(good, chance, 600):
        if call == "ApplyMove" and chance.random() < 0.5:
            request["move"] = mutations.any_move(chance, like=request["move"])
        else:
            mutations.change_a_value(request, chance)
        if call != "StartMatch" or request["seed"] or request.get("seedShares"):
            seen[callers.by_both(call, request)[0]] += 1
    deep = {"OK", "UNKNOWN_CARD", "CARD_NOT_IN_HAND", "INVALID_OPTION", "INVALID_SETUP"}
    assert deep <= set(seen), seen


def test_json_of_any_shape(callers, good, chance):
    seen = Counter()
    for call, request in cases(good, chance, 800):
        if chance.random() < 0.7:
            mutations.change_the_shape(request, chance)
        else:
            request = mutations.raw(json.dumps(request).encode(), chance)
        seen[callers.by_json(call, request)[0]] += 1
    assert {"OK", "MALFORMED_REQUEST"} <= set(seen), seen


def test_grpc_bytes_of_any_shape(callers, good, chance):
    seen = Counter(
        callers.by_grpc(call, mutations.raw(encoded(call, request), chance))[0]
        for call, request in cases(good, chance, 800)
    )
    assert {"OK", "MALFORMED_REQUEST", "STATE_INVALID"} <= set(seen), seen


def test_a_stream_answers_every_message_and_outlives_the_bad_ones(callers, good, chance):
    moves = chance.choices(good["ApplyMove"], k=1000 * SCALE)
    whole = [encoded("StreamMoves", {"id": "7", "request": move}) for move in moves]
    answers = callers.by_stream([*(mutations.raw(body, chance) for body in whole), whole[0]])
    assert {"MALFORMED_REQUEST", "STATE_INVALID"} <= {reason for reason, _ in answers}
    assert answers[-1][0] == "OK"


def test_schemathesis_finds_nothing_against_the_served_contract(callers, good, tmp_path):
    # Left out: the gateway takes null, snake_case and quoted numbers, which the schema does
    # not, and refuses requests that fit the schema but not the rules.
    lenient = "negative_data_rejection,positive_data_acceptance"
    (tmp_path / "good.json").write_text(json.dumps(good))
    hooks = Path(__file__).with_name("schemathesis_hooks.py")
    output(
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{callers.server.url}/openapi.json"),
        *("--checks=all", f"--exclude-checks={lenient}", "--phases=coverage,fuzzing"),
        *(f"--seed={SEED}", f"--max-examples={25 * SCALE}", "--suppress-health-check=all"),
        f"--request-timeout={PATIENCE_SECONDS}",
        cwd=tmp_path,
        env=os.environ | {"SCHEMATHESIS_HOOKS": str(hooks), "NO_PROXY": "127.0.0.1"},
    )
    accepted = set((tmp_path / "accepted").read_text().split())
    assert accepted == {*VERBS, "ListRulesets"}, "a reply of every call was held to its schema"
