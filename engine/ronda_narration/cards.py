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
    # Translators: a rank of the Spanish deck, said alone, and then a card of that rank.
    "1": (_("1"), _("the 1 {suit}")),
    "10": (_("10"), _("the 10 {suit}")),
    "11": (_("11"), _("the 11 {suit}")),
    "12": (_("12"), _("the 12 {suit}")),
    # Translators: a rank of the French deck, said alone, and then a card of that rank.
    "j": (_("jack"), _("the jack {suit}")),
    "q": (_("queen"), _("the queen {suit}")),
    "k": (_("king"), _("the king {suit}")),
    "a": (_("ace"), _("the ace {suit}")),
}


class CardNames(NamedTuple):
    cards: dict[str, str]
    ranks: dict[str, str]


@cache
def card_names(language: Language, french: bool = False) -> CardNames:
    """The names in one deck. The two decks share names such as `10` and `7-clubs`."""
    names = CardNames({}, {})
    for card in (FRENCH if french else SPANISH).by_name:
        rank, suit = card.split("-")
        of_suit = language.say((_FRENCH_SUITS if french else _SPANISH_SUITS)[suit])
        if rank in _NAMED_RANKS and not (french and rank == "10"):
            alone, whole = _NAMED_RANKS[rank]
            names.ranks[rank] = language.say(alone)
        else:
            names.ranks[rank], whole = rank, _("the {number} {suit}")
        names.cards[card] = language.say(whole, number=rank, suit=of_suit)
    return names
