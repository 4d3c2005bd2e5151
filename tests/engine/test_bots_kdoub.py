"""The Kdoub players."""

from itertools import islice
from statistics import median

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine import Challenge, Claim
from ronda_engine.advice import play_bots
from ronda_engine.bots.levels import LEVELS
from ronda_engine.core.cards import SPANISH, names, without
from ronda_engine.games.kdoub.memory import ONCE

CLAIMS, ANSWERS = 0, 1
every_level = pytest.mark.parametrize("level", LEVELS)


def position(hand, *, claimed=0, claimant_keeps=10):
    """Seat 1 holds `hand` and is on turn, perhaps after seat 0 has `claimed` so many fives."""
    own = bytes(SPANISH.by_name[name] for name in hand.split())
    rest = without(SPANISH.cards, own)
    size = claimed + claimant_keeps
    match = engine.start("kdoub", seed="tea", seat_count=3).match
    hands = rest[:size], own, rest[size:]
    match = replace(match, state=replace(match.state, hands=hands, turn=0 if claimed else 1))
    return engine.play(match, 0, Claim(names(rest[:claimed]), "5")).match if claimed else match


def choices(match, level):
    return [engine.suggest(match, 1, level=level, seed=str(seed)) for seed in range(50)]


def is_true(claim):
    return all(card.startswith(f"{claim.rank}-") for card in claim.cards)


@every_level
def test_a_claim_that_its_own_cards_disprove_is_challenged(level):
    assert set(choices(position("5-coins 5-cups 1-cups", claimed=3), level)) == {Challenge()}


@every_level
def test_the_cards_it_has_laid_count_too(level):
    match = position("5-coins 5-cups 1-cups 2-cups", claimed=1)
    match = engine.play(match, 1, Claim(("5-coins", "5-cups"))).match
    for seat, count in (2, 1), (0, 3):
        match = engine.play(match, seat, Claim(names(match.state.hands[seat][:count]))).match
    assert set(choices(match, level)) == {Challenge()}


@every_level
def test_a_last_claim_is_challenged(level):
    match = position("5-coins 1-cups", claimed=1, claimant_keeps=0)
    assert set(choices(match, level)) == {Challenge()}


@every_level
def test_it_goes_out_with_a_true_claim_when_it_can(level):
    for claimed in 0, 1:
        match = position("5-coins 5-cups", claimed=claimed, claimant_keeps=2)
        assert set(choices(match, level)) == {Claim(("5-coins", "5-cups"), "5")}


@every_level
def test_it_sometimes_bluffs_and_sometimes_does_not(level):
    deals = (engine.start("kdoub", seed=str(seed), seat_count=3).match for seed in range(100))
    assert 3 < sum(is_true(engine.suggest(match, 0, level=level)) for match in deals) < 97


def with_record(match, seat, part, no, yes):
    """The seat has done one thing and the other so many times, with claims of every kind."""
    memory = [0] * 9
    memory[3 * seat + part] = int.from_bytes(bytes((no * ONCE, yes * ONCE)) * 4)
    return replace(match, state=replace(match.state, memory=tuple(memory)))


def test_hard_doubts_a_liar_and_believes_an_honest_seat():
    match = position("1-cups 2-cups 3-cups 4-cups", claimed=1)
    assert set(choices(with_record(match, 0, CLAIMS, 0, 3), "hard")) == {Challenge()}
    assert Challenge() not in choices(with_record(match, 0, CLAIMS, 3, 0), "hard")


def test_hard_lies_less_to_a_doubter_than_to_a_trusting_seat():
    match = position("5-coins 5-cups 1-cups 2-cups 7-clubs")
    assert not any(map(is_true, choices(with_record(match, 2, ANSWERS, 3, 0), "hard")))
    assert sum(map(is_true, choices(with_record(match, 2, ANSWERS, 0, 3), "hard"))) > 15


@pytest.mark.parametrize("seats", [2, 5])
def test_a_table_of_hard_bots_usually_ends_within_400_moves(seats):
    def length(seed):
        match = engine.start("kdoub", seed=seed, seat_count=seats).match
        return sum(1 for _ in islice(play_bots(match, dict.fromkeys(range(seats), "hard")), 400))

    assert median(map(length, "abcde")) < 400
