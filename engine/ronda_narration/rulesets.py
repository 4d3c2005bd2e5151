"""The rulesets for players."""

from collections.abc import Mapping
from typing import NamedTuple

from ronda_engine.core.ruleset import Ruleset
from ronda_narration import common
from ronda_narration.games import WORDS
from ronda_narration.language import Language, language_of
from ronda_narration.reader import Voice
from ronda_narration.words import OptionWords


class RulesetWords(NamedTuple):
    title: str
    summary: str
    how_to_play: tuple[str, ...]
    """The rules under the default options, at every seat count."""
    options: dict[str, OptionWords]
    counts: dict[str, str]


def describe(ruleset: Ruleset, language: str) -> RulesetWords:
    """A ruleset in the language that a tag picks.

    >>> from ronda_engine import RULESETS
    >>> describe(RULESETS["battle"], "fr-MA").title
    'Bataille'
    """
    spoken, words = language_of(language), WORDS[ruleset.game.name]
    title, summary = map(spoken.say, words.rulesets[ruleset.name])
    return RulesetWords(
        title,
        summary,
        tuple(words.how_to_play(Voice(spoken, ruleset.rules), ruleset.seat_counts)),
        {option.name: _option(spoken, words.options[option.name]) for option in ruleset.options},
        _each(spoken, {**common.COUNTS, **words.counts}),
    )


def _option(language: Language, words: OptionWords) -> OptionWords:
    title, meaning, values = words
    return OptionWords(language.say(title), language.say(meaning), _each(language, values))


def _each(language: Language, texts: Mapping[str, str]) -> dict[str, str]:
    return {name: language.say(text) for name, text in texts.items()}
