"""Short Ronda games with known results.

They are model-labelled: ronda_cases.jsonl by two independent implementations, and
ronda_positions.jsonl by one.
"""

import json
from pathlib import Path

import msgspec
import pytest

import ronda_engine as engine

FILES = [Path(__file__).with_name(f"ronda_{name}.jsonl") for name in ("cases", "positions")]
CASES = [json.loads(line) for file in FILES for line in file.read_text().splitlines()]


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
    request, setup = case["start"], case["start"]["setup"]
    position = msgspec.convert(setup.get("position"), engine.Position | None)
    match, _ = engine.start(
        request["ruleset"],
        seed="case",
        seat_count=request["seatCount"],
        options=request["options"],
        setup=engine.Setup(**setup | {"position": position}),
    )
    check(match, case["expect"])
    for step in case["steps"]:
        played = step["move"].get("play")
        move = engine.Play(played["card"]) if played else engine.Declare()
        match, _ = engine.play(match, step["seat"], move)
        check(match, step["expect"])
