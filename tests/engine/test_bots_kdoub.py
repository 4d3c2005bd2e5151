"""The Kdoub players."""

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine import Challenge, Claim
from ronda_engine.advice import LEVELS
from ronda_engine.core.cards import SPANISH, names, without

pytestmark = pytest.mark.parametrize("level", LEVELS)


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
    return [engine.suggest(match, 1, level=level, seed=str(seed)) for seed in range(200)]


def is_true(claim):
    return all(card.startswith(f"{claim.rank}-") for card in claim.cards)


def test_a_claim_that_its_own_cards_disprove_is_challenged(level):
    assert set(choices(position("5-coins 5-cups 1-cups", claimed=3), level)) == {Challenge()}


def test_the_cards_it_has_laid_count_too(level):
    match = position("5-coins 5-cups 1-cups 2-cups", claimed=1)
    match = engine.play(match, 1, Claim(("5-coins", "5-cups"))).match
    for seat, count in (2, 1), (0, 3):
        match = engine.play(match, seat, Claim(names(match.state.hands[seat][:count]))).match
    assert set(choices(match, level)) == {Challenge()}


def test_doubt_grows_with_the_count(level):
    def challenges(claimed):
        return choices(position("5-coins 1-cups 2-cups", claimed=claimed), level).count(Challenge())

    assert challenges(1) < challenges(3) < 100


def test_a_last_claim_is_challenged(level):
    match = position("5-coins 1-cups", claimed=1, claimant_keeps=0)
    assert set(choices(match, level)) == {Challenge()}


def test_it_goes_out_with_a_true_claim_when_it_can(level):
    for claimed in 0, 1:
        match = position("5-coins 5-cups", claimed=claimed, claimant_keeps=2)
        assert set(choices(match, level)) == {Claim(("5-coins", "5-cups"), "5")}


def test_it_sometimes_bluffs_and_sometimes_does_not(level):
    claims = choices(position("5-coins 5-cups 1-cups 2-cups 7-clubs"), level)
    assert 20 < sum(map(is_true, claims)) < 180
