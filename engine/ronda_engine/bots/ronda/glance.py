"""How the levels that do not search choose a card: by what it takes, and the reply it allows."""

from math import comb

from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda.reading import RondaKnowledge, ranks_of, unseen_counts
from ronda_engine.bots.ronda.simulator import RANKS, Simulator
from ronda_engine.core.cards import Rank


def prospects(
    knowledge: RondaKnowledge, simulator: Simulator, luck: Luck, memory: float = 1.0
) -> dict[Rank, float]:
    """For each rank in the hand, what it takes less what the next seat can expect to.

    `memory` is the share of the cards that have gone that the player remembers.
    """
    sizes, unseen = knowledge.board.hand_sizes, unseen_counts(knowledge)
    if memory < 1:
        for rank in ranks_of(knowledge.shown.gone):
            unseen[rank] += not luck.chance(memory)
    held, position = sizes[(knowledge.seat + 1) % len(sizes)], simulator.position(knowledge.board)
    takes, worth = simulator.swings(position), {}
    for rank in dict.fromkeys(ranks_of(knowledge.hand)):
        replies = simulator.swings(simulator.play(position, rank)[0])
        worth[rank] = takes[rank] - _best_of(replies, unseen, held)
    return worth


def _best_of(swings: tuple[float, ...], unseen: list[int], held: int) -> float:
    """The best swing to be expected among so many of the unseen cards."""
    left = sum(unseen)
    hands = without_better = comb(left, held)
    total = 0.0
    for rank in sorted(RANKS, key=swings.__getitem__, reverse=True):
        if not swings[rank]:
            break
        left -= unseen[rank]
        without_this = comb(left, held)
        total += swings[rank] * (without_better - without_this)
        without_better = without_this
    return total / hands
