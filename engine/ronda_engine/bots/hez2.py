"""Hez2's computer players. Each discards when it can, and the higher levels choose more often."""

from math import fsum

from ronda_engine.bots.knowledge import Knowledge
from ronda_engine.bots.levels import graded
from ronda_engine.bots.luck import Luck
from ronda_engine.core.cards import ALONE, RANK_OF, SPANISH, SPANISH_SUITS, SUIT_OF, Card, without
from ronda_engine.core.moves import Move
from ronda_engine.core.seats import next_still_in
from ronda_engine.games.hez2.records import ONE, SEVEN, TWO, Discard, Hez2Board, PickUp, Rules

IMPULSE = (1.0, 0.5, 0.0)
"""The share of turns on which any card that fits will do."""


def choose(knowledge: Knowledge[Rules, Hez2Board], level: int, luck: Luck) -> Move:
    discards = [move for move in knowledge.legal_moves if isinstance(move, Discard)]
    if not discards:
        return PickUp()
    if luck.chance(graded(level, *IMPULSE)):
        card = luck.pick(sorted({move.card for move in discards}))
        return luck.pick([move for move in discards if move.card == card])
    return max(luck.shuffled(discards), key=lambda move: _worth(knowledge, move))


def _worth(knowledge: Knowledge[Rules, Hez2Board], move: Discard) -> float:
    """The weights come from matches against `easy`, with two seats and with four."""
    board, card = knowledge.board, SPANISH.by_name[move.card]
    rank, suit = RANK_OF[card], SPANISH_SUITS.index(move.suit) if move.suit else SUIT_OF[card]
    kept = without(knowledge.hand, ALONE[card])
    suits, seats = kept.translate(SUIT_OF), len(board.hand_sizes)
    rival_holds = board.hand_sizes[next_still_in(knowledge.seat, seats, board.seats_out)]
    duel = seats - len(board.seats_out) == 2

    def follows(other: Card) -> bool:
        return RANK_OF[other] == rank or SUIT_OF[other] == suit

    if rank in (ONE, TWO):
        # An attack is worth most against a short hand, and in a duel it brings the turn back.
        base, attack = (3, 5 if duel else 2) if rank == ONE else (1, 8 if duel else 1)
        blow = base + attack / rival_holds
    else:
        unseen = without(SPANISH.cards, knowledge.hand + knowledge.shown.gone)
        blow = 9 * _none_among(rival_holds, len(list(filter(follows, unseen))), len(unseen))
    return fsum(
        (
            blow,
            -4.5 * (rank == SEVEN),
            4 * any(map(follows, kept)),
            4 * suits.count(suit) / max(len(kept), 1),
            # Two of a rank are a way from one suit to another.
            (-5 if duel else -2) * (rank in kept.translate(RANK_OF)),
            # A duel is won with a run in one suit, but among more seats the suit keeps changing.
            (-8 if duel else 2) * len(set(suits)),
        )
    )


def _none_among(held: int, wanted: int, unseen: int) -> float:
    """The chance that a hand drawn from the unseen cards has none of the wanted ones."""
    chance = 1.0
    for drawn in range(held):
        chance *= max(unseen - wanted - drawn, 0) / (unseen - drawn)
    return chance
