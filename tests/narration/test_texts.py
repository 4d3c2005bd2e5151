"""Refusals, rulesets, hints and reviews."""

import doctest
import re
from pathlib import Path

import pytest

import ronda_engine as engine
from ronda_api.errors import CODES
from ronda_engine import Challenge, Claim, CounterKent, Declare, Draw, Play, Signal, Swap, Timeout
from ronda_narration import (
    Audience,
    describe,
    lines,
    refusal_message,
    refusals,
    rulesets,
)
from ronda_narration.games import WORDS
from ronda_narration.language import LANGUAGES
from tests.narration.scenes import Scene

each_language = pytest.mark.parametrize("language", LANGUAGES)
HAND = ("3-cups", "4-cups", "5-cups", "6-cups")


def ronda(ruleset="ronda-classic"):
    return Scene(ruleset, " ".join(HAND[:3]), 3, table="7-coins", piles=(1, 2))


def kdoub():
    return Scene("kdoub", " ".join(HAND), "12-cups", 35)


def claimed():
    return kdoub().move(0, Claim(HAND[:1], "12"))


def gone_out():
    return claimed().move(1, Claim(("12-cups",))).move(2, Challenge())


def kent():
    return Scene("kent", " ".join(HAND), 4, 4, 4, table="1-coins 2-coins 3-coins 4-coins")


@pytest.mark.parametrize(
    ("scene", "seat", "move", "message"),
    [
        (ronda, 1, Play("3-cups"), "It is not your turn."),
        (ronda, 0, Play("1-cups"), "You do not hold that card."),
        (ronda, 0, Play("8-cups"), "That is not a card of this game."),
        (ronda, 0, Declare(), "Sets are declared for you in this match. Play a card."),
        (ronda, 0, Challenge(), "That move belongs to another game."),
        (ronda, 7, Declare(), "You have no seat in this match."),
        (lambda: ronda().move(0, engine.Resign()), 0, Declare(), "The match is over."),
        (
            lambda: Scene("ronda-morocco-play", " ".join(HAND), 4),
            0,
            Declare(),
            "You have no Ronda or Tringa left to declare.",
        ),
        (kdoub, 0, Claim(HAND, "3"), "Lay one, two or three cards."),
        (kdoub, 0, Claim((), "3"), "Lay one, two or three cards."),
        (kdoub, 0, Claim(HAND[:1]), "Name a rank: 1 to 7, 10, 11 or 12."),
        (kdoub, 0, Claim(HAND[:1] * 2, "3"), "You chose the same card twice."),
        (kdoub, 0, Challenge(), "The pile is empty, so there is no claim to doubt. Lay cards."),
        (claimed, 1, Claim(("12-cups",), "3"), "You must say “12”, the rank of this pile."),
        (gone_out, 1, Challenge(), "You are out. The others play on."),
        (
            lambda: kdoub().move(1, engine.Leave()),
            1,
            engine.Resign(),
            "You have left the match. It goes on without you.",
        ),
        (
            lambda: Scene("sotta", "3-cups", "3-coins", "10-coins"),
            0,
            Draw(5),
            "Draw one of the cards that are held out to you.",
        ),
        (kent, 0, Swap(HAND, ()), "Take as many cards as you put down, from one to four."),
        (
            kent,
            0,
            Swap(HAND[:1], ("7-coins",)),
            "That card is not on the table. Someone may have been quicker.",
        ),
        (kent, 0, Signal(17), "Choose a sign from 1 to 16."),
        (kent, 0, CounterKent(2), "Choose an opponent to counter."),
        (kent, 0, Signal(1, leg=2), "The game has moved on. Look at the table and try again."),
        (lambda: kent().move(0, Timeout()), 0, Timeout(), "You have already passed."),
    ],
)
def test_a_refusal_tells_the_player_what_to_mend(scene, seat, move, message):
    match = scene().step.match
    with pytest.raises(engine.Refusal) as refused:
        engine.play(match, seat, move)
    said = [
        refusal_message(refused.value.reason, Audience(code), seat, move, engine.view(match).public)
        for code in LANGUAGES
    ]
    assert said[0] == ("en", message)
    assert len({text for _, text in said}) == len(LANGUAGES)


def test_every_refusal_by_the_rules_has_a_sentence_of_its_own():
    by_the_rules = {reason for reason, (_, status) in CODES.items() if status in (409, 422)}
    worded = set(refusals.BY_REASON).union(*(words.refusals for words in WORDS.values()))
    assert by_the_rules <= worded <= set(CODES)
    assert all(refusal_message(reason, Audience()).text for reason in CODES)


@each_language
@pytest.mark.parametrize("name", engine.RULESETS)
def test_every_ruleset_option_and_value_has_words(name, language):
    ruleset = engine.RULESETS[name]
    words = describe(ruleset, language)
    texts = [words.title, words.summary, *words.how_to_play, *words.counts.values()]
    assert list(words.counts) == list(ruleset.game.count_names)
    assert len(set(words.counts.values())) == len(words.counts)
    assert 3 <= len(words.how_to_play) <= 5
    for option in ruleset.options:
        title, meaning, values = words.options[option.name]
        assert set(values) == set(getattr(option, "values", ()))
        assert len(set(values.values())) == len(values)
        texts += [title, meaning, *values.values()]
    assert all(texts)
    if language == "ar":
        assert not re.search("[A-Za-z]", "".join(texts))


@each_language
def test_no_two_rulesets_share_a_title(language):
    titles = {describe(ruleset, language).title for ruleset in engine.RULESETS.values()}
    assert len(titles) == len(engine.RULESETS)


@pytest.mark.parametrize("module", [lines, refusals, rulesets])
def test_the_examples_in_docstrings_hold(module):
    failed, tried = doctest.testmod(module)
    assert (failed, bool(tried)) == (0, True)


def test_the_pages_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs/languages.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names)
    hint, caption, verdict = capsys.readouterr().out.splitlines()
    assert "Badr" in caption
    assert "valet (10) de deniers" in verdict
    assert hint
    assert engine.view(names["lesson"].match).seats[0].hand == names["view"].seats[0].hand
