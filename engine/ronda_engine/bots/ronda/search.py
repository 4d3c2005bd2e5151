"""Playing out the rest of the deal against many guesses at once.

Guesses stay together for as long as they would look alike from this seat, so its later cards
are chosen on what it will have seen by then, not on hands that it only guessed.
"""

from typing import TypeAlias

from ronda_engine.bots.ronda.reading import Hand, RondaKnowledge, ranks_of
from ronda_engine.bots.ronda.simulator import NO_RANK, RANKS, Position, Simulator, Table
from ronda_engine.core.cards import SPANISH, Rank
from ronda_engine.games.ronda.rules import LastCapture
from ronda_engine.games.ronda.scoring import LAST_CAPTURE_POINTS

Guesses: TypeAlias = dict[bytes, float]
"""The other hands joined in the order in which they play, and a weight. A seat plays the first
of its equally good cards, so the order within a hand stands for its whim."""
Standing: TypeAlias = tuple[tuple[int, ...], int, Rank]
"""The scores, and the seat and rank of the last capture."""

CARD = 0.5
"""In points: a card that changes piles moves the count by one, and the piles by two."""
LEG = 10.0
"""In points, what winning the leg is worth beyond the points that win it."""
SHARPNESS = 0.5
"""How often a player who can know every hand is thought to find its best card."""

_ONE = [bytes((rank,)) for rank in RANKS]
_ACE, _KING = SPANISH.ranks["1"], SPANISH.ranks["12"]


class Search:
    """Values are in points, for this seat's side against the average of the others."""

    def __init__(self, knowledge: RondaKnowledge, simulator: Simulator) -> None:
        board, rules = knowledge.board, knowledge.rules
        seats, sides = len(board.hand_sizes), len(knowledge.scores)
        self._knowledge, self._simulator = knowledge, simulator
        self._seat, self._dealer = knowledge.seat, board.dealer
        self._seats, self._sides = seats, sides
        self._last_deal = not board.stock_size
        self._all_known = self._last_deal and seats == 2
        self._target = rules.target if rules.for_points else None
        self._signs = [
            1.0 if seat % sides == knowledge.seat % sides else -1 / (sides - 1)
            for seat in range(seats)
        ]

    def values(self, guesses: Guesses, last_rank: Rank = NO_RANK) -> dict[Rank, float]:
        """What each rank in the hand is worth by the end of the deal.

        `last_rank` made the latest capture, if that is known.
        """
        knowledge = self._knowledge
        board, hand = knowledge.board, ranks_of(knowledge.hand)
        position = self._simulator.position(board)
        to_play, total = sum(board.hand_sizes), sum(guesses.values())
        standing = knowledge.scores, board.last_capturer or 0, last_rank
        return {
            rank: self._play(to_play, position, standing, rank, hand, guesses, total) / total
            for rank in sorted(set(hand))
        }

    def _play(
        self,
        to_play: int,
        position: Position,
        standing: Standing,
        rank: Rank,
        hand: Hand,
        guesses: Guesses,
        weight: float,
    ) -> float:
        """The value, times `weight`, of playing `rank` with `to_play` cards left in all hands."""
        signs, scores = self._signs, standing[0]
        to_play -= 1
        seat = (self._dealer - to_play) % self._seats
        position, cards, points, lost_cards, lost_points = self._simulator.play(
            position, rank, self._last_deal and not to_play
        )
        value = 0.0
        if cards:
            value = signs[seat] * (cards * CARD + points)
            if points:
                value -= signs[seat - 1] * (lost_cards * CARD + lost_points)
                changed = list(scores)
                changed[seat % self._sides] += points
                changed[(seat - 1) % self._sides] -= lost_points
                scores = tuple(changed)
            standing = scores, seat, rank
        if self._target and max(scores) >= self._target:
            firm = list(scores)
            firm[seat % self._sides] -= self._simulator.provisional(position[2]) if to_play else 0
            if (best := max(firm)) >= self._target and firm.count(best) == 1:
                return (value + signs[firm.index(best)] * LEG) * weight
        if not to_play:
            if self._last_deal:
                value += self._leftovers(position[0], standing[1], standing[2])
            return value * weight

        value *= weight
        if seat == self._seat:
            hand = hand.replace(_ONE[rank], b"", 1)
        elif (seat + 1) % self._seats == self._seat:
            return value + max(
                self._play(to_play, position, standing, own, hand, guesses, weight)
                for own in set(hand)
            )
        size = (to_play - 1) // self._seats + 1
        greedy = 0.0
        for reply, alike in self._replies(position, guesses, size).items():
            share = sum(alike.values())
            greedy += self._play(to_play, position, standing, reply, hand, alike, share)
        if not self._all_known or size == 1:
            return value + greedy
        theirs = next(iter(guesses))
        rests = {reply: theirs.replace(_ONE[reply], b"", 1) for reply in theirs}
        sharp = min(
            self._play(to_play, position, standing, reply, hand, {rest: weight}, weight)
            for reply, rest in rests.items()
        )
        return value + SHARPNESS * sharp + (1 - SHARPNESS) * greedy

    def _replies(self, position: Position, guesses: Guesses, size: int) -> dict[Rank, Guesses]:
        """The guesses, split by the card that a greedy next seat plays from its `size` cards."""
        replies: dict[Rank, Guesses] = {}
        gain = self._simulator.gains(position).__getitem__ if size > 1 else None
        for hands, weight in guesses.items():
            if gain is None:
                rank, rest = hands[0], hands[1:]
            else:
                hand = hands[:size]
                rank = max(hand, key=gain)
                rest = hands[size:] + hand.replace(_ONE[rank], b"", 1)
            if (alike := replies.get(rank)) is None:
                replies[rank] = {rest: weight}
            else:
                alike[rest] = alike.get(rest, 0.0) + weight
        return replies

    def _leftovers(self, table: Table, seat: int, rank: Rank) -> float:
        """The end of the round, when `seat` made the last capture with `rank`."""
        signs, dealer = self._signs, self._dealer
        rule = self._knowledge.rules.last_capture
        if rule is LastCapture.OFF:
            bonus = 0.0
        elif seat == dealer:
            bonus = signs[dealer] * ((rank == _KING) - (rank == _ACE))
        else:
            bonus = signs[seat] if rule is LastCapture.CAPTURER else -signs[dealer]
        return signs[seat] * table.bit_count() * CARD + bonus * LAST_CAPTURE_POINTS
