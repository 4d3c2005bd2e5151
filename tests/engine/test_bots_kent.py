"""The Kent players, as partners and as opponents."""

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine import CallKent, CounterKent, PassTable, Signal, Swap
from ronda_engine.core.cards import RANK_OF, SPANISH
from tests.bench.mistakes import kent_legs

LEVELS = ("easy", "medium", "hard")
MIXED = ["1 2 3 4"] * 3
SEEDS = [str(number) for number in range(20)]


def position(hands, table="7 10 11 12", *, watched=(), gone="", **fields):
    """Hands by rank. Everyone saw the `watched` seats take all their cards."""
    deck = list(SPANISH.cards)

    def take(ranks):
        found = (next(c for c in deck if RANK_OF[c] == SPANISH.ranks[r]) for r in ranks.split())
        return bytes(deck.pop(deck.index(card)) for card in found)

    match = engine.start("kent", seed="tea", seat_count=len(hands)).match
    held, lying, discards = tuple(map(take, hands)), take(table), take(gone)
    state = replace(match.state, hands=held, table=lying, discards=discards, stock=bytes(deck))
    seen = b"".join(held[seat] for seat in watched)
    return replace(match, state=replace(state, taken_openly=seen, **fields))


def gesture_of(match, seat):
    return engine.view(match).seats[seat].notes.suggested_gesture


def after(match, seat, move):
    return engine.play(match, seat, move).match


def choices(match, seat, level):
    return {engine.suggest(match, seat, level=level, seed=seed) for seed in SEEDS}


def gestured(hand, taken):
    """Seat 1 has made a gesture, with three fives, of which seat 0 saw it take so many."""
    match = position([hand, "5 5 5 6", *MIXED[:2]], passed=(0,))
    seen = replace(match.state, taken_openly=match.state.hands[1][:taken])
    return after(replace(match, state=seen), 1, Signal(3))


def ranks(cards):
    return sorted(card.split("-")[0] for card in cards)


@pytest.mark.parametrize("level", LEVELS)
class TestEveryLevel:
    def test_signals_four_once_and_then_keeps_them(self, level):
        match = position(["5 5 5 5", *MIXED])
        signal = Signal(gesture_of(match, 0), leg=1)
        assert choices(match, 0, level) == {signal}
        assert choices(after(match, 0, signal), 0, level) == {PassTable(1)}

    def test_calls_on_its_partners_gesture_even_after_passing(self, level):
        match = position(["5 5 5 5", *MIXED], passed=(2,))
        assert choices(match, 2, level) == {PassTable(1)}
        match = after(match, 0, Signal(gesture_of(match, 0)))
        assert choices(match, 2, level) == {CallKent(1)}

    def test_does_not_call_on_another_gesture_or_an_opponents(self, level):
        match = position(["5 5 5 5", *MIXED], passed=(2,))
        gesture = gesture_of(match, 0)
        match = after(after(match, 0, Signal(gesture % 16 + 1)), 1, Signal(gesture))
        assert CallKent(1) not in choices(match, 2, level)

    def test_takes_back_a_false_gesture_when_it_stands_in(self, level):
        match = position(["5 5 5 6", *MIXED])
        false = Signal(gesture_of(match, 0))
        moves = choices(after(match, 0, false), 0, level)
        assert false not in moves
        assert {type(move) for move in moves} == {Signal}

    def test_takes_its_fourth_card(self, level):
        swaps = choices(position(["5 5 5 6", *MIXED], "5 10 11 12"), 0, level) - {PassTable(1)}
        assert [(ranks(one.give), ranks(one.take)) for one in swaps] == [(["6"], ["5"])]

    def test_sometimes_counters_a_watched_seat_that_gestures(self, level):
        match = position(["1 2 3 4", "5 5 5 5", *MIXED[:2]], watched=[1], passed=(0,))
        moves = set().union(*(choices(after(match, 1, Signal(n)), 0, level) for n in (1, 2, 3)))
        assert CounterKent(1, 1) in moves
        assert (PassTable(1) in moves) == (level != "hard")

    def test_does_not_counter_a_seat_whose_fourth_card_it_holds(self, level):
        assert choices(gestured("1 2 3 5", taken=3), 0, level) == {PassTable(1)}

    def test_does_not_counter_a_seat_that_it_saw_take_just_two_of_a_rank(self, level):
        assert choices(gestured("1 2 3 4", taken=2), 0, level) == {PassTable(1)}

    def test_asking_again_does_not_change_its_mind_about_a_gesture(self, level):
        match = gestured("1 2 3 4", taken=3)
        for seed in SEEDS[:5]:
            later = (replace(match, revision=revision) for revision in range(20))
            assert len({engine.suggest(one, 0, level=level, seed=seed) for one in later}) == 1

    @pytest.mark.parametrize("order", [min, max])
    def test_finishes_when_everyone_holds_what_another_needs(self, level, order):
        for hands in (
            ["1 1 1 2", "2 2 2 3", "3 3 3 4", "4 4 4 1"],
            ["1 1 2 2", "1 1 2 2", "3 3 4 4", "3 3 4 4"],
        ):
            match = position(hands)
            while awaited := engine.awaiting(match):
                assert match.revision < 1500
                seat = order(awaited)
                match = after(match, seat, engine.suggest(match, seat, level=level))


def test_hard_calls_a_four_that_it_watched_being_collected():
    match = position(["5 5 5 5", *MIXED], watched=[0], passed=(2,))
    assert choices(match, 2, "hard") == {CallKent(1)}


def test_medium_seldom_loses_a_leg_with_a_wrong_counter():
    legs = kent_legs("medium", "medium", 80)
    assert legs["wrong"] < min(legs["lost"] / 8, legs["right"])


def test_hard_feeds_its_partner():
    match = position(["6 6 5 7", MIXED[0], "5 5 5 1", MIXED[0]], "3 10 11 12", watched=[2])
    swaps = [move for move in choices(match, 0, "hard") if isinstance(move, Swap)]
    assert swaps
    assert all(ranks(move.give) == ["5"] for move in swaps)


def test_hard_does_not_collect_a_rank_that_was_discarded():
    match = position(["5 6 7 10", *MIXED], "5 6 11 12", gone="5")
    assert {tuple(ranks(move.take)) for move in choices(match, 0, "hard")} == {("6",)}


@pytest.mark.parametrize(("level", "decoys"), [("easy", False), ("medium", True), ("hard", True)])
def test_a_decoy_is_made_one_card_short_of_four_and_never_with_the_teams_gesture(level, decoys):
    match = position(["5 5 5 6", *MIXED])
    gestures = {move.gesture for move in choices(match, 0, level) if isinstance(move, Signal)}
    assert bool(gestures) == decoys
    assert gesture_of(match, 0) not in gestures
    assert PassTable(1) in choices(match, 0, level)


@pytest.mark.parametrize("level", LEVELS)
def test_bots_give_up_a_rank_that_a_person_never_lets_go_of(level):
    match = position(["5 5 5 7", "5 6 1 2", "6 6 6 10", "1 2 3 4"], "1 2 3 4")
    while awaited := engine.awaiting(match):
        assert match.revision < 3000
        seat = awaited[0]
        move = PassTable() if seat % 2 else engine.suggest(match, seat, level=level)
        match = after(match, seat, move)
