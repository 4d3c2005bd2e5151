"""Released states keep opening, whole, and released seeds keep dealing the same cards.

frozen/format-N.jsonl was written by the release that brought format N. Never regenerate
or edit one: `python -m tests.released.freeze` adds a file for a new format.
"""

import json
import re
from operator import itemgetter
from pathlib import Path

import pytest

from ronda_engine import RULESETS
from tests.released.freeze import outcome
from tests.released.pins import as_it_was

FROZEN = Path(__file__).with_name("frozen")
SAMPLES = [
    json.loads(line) for file in sorted(FROZEN.iterdir()) for line in file.read_text().splitlines()
]
each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=[one["name"] for one in SAMPLES])


def inspected(http, state, like):
    return as_it_was(http.call("InspectMatch", {"state": state}), like)


def test_every_format_and_every_ruleset_has_samples(server):
    newest = int(re.search(rb'state_format="(\d+)"', server.fetch("/metrics")[2])[1])
    expected = {f"format-{number}.jsonl" for number in range(1, newest + 1)}
    assert {file.name for file in FROZEN.iterdir()} == expected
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


@pytest.mark.parametrize(
    "sample", [one for one in SAMPLES if "calls" in one], ids=itemgetter("name")
)
def test_a_frozen_state_keeps_its_control_its_times_and_its_counts(http, sample):
    for call, then in sample["calls"]:
        assert as_it_was(outcome(http, sample["state"], call), then) == then
