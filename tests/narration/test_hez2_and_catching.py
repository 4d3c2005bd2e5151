"""What players read in Hez2, and of a catch in Ronda."""

import pytest

import ronda_engine as engine
from ronda_engine import CatchSet, Discard, PickUp
from ronda_narration import Audience, refusal_message
from ronda_narration.language import LANGUAGES
from tests.narration.scenes import Scene


def hez2(*hands, **options):
    return Scene("hez2", *hands, table="5-cups", stock=["3-clubs"], options=options)


def after_two_cards(second):
    hands = "1-cups 2-cups 10-cups 12-cups", f"4-coins {second} 6-cups 7-cups"
    scene = Scene("ronda-morocco-play", *hands, options={"catching": True}, scores=(5, 5))
    return scene.play(f"1-cups 4-coins 10-cups {second}")


def refusal(scene, seat, move):
    with pytest.raises(engine.Refusal) as refused:
        engine.play(scene.step.match, seat, move)
    public = engine.view(scene.step.match).public
    return refusal_message(refused.value.reason, Audience("en"), seat, move, public).text


def test_a_named_suit_is_told_and_then_asked_for():
    scene = hez2("7-cups 3-cups", "4-cups 6-swords").move(0, Discard("7-cups", "swords"))
    assert scene.lines(1) == ["Amal plays the 7 of cups and asks for swords."]
    assert scene.prompts()[1] == "Your turn: play swords or a 7, or pick up."
    assert "Play swords or a 7" in refusal(scene, 1, Discard("4-cups"))


def test_a_penalty_is_announced_and_only_its_seat_reads_the_cards():
    scene = hez2("2-cups 3-cups", "4-cups").move(0, Discard("2-cups"))
    assert scene.captions()[1] == "Hez! You must pick up 2 cards, or play a 2."
    assert scene.prompts() == ["Waiting for Badr.", "You have no 2, so pick up 2 cards."]
    assert refusal(scene, 1, Discard("4-cups")) == "Only a 2 answers a 2."
    assert scene.move(1, PickUp()).lines(0) == ["Badr picks up 2 cards."]
    assert "the 3 of clubs" in scene.lines(1)[1]


def test_a_1_that_can_be_answered():
    scene = hez2("1-cups 3-cups", "1-coins 4-cups", ones="answered").move(0, Discard("1-cups"))
    assert scene.prompts()[1] == "Your turn: answer with a 1, or give up your turn."
    assert scene.move(1, PickUp()).captions() == ["Badr loses a turn.", "You lose your turn."]


def test_a_blocked_match_says_why_it_ended():
    scene = hez2(1, 37).move(0, PickUp()).move(1, PickUp()).move(0, PickUp())
    assert scene.lines(0) == [
        "Nothing is left to pick up: you pass.",
        "1 point for you: one for each player with more cards.",
        "You win! Everyone passed, with nothing left to pick up. "
        "Cards in hand: 2 for you, 37 for Badr.",
    ]


def test_a_right_and_a_wrong_catch():
    assert after_two_cards("4-cups").move(0, CatchSet(1)).lines(1) == [
        "Caught! Amal spots the set that you did not declare.",
        "1 point for Amal: catching an undeclared set.",
    ]
    scene = after_two_cards("5-cups").move(0, CatchSet(1))
    assert scene.lines(0) == [
        "You accuse Badr, but there is no set to catch.",
        "1 point less for you: a wrong catch.",
    ]
    assert refusal(scene, 0, CatchSet(1)) == "You may catch only once in a turn. Play a card."
    assert refusal(scene, 0, CatchSet(0)) == "You can only catch an opponent."


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_prompt_points_out_an_exposed_set(language):
    assert after_two_cards("4-cups").prompts(language) == after_two_cards("5-cups").prompts(
        language
    )
