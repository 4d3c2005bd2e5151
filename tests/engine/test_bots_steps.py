"""`play_bots`: which bots move, in what order, and when they stop."""

from collections import Counter
from itertools import islice

import pytest

import ronda_engine as engine
from ronda_engine import CallKent, PassTable, Signal, advice
from ronda_engine.advice import next_move, play_bots, thinks
from ronda_engine.bots.levels import LEVELS
from tests.engine.test_bots_kent import MIXED, after, gesture_of, position

SHORT = {"ronda-classic": {"target": 9}, "kent": {"race": 2}, "battle": {"max-turns": 20}}


def dealt(name, seats=None, seed="tea"):
    return engine.start(name, seed=seed, seat_count=seats, options=SHORT.get(name)).match


def everyone(match, level="medium"):
    return dict.fromkeys(range(match.seat_count), level)


def all_steps(match, levels, at_once=100, seed=""):
    """Asks as a backend does, until a reply is empty."""
    steps = []
    while reply := list(islice(play_bots(match, levels, seed=seed), at_once)):
        steps += reply
        match = engine.unpack(engine.pack(reply[-1].match))
        assert len(steps) < 3000
    return steps


def told(steps):
    return [(step.seat, step.move, step.match, step.events.public) for step in steps]


@pytest.mark.parametrize("name", ["ronda-classic", "kdoub", "sotta", "kent", "battle"])
def test_a_table_of_bots_ends_by_the_same_steps_wherever_the_caller_stops(name):
    match = dealt(name)
    steps = all_steps(match, everyone(match), seed="mint")
    assert told(steps) == told(all_steps(match, everyone(match), 1, "mint"))
    for seat, move, following, events in steps:
        assert move == engine.suggest(match, seat, seed="mint")
        assert engine.view(following, events) == engine.view(*engine.play(match, seat, move))
        assert events.public
        match = following
    assert engine.ending(match)


def test_the_order_in_which_bots_are_listed_does_not_matter():
    match = dealt("kent")
    levels = {0: "easy", 1: "hard", 2: "", 3: " Hard "}
    assert told(all_steps(match, levels)) == told(all_steps(match, dict(reversed(levels.items()))))


def test_bots_stop_at_a_persons_turn():
    match = dealt("ronda-classic", 4)
    assert not list(play_bots(match, {}))
    assert not list(play_bots(match, {1: "easy", 2: "easy"}))
    assert [step.seat for step in play_bots(match, {0: "easy", 1: "easy", 3: "easy"})] == [0, 1]


@pytest.mark.parametrize(("levels", "level"), [({}, "medium"), ({0: "easy"}, "easy")])
def test_a_seat_that_has_left_plays_at_medium_unless_it_is_listed(levels, level):
    match = after(dealt("kdoub", 3), 0, engine.Leave())
    for seed in "abcdefghij":
        (step,) = play_bots(match, levels, seed=seed)
        assert (step.seat, step.move) == (0, engine.suggest(match, 0, level=level, seed=seed))


def test_a_step_is_worked_out_only_when_it_is_taken(monkeypatch):
    asked, choose = [], advice._choose
    monkeypatch.setattr(advice, "_choose", lambda *given: asked.append(given) or choose(*given))
    match = dealt("kdoub")
    next(play_bots(match, everyone(match)))
    assert len(asked) == 1


@pytest.mark.parametrize(
    ("levels", "seed", "reason"),
    [
        ({0: "expert"}, "", "MALFORMED_REQUEST"),
        ({}, "x" * 65, "MALFORMED_REQUEST"),
        ({2: "easy"}, "", "INVALID_SEAT"),
        ({-1: "easy"}, "", "INVALID_SEAT"),
    ],
)
def test_a_bad_request_is_refused_before_any_step(levels, seed, reason):
    with pytest.raises(engine.Refusal) as refusal:
        play_bots(dealt("kdoub"), levels, seed=seed)
    assert refusal.value.reason == reason


def test_only_the_two_highest_levels_of_ronda_think():
    pairs = [(name, level) for name in engine.RULESETS for level in LEVELS]
    assert {pair for pair in pairs if thinks(dealt(pair[0]), pair[1])} == {
        (name, level)
        for name in ("ronda-classic", "ronda-morocco-play", "ronda-family")
        for level in (9, 10)
    }


class TestKent:
    @pytest.mark.parametrize("level", [1, 5, 8, 10])
    def test_bots_that_wait_for_a_person_make_no_steps(self, level):
        for seed in "abcde":
            match, levels = dealt("kent", seed=seed), dict.fromkeys((1, 2, 3), level)
            steps = all_steps(match, levels)
            assert all(step.events.public for step in steps)
            assert engine.awaiting(steps[-1].match) in {(0,), ()}

    def test_a_bot_that_has_passed_answers_a_signal(self):
        match = position(["5 5 5 5", *MIXED], passed=(2,))
        assert not list(play_bots(match, {2: "easy"}))
        match = after(match, 0, Signal(gesture_of(match, 0)))
        assert [step.move for step in play_bots(match, {2: "easy"})] == [CallKent(1)]

    def test_a_gesture_that_is_not_yet_noticed_is_neither_answered_nor_made_again(self):
        match = position(["5 5 5 5", *MIXED], passed=(0, 2))
        match, levels = after(match, 0, Signal(gesture_of(match, 0))), {0: 5, 2: 5}
        assert next_move(match, levels, unnoticed=[0]) is None
        assert next_move(match, levels, unnoticed=[1]) == (2, CallKent(1))

    def test_a_reply_ends_after_a_signal(self):
        match, levels = position(["5 5 5 5", *MIXED], passed=(2,)), {0: "easy", 2: "easy"}
        (step,) = play_bots(match, levels)
        assert step.move == Signal(gesture_of(match, 0), 1)
        assert engine.ending(all_steps(step.match, levels)[-1].match).winners == (0,)

    def test_no_seat_is_always_the_quickest_even_without_a_seed(self):
        matches = [dealt("kent", seed=str(number)) for number in range(100)]
        first = Counter(next(play_bots(match, everyone(match))).seat for match in matches)
        assert all(15 <= first[seat] <= 35 for seat in range(4))

    def test_a_bot_passes_once(self):
        steps = play_bots(position(["1 2 3 4", *MIXED]), {1: "easy"})
        assert [step.move for step in steps] == [PassTable(1)]
