"""Short Ronda games with known results, model-labelled by two independent implementations."""

import json
from pathlib import Path

import pytest

import ronda_engine as engine

LINES = Path(__file__).with_name("ronda_cases.jsonl").read_text().splitlines()
CASES = [json.loads(line) for line in LINES]


def check(match, expected):
    public = engine.view(match).public
    seen = {
        "scores": list(public.scores),
        "awaiting": list(public.awaiting),
        "winners": public.result and list(public.result.winners),
        "table": sorted(public.board.table),
        "pileSizes": list(public.board.pile_sizes),
        "stockSize": public.board.stock_size,
    }
    assert {key: seen[key] for key in expected} == expected
    assert (public.result is not None) == ("winners" in expected)


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    request = case["start"]
    match, _ = engine.start(
        request["ruleset"],
        seed="case",
        seat_count=request["seatCount"],
        options=request["options"],
        setup=engine.Setup(**request["setup"]),
    )
    check(match, case["expect"])
    for step in case["steps"]:
        played = step["move"].get("play")
        move = engine.Play(played["card"]) if played else engine.Declare()
        match, _ = engine.play(match, step["seat"], move)
        check(match, step["expect"])
