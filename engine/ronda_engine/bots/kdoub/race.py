"""Values each Kdoub move by the player's chance of going out first once it has been answered."""

from collections.abc import Iterator
from math import fsum, sqrt
from operator import mul

from ronda_engine.bots.arithmetic import halved, powers
from ronda_engine.bots.kdoub.reading import Reading, as_chance
from ronda_engine.core.cards import RANK_OF, SPANISH, Cards, Rank, by_rank, without
from ronda_engine.core.seats import next_still_in
from ronda_engine.games.kdoub.memory import SUITS
from ronda_engine.games.kdoub.records import MOST_IN_A_CLAIM, Claimed

RANKS = len(SPANISH.ranks)
_RANKS_DEALT = [RANKS * (1 - powers(1 - size / (RANKS * SUITS))[SUITS]) for size in range(41)]
"""About how many ranks a freshly dealt hand of each size has."""
_HALVING = 6.58
"""So many unknown cards halve the chance that a rank is still missing from a hand."""
_NEAREST = 0.2
_RANKS_TRIED = 3
"""A lead is chosen among this many ranks, which keeps a large hand quick."""


class Race:
    """A seat's distance from going out is the ranks in its hand, plus a little for each card."""

    def __init__(self, reading: Reading, own_seat: int, hand: Cards) -> None:
        board, weights = reading.board, reading.weights
        self.reading, self.weights = reading, weights
        self.hand, self.groups, self.pile = hand, by_rank(hand), board.pile_size
        smallest_first = sorted(self.groups.values(), key=len)
        self.loneliest = b"".join(smallest_first)
        self.distance = self._distance(hand.translate(RANK_OF))
        self.next = next_still_in(own_seat, len(board.hand_sizes), board.seats_out)
        self.ranks = {
            seat: max(weights.spread * _RANKS_DEALT[size], 1.0)
            for seat, size in enumerate(board.hand_sizes)
            if size and seat != own_seat
        }
        self.distances = {
            seat: ranks + weights.card * board.hand_sizes[seat]
            for seat, ranks in self.ranks.items()
        }
        self.paces = {seat: 1 / (far * sqrt(far)) for seat, far in self.distances.items()}
        """In proportion to each seat's chance of going out first."""
        self.field = fsum(self.paces.values())

    def challenge(self, claim: Claimed) -> float:
        lead, rank = self.weights.lead, SPANISH.ranks[claim.rank]
        lie = self.reading.chance_of_lie(claim)
        earlier = self._false_cards() - claim.count * (1 - self.reading.honesty[claim.seat])
        false = earlier + claim.count + self._own_false(rank)
        right = self._chance(self.distance - lead, claim.seat, self._taking(claim.seat, false))
        wrong = self._chance(self._taking_it_myself(rank, earlier), claim.seat, -lead)
        return lie * right + (1 - lie) * wrong

    def claims(self, last: Claimed | None) -> Iterator[tuple[float, Rank, Cards]]:
        """For each rank that it may name: the truth, and lies with its loneliest cards."""
        reading, weights, seat, chance = self.reading, self.weights, self.next, self._chance
        doubts = [reading.challenge_chances(seat, count + 1) for count in range(MOST_IN_A_CLAIM)]
        comes_round = powers(as_chance(weights.comes_round))[len(self.distances) - 1]
        false = self._false_cards()
        for rank in self._leads() if last is None else [SPANISH.ranks[last.rank]]:
            true = self.groups.get(rank, b"")
            holding = reading.holding(seat, rank, reading.memory.laid)
            taken = self._taking_it_myself(rank, false)
            caught = chance(taken, seat, -weights.lead)
            exposed = weights.exposed * (doubts[0][0] + doubts[0][1]) / 2
            for cards, ranks_gone in self._choices(true):
                count, honest = len(cards), cards[0] in true
                distance = self.distance - ranks_gone - weights.card * count
                doubted = fsum(map(mul, holding, doubts[count - 1]))
                doubted_lacking = holding[0] * doubts[count - 1][0]
                challenged = caught
                if honest:
                    burden = self._taking(seat, false + self._own_false(rank))
                    burden += weights.card * count + doubted_lacking / doubted
                    # A seat that keeps on challenging keeps on handing the lead back.
                    lead = weights.lead + weights.streak * doubted * doubted
                    challenged = chance(distance - lead, seat, burden)
                # If the next seat lets the claim pass, it lays true cards or it lies.
                lies = (holding[0] - doubted_lacking) / (1 - doubted)
                keeps = len(true) > count * honest
                answer = -weights.kept if keeps else exposed * (taken - distance)
                later = comes_round * ((1 - lies) * answer - lies * weights.catches)
                passed = chance(distance + later, seat, lies - 1)
                yield doubted * challenged + (1 - doubted) * passed, rank, cards

    def _leads(self) -> list[Rank]:
        """A rank of each size that it holds, and then its largest others."""
        largest_first = sorted(self.groups, key=lambda rank: -len(self.groups[rank]))
        by_size = {len(cards): rank for rank, cards in self.groups.items()}
        return list(dict.fromkeys([*by_size.values(), *largest_first]))[:_RANKS_TRIED]

    def _choices(self, true: Cards) -> Iterator[tuple[Cards, float]]:
        """Cards to lay, and how many ranks leave the hand with them."""
        if true:
            yield true[:MOST_IN_A_CLAIM], self.weights.four if len(true) == SUITS else 1
        spare, ranks_gone = without(self.loneliest, true), 0.0
        # A seat's last cards are always challenged, so a lie keeps one back.
        for count, card in enumerate(spare[: min(MOST_IN_A_CLAIM, len(self.hand) - 1)], 1):
            group = self.groups[RANK_OF[card]]
            ranks_gone += card == group[-1]
            if len(group) == SUITS and card == group[0]:
                ranks_gone += self.weights.four
            yield spare[:count], ranks_gone

    def _chance(self, distance: float, seat: int, change: float) -> float:
        """Of going out first from `distance`, when that of another seat changes."""
        near, far = max(distance, _NEAREST), max(self.distances[seat] + change, _NEAREST)
        own, others = 1 / (near * sqrt(near)), 1 / (far * sqrt(far)) + self.field - self.paces[seat]
        return own / (own + others)

    def _taking(self, seat: int, false: float) -> float:
        """How far the pile, with so many `false` cards, sets another seat back."""
        return _new_ranks(self.ranks[seat], false) + self.weights.card * self.pile

    def _taking_it_myself(self, rank: Rank, false: float) -> float:
        """Its own distance with the pile, in which the others laid so many `false` cards."""
        theirs = self.pile - len(self.reading.laid)
        true = min(round(theirs - false), self.reading.elsewhere(rank))
        ranks = self.reading.own_ranks + bytes([rank] * true)
        unknown = theirs - true
        added = _new_ranks(len(set(ranks)), unknown) + self.weights.card * unknown
        return self._distance(ranks) + added

    def _distance(self, ranks: bytes) -> float:
        counts = list(map(ranks.count, set(ranks)))
        weights = self.weights
        return len(counts) + weights.four * counts.count(SUITS) + weights.card * len(ranks)

    def _false_cards(self) -> float:
        """About how many of the other seats' cards in the pile are not of its rank."""
        laid = self.reading.memory.laid
        return fsum([laid[seat] * (1 - true) for seat, true in self.reading.honesty.items()])

    def _own_false(self, rank: Rank) -> int:
        return len(self.reading.laid) - self.reading.laid.translate(RANK_OF).count(rank)


def _new_ranks(ranks: float, cards: float) -> float:
    """About how many ranks so many unknown cards add to a hand."""
    return (RANKS - ranks) * (1 - halved(cards / _HALVING))
