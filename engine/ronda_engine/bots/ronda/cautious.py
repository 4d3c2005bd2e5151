"""A Ronda opponent that the hard player does not expect, to show that its skill carries over.

It counts cards, gives up a capture that would leave a better one, and lays traps from a pair.
"""

from math import comb

from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda.reading import RondaKnowledge, ranks_of, unseen_counts
from ronda_engine.bots.ronda.simulator import RANKS, Simulator
from ronda_engine.core.cards import NAMES, RANK_OF, Card
from ronda_engine.core.moves import Move
from ronda_engine.games.ronda.moves import Declare, Play


def choose(knowledge: RondaKnowledge, luck: Luck) -> Move:
    if Declare() in knowledge.legal_moves:
        return Declare()
    if len(knowledge.hand) == 1:
        return knowledge.legal_moves[0]
    sizes, hand = knowledge.board.hand_sizes, ranks_of(knowledge.hand)
    simulator, unseen = Simulator(knowledge.rules, len(sizes)), unseen_counts(knowledge)
    position = simulator.position(knowledge.board)
    size = sizes[(knowledge.seat + 1) % len(sizes)]

    def worth(card: Card) -> float:
        own = RANK_OF[card]
        outcome = simulator.play(position, own)
        replies = []
        for rank in RANKS:
            reply = simulator.play(outcome[0], rank)
            can_counter = len(sizes) == 2 and reply[0][2] and hand.count(rank) > (rank == own)
            comeback = simulator.swing(simulator.play(reply[0], rank)) if can_counter else 0.0
            replies.append((simulator.swing(reply), comeback, rank))
        risk, missing = 0.0, sum(unseen)
        for swing, comeback, rank in sorted(replies, reverse=True):
            best_is_this = comb(missing, size) - comb(missing - unseen[rank], size)
            risk += (swing - comeback) * best_is_this / comb(sum(unseen), size)
            missing -= unseen[rank]
        return simulator.swing(outcome) - risk

    return Play(NAMES[max(luck.shuffled(knowledge.hand), key=worth)])
