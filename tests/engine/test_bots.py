"""What holds for every computer player."""

import ast
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine import bots
from ronda_engine.advice import knowledge_of
from ronda_engine.bots.levels import read_level
from ronda_engine.core.cards import names
from tests.conformance.random_play import TABLES, any_options
from tests.conformance.secrecy import redeal

MOST_MOVES = 2500


def self_play(name, seats, level, options, seed):
    """Each match on the way, with the seat asked and its move."""
    match = engine.start(name, seed=seed, seat_count=seats, options=options).match
    while awaited := engine.awaiting(match):
        move = engine.suggest(match, awaited[0], level=level)
        yield match, awaited[0], move
        match = engine.play(match, awaited[0], move).match


def short_options(name, seats, luck):
    options = any_options(engine.RULESETS[name], seats, luck)
    known = {option.name for option in engine.RULESETS[name].options}
    short = {"target": 9, "race": 2, "max-turns": 30, "patience": 30}
    return options | {option: value for option, value in short.items() if option in known}


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_bots_finish_with_legal_moves_that_owe_nothing_to_secrets(name, seats, level):
    luck = random.Random(f"{name} {seats} {level}")
    for match, seat, move in self_play(name, seats, level, short_options(name, seats, luck), "tea"):
        assert match.revision < MOST_MOVES
        if match.revision % 7 == 0:
            twin, _ = redeal(match, seat, luck, keeping=seen_taken(match))
            assert knowledge_of(replace(twin, seed="another"), seat) == knowledge_of(match, seat)
            assert engine.suggest(twin, seat, level=level) == move


def seen_taken(match):
    return set(names(getattr(match.state, "taken_openly", b"")))


def test_no_bot_imports_a_match_or_a_state():
    files = list(Path(bots.__file__).parent.rglob("*.py"))
    imported = {
        part
        for file in files
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
        for part in f"{getattr(node, 'module', '')}.{alias.name}".split(".")
    }
    assert "Knowledge" in imported
    assert not imported & {"match", "referee", "views", "advice", "chance", "state", "State"}


@pytest.mark.parametrize("name", ["sotta", "sota-messkhota"])
def test_the_request_seed_varies_the_choice(name):
    """In a blind draw no move is better than another, so only luck can choose."""
    match = engine.start(name, seed="tea", seat_count=6).match
    (seat,) = engine.awaiting(match)
    seeds = list(map(str, range(60)))
    moves = [engine.suggest(match, seat, seed=seed) for seed in seeds]
    assert set(moves) == set(engine.legal_moves(match, seat)) != {moves[0]}
    assert [next(engine.play_bots(match, {seat: 5}, seed=seed)).move for seed in seeds] == moves


@pytest.mark.parametrize("name", ["sotta", "sota-messkhota"])
def test_a_player_who_reruns_a_bot_on_its_very_hand_does_no_better_than_chance(name):
    """The player has all but the match's seed, and tries the commitment in its place."""
    foreseen = by_chance = 0
    for number in range(200):
        match = engine.start(name, seed=str(number), seat_count=4).match
        (seat,) = engine.awaiting(match)
        rerun = replace(match, seed=engine.view(match).public.seed_commitment)
        made, guessed = (engine.suggest(one, seat, level="easy") for one in (match, rerun))
        assert next(engine.play_bots(match, {seat: "easy"})).move == made
        foreseen += made == guessed
        by_chance += 1 / len(engine.legal_moves(match, seat))
    assert foreseen < by_chance + 25 < 150


def test_a_hint_owes_nothing_to_the_seed_of_the_match():
    match = engine.start("ronda-classic", seed="tea", seat_count=4).match
    assert engine.candidates(replace(match, seed="mint"), 0) == engine.candidates(match, 0)


def test_another_process_chooses_the_same_moves():
    script = """
import ronda_engine as engine
for name in "ronda-family", "kdoub", "kent":
    match = engine.start(name, seed="tea", seat_count=4).match
    while seats := engine.awaiting(match):
        print(move := engine.suggest(match, seats[0], level="hard"))
        match = engine.play(match, seats[0], move).match
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True
    )
    assert printed.splitlines() == [
        str(move)
        for name in ("ronda-family", "kdoub", "kent")
        for _, _, move in self_play(name, 4, "hard", {}, "tea")
    ]


@pytest.mark.parametrize(("text", "level"), [("", 5), (" ", 5), (" HARD ", 10), ("2", 2), (9, 9)])
def test_a_level_is_read_as_people_type_it(text, level):
    assert read_level(text) == level


@pytest.mark.parametrize(
    ("over", "seat", "request_", "reason", "named"),
    [
        (True, 9, {"level": "expert"}, "MALFORMED_REQUEST", "level must be easy, medium or hard"),
        (True, 9, {"level": 0}, "MALFORMED_REQUEST", "from 1 to 10"),
        (True, 9, {"level": "11"}, "MALFORMED_REQUEST", "from 1 to 10"),
        (True, 9, {"level": True}, "MALFORMED_REQUEST", "from 1 to 10"),
        (True, 9, {"seed": "x" * 65}, "MALFORMED_REQUEST", "seed"),
        (True, 9, {"seed": "\ud800"}, "MALFORMED_REQUEST", "seed"),
        (True, 9, {}, "INVALID_SEAT", "seat"),
        (True, 1, {}, "MATCH_OVER", "over"),
        (False, 1, {}, "NOT_YOUR_TURN", "seat 1"),
    ],
)
def test_the_first_fault_is_reported(over, seat, request_, reason, named):
    match = engine.start("ronda-classic", seed="tea").match
    if over:
        match = engine.play(match, 0, engine.Resign()).match
    with pytest.raises(engine.Refusal, match=named) as refusal:
        engine.suggest(match, seat, **request_)
    assert refusal.value.reason == reason
