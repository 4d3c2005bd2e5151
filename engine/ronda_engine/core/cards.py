"""Cards, decks and their names.

Inside a state a card is a small number and a run of cards is `bytes`, which keeps
states short and immutable. Callers only ever see names such as `7-coins`.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import TypeAlias

from ronda_engine.core.errors import Malformed, Reason, one_of
from ronda_engine.core.records import Record
from ronda_engine.core.spelling import proper_card, proper_rank

Card: TypeAlias = int
Cards: TypeAlias = bytes
Rank: TypeAlias = int
"""Ranks are numbered in their deck's order, so the Spanish 10 is one above the 7."""
Suit: TypeAlias = int

SPANISH_RANKS = ("1", "2", "3", "4", "5", "6", "7", "10", "11", "12")
SPANISH_SUITS = ("coins", "cups", "swords", "clubs")
FRENCH_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a")
FRENCH_SUITS = ("hearts", "diamonds", "spades", "clubs")

RANK_NAMES = SPANISH_RANKS + FRENCH_RANKS
NAMES = (
    *(f"{rank}-{suit}" for rank in SPANISH_RANKS for suit in SPANISH_SUITS),
    *(f"{rank}-{suit}" for rank in FRENCH_RANKS for suit in FRENCH_SUITS),
)
RANK_OF = bytes(card // 4 for card in range(256))
"""By card. It is also a table for `bytes.translate`, which gives the ranks of many at once."""
SUIT_OF = bytes(card % 4 for card in range(256))
ALONE: tuple[Cards, ...] = tuple(bytes((card,)) for card in range(len(NAMES)))
"""By card: the run that holds only that card."""


def names(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple([NAMES[card] for card in cards])


def in_order(cards: Iterable[Card]) -> Cards:
    """Sorted, so that the order of a hand says nothing about how it came to be."""
    return bytes(sorted(cards))


def without(cards: Cards, gone: Cards) -> Cards:
    return cards.translate(None, gone)


def by_rank(cards: Cards) -> dict[Rank, Cards]:
    groups: dict[Rank, Cards] = {}
    for card in cards:
        rank = RANK_OF[card]
        groups[rank] = groups.get(rank, b"") + ALONE[card]
    return groups


class Deck(Record):
    """The cards a match is played with, as callers see them."""

    name: str
    cards: tuple[str, ...]
    ranks: tuple[str, ...]


class Pack:
    """The cards a match is played with, and the reader of their names."""

    def __init__(self, name: str, cards: Iterable[Card]) -> None:
        self.name = name
        self.cards: Cards = bytes(cards)
        self.by_name = {NAMES[card]: card for card in self.cards}
        self.ranks = {RANK_NAMES[RANK_OF[card]]: RANK_OF[card] for card in self.cards}
        self.deck = Deck(name, names(self.cards), tuple(self.ranks))

    def card(self, text: str, field: str) -> Card:
        card = self.by_name.get(text)
        if card is None:
            card = self.by_name.get(proper_card(text, self.name) or "")
        if card is None:
            suits = dict.fromkeys(name.partition("-")[2] for name in self.by_name)
            raise Malformed(
                Reason.UNKNOWN_CARD,
                f"{field} is not one of this match's {len(self.cards)} cards: write RANK-SUIT, "
                f"with rank {one_of(self.ranks)} and suit {one_of(suits)}",
            )
        return card

    def distinct_cards(
        self, texts: Sequence[str], field: str, repeated: Reason = Reason.INVALID_MOVE
    ) -> Cards:
        cards = bytearray()
        for index, text in enumerate(texts):
            if (card := self.by_name.get(text)) is None:
                card = self.card(text, f"{field}[{index}]")
            if card in cards:
                raise Malformed(
                    repeated,
                    f"{field}[{index}] repeats {field}[{cards.index(card)}]: name each card once",
                )
            cards.append(card)
        return bytes(cards)

    def rank(self, text: str) -> Rank | None:
        if text in self.ranks or not text:
            return self.ranks.get(text)
        return self.ranks.get(proper_rank(text, self.name) or "")


SPANISH = Pack("spanish", range(40))
FRENCH = Pack("french", range(40, 92))


class DeckName(IntEnum):
    """The `deck` option of the games that offer one."""

    SPANISH = 0
    FRENCH = 1


PACKS = {DeckName.SPANISH: SPANISH, DeckName.FRENCH: FRENCH}
