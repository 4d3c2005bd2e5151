"""Kdoub's computer players: one way of reasoning, which the lower levels use less often."""

from ronda_engine.bots.kdoub.race import Race
from ronda_engine.bots.kdoub.reading import KdoubKnowledge, Reading
from ronda_engine.bots.kdoub.weights import FITTED, Weights
from ronda_engine.bots.luck import Luck
from ronda_engine.core.cards import RANK_NAMES, RANK_OF, SPANISH, Cards, Rank, by_rank, names
from ronda_engine.core.moves import Move
from ronda_engine.games.kdoub.records import MOST_IN_A_CLAIM, Challenge, Claim

IMPULSE = {1: 0.79, 2: 0.7, 3: 0.62, 4: 0.54, 5: 0.47, 6: 0.39, 7: 0.3, 8: 0.21, 9: 0.11, 10: 0.0}
"""By level, the share of moves made on a hunch, with no thought of what the others hold or did."""
IMPULSIVE_DOUBT = 0.3
IMPULSIVE_TRUTH = 0.6
WHIM = 0.1
"""A move's value is raised at random by up to this share, so that close choices cannot be read."""
FRESH_MOVES = 45
"""For each seat still in. Wary players can hand cards round for ever, so after this they tire."""
MOST_WEARY = 0.8
"""The share of its doubts that a tired player lets go."""


def choose(knowledge: KdoubKnowledge, level: int, luck: Luck, weights: Weights = FITTED) -> Move:
    board, reading = knowledge.board, Reading(knowledge, weights)
    hand, last = bytes(luck.shuffled(knowledge.hand)), board.last_claim
    rank = RANK_OF[hand[0]] if last is None else SPANISH.ranks[last.rank]
    if last and (last.count > reading.elsewhere(rank) or not board.hand_sizes[last.seat]):
        return Challenge()  # The count proves a lie, or the claimant is out unless it is caught.
    true = by_rank(hand).get(rank, b"")[:MOST_IN_A_CLAIM]
    if true == hand:
        return _claim(rank, true)
    if last and len(hand) == 1:
        return Challenge()  # A last lie would be caught.
    if luck.chance(IMPULSE[level]):
        if last and luck.chance(IMPULSIVE_DOUBT):
            return Challenge()
        return _claim(rank, true if true and luck.chance(IMPULSIVE_TRUTH) else hand[-1:])

    def whim(value: float) -> float:
        return value * (1 + WHIM * luck.fraction())

    race = Race(reading, knowledge.seat, hand)
    value, rank, cards = max((whim(value), rank, cards) for value, rank, cards in race.claims(last))
    fresh = FRESH_MOVES * (len(board.hand_sizes) - len(board.seats_out))
    weary = luck.chance(min(knowledge.revision / fresh - 1, MOST_WEARY))
    if last and not weary and whim(race.challenge(last)) > value:
        return Challenge()
    return _claim(rank, cards)


def _claim(rank: Rank, cards: Cards) -> Claim:
    return Claim(names(sorted(cards)), RANK_NAMES[rank])
