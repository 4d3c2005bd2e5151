"""`ronda arena`, and through it the order of the levels."""

import json
import os
import pty
import subprocess
import sys
import termios

import pytest

from ronda_engine.bots import PLAYERS
from ronda_service.cli import main
from ronda_service.cli.arena import STALEMATE, interval

KDOUB = "--ruleset kdoub --option play-for=first-out"


@pytest.fixture
def arena(capsys):
    def results(arguments):
        assert main(["arena", *arguments.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return results


@pytest.mark.parametrize(
    "arguments",
    [
        "medium easy --matches 40",
        "hard medium --matches 12",
        "cautious medium --matches 60",
        "medium easy --matches 30 --ruleset kdoub",
        "hard medium --matches 60 --ruleset kdoub",
        "medium easy --matches 30 --ruleset kent",
        "hard medium --matches 300 --ruleset kent",
    ],
)
def test_each_level_beats_the_one_below(arena, arguments):
    report = arena(arguments)
    assert report["results"][0]["interval"][0] > report["evenWinRate"]


@pytest.mark.parametrize("habit", PLAYERS["kdoub"].habits)
def test_no_kdoub_habit_beats_hard_alone(arena, habit):
    assert arena(f"{habit} hard {KDOUB} --matches 16")["results"][0]["winRate"] < 0.5


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_never_lying_wins_less_than_its_share_against_hard(arena, seats):
    report = arena(f"never-lie hard {KDOUB} --seat-count {seats} --matches 60")
    assert report["results"][0]["winRate"] < report["evenWinRate"]


def test_medium_is_not_helpless_against_a_player_who_challenges_everything(arena):
    report = arena(f"medium always-challenge {KDOUB} --matches 20")
    assert report["results"][0]["winRate"] > 0.25


def test_countering_every_kent_gesture_at_once_beats_only_easy(arena):
    medium, easy = (
        arena(f"counter {level} --ruleset kent --matches {matches}")["results"][0]["winRate"]
        for level, matches in (("medium", 60), ("easy", 6))
    )
    assert medium < 0.6 < easy


def test_a_match_that_habits_hold_up_for_ever_is_shared(arena):
    (result,) = arena("counter counter --ruleset kent --matches 2")["results"]
    assert (result["wins"], result["movesPerMatch"]) == (1, STALEMATE)


def test_every_deal_is_played_from_every_side(arena):
    # Battle has no choices, so each deal is won exactly once.
    report = arena("hard easy --ruleset war --option max-turns=21 --matches 9")
    assert (report["ruleset"], report["options"]["max-turns"]) == ("battle", "21")
    assert (report["results"][0]["matches"], report["results"][0]["wins"]) == (10, 5)


def test_the_seed_alone_decides_the_results(arena):
    def outcome(seed):
        result = arena(f"easy easy --ruleset kdoub --matches 6 --seed {seed}")["results"][0]
        return result["wins"], result["movesPerMatch"]

    assert outcome("a" * 64) == outcome("a" * 64) != outcome("b")


@pytest.mark.parametrize(
    ("wins", "matches", "bounds"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0.0, 0.1611)), (20, 20, (0.8389, 1.0))],
)
def test_the_interval_is_wilsons(wins, matches, bounds):
    assert interval(wins, matches) == pytest.approx(bounds, abs=1e-4)


def test_by_default_every_pair_of_levels_meets(capsys):
    assert main(["arena", "--ruleset", "ronda-family", "--matches", "2"]) == 0
    out, err = capsys.readouterr()
    title, _, *rows = out.splitlines()
    assert title == "ronda-family, 2 seats; equal players win 50% each"
    assert [row.split()[:3] for row in rows] == [
        ["hard", "medium", "2"],
        ["hard", "easy", "2"],
        ["medium", "easy", "2"],
    ]
    assert not err


def test_on_a_ladder_each_level_meets_only_the_one_below(arena):
    def pairs(players):
        results = arena(f"{players} --ladder --ruleset ronda-family --matches 2")["results"]
        return [(one["player"], one["opponent"]) for one in results]

    assert pairs("") == [(str(level), str(level - 1)) for level in range(10, 1, -1)]
    assert pairs("7 medium 2") == [("7", "medium"), ("medium", "2")]


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = [sys.executable, "-m", "ronda_service", "arena", "easy", "easy", "--matches", "2"]
    try:
        out = subprocess.check_output([*command, "--json"], stderr=terminal, timeout=60)
        os.set_blocking(screen, False)
        assert b"0/2" in os.read(screen, 4096)
    finally:
        os.close(screen)
        os.close(terminal)
    assert json.loads(out)["results"][0]["matches"] == 2


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("hard", "two or more players"),
        ("11 10", "from 1 to 10"),
        ("hard expert", "easy, medium, hard or cautious"),
        ("hard cautious --ruleset kent", "easy, medium, hard or counter"),
        ("--matches 0", "--matches must be 1 or more"),
        ("--ruleset chess", "UNKNOWN_RULESET"),
        ("--seat-count 0", "INVALID_SEAT_COUNT"),
        ("--option target", "NAME=VALUE"),
        ("--option target=0", "INVALID_OPTION"),
        ("--option target=1 --option target=2", "different values"),
        (f"--seed {'x' * 65}", "at most 64 bytes"),
    ],
)
def test_a_bad_argument_is_named_in_one_line(capsys, arguments, complaint):
    assert main(["arena", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert complaint in err
    assert err.count("\n") == 1
