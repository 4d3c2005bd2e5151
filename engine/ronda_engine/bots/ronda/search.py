"""Playing out the rest of the deal against many guesses at once.

Guesses stay together for as long as they would look alike from this seat, so its later cards
are chosen on what it will have seen by then, not on hands that it only guessed.
"""

from collections.abc import Sequence
from itertools import permutations
from math import factorial, fsum, inf
from typing import TypeAlias

from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda.reading import Reading, RondaKnowledge, memory_of, ranks_of
from ronda_engine.bots.ronda.simulator import Hand, Outcome, Position, Table, Turn, simulator_for
from ronda_engine.core.cards import ALONE, Rank
from ronda_engine.games.ronda import scoring

Guesses: TypeAlias = dict[bytes, float]
"""The other hands joined in the order in which they play, and a weight. A greedy seat plays the
first of its equally good cards, so the order within a hand stands for its whim."""
Standing: TypeAlias = tuple[tuple[int, ...], tuple[int, ...], int | None, Rank | None]
"""The scores, the piles' sizes, and the seat and rank of the last capture."""

MOST_GUESSES = {2: 720, 3: 200, 4: 150}
"""By seat count. Samples bound the thinking, not a clock, so that a choice can be repeated."""
LINES = 4800
"""The most that guesses, orders of play for the hand and other seats may multiply to."""
LEG = 10.0
"""In points, what winning the leg is worth beyond the points that win it."""
SHARPNESS = 0.9
"""How often a thinker who can know every hand is expected to find its best card."""
_DARBA_AND_MISSA = 2
_UNLIKELY = 0.04
"""A reply with less chance than this is not followed."""


class Search:
    """Values are in points, for this seat's side against the average of the others."""

    def __init__(self, knowledge: RondaKnowledge, luck: Luck, effort: int = 1) -> None:
        """Where hands have to be sampled, `effort` multiplies the number of samples."""
        board, rules = knowledge.board, knowledge.rules
        seats, sides = len(board.hand_sizes), len(knowledge.scores)
        self.simulator = simulator_for(rules, seats)
        self.reading = reading = Reading(knowledge, self.simulator)
        self._knowledge, self._hand = knowledge, ranks_of(knowledge.hand)
        self._seat, self._dealer = knowledge.seat, board.dealer
        self._seats, self._sides = seats, sides
        self._position, self._to_play = self.simulator.position(board), sum(board.hand_sizes)
        self._last_deal = not board.stock_size
        self._scores_round = self._last_deal
        self._target = rules.target if rules.for_points else None
        self._far = (self._target or inf) - _DARBA_AND_MISSA
        """Below this score no card but a counter can win the leg."""
        self._signs = [
            1.0 if seat % sides == knowledge.seat % sides else -1 / (sides - 1)
            for seat in range(seats)
        ]
        self._sharpness, self._opponent = 0.0, None
        if reading.opponent and self._last_deal and len(reading.odds[0]) == 1:
            self._sharpness = SHARPNESS * (1 - reading.opponent.greed)
        elif len(self._hand) < 4:  # With four cards a thinker has too many lines.
            self._opponent = reading.opponent
        self.guesses = reading.odds[0] if self._opponent else self._guess(luck, effort)

    def values(self, *, round_end: bool = True) -> dict[Rank, float]:
        """What each rank in the hand is worth by the end of the deal.

        Without `round_end`, the leftovers, their bonus and the count are left out.
        """
        knowledge, board = self._knowledge, self._knowledge.board
        ranks, total = sorted(set(self._hand)), fsum(self.guesses.values())
        if not total:  # Rarely, no sample fits all the declarations.
            return {rank: self.simulator.swings(self._position)[rank] for rank in ranks}
        self._scores_round = self._last_deal and round_end
        last = board.last_capturer, memory_of(knowledge).last_rank
        now = self._to_play, self._position, (knowledge.scores, board.pile_sizes, *last)
        turns = tuple(self.reading.turns)
        return {
            rank: self._play(*now, turns, rank, self._hand, self.guesses, total) / total
            for rank in ranks
        }

    def replies_to(self, rank: Rank) -> dict[Rank, Guesses]:
        """The guesses, split by the card with which the next seat would answer `rank`."""
        if self._to_play == 1:
            return {}
        turns = (*self.reading.turns, Turn(self._seat, self._position, rank))
        position = self.simulator.play(self._position, rank)[0]
        return self._replies(self._to_play - 1, position, turns, self.guesses)

    def scored(
        self, scores: tuple[int, ...], seat: int, outcome: Outcome, *, ends_deal: bool = False
    ) -> tuple[tuple[int, ...], float]:
        """The scores after a seat's card, and what the leg is worth if they decide it."""
        position, _, points, _, lost_points = outcome
        scores = self._moved(scores, seat, points, lost_points)
        if not self._target or max(scores) < self._target:
            return scores, 0.0
        provisional = 0 if ends_deal else self.simulator.provisional(position[2])
        return scores, self._leg(self._moved(scores, seat, -provisional))

    def _guess(self, luck: Luck, effort: int) -> Guesses:
        """Every order of every hand, if they are few enough; otherwise a sample."""
        reading = self.reading
        lines_each = factorial(len(self._hand)) * len(reading.seats)
        count = effort * min(MOST_GUESSES[self._seats], LINES // lines_each)
        odds, *others = reading.odds
        if not others and len(odds) * factorial(len(next(iter(odds)))) <= count:
            drawn = [(bytes(one), odds[hand]) for hand in odds for one in permutations(hand)]
        else:
            drawn = [
                (bytes([rank for hand in hands for rank in luck.shuffled(hand)]), weight)
                for hands, weight in reading.guesses(count, luck)
            ]
        guesses: Guesses = {}
        for joined, weight in drawn:
            guesses[joined] = guesses.get(joined, 0.0) + weight
        return guesses

    def _play(
        self,
        to_play: int,
        position: Position,
        standing: Standing,
        turns: tuple[Turn, ...],
        rank: Rank,
        hand: Hand,
        guesses: Guesses,
        weight: float,
    ) -> float:
        """The value, times `weight`, of playing `rank` with `to_play` cards left in all hands."""
        simulator, signs = self.simulator, self._signs
        scores, piles, _, _ = standing
        if position[2] and rank != position[1] and (won := self._leg(scores)):
            return won * weight  # The chain closes first, and its points become firm.
        to_play -= 1
        seat = (self._dealer - to_play) % self._seats
        if self._opponent and to_play > 2:
            turns = (*turns, Turn(seat, position, rank))
        outcome = simulator.play(position, rank, self._last_deal and not to_play)
        position, cards, points, lost_cards, lost_points = outcome
        value = 0.0
        if cards:
            value = signs[seat] * (cards * simulator.card + points * simulator.point)
            if points:
                value -= signs[seat - 1] * (lost_cards * simulator.card + lost_points)
                scores, won = self.scored(scores, seat, outcome, ends_deal=not to_play)
                if won:
                    return (value + won) * weight
            if self._last_deal:
                piles = self._moved(piles, seat, cards, lost_cards)
            standing = scores, piles, seat, rank
        if not to_play:
            if self._scores_round:
                value += self._round_end(position[0], standing, last_card_took=cards > 0)
            return value * weight

        value *= weight
        now = to_play, position, standing, turns
        if seat == self._seat:
            hand = hand.replace(ALONE[rank], b"", 1)
        elif (seat + 1) % self._seats == self._seat:
            return value + max([self._play(*now, own, hand, guesses, weight) for own in set(hand)])
        expected = 0.0
        if to_play == 1 and not (self._last_deal or position[2]) and max(scores) < self._far:
            # Most lines end here, where the dealer's last card is worth just its swing.
            swings = simulator.swings(position)
            for last, share in guesses.items():
                expected += swings[last[0]] * share
            return value + signs[self._dealer] * expected
        for reply, alike in self._replies(to_play, position, turns, guesses).items():
            expected += self._play(*now, reply, hand, alike, fsum(alike.values()))
        if not self._sharpness or to_play < 3:
            return value + expected
        theirs = next(iter(guesses))
        sharp = min(
            self._play(*now, reply, hand, {theirs.replace(ALONE[reply], b"", 1): weight}, weight)
            for reply in set(theirs)
        )
        return value + self._sharpness * sharp + (1 - self._sharpness) * expected

    def _replies(
        self, to_play: int, position: Position, turns: tuple[Turn, ...], guesses: Guesses
    ) -> dict[Rank, Guesses]:
        """The guesses, split by the card that the next seat plays."""
        size = (to_play - 1) // self._seats + 1
        replies: dict[Rank, Guesses] = {}
        if size > 1 and self._opponent:
            habit = self._opponent.habit(turns, 1 - self._seat, position, to_play - size)
            for hand, weight in guesses.items():
                likely = {rank: one for rank, one in habit(hand).items() if one > _UNLIKELY}
                scale = weight / fsum(likely.values())
                for rank, chance in likely.items():
                    rest = hand.replace(ALONE[rank], b"", 1)
                    replies.setdefault(rank, {})[rest] = chance * scale
            return replies
        gain = self.simulator.gains(position).__getitem__ if size > 1 else None
        for hands, weight in guesses.items():
            if gain is None:
                rank, rest = hands[0], hands[1:]
            else:
                hand = hands[:size]
                rank = max(hand, key=gain)
                rest = hands[size:] + hand.replace(ALONE[rank], b"", 1)
            if (alike := replies.get(rank)) is None:
                replies[rank] = {rest: weight}
            else:
                alike[rest] = alike.get(rest, 0.0) + weight
        return replies

    def _round_end(self, table: Table, standing: Standing, *, last_card_took: bool) -> float:
        """The leftovers, their bonus, what the count changes, and the leg if these decide it."""
        scores, piles, seat, rank = standing
        rules, signs, card = self._knowledge.rules, self._signs, self.simulator.card
        taker = self._dealer if seat is None else seat
        value = signs[taker] * table.bit_count() * card
        if not rules.for_points:
            return value
        side = scoring.last_capture_side(
            rules, self._dealer, seat, rank, last_card_took=last_card_took
        )
        if side is not None:
            value += signs[side] * scoring.LAST_CAPTURE_POINTS
            scores = self._moved(scores, side, scoring.LAST_CAPTURE_POINTS)
            if won := self._leg(scores):
                return value + won
        share, counted = scoring.share(rules, self._sides), list(scores)
        for side, pile in enumerate(self._moved(piles, taker, table.bit_count())):
            points = max(pile - share, 0)
            counted[side] += points
            # With more than two sides, a card is not worth the same to each.
            value += signs[side] * (points - pile * card)
        return value + self._leg(counted, last_round=self._knowledge.board.rounds_left == 1)

    def _leg(self, scores: Sequence[int], *, last_round: bool = False) -> float:
        """What the leg is worth if these firm scores decide it, and otherwise 0."""
        best = max(scores)
        if self._target and (last_round or best >= self._target) and scores.count(best) == 1:
            return self._signs[scores.index(best)] * LEG
        return 0.0

    def _moved(self, tally: tuple[int, ...], seat: int, won: int, lost: int = 0) -> tuple[int, ...]:
        """A tally by side, after the seat's side has `won` and the side before it has `lost`."""
        changed = list(tally)
        changed[seat % self._sides] += won
        changed[(seat - 1) % self._sides] -= lost
        return tuple(changed)
