"""Reading the other hands from the count, the declarations and the cards played in this deal."""

from bisect import bisect
from collections import Counter
from functools import cache
from itertools import accumulate, combinations_with_replacement
from math import comb
from typing import TypeAlias

from ronda_engine.bots.knowledge import Knowledge
from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda.simulator import NO_RANK, RANKS, Position, Simulator, rank_of
from ronda_engine.core.cards import RANK_OF, SPANISH, Rank
from ronda_engine.core.seats import from_leader
from ronda_engine.games.ronda.events import SetKind
from ronda_engine.games.ronda.rules import Declaring, FourOfAKind, Rules
from ronda_engine.games.ronda.view import RondaBoard

RondaKnowledge: TypeAlias = Knowledge[Rules, RondaBoard]
Hand: TypeAlias = bytes
"""Ranks, not cards."""
Sets: TypeAlias = tuple[tuple[bool, Rank], ...]
"""For each set, whether it is a Tringa, and its rank."""

WHIM = 0.15
"""How often a player is thought to pass over its best capture."""
SILENCE = 0.05
"""How often a player is thought to keep quiet about a set it could call."""
_DRAWS_PER_GUESS = 12


def ranks_of(cards: bytes) -> Hand:
    return bytes([RANK_OF[card] for card in cards])


def unseen_counts(knowledge: RondaKnowledge) -> list[int]:
    """How many cards of each rank are in the stock or in other hands."""
    seen = ranks_of(knowledge.hand + knowledge.shown.gone) + bytes(
        map(rank_of, knowledge.board.table)
    )
    return [4 - seen.count(rank) for rank in RANKS]


@cache
def sets_in(hand: Hand, four: FourOfAKind) -> Sets:
    sets: list[tuple[bool, Rank]] = []
    for rank, count in Counter(hand).items():
        if count == 4 and four is FourOfAKind.TWO_RONDAS:
            sets += [(False, rank)] * 2
        elif count > 1:
            sets.append((count > 2, rank))
    return tuple(sorted(sets))


def positions_faced(knowledge: RondaKnowledge, simulator: Simulator) -> list[list[Position]]:
    """For each seat, the position in which it played each of its cards of this deal.

    A pile lists each capturing card before what it took, so the deal can be unplayed.
    """
    board, played = knowledge.board, knowledge.shown.by_seat
    order = from_leader(board.dealer, len(played))
    turns = [order[turn % len(order)] for turn in range(sum(map(len, played)))]
    cards = [played[seat][turn // len(order)] for turn, seat in enumerate(turns)]
    ends = list(accumulate(board.pile_sizes))
    piles = [knowledge.shown.gone[a:b] for a, b in zip([0, *ends], ends, strict=False)]
    table = {SPANISH.by_name[name] for name in board.table}
    for card in reversed(cards):
        if card in table:
            table.remove(card)
            continue
        for side, pile in enumerate(piles):
            if (first := pile.find(card)) >= 0:
                end = first + 1
                while end < len(pile) and RANK_OF[pile[end]] == RANK_OF[card] + end - first - 1:
                    end += 1
                table.update(pile[first + 1 : end])
                piles[side] = pile[:first] + pile[end:]
    position: Position = (sum({1 << RANK_OF[card] for card in table}), NO_RANK, None)
    faced: list[list[Position]] = [[] for _ in played]
    for seat, card in zip(turns, cards, strict=True):
        faced[seat].append(position)
        position = simulator.play(position, RANK_OF[card])[0]
    return faced


class Reading:
    """The hands each other seat may hold, and how likely each is."""

    def __init__(self, knowledge: RondaKnowledge, simulator: Simulator) -> None:
        self._knowledge = knowledge
        self.unseen = unseen_counts(knowledge)
        faced = positions_faced(knowledge, simulator)
        *others, _ = from_leader(knowledge.seat, len(faced))
        self.seats = others
        """The other seats, in the order in which they play."""
        self.last_rank = NO_RANK
        """The rank that made the latest capture, if that was in this deal."""
        if (taker := knowledge.board.last_capturer) is not None:
            played = ranks_of(knowledge.shown.by_seat[taker])
            for rank, position in zip(played, faced[taker], strict=True):
                if simulator.gains(position)[rank]:
                    self.last_rank = rank
        self.odds = [
            self._odds(seat, [simulator.gains(position) for position in faced[seat]])
            for seat in others
        ]

    def guesses(self, count: int, luck: Luck) -> list[tuple[list[Hand], float]]:
        """Up to `count` ways in which the other hands may lie together, each with a weight."""
        # The narrowest reading goes first, where nothing can crowd it out.
        first, *rest = sorted(range(len(self.odds)), key=lambda index: len(self.odds[index]))
        hands = [list(odds) for odds in self.odds]
        totals = [list(accumulate(odds.values())) for odds in self.odds]
        fraction, guesses = luck.fraction, []
        for number in range(count):
            # Evenly spaced draws cover the first seat's hands better than free ones.
            point = (number + fraction()) / count * totals[first][-1]
            guess = [hands[first][bisect(totals[first], point, hi=len(hands[first]) - 1)]]
            guess *= len(hands)
            left, weight = self.unseen[:], 1.0
            for rank in guess[first]:
                left[rank] -= 1
            for index in rest:
                guess[index], fit = self._draw(index, hands[index], totals[index], left, luck)
                if not (weight := weight * fit):
                    break
                for rank in guess[index]:
                    left[rank] -= 1
            else:
                guesses.append((guess, weight))
        return guesses

    def _draw(
        self, index: int, hands: list[Hand], totals: list[float], left: list[int], luck: Luck
    ) -> tuple[Hand, float]:
        """A hand out of the cards `left`, with a weight that is 0 if none was found."""
        if sum(left) == len(hands[0]):
            hand = bytes([rank for rank in RANKS for _ in range(left[rank])])
            return hand, self.odds[index].get(hand, 0.0) / _ways(hand, self.unseen)
        for _ in range(_DRAWS_PER_GUESS):
            hand = hands[bisect(totals, luck.fraction() * totals[-1], hi=len(hands) - 1)]
            ways = _ways(hand, left)
            if ways and luck.fraction() * _ways(hand, self.unseen) < ways:
                return hand, 1.0
        return b"", 0.0

    def _odds(self, seat: int, gains_faced: list[tuple[int, ...]]) -> dict[Hand, float]:
        knowledge, unseen = self._knowledge, self.unseen
        played = ranks_of(knowledge.shown.by_seat[seat])
        four = knowledge.rules.four_of_a_kind
        fits: dict[Sets, float] = {}
        odds = {}
        live = [rank for rank in RANKS if unseen[rank]]
        for ranks in combinations_with_replacement(live, knowledge.board.hand_sizes[seat]):
            hand = bytes(ranks)
            dealt = played + hand
            sets = sets_in(dealt, four)
            if sets not in fits:
                fits[sets] = self._fit_with_declarations(seat, sets)
            if weight := fits[sets] and fits[sets] * _ways(hand, unseen):
                for turn, gains in enumerate(gains_faced):
                    weight *= _chance_of_first(dealt[turn:], gains)
                odds[hand] = weight
        return odds

    def _fit_with_declarations(self, seat: int, sets: Sets) -> float:
        knowledge = self._knowledge
        undeclared = list(sets)
        for declared in knowledge.board.declarations:
            if declared.seat != seat:
                continue
            for tringa, rank in undeclared:
                if tringa == (declared.kind is SetKind.TRINGA) and (
                    declared.rank is None or rank == SPANISH.ranks[declared.rank]
                ):
                    undeclared.remove((tringa, rank))
                    break
            else:
                return 0.0
        if not undeclared:
            return 1.0
        if knowledge.rules.declarations is not Declaring.CALLED:
            return 0.0
        return SILENCE if knowledge.shown.by_seat[seat] else 1.0


def _ways(hand: Hand, counts: list[int]) -> int:
    ways = 1
    for rank in set(hand):
        ways *= comb(counts[rank], hand.count(rank))
    return ways


def _chance_of_first(hand: Hand, gains: tuple[int, ...]) -> float:
    """How likely a player is to choose one given card, the first, from this hand."""
    worth = [gains[rank] for rank in hand]
    greedy = 1 / worth.count(worth[0]) if worth[0] == max(worth) else 0.0
    return (1 - WHIM) * greedy + WHIM / len(hand)
