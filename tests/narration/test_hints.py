"""The sentences of hints and reviews."""

from functools import cache
from itertools import islice

import pytest

import ronda_engine as engine
from ronda_engine import Declare, Play
from ronda_engine.hints import Candidate, Decision, Flaw, Outlook, Why
from ronda_narration import Audience, candidate_text, decision_text
from ronda_narration.cards import card_names
from ronda_narration.language import LANGUAGES, language_of
from tests.engine.ronda_positions import position

TAKEN = ("7-coins", "10-cups")
TURNS = {
    ("ronda-classic", 2): 144,
    ("ronda-classic", 4): 24,
    ("ronda-morocco-play", 2): 48,
    ("ronda-family", 2): 36,
    ("ronda-family", 3): 24,
}
each_language = pytest.mark.parametrize("language", LANGUAGES)


def hint(why, language="en"):
    return candidate_text(Candidate(Play("7-cups"), 0.0, why), Audience(language), 0)


@cache
def real_hints():
    """The ruleset and the candidates at each turn of some matches."""
    found = []
    for (name, seats), turns in TURNS.items():
        match = engine.start(name, seed="tea", seat_count=seats).match
        for step in islice(engine.play_bots(match, dict.fromkeys(range(seats), 5)), turns):
            found.append((name, engine.candidates(match, step.seat)))
            match = step.match
    return found


@each_language
def test_every_real_hint_names_its_card_and_the_one_that_it_is_compared_with(language):
    names = card_names(language_of(language)).cards
    assert len(real_hints()) > 250
    for _, candidates in real_hints():
        cards = [one for one in candidates if one.move != Declare()]
        texts = [candidate_text(one, Audience(language), 0) for one in cards]
        for one, text in zip(cards, texts, strict=True):
            opening, _, reason = text.partition(". ")
            assert names[one.move.card] in opening
            assert reason
        others = [names[one.move.card] for one in cards[1:]]
        assert not others or any(other in texts[0] for other in others)


def test_a_hint_speaks_of_no_darba_where_there_is_none():
    family = [one for name, cards in real_hints() if name == "ronda-family" for one in cards]
    assert family
    assert not any("darba" in candidate_text(one, Audience(), 0) for one in family)


@each_language
def test_every_reason_has_a_sentence_of_its_own(language):
    reasons = [Why(outlook=outlook) for outlook in (None, *Outlook)]
    reasons += [Why(behind=1.0, flaw=flaw) for flaw in Flaw]
    reasons += [Why(rival="1-coins", rival_flaw=flaw) for flaw in (None, *Flaw)]
    assert len({hint(why, language) for why in reasons}) == len(reasons)


@pytest.mark.parametrize(
    ("why", "text"),
    [
        (
            Why(outlook=Outlook.ALL_GONE, rival="1-coins", rival_flaw=Flaw.RISKS_DARBA),
            "Play the 7 of cups. It leaves no darba: the other three 7s have gone. "
            "It is safer from a darba than the 1 of coins.",
        ),
        (
            Why(TAKEN, counters=True, points=5),
            "Play the 7 of cups. It counters, for 5 points. It is your last card.",
        ),
        (Why(rival="1-coins"), "Play the 7 of cups. It is as good as the 1 of coins."),
        (
            Why(TAKEN[:1], darba=True, behind=2.04, flaw=Flaw.RISKS_COUNTER),
            "Worse by 2.0 points: the 7 of cups. It makes a darba and takes 1 card. "
            "The next player may counter it.",
        ),
    ],
)
def test_a_hint_says_what_a_card_does_and_how_it_compares(why, text):
    assert hint(why) == text


def test_a_hint_gives_the_real_reason():
    best, other = engine.candidates(position(["3 12", "1 2"], "3 4 5 6", stock=30), 0)
    names = card_names(language_of("en")).cards
    assert candidate_text(best, Audience(), 0) == (
        f"Play {names[best.move.card]}. It takes 4 cards and clears the table. "
        f"It gains more at once than {names[other.move.card]}."
    )


def test_a_hint_to_declare_says_why():
    match = position(["3 3 7 10", "1 2 5 12"], name="ronda-morocco-play")
    assert candidate_text(engine.candidates(match, 0)[0], Audience(), 0).startswith("Declare first")


def test_a_verdict_names_the_better_card_and_the_loss():
    played, best = Play("7-cups"), Play("1-coins")
    risky = Why(behind=1.52, flaw=Flaw.RISKS_DARBA)
    capture = Why(TAKEN, rival="7-cups", rival_flaw=Flaw.RISKS_DARBA)
    mistake = Decision(0, played, best, 1.52, risky, capture, 1, (), ())
    assert decision_text(mistake, Audience(), 0) == (
        "You played the 7 of cups. The next player may match it for a darba. "
        "Better by 1.5 points: the 1 of coins. It takes 2 cards."
    )
    assert "el as (1) de oros, por 1,5 puntos" in decision_text(
        mistake, Audience("", [("", "es")]), 0
    )
    fine = Decision(0, best, best, 0.0, capture, capture, 1, (), ())
    assert decision_text(fine, Audience(), 0) == (
        "Well played: the 1 of coins. It takes 2 cards. "
        "It is safer from a darba than the 7 of cups."
    )
    close = Why(behind=0.1, flaw=Flaw.RISKS_DARBA)
    assert decision_text(Decision(0, best, best, 0.0, close, close, 1, (), ()), Audience(), 0) == (
        "Well played: the 1 of coins. No other card was clearly better."
    )
