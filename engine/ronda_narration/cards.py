"""The names of cards and ranks. The engine reads every one of them back."""

from functools import cache
from typing import NamedTuple

from ronda_engine.core.cards import FRENCH, SPANISH
from ronda_narration.language import Language, _, in_context

_SPANISH_SUITS = {
    "coins": _("of coins"),
    "cups": _("of cups"),
    "swords": _("of swords"),
    "clubs": _("of clubs"),
}
_FRENCH_SUITS = {
    "hearts": _("of hearts"),
    "diamonds": _("of diamonds"),
    "spades": _("of spades"),
    "clubs": in_context("French deck", "of clubs"),
}
_NAMED_RANKS = {
    # Translators: a rank of the Spanish deck alone, once, several times and as a card. A name
    # keeps the number that the card shows, in brackets.
    "1": (_("1"), _("a 1"), _("1s"), _("the 1 {suit}")),
    "10": (_("10"), _("a 10"), _("10s"), _("the 10 {suit}")),
    "11": (_("11"), _("an 11"), _("11s"), _("the 11 {suit}")),
    "12": (_("12"), _("a 12"), _("12s"), _("the 12 {suit}")),
    # Translators: a rank of the French deck alone, once, several times and as a card.
    "j": (_("jack"), _("a jack"), _("jacks"), _("the jack {suit}")),
    "q": (_("queen"), _("a queen"), _("queens"), _("the queen {suit}")),
    "k": (_("king"), _("a king"), _("kings"), _("the king {suit}")),
    "a": (_("ace"), _("an ace"), _("aces"), _("the ace {suit}")),
}
_PLURAL_NUMBERS = {
    "2": _("2s"),
    "3": _("3s"),
    "4": _("4s"),
    "5": _("5s"),
    "6": _("6s"),
    "7": _("7s"),
    "8": _("8s"),
    "9": _("9s"),
    "10": in_context("French deck", "10s"),
}
_SEVERAL = (_("two {ranks}"), _("three {ranks}"), _("four {ranks}"))


class CardNames(NamedTuple):
    cards: dict[str, str]
    ranks: dict[str, str]
    plurals: dict[str, str]
    counted: dict[str, list[str]]
    """For each rank: one, two, three and four cards of it."""


@cache
def card_names(language: Language, french: bool = False) -> CardNames:
    """The names in one deck. The two decks share names such as `10` and `7-clubs`."""
    names, say = CardNames({}, {}, {}, {}), language.say
    for card in (FRENCH if french else SPANISH).by_name:
        rank, suit = card.split("-")
        if rank in _NAMED_RANKS and not (french and rank == "10"):
            alone, one, many, whole = _NAMED_RANKS[rank]
            names.ranks[rank] = say(alone)
        else:
            one = _("an 8") if rank == "8" else _("a {number}")
            names.ranks[rank], many, whole = rank, _PLURAL_NUMBERS[rank], _("the {number} {suit}")
        of_suit = say((_FRENCH_SUITS if french else _SPANISH_SUITS)[suit])
        names.cards[card] = say(whole, number=rank, suit=of_suit)
        names.plurals[rank] = say(many)
        names.counted[rank] = [
            say(text, number=rank, ranks=names.plurals[rank]) for text in (one, *_SEVERAL)
        ]
    return names
