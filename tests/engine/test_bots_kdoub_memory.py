"""What a Kdoub state remembers for the bots."""

import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_api.states import MAX_STATE_CHARACTERS
from ronda_engine import Challenge, Claim
from ronda_engine.advice import knowledge_of, play_bots
from ronda_engine.core.cards import SPANISH
from ronda_engine.games.kdoub.memory import ONCE
from ronda_service.sealing import Keyring
from tests.conformance.secrecy import redeal

FIVE, SIX = SPANISH.ranks["5"], SPANISH.ranks["6"]


def played(*moves):
    """Seat 0 leads, with every five and six. Seat 1 has every seven."""
    suits = "coins", "cups", "swords", "clubs"
    hands = [tuple(f"{rank}-{suit}" for rank in own for suit in suits) for own in ("56", "7", "")]
    sizes = 14, 13, 13
    position = engine.Position(hands=tuple(map(engine.Holding, hands, sizes)), turn=0)
    setup = engine.Setup(position=position)
    match = engine.start("kdoub", seed="tea", seat_count=3, setup=setup).match
    for move in moves:
        match = engine.play(match, engine.awaiting(match)[0], move).match
    return match


def memory_of(match):
    return knowledge_of(match, engine.awaiting(match)[0]).shown.memory


def steps_of(seats, level="medium"):
    match = engine.start("kdoub", seed="tea", seat_count=seats).match
    return list(play_bots(match, dict.fromkeys(range(seats), level)))


def test_a_lie_that_is_shown_is_remembered_with_its_cards():
    memory = memory_of(played(Claim(("5-coins", "6-cups"), "5"), Challenge()))
    assert list(memory.lies(0)) == [0, 0, 0, ONCE, 0, 0, 0, 0]
    assert list(memory.challenges(1)) == [0, 0, 0, ONCE, 0, 0, 0, 0]
    assert (memory.held(0, FIVE), memory.held(0, SIX), memory.held(1, FIVE)) == (1, 1, 0)


def test_cards_that_were_never_shown_are_taken_at_their_word():
    moves = Claim(("6-coins",), "5"), Claim(("7-coins",)), Challenge()
    memory = memory_of(played(*moves))
    assert (memory.held(1, FIVE), memory.held(1, SIX)) == (1, 0)
    assert not any(memory.lies(0))
    assert list(memory.challenges(1))[:2] == [ONCE, 0]


def test_a_record_fades():
    truths = [Claim(("5-coins",), "5"), Challenge(), Claim(("6-coins",), "6"), Challenge()]
    assert ONCE < memory_of(played(*truths)).lies(0)[0] < 2 * ONCE


@pytest.mark.parametrize("seats", [2, 5])
def test_it_owes_nothing_to_a_card_that_was_not_shown(seats):
    luck, steps = random.Random(seats), steps_of(seats)[:80]
    for before, step in pairwise(steps):
        shown = set(getattr(step.events.public[0], "cards", ()))
        twin, renamed = redeal(before.match, None, luck, keeping=shown)
        move = step.move
        if isinstance(move, Claim):
            move = Claim(tuple(renamed[card] for card in move.cards), move.rank)
        assert engine.play(twin, step.seat, move).match.state.memory == step.match.state.memory


def test_losing_it_changes_nothing_that_a_player_sees():
    steps = steps_of(3)
    for before, step in zip(steps[::5], steps[1::5], strict=False):
        forgetful = replace(before.match, state=replace(before.match.state, memory=()))
        engine.suggest(forgetful, step.seat, level="hard")
        after = engine.play(forgetful, step.seat, step.move)
        assert engine.view(*after) == engine.view(step.match, step.events)


def test_a_state_is_short_enough_with_the_fullest_memory():
    match = steps_of(5)[20].match
    fullest = (2**64 - 1, 2**64 - 1, 2**30 - 1) * 5
    assert len(match.state.memory) == len(fullest)
    match = engine.play(match, 0, engine.Leave()).match
    match = replace(match, seed="s" * 64, state=replace(match.state, memory=fullest))
    assert len(Keyring([bytes(32)]).seal(match)) <= MAX_STATE_CHARACTERS - 64
