"""The rulesets for players. Their English titles, summaries and meanings are the engine's."""

from typing import NamedTuple

from ronda_engine.core.options import Choice, Option
from ronda_engine.core.ruleset import Ruleset
from ronda_narration.language import Language, _, language_of

_YES_OR_NO = {"true": _("Yes"), "false": _("No")}
_OPTIONS: dict[str, tuple[str, dict[str, str]]] = {
    "deal": (_("Cards in a deal"), {"threes": _("Three each"), "fours": _("Four each")}),
    "declarations": (
        _("Declarations"),
        {"automatic": _("Automatic"), "secret": _("Rank kept secret"), "called": _("Called")},
    ),
    "best-tringa": (_("Best Tringa"), {"highest": _("The highest"), "lowest": _("The lowest")}),
    "four-of-a-kind": (
        _("Four of a rank"),
        {"two-rondas": _("Two Rondas"), "tringa": _("One Tringa")},
    ),
    "last-card-missa": (_("Missa with the last card"), _YES_OR_NO),
    "target": (_("Points to win"), {}),
    "race": (_("Legs to win"), {}),
    "two-seat-counters": (_("Counters with two players"), _YES_OR_NO),
    "chain-points": (
        _("Points before a counter"),
        {"kept": _("Kept"), "replaced": _("Cancelled")},
    ),
    "chain-missa": (
        _("Missa after a counter"),
        {"stays": _("Stays with its side"), "travels": _("Goes with the counter")},
    ),
    "last-capture": (
        _("Last-capture bonus"),
        {
            "off": _("No bonus"),
            "capturer": _("To whoever captures last"),
            "against-dealer": _("Against the dealer"),
            "last-card": _("By the very last card"),
        },
    ),
    "milestone": (_("Df3 Sghir"), {}),
    "teams": (_("Teams"), _YES_OR_NO),
    "tied-sets": (_("Equal sets"), {"shared": _("Share the points"), "unpaid": _("Pay nobody")}),
    "card-points": (
        _("Cards that score"),
        {"above-share": _("Those above an even share"), "every-card": _("Every card")},
    ),
    "rounds": (_("Rounds in a leg"), {}),
    "play-for": (
        _("Play until"),
        {"places": _("One player is left"), "first-out": _("The first player is out")},
    ),
    "odd-card": (_("Odd card"), {"11-coins": _("11 of coins"), "10-coins": _("10 of coins")}),
    "shed": (_("Sets to shed"), {"fours": _("Fours"), "pairs": _("Pairs")}),
    "patience": (_("Draws before pairs"), {}),
    "deck": (_("Deck"), {"spanish": _("Spanish, 40 cards"), "french": _("French, 52 cards")}),
    "empty-stock": (
        _("When the stock runs out"),
        {"reshuffle": _("Shuffle the discards in"), "draw": _("Deal the leg again")},
    ),
    "ranking": (_("Order of ranks"), {"queen-high": _("Queen high"), "ace-high": _("Ace high")}),
    "max-turns": (_("Turn limit"), {}),
}

_CAPTURING = _(
    "Play one card on your turn. If its rank is on the table, you take that card and the run "
    "above it: a 5 takes the 5, 6 and 7. The 10 follows the 7. Any other card stays on the table."
)
_DARBA = _(
    "Matching the card just laid is a darba, worth 1 point. Clearing the table is a missa, also "
    "worth 1."
)
_SOTA_DRAW = _("On your turn, draw a card from the next player's hand, without seeing it.")
_HOW_TO_PLAY = {
    "ronda-classic": (
        _CAPTURING,
        _DARBA,
        _(
            "With three or four players, the next player can counter a darba with the third card "
            "of its rank for 5 points, and the next with the fourth for 10."
        ),
        _(
            "A pair in your hand is a Ronda, worth 1, and three of a rank a Tringa, worth 5. They "
            "are declared for you, and the best set takes the points of them all."
        ),
        _(
            "When the deck is played out, the last to capture takes what is left, and each card "
            "above 20 scores 1 (above 13 with three players). The first to 41 wins. Four players "
            "form two teams."
        ),
    ),
    "ronda-morocco-play": (
        _CAPTURING,
        _DARBA,
        _(
            "The next player can counter a darba with the third card of its rank for 5 points, "
            "and the next with the fourth for 10. Each counter cancels the points before it."
        ),
        _(
            "A pair in your hand is a Ronda, worth 1, and three of a rank a Tringa, worth 5. "
            "Declare it on your turn, before you play one of its cards. The best set takes the "
            "points of them all."
        ),
        _(
            "The last capture of a round takes what is left and 5 points. The dealer earns them "
            "only with a 12, and gives them away with a 1. Each card above 20 scores 1. The first "
            "to 41 wins."
        ),
    ),
    "ronda-family": (
        _CAPTURING,
        _(
            "Clearing the table is a missa. A pair in your hand is a Ronda, and three of a rank a "
            "Tringa. A missa, or the best set of a deal, earns one card from the next player's "
            "pile."
        ),
        _(
            "The deck is played once, and the last to capture takes what is left. The largest "
            "pile wins."
        ),
    ),
    "kdoub": (
        _(
            "Be the first to get rid of your cards. Lay one to three face down and name a rank, "
            "true or not. The next players must name the same rank."
        ),
        _(
            "Instead of laying cards, the next player may call “Kdoub!”, which means “Liar!”. The "
            "last cards are shown. A liar picks up the whole pile; if it was the truth, the "
            "caller does."
        ),
        _("You are out once your last cards have stood. The last player with cards loses."),
    ),
    "sota-messkhota": (
        _SOTA_DRAW,
        _(
            "Four cards of a rank are shed at once. After 30 draws in a row without a set, pairs "
            "are shed instead."
        ),
        _("The 11 of coins has no match. Whoever is left with it loses, and the others win."),
    ),
    "sotta": (
        _SOTA_DRAW,
        _("Two cards of a rank are shed at once. With no cards left, you are safe."),
        _("The 10 of coins has no match. Whoever is left with it loses, and the others win."),
    ),
    "kent": (
        _(
            "You play with the partner opposite you, and there are no turns. Swap cards with the "
            "table to collect four of a rank. When everyone passes, four new cards are turned."
        ),
        _(
            "With four of a rank, make your team's secret sign. Your partner then calls “Kent!” "
            "to win. A wrong call loses."
        ),
        _(
            "If you think that an opponent holds four, counter. You win if you are right, and "
            "lose if you are wrong."
        ),
    ),
    "battle": (
        _(
            "Each player flips a card, and the higher takes both. From high to low: queen, king, "
            "jack, 10 to 2, ace."
        ),
        _(
            "Equal ranks start a battle: each lays one card face down and flips another, and the "
            "higher takes them all."
        ),
        _("Take every card to win. At the turn limit, the player with more cards wins."),
    ),
}


class OptionWords(NamedTuple):
    title: str
    meaning: str
    values: dict[str, str]


class RulesetWords(NamedTuple):
    title: str
    summary: str
    how_to_play: tuple[str, ...]
    """The rules under the default options."""
    options: dict[str, OptionWords]


def describe(ruleset: Ruleset, language: str) -> RulesetWords:
    """A ruleset in the language that a tag picks.

    >>> from ronda_engine import RULESETS
    >>> describe(RULESETS["battle"], "fr-MA").title
    'Bataille'
    """
    spoken = language_of(language)
    return RulesetWords(
        spoken.say(ruleset.title),
        spoken.say(ruleset.summary),
        tuple(map(spoken.say, _HOW_TO_PLAY[ruleset.name])),
        {option.name: _option(spoken, option) for option in ruleset.options},
    )


def _option(language: Language, option: Option) -> OptionWords:
    title, titles = _OPTIONS[option.name]
    values = option.values if isinstance(option, Choice) else ()
    return OptionWords(
        language.say(title),
        language.say(option.meaning),
        {value: language.say(titles[value]) for value in values},
    )
