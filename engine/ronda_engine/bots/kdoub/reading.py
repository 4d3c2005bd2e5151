"""What a Kdoub player makes of the others: what they hold, who lies and who will challenge."""

from collections.abc import Sequence
from math import comb, fsum
from typing import TypeAlias

from ronda_engine.bots.arithmetic import powers
from ronda_engine.bots.kdoub.weights import Weights
from ronda_engine.bots.knowledge import Knowledge
from ronda_engine.core.cards import RANK_OF, SPANISH, Rank
from ronda_engine.games.kdoub.memory import ONCE, SUITS, Memory, claim_kind
from ronda_engine.games.kdoub.records import Claimed, KdoubBoard, KdoubNotes, Rules

KdoubKnowledge: TypeAlias = Knowledge[Rules, KdoubBoard]
Holding: TypeAlias = list[float]
"""The chances that a seat holds none of a rank, one card of it, and so on."""

_WAYS = [[comb(cards, some) for some in range(cards + 1)] for cards in range(SUITS + 1)]


class Reading:
    def __init__(self, knowledge: KdoubKnowledge, weights: Weights) -> None:
        memory, notes = knowledge.shown.memory, knowledge.notes
        assert isinstance(memory, Memory)
        assert isinstance(notes, KdoubNotes)
        self.memory, self.weights, self.board = memory, weights, knowledge.board
        self.laid = bytes([SPANISH.by_name[name] for name in notes.laid])
        self.own_ranks = (knowledge.hand + self.laid).translate(RANK_OF)
        self.sizes = {
            seat: size + memory.laid[seat]
            for seat, size in enumerate(self.board.hand_sizes)
            if seat != knowledge.seat
        }
        """The other hands as they were when this pile began."""
        self.honesty = {seat: self._honesty(seat) for seat in self.sizes if memory.laid[seat]}
        """For each other seat with cards in the pile, the chance that a claim of its is true."""

    def elsewhere(self, rank: Rank) -> int:
        return SUITS - self.own_ranks.count(rank)

    def holding(self, seat: int, rank: Rank, laid: Sequence[int]) -> Holding:
        """What `seat` holds of the rank, once each seat has `laid` so many cards as that rank."""
        elsewhere = self.elsewhere(rank)
        shares, left = self._shares(rank, elsewhere), {elsewhere: 1.0}
        for other, honesty in self.honesty.items():
            if count := laid[other]:
                # A true claim used up cards, and was probably all that the seat had.
                true = honesty if count <= elsewhere else 0.0
                shares[other] *= 1 - true
                left = _after_claim(left, count, true)
        share, holding = shares[seat] / fsum(shares.values()), [0.0] * (SUITS + 1)
        held, missed = powers(share), powers(1 - share)
        for cards, chance in left.items():
            for some, ways in enumerate(_WAYS[cards]):
                holding[some] += chance * ways * held[some] * missed[cards - some]
        return holding

    def _shares(self, rank: Rank, elsewhere: int) -> dict[int, float]:
        """In proportion to the cards of the rank that each other seat had when this pile began."""
        trust, unseen = as_chance(self.weights.remembered), len(SPANISH.cards) - len(self.own_ranks)
        placed = {
            seat: trust * min(self.memory.held(seat, rank), size, elsewhere)
            for seat, size in self.sizes.items()
        }
        loose = max(elsewhere - fsum(placed.values()), 1 - trust) / unseen
        return {seat: placed[seat] + loose * size for seat, size in self.sizes.items()}

    def _honesty(self, seat: int) -> float:
        tallies, stranger = self.memory.lies(seat), self.weights.stranger * ONCE
        return (sum(tallies[::2]) + stranger / 2) / (sum(tallies) + stranger)

    def chance_of_lie(self, claim: Claimed) -> float:
        """The claimant's record, weighed by how much less likely than usual it held the cards."""
        laid = list(self.memory.laid)
        laid[claim.seat] -= claim.count
        could = fsum(self.holding(claim.seat, SPANISH.ranks[claim.rank], laid)[claim.count :])
        share = self.sizes[claim.seat] / len(SPANISH.cards)
        held, missed = powers(share), powers(1 - share)
        usually = fsum(
            _WAYS[SUITS][some] * held[some] * missed[SUITS - some]
            for some in range(claim.count, SUITS + 1)
        )
        kind = claim_kind(claim.count, self.board.pile_size)
        weights = self.weights
        expected = (
            weights.lead_of_one_lies,
            weights.lead_of_more_lies,
            weights.later_one_lies,
            weights.later_more_lies,
        )[kind]
        odds = self._odds(self.memory.lies(claim.seat), kind, expected) * usually
        return odds / (odds + could)

    def challenge_chances(self, seat: int, count: int) -> list[float]:
        """That `seat` challenges a claim of `count` cards, by how many of the rank it holds."""
        weights = self.weights
        expected = weights.challenges * powers(weights.each_further_card)[count - 1]
        odds = self._odds(self.memory.challenges(seat), count - 1, expected)
        # Only a seat that challenges nearly everything does so when it could lay true cards.
        lacking = as_chance(odds * weights.lacking)
        holding = as_chance(odds * odds * weights.holding)
        return [lacking] + [holding] * (SUITS - count) + [as_chance(odds * weights.proof)] * count

    def _odds(self, tallies: bytes, pair: int, expected: float) -> float:
        """Yes against no: this pair's tallies, some of the others', and what a stranger does."""
        other = as_chance(self.weights.other_kinds)
        stranger = self.weights.stranger * ONCE / (1 + expected)
        no = (1 - other) * tallies[2 * pair] + other * sum(tallies[::2])
        yes = (1 - other) * tallies[2 * pair + 1] + other * sum(tallies[1::2])
        return (yes + stranger * expected) / (no + stranger)


def _after_claim(left: dict[int, float], count: int, true: float) -> dict[int, float]:
    """The chances of how many cards of the rank are left, after a claim that may be true."""
    after: dict[int, float] = {}
    for cards, chance in left.items():
        used = chance * true if count <= cards else 0.0
        after[cards] = after.get(cards, 0.0) + chance - used
        if used:
            after[cards - count] = after.get(cards - count, 0.0) + used
    return after


def as_chance(odds: float) -> float:
    return odds / (1 + odds)
