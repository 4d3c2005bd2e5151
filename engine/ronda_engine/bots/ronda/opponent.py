"""What another player is expected to play: a greedy one, or one that thinks a card ahead."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import fsum
from operator import mul, sub
from typing import NamedTuple, TypeAlias

from ronda_engine.bots.arithmetic import halved
from ronda_engine.bots.ronda.simulator import RANKS, Hand, Position, Simulator, Turn
from ronda_engine.core.cards import ALONE, Rank

Chances: TypeAlias = Callable[[Hand], dict[Rank, float]]
"""For a hand, how likely each rank is to be played from it."""

DOUBT = 0.07
"""In points, for each card that a thinker would keep: what halves the odds of its playing one."""
PASSED_OVER = 0.25
"""How much less a seat is thought to hold a rank that it could have captured and did not."""
OWED_PAIR = 20.0
"""How much more it is thought to hold a rank it has played, while a declared pair is to come."""


class _Replies(NamedTuple):
    """What can be played in one position."""

    swings: Sequence[float]
    taking: list[Rank]
    """The ranks that capture, best first."""
    follow_ups: list[Sequence[float]]
    """For each rank, its swing when it is played after each reply."""


def greedy(gains: Sequence[int]) -> Chances:
    """Takes the most cards plus points, and picks at random among equals."""

    def chances(hand: Hand) -> dict[Rank, float]:
        most = max([gains[rank] for rank in hand])
        best = [rank for rank in hand if gains[rank] == most]
        return {rank: best.count(rank) / len(best) for rank in best}

    return chances


class Opponent:
    """The other seat of two. It is greedy with the chance `greed`, and otherwise a thinker.

    A thinker values a card as what it takes, less what this seat's reply takes, plus the best
    that its own next card can then take. It knows its own hand and what everyone has seen.
    """

    def __init__(
        self, simulator: Simulator, greed: float, *, unseen: list[int], sets: int, sets_count: bool
    ) -> None:
        """`unseen` counts each rank as a spectator did when the deal began.

        This seat has declared that many `sets`, in a deal in which they count or not.
        """
        self.greed = greed
        self._simulator, self._unseen = simulator, unseen
        self._sets, self._sets_count = sets, sets_count

    def habit(self, turns: Sequence[Turn], seat: int, position: Position, held: int) -> Chances:
        """How `seat` chooses in `position` after `turns`, while this seat has `held` cards."""
        simulator, greed = self._simulator, self.greed
        plainly, swings = greedy(simulator.gains(position)), simulator.swings(position)
        suspicion = self._suspicion(turns, seat)
        left = self._unseen[:]
        for turn in turns:
            left[turn.rank] -= 1
        public = [count * weight for count, weight in zip(left, suspicion, strict=True)]
        replies = {
            rank: _replies_in(simulator, simulator.play(position, rank)[0])
            for rank in RANKS
            if left[rank]
        }

        def chances(hand: Hand) -> dict[Rank, float]:
            if hand.count(hand[0]) == len(hand):
                return {hand[0]: 1.0}
            likely = public[:]
            for rank in hand:
                likely[rank] -= suspicion[rank]
            doubt, odds = DOUBT * (len(hand) - 1), {}
            for rank in hand:
                kept = hand.replace(ALONE[rank], b"", 1)
                worth = swings[rank] + _next_two(replies[rank], likely, held, kept)
                odds[rank] = halved(-worth / doubt)
            scale = (1 - greed) / fsum(odds.values())
            plain = plainly(hand) if greed else {}
            return {rank: one * scale + greed * plain.get(rank, 0.0) for rank, one in odds.items()}

        return chances

    def _suspicion(self, turns: Sequence[Turn], seat: int) -> list[float]:
        """How much `seat` expects an unseen card of each rank to be in the other hand."""
        suspicion = [1.0] * len(RANKS)
        theirs = [turn for turn in turns if turn.seat != seat]
        for _, position, rank in theirs:
            if not (gains := self._simulator.gains(position))[rank]:
                suspicion = [PASSED_OVER if gains[one] else suspicion[one] for one in RANKS]
        if self._sets_count:
            played = {turn.rank for turn in theirs}
            owed = self._sets > len(theirs) - len(played)
            for rank in played:
                suspicion[rank] *= OWED_PAIR if owed else 0.0
        return suspicion


@lru_cache(maxsize=4096)
def _replies_in(simulator: Simulator, position: Position) -> _Replies:
    swings = simulator.swings(position)
    taking = sorted([rank for rank in RANKS if swings[rank]], key=lambda rank: -swings[rank])
    then = [simulator.swings(simulator.play(position, rank)[0]) for rank in RANKS]
    return _Replies(swings, taking, list(zip(*then, strict=True)))


def _next_two(replies: _Replies, likely: list[float], held: int, kept: Hand) -> float:
    """What the best of `kept` can expect to take, less the greedy reply that comes before it.

    The reply is the best of `held` cards, each drawn from the ranks by how `likely` they are.
    Those weights and the swings are short binary fractions, so their sums are exact.
    """
    swings, taking, follow_ups = replies
    total = left = sum(likely)
    if not total:
        return 0.0
    then = follow_ups[kept[0]]
    for rank in kept[1:]:
        then = [a if a > b else b for a, b in zip(then, follow_ups[rank], strict=True)]
    if held == 1:
        return float(sum(map(mul, likely, map(sub, then, swings)))) / total
    value, none_yet, laid = 0.0, 1.0, likely[:]
    for rank in taking:
        left -= likely[rank]
        share = left / total
        nor_this = share * share * (1.0 if held == 2 else share if held == 3 else share * share)
        value += (none_yet - nor_this) * (then[rank] - swings[rank])
        none_yet, laid[rank] = nor_this, 0.0
    return value + none_yet * float(sum(map(mul, laid, then))) / left if left else value
