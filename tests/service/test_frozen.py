"""Released states keep opening, whole, and released seeds keep dealing the same cards.

frozen/format-N.jsonl was written by the release that brought format N. Never regenerate
or edit one: add a file for a new format.
"""

import json
from pathlib import Path

import pytest

from ronda_engine import RULESETS
from ronda_service.api.sealing import FORMAT

FROZEN = Path(__file__).with_name("frozen")
SAMPLES = [
    json.loads(line) for file in sorted(FROZEN.iterdir()) for line in file.read_text().splitlines()
]
each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=[one["name"] for one in SAMPLES])


def as_it_was(now, then):
    """`now`, without the fields that have been added since `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_it_was(now.get(key), value) for key, value in then.items()}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(as_it_was, now, then))
    return now


def inspected(http, state, like):
    return as_it_was(http.call("InspectMatch", {"state": state}), like)


def test_the_current_format_has_samples_of_every_ruleset():
    assert (FROZEN / f"format-{FORMAT}.jsonl").exists()
    assert {sample["start"]["ruleset"] for sample in SAMPLES} == set(RULESETS)


@each_sample
def test_a_frozen_state_opens_whole_and_plays_on(http, sample):
    state = sample["state"]
    assert inspected(http, state, sample["holds"]) == sample["holds"]
    for move in sample["later"]:
        state = http.call("ApplyMove", {"state": state} | move)["state"]
    assert inspected(http, state, sample["holdsLater"]) == sample["holdsLater"]


@each_sample
def test_a_frozen_seed_deals_the_same_cards(http, sample):
    record = {"start": sample["start"], "moves": sample["earlier"] + sample["later"]}
    state = http.call("ReplayMatch", record)["update"]["state"]
    assert inspected(http, state, sample["holdsLater"]) == sample["holdsLater"]
