"""What another player is expected to play: a greedy one, or one that thinks a card ahead."""

from collections.abc import Callable, Sequence
from math import exp
from operator import itemgetter
from typing import TypeAlias

from ronda_engine.bots.ronda.simulator import RANKS, Hand, Position, Simulator, Turn
from ronda_engine.core.cards import ALONE, Rank

Chances: TypeAlias = Callable[[Hand], dict[Rank, float]]
"""For a hand, how likely each rank is to be played from it."""
Reply: TypeAlias = tuple[Rank, float, tuple[float, ...]]
"""A rank, its swing, and the swing of each rank played after it."""

DOUBT = 0.1
"""In points, for each card that a thinker would keep: how far its estimates may be from these."""
PASSED_OVER = 0.25
"""How much less a seat is thought to hold a rank that it could have captured and did not."""
OWED_PAIR = 20.0
"""How much more it is thought to hold a rank it has played, while a declared pair is to come."""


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
        self._replies: dict[Position, tuple[list[Reply], list[Reply]]] = {}

    def habit(self, turns: Sequence[Turn], seat: int, position: Position, held: int) -> Chances:
        """How `seat` chooses in `position` after `turns`, while this seat has `held` cards."""
        simulator, greed = self._simulator, self.greed
        plainly, swings = greedy(simulator.gains(position)), simulator.swings(position)
        suspicion = self._suspicion(turns, seat)
        left = self._unseen[:]
        for turn in turns:
            left[turn.rank] -= 1
        public = [count * weight for count, weight in zip(left, suspicion, strict=True)]
        replies = [self._replies_to(simulator.play(position, rank)[0]) for rank in RANKS]

        def chances(hand: Hand) -> dict[Rank, float]:
            if hand.count(hand[0]) == len(hand):
                return {hand[0]: 1.0}
            likely = public[:]
            for rank in hand:
                likely[rank] -= suspicion[rank]
            doubt, odds = DOUBT * (len(hand) - 1), {}
            for rank in hand:
                kept = hand.replace(ALONE[rank], b"", 1)
                worth = swings[rank] + _next_two(*replies[rank], likely, held, kept)
                odds[rank] = exp(worth / doubt)
            scale = (1 - greed) / sum(odds.values())
            plain = plainly(hand)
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

    def _replies_to(self, position: Position) -> tuple[list[Reply], list[Reply]]:
        """The replies that capture, best first, and those that do not."""
        if position not in self._replies:
            play, swings = self._simulator.play, self._simulator.swings
            replies = [
                (rank, swing, swings(play(position, rank)[0]))
                for rank, swing in enumerate(swings(position))
            ]
            taking = sorted([one for one in replies if one[1]], key=lambda one: -one[1])
            self._replies[position] = taking, [one for one in replies if not one[1]]
        return self._replies[position]


def _next_two(
    taking: list[Reply], staying: list[Reply], likely: list[float], held: int, kept: Hand
) -> float:
    """What the best of `kept` can expect to take, less the greedy reply that comes before it.

    The reply is the best of `held` cards, each drawn from the ranks by how `likely` they are.
    """
    total = left = sum(likely)
    if not total:
        return 0.0
    follow = itemgetter(*kept, kept[0])
    value, none_yet = 0.0, 1.0
    for rank, swing, then in taking:
        if likely[rank]:
            left -= likely[rank]
            nor_this = (left / total) ** held
            value += (none_yet - nor_this) * (max(follow(then)) - swing)
            none_yet = nor_this
    if left:
        laid = 0.0
        for rank, _, then in staying:
            laid += likely[rank] * max(follow(then))
        value += none_yet * laid / left
    return value
