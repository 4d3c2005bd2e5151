"""Kdoub, Sota, Kent and Battle: what a seat alone learns, what prompts teach, and endings."""

import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine import CallKent, Challenge, Claim, CounterKent, Draw, Flip, PassTable, Signal
from ronda_narration import Audience, narrate
from ronda_narration.language import LANGUAGES
from tests.narration.scenes import Scene

FOUR = "7-coins 7-cups 7-swords 7-clubs"


def kent():
    return Scene("kent", FOUR, 4, 4, 4, table="1-coins 2-coins 3-coins 4-coins")


def test_only_the_claimant_reads_what_was_really_laid():
    scene = Scene("kdoub", "3-cups", 20, 19).move(0, Claim(("3-cups",), "7"))
    assert scene.lines(0) == ["You lay 1 card and say “7”.", "You really laid the 3 of cups."]
    assert scene.lines(1) == scene.lines() == ["Amal lays 1 card and says “7”."]
    assert scene.prompts()[1].startswith("Amal has no cards left, and is out unless you call")
    assert scene.move(1, Challenge()).lines(0)[:2] == [
        "Badr calls “Kdoub!”, and you lied: a 3.",
        "You pick up the pile: 1 card.",
    ]


def test_kdoub_ends_with_who_was_first_and_who_was_last():
    scene = Scene("kdoub", "3-cups", "4-cups", 38).move(0, Claim(("3-cups",), "3"))
    assert scene.move(1, Claim(("4-cups",))).prompts()[0] == "You are out. The others play on."
    scene.move(2, Claim(engine.view(scene.step.match).seats[2].hand[:1]))
    assert scene.prompts()[1:] == [
        "Amal wins. Amal ran out of cards first. Fes was left holding cards.",
        "You lose. Amal ran out of cards first. You were left holding cards.",
    ]


def test_sota_ends_with_who_was_left_with_the_odd_card():
    scene = Scene("sotta", "3-cups", "3-coins", "10-coins")
    assert scene.lines() == ["Fes deals 1 card each."]
    assert scene.prompts() == [
        "Your turn: draw a card from Badr.",
        "Waiting for Amal.",
        "You hold the 10 of coins. Whoever keeps it to the end loses.",
    ]
    scene.move(0, Draw(0))
    assert scene.lines(0)[:2] == ["You draw a card from Badr.", "It is the 3 of coins."]
    assert scene.lines(1)[:2] == ["Amal draws a card from you.", "It is the 3 of coins."]
    assert scene.prompts()[1:] == [
        "You win! Fes was left with the 10 of coins.",
        "You lose. You were left with the 10 of coins.",
    ]


def test_a_draws_caption_names_the_card_to_the_two_who_saw_it():
    scene = Scene("sotta", "3-cups", "4-cups 5-cups", "3-coins 4-coins 5-coins 10-coins")
    card = f"the {engine.view(scene.move(0, Draw(0)).step.match).seats[0].hand[-1][0]} of cups"
    assert scene.captions() == [
        f"You draw {card} from Badr.",
        f"Amal draws {card} from you.",
        "Amal draws a card from Badr.",
    ]


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "You put down two 7s and take a 1 and a 2."),
        ("fr", "Vous posez deux 7, et prenez un as (1) et un 2."),
        ("es", "Dejas dos sietes, y tomas un as (1) y un 2."),
        ("ar", "يخرج من يدك ورقتان من الرقم 7، ويدخلها اللاص (1) والرقم 2."),
    ],
)
def test_a_swap_counts_its_ranks_and_tells_which_way_they_go(language, line):
    swap = engine.Swap(("7-coins", "7-cups"), ("1-coins", "2-coins"))
    assert kent().move(0, swap).lines(0, language) == [line]


def test_battle_tells_a_result_once():
    scene = Scene("battle", "q-hearts 2-hearts", 50).move(1, Flip()).move(0, Flip())
    assert scene.story(0) == [
        "You flip the queen of hearts.",
        "You win the turn and pick up 2 cards.",
    ]
    assert scene.lines(0)[2:] == ["1 card fewer for Badr.", "1 card more for you."]


def test_four_in_kent_call_for_a_signal_which_the_partner_is_told_of():
    scene = kent()
    sign = engine.view(scene.step.match).seats[0].notes.suggested_gesture
    assert scene.prompts()[0] == (
        f"Four of a rank! Make sign {sign}: your partner must call “Kent!”, not you."
    )
    before = scene.prompts()
    assert scene.move(0, Signal(sign % 16 + 1)).prompts() == before
    after = scene.move(0, Signal(sign)).prompts()
    assert after[2] == "Amal made your team's sign. Call “Kent!” if you believe it."
    assert after[1::2] == before[1::2]
    assert scene.move(1, PassTable()).prompts()[1].startswith("You have passed")


@pytest.mark.parametrize(
    ("seat", "move", "prompt", "point"),
    [
        (2, CallKent(), "You win! Fes called “Kent!” rightly: you had four", "a right call"),
        (0, CallKent(), "You lose. You called “Kent!” wrongly: Fes did not", "wrong call"),
        (1, CounterKent(), "You lose. Badr countered your team rightly", "a right counter"),
        (0, CounterKent(), "You lose. You countered Badr and Dina wrongly", "wrong counter"),
    ],
)
def test_kent_ends_with_the_call_that_decided_it(seat, move, prompt, point):
    scene = kent().move(seat, move)
    assert scene.prompts()[0].startswith(prompt)
    assert point in scene.lines()[1]


def test_kent_ended_by_an_older_release_gives_the_legs_won():
    scene = kent().move(2, CallKent())
    match = scene.step.match
    scene.step = scene.step._replace(
        match=replace(match, state=replace(match.state, final_call=None))
    )
    assert scene.prompts()[0] == "You win! Legs won: 1 for your team, 0 for Badr and Dina."


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("ranking", ["queen-high", "ace-high"])
@pytest.mark.parametrize(("deck", "suit"), [("french", "hearts"), ("spanish", "cups")])
def test_battles_prompt_gives_the_order_that_the_engine_plays(deck, suit, ranking, language):
    options = {"deck": deck, "ranking": ranking}
    match, _ = engine.start("battle", seed="tea", options=options)
    pack = match.game.pack(match.state.rules)
    told = narrate(engine.view(match), match.state.rules, Audience(language))
    prompt = told.seats[0].prompt
    assert prompt.partition(":")[2] in told.public.how_to_play[0]
    words = re.findall(r"\w+(?: \(\d+\))?", prompt.partition(":")[2])
    order = [name for word in words for name, rank in pack.ranks.items() if rank == pack.rank(word)]
    assert len(order) >= 5
    for high, low in pairwise(order):
        hands = [engine.Holding((f"{rank}-{suit}",), len(pack.cards) // 2) for rank in (low, high)]
        setup = engine.Setup(position=engine.Position(hands=hands))
        match, _ = engine.start("battle", seed="tea", options=options, setup=setup)
        *_, last = engine.replay(match, [(0, Flip()), (1, Flip())])
        assert engine.scores(last.match)[1] > engine.scores(last.match)[0]


def test_battle_ends_with_its_cause():
    scene = Scene("battle", "2-hearts", 51).move(0, Flip()).move(1, Flip())
    assert scene.prompts()[0] == "You lose. Badr took every card."
    scene = Scene("battle", "q-hearts 2-hearts", 50, options={"max-turns": 1})
    assert scene.move(0, Flip()).move(1, Flip()).prompts()[1] == (
        "You win! Cards held at the turn limit: 3 for Amal, 49 for you."
    )
