"""`howToPlay` states the value of every option that matters, and no other value."""

import random
import re
from functools import cache

import pytest

import ronda_engine as engine
from ronda_narration import Audience, narrate
from ronda_narration.language import LANGUAGES
from tests.conformance.random_play import any_options

STATED = {
    "deal": {"threes": "dealt three cards", "fours": "starts with four cards"},
    "declarations": {
        "automatic": "declared for you, and paid at once",
        "secret": "declared for you, without their rank",
        "called": "Declare a set on your turn",
    },
    "declare-until": {"broken": "play one of its cards", "first-card": "your first card"},
    "catching": {"true": "catch them"},
    "best-tringa": {"highest": "otherwise the higher rank", "lowest": "two Tringas the lower"},
    "four-of-a-kind": {"two-rondas": "are two Rondas", "tringa": "are one Tringa"},
    "last-card-missa": {"true": "last card can make a missa", "false": "last card makes no missa"},
    "target": r"first to (\d+) wins",
    "race": r"first to win (\d+) legs",
    "two-seat-counters": {"true": "can counter a darba", "false": "cannot be countered"},
    "chain-points": {"kept": "before it are kept", "replaced": "cancels the points"},
    "chain-missa": {"stays": "point stays", "travels": "point goes with the counter"},
    "last-capture": {
        "capturer": "last capture is worth 5",
        "against-dealer": "go against the dealer",
        "last-card": "dealer's last card earns",
    },
    "milestone": r"Reaching (\d+) is called “Df3 Sghir”",
    "teams": {"true": "two teams", "false": "no teams"},
    "tied-sets": {"shared": "equal ones share", "unpaid": "equal ones get nothing"},
    "card-points": {"above-share": "won above", "every-card": "that you won scores"},
    "rounds": r"has been played (\d+) time",
    "play-for": {"places": "last one with cards loses", "first-out": "that ends the match"},
    "odd-card": {"11-coins": "the 11 of coins", "10-coins": "the 10 of coins"},
    "shed": {"fours": "Four cards of a rank", "pairs": "Two cards of a rank"},
    "patience": r"After (\d+) draw",
    "deck": {"spanish": r"Spanish one|12, 11", "french": "French one|jack"},
    "empty-stock": {"reshuffle": "discards are shuffled in", "draw": "nobody wins"},
    "ranking": {"queen-high": "low: (queen|10),", "ace-high": "low: (ace|1),"},
    "max-turns": r"After (\d+) turn",
    "hand": r"dealt (\d+) cards",
    "sevens": {"match": "7 must match", "wild": "7 fits any suit"},
    "ones": {"skip": r"lose a turn\.", "answered": "answer with another 1"},
}
"""What is said of each value, or a pattern that finds a number. A rule that is off is left out."""


def countered(options, seats):
    return seats > 2 or options["two-seat-counters"] == "true"


MATTERS = {
    "four-of-a-kind": lambda options, _seats: options["deal"] == "fours",
    "declare-until": lambda options, _seats: options["declarations"] == "called",
    "chain-points": countered,
    "chain-missa": countered,
    "teams": lambda _options, seats: seats == 4,
    "patience": lambda options, _seats: options["shed"] == "fours",
    "race": lambda options, _seats: options["race"] != "1",
    "rounds": lambda options, _seats: options["rounds"] != "0",
    "milestone": lambda options, _seats: options["milestone"] != "0",
}
each_ruleset = pytest.mark.parametrize("name", engine.RULESETS)


def matters(option, options, seats):
    return option not in MATTERS or MATTERS[option](options, seats)


@cache
def matches(name):
    """Under random options: a few at each table, and then those that bring a new value to bear."""
    ruleset, luck, met, steps = engine.RULESETS[name], random.Random(name), set(), []
    for number, seats in enumerate(ruleset.seat_counts * 100):
        options = ruleset.describe(ruleset.resolve(any_options(ruleset, seats, luck), seats))
        values = {one for one in options.items() if matters(one[0], options, seats)}
        if number < 24 or not values <= met:
            steps.append(engine.start(name, seed="tea", seat_count=seats, options=options))
        met |= values
    return steps


def rules_of(step, language="en"):
    view = narrate(engine.view(*step), step.match.state.rules, Audience(language))
    return " ".join(view.public.how_to_play)


def values_stated(option, text):
    said = STATED[option]
    if isinstance(said, str):
        return re.findall(said, text)
    return [value for value, pattern in said.items() if re.search(pattern, text)]


@each_ruleset
def test_the_rules_shown_are_those_of_the_match(name):
    checked = set()
    for step in matches(name):
        text, options = rules_of(step), engine.view(step.match).public.options
        seats = step.match.seat_count
        for option, value in options.items():
            if not matters(option, options, seats):
                assert not values_stated(option, text), (option, text)
                continue
            checked.add((option, value))
            played = "true" if option == "two-seat-counters" and seats > 2 else value
            off = (option, value) in (("last-capture", "off"), ("catching", "false"))
            assert values_stated(option, text) == ([] if off else [played]), (option, text)
    for option in engine.RULESETS[name].options:
        values = {value for known, value in checked if known == option.name}
        assert len(values) > 1
        assert values >= set(getattr(option, "values", ()))


@each_ruleset
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_tells_apart_the_rules_that_english_does(name, language):
    pairs = {(rules_of(step), rules_of(step, language)) for step in matches(name)}
    assert len({translated for _english, translated in pairs}) == len(pairs)


@pytest.mark.parametrize(
    ("seats", "teams", "share"), [(2, True, 20), (3, True, 13), (4, True, 20), (4, False, 10)]
)
def test_the_cards_that_score_depend_on_the_sides(seats, teams, share):
    step = engine.start("ronda-classic", seed="tea", seat_count=seats, options={"teams": teams})
    assert f"Each card that you won above {share} scores 1." in rules_of(step)
