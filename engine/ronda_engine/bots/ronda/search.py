"""Playing out the rest of the deal against many guesses at once.

Guesses stay together for as long as they would look alike from this seat, so its later cards
are chosen on what it will have seen by then, not on hands that it only guessed.
"""

from functools import cache
from math import comb
from typing import TypeAlias

from ronda_engine.bots.ronda.reading import Hand, RondaKnowledge, ranks_of
from ronda_engine.bots.ronda.simulator import RANKS, Position, Simulator, Table, captures
from ronda_engine.core.cards import SPANISH, Rank
from ronda_engine.games.ronda.rules import LastCapture
from ronda_engine.games.ronda.scoring import LAST_CAPTURE_POINTS

Guesses: TypeAlias = dict[bytes, float]
"""The other hands joined in the order in which they play, and a weight. A seat plays the first
of its equally good cards, so the order within a hand stands for its whim."""

CARD = 0.5
"""In points: a card that changes piles moves the count by one, and the piles by two."""
LEG = 10.0
"""In points, what winning the leg is worth beyond the points that win it."""
LEAD = 0.5
"""How much of its best opening capture the next deal's leader keeps as an advantage."""
SHARPNESS = 0.5
"""How often a player who can know every hand is thought to find its best card."""

_ONE = [bytes((rank,)) for rank in RANKS]
_ACE, _KING = SPANISH.ranks["1"], SPANISH.ranks["12"]


class Search:
    """Values are in points, for this seat's side against the average of the others."""

    def __init__(self, knowledge: RondaKnowledge, simulator: Simulator, unseen: list[int]) -> None:
        board, rules = knowledge.board, knowledge.rules
        seats, sides = len(board.hand_sizes), len(knowledge.scores)
        self._knowledge, self._simulator, self._unseen = knowledge, simulator, unseen
        self._seats, self._sides = seats, sides
        self._last_deal = not board.stock_size
        self._all_known = self._last_deal and seats == 2
        self._target = rules.target if rules.for_points else None
        self._signs = [
            1.0 if seat % sides == knowledge.seat % sides else -1 / (sides - 1)
            for seat in range(seats)
        ]
        self._openings: dict[tuple[Table, Hand], float] = {}

    def values(self, guesses: Guesses) -> dict[Rank, float]:
        """What each rank in the hand is worth by the end of the deal."""
        knowledge = self._knowledge
        board, hand = knowledge.board, ranks_of(knowledge.hand)
        position = self._simulator.position(board)
        to_play, total = sum(board.hand_sizes), sum(guesses.values())
        # A capture made before this card has earned its bonus whatever is played now, unless it
        # was the dealer's, whose rank the board does not keep.
        last = (board.dealer if board.last_capturer is None else board.last_capturer, -1)
        line = (knowledge.scores, last, b"")
        return {
            rank: self._play(to_play, position, rank, hand, guesses, total, line) / total
            for rank in sorted(set(hand))
        }

    def _play(
        self,
        to_play: int,
        position: Position,
        rank: Rank,
        hand: Hand,
        guesses: Guesses,
        weight: float,
        line: tuple[tuple[int, ...], tuple[int, Rank], Hand],
    ) -> float:
        """The value, times `weight`, of playing `rank` with `to_play` cards left in all hands.

        `line` holds the scores, the last capture, and the ranks that other seats have shown.
        """
        knowledge, signs, simulator = self._knowledge, self._signs, self._simulator
        scores, last, shown = line
        to_play -= 1
        seat = (knowledge.board.dealer - to_play) % self._seats
        position, cards, points, lost_cards, lost_points = simulator.play(
            position, rank, self._last_deal and not to_play
        )
        if seat == knowledge.seat:
            hand = hand.replace(_ONE[rank], b"", 1)
        else:
            shown += _ONE[rank]
        value = 0.0
        if cards:
            last = seat, rank
            value = signs[seat] * (cards * CARD + points)
            if points:
                value -= signs[seat - 1] * (lost_cards * CARD + lost_points)
                changed = list(scores)
                changed[seat % self._sides] += points
                changed[(seat - 1) % self._sides] -= lost_points
                scores = tuple(changed)
        if self._target and max(scores) >= self._target:
            firm = list(scores)
            firm[seat % self._sides] -= simulator.provisional(position[2]) if to_play else 0
            if (best := max(firm)) >= self._target and firm.count(best) == 1:
                return (value + signs[firm.index(best)] * LEG) * weight
        if not to_play:
            table = position[0]
            rest = self._leftovers(table, *last) if self._last_deal else self._opening(table, shown)
            return (value + rest) * weight

        value *= weight
        line = scores, last, shown
        if (seat + 1) % self._seats == knowledge.seat:
            if len(hand) == 1:
                return value + self._play(to_play, position, hand[0], hand, guesses, weight, line)
            return value + max(
                [self._play(to_play, position, own, hand, guesses, weight, line) for own in {*hand}]
            )
        replies = self._replies(position, guesses, (to_play - 1) // self._seats + 1)
        greedy = 0.0
        for reply, alike in replies.items():
            greedy += self._play(to_play, position, reply, hand, alike, sum(alike.values()), line)
        if not self._all_known or to_play <= self._seats:
            return value + greedy
        theirs = next(iter(guesses))
        sharp = min(
            self._play(
                to_play,
                position,
                one,
                hand,
                {theirs.replace(_ONE[one], b"", 1): weight},
                weight,
                line,
            )
            for one in set(theirs)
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
        signs, dealer = self._signs, self._knowledge.board.dealer
        rule = self._knowledge.rules.last_capture
        if rule is LastCapture.OFF:
            bonus = 0.0
        elif seat == dealer:
            bonus = signs[dealer] * ((rank == _KING) - (rank == _ACE))
        else:
            bonus = signs[seat] if rule is LastCapture.CAPTURER else -signs[dealer]
        return signs[seat] * table.bit_count() * CARD + bonus * LAST_CAPTURE_POINTS

    def _opening(self, table: Table, shown: Hand) -> float:
        """What a table is worth to whoever leads the next deal, by the cards that can take it."""
        key = table, bytes(sorted([rank for rank in shown if table >> rank & 1]))
        if (value := self._openings.get(key)) is None:
            board = self._knowledge.board
            size = 4 if self._seats == 2 and self._knowledge.rules.deal else 3
            missing = board.stock_size
            hands = none_so_far = comb(missing, size)
            value = 0.0
            for worth, rank in _takers(table):
                missing -= self._unseen[rank] - shown.count(rank)
                none_now = comb(max(missing, 0), size)
                value += worth * (none_so_far - none_now) / hands
                none_so_far = none_now
            value *= LEAD * self._signs[(board.dealer + 1) % self._seats]
            self._openings[key] = value
        return value


@cache
def _takers(table: Table) -> list[tuple[float, Rank]]:
    """The ranks that capture, best first, with their worth."""
    return sorted(
        (
            (cards * CARD + (not rest), rank)
            for rank, (rest, cards) in enumerate(captures(table))
            if cards
        ),
        reverse=True,
    )
