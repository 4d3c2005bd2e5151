"""Kdoub's computer players: one way of thinking, with a temperament for each level."""

from math import comb
from typing import NamedTuple, TypeAlias

from ronda_engine.bots.knowledge import Knowledge, Level
from ronda_engine.bots.luck import Luck
from ronda_engine.core.cards import RANK_NAMES, RANK_OF, SPANISH, Cards, Rank, by_rank, names
from ronda_engine.core.moves import Move
from ronda_engine.core.seats import next_still_in
from ronda_engine.games.kdoub import (
    MOST_IN_A_CLAIM,
    Challenge,
    Claim,
    Claimed,
    KdoubBoard,
    KdoubNotes,
    Rules,
)

KdoubKnowledge: TypeAlias = Knowledge[Rules, KdoubBoard]

SUITS = 4


class Temperament(NamedTuple):
    """Each number is how often something is done."""

    doubts: float
    """Challenges while holding the rank, if the claim needs every card of it that is left."""
    doubts_a_lead: float
    """Challenges a pile's first claim when the only other way is to lie."""
    doubts_a_follower: float
    """The same for a later claim, whose maker did not choose the rank."""
    doubts_a_finisher: float
    """Challenges a seat that could go out with its next claim."""
    opens_falsely: tuple[float, float, float, float]
    """Starts a pile with a lie and keeps the true cards, by how many of them it holds."""
    follows_falsely: float
    overclaims: float
    """Lies with more cards than the next seat is sure to be unable to disprove."""
    leads_strength: bool
    """Names the rank it holds most of, not any rank."""
    reads_next_seat: bool = False
    """Lies less when the next seat may hold none of the rank, and so would rather challenge."""


TEMPERAMENTS = {
    Level.EASY: Temperament(0.15, 0.2, 0.2, 0.0, (0.3, 0.3, 0.3, 0.3), 0.3, 0.3, False),
    Level.MEDIUM: Temperament(0.1, 0.4, 0.7, 0.0, (0.5, 0.5, 0.7, 0.1), 0.2, 0.0, True),
    Level.HARD: Temperament(0.1, 0.9, 0.95, 0.55, (0.6, 0.8, 0.85, 0.3), 0.02, 0.1, True, True),
}
WEARY = Temperament(0.0, 0.5, 0.0, 0.0, (0.8, 0.6, 0.9, 0.1), 0.9, 0.0, True)
"""Wary players can hand the same cards round for ever. Trusting ones soon finish."""
FRESH_MOVES = 40
"""For each seat. Over twice as many again, players tire until most of their moves are weary."""
MOST_WEARY = 0.9


def choose(knowledge: KdoubKnowledge, level: Level, luck: Luck) -> Move:
    fresh = FRESH_MOVES * len(knowledge.scores)
    weary = luck.chance(min((knowledge.revision - fresh) / (2 * fresh), MOST_WEARY))
    player = _Player(knowledge, WEARY if weary else TEMPERAMENTS[level], luck)
    last = knowledge.board.last_claim
    if last is None:
        return player.lead()
    return Challenge() if player.challenges(last) else player.follow(last)


class _Player:
    def __init__(self, knowledge: KdoubKnowledge, temperament: Temperament, luck: Luck) -> None:
        assert isinstance(knowledge.notes, KdoubNotes)
        self.board, self.seat = knowledge.board, knowledge.seat
        self.temperament, self.luck = temperament, luck
        self.hand = bytes(luck.shuffled(knowledge.hand))
        self.groups = by_rank(self.hand)
        self.seen = self.hand + bytes(SPANISH.by_name[name] for name in knowledge.notes.laid)

    def challenges(self, last: Claimed) -> bool:
        temperament, chance = self.temperament, self.luck.chance
        rank, cards_left = SPANISH.ranks[last.rank], self.board.hand_sizes[last.seat]
        elsewhere = self._elsewhere(rank)
        if last.count > elsewhere or not cards_left:
            return True  # The count proves a lie, or the claimant is out unless it is caught.
        if self._can_finish(rank):
            return False
        if cards_left <= MOST_IN_A_CLAIM and chance(temperament.doubts_a_finisher):
            return True
        if rank in self.groups:
            return chance(temperament.doubts * (last.count / elsewhere) ** 2)
        if self.board.pile_size == last.count:
            return chance(temperament.doubts_a_lead)
        return chance(temperament.doubts_a_follower)

    def lead(self) -> Claim:
        rank = RANK_OF[self.hand[0]]
        if self.temperament.leads_strength:
            rank = max(self.groups, key=lambda one: len(self.groups[one]))
        return self._claim(rank, self.temperament.opens_falsely[len(self.groups[rank]) - 1])

    def follow(self, last: Claimed) -> Claim:
        return self._claim(SPANISH.ranks[last.rank], self.temperament.follows_falsely)

    def _claim(self, rank: Rank, lies: float) -> Claim:
        true = self.groups.get(rank, b"")
        others = [cards for one, cards in self.groups.items() if one != rank]
        others.sort(key=len)
        loneliest_first = b"".join(others)
        if self.temperament.reads_next_seat:
            lies *= self._chance_next_seat_holds(rank) ** 2
        if true and not (loneliest_first and self.luck.chance(lies)):
            cards: Cards = true
        else:
            # Nobody can disprove as many cards as this seat itself knows of.
            count = SUITS - self._elsewhere(rank) + self.luck.chance(self.temperament.overclaims)
            # A last claim is always challenged, so a lie keeps a card back if it can.
            cards = loneliest_first[: max(min(count, len(self.hand) - 1), 1)]
        return Claim(names(sorted(cards[:MOST_IN_A_CLAIM])), RANK_NAMES[rank])

    def _can_finish(self, rank: Rank) -> bool:
        return len(self.groups.get(rank, b"")) == len(self.hand) <= MOST_IN_A_CLAIM

    def _elsewhere(self, rank: Rank) -> int:
        return SUITS - sum(RANK_OF[card] == rank for card in self.seen)

    def _chance_next_seat_holds(self, rank: Rank) -> float:
        sizes, unseen = self.board.hand_sizes, len(SPANISH.cards) - len(self.seen)
        size = sizes[next_still_in(self.seat, len(sizes), self.board.seats_out)]
        return 1 - comb(unseen - self._elsewhere(rank), size) / comb(unseen, size)
