"""Kdoub's computer players."""

from ronda_engine.bots.knowledge import Knowledge, Level
from ronda_engine.bots.luck import Luck
from ronda_engine.core.cards import RANK_NAMES, SPANISH, by_rank, names
from ronda_engine.core.moves import Move
from ronda_engine.games.kdoub import MOST_IN_A_CLAIM, Challenge, Claim, KdoubBoard, Rules


def choose(knowledge: Knowledge[Rules, KdoubBoard], level: Level, luck: Luck) -> Move:
    groups, last = by_rank(knowledge.hand), knowledge.board.last_claim
    rank = luck.pick(list(groups)) if last is None else SPANISH.ranks[last.rank]
    held = groups.get(rank, b"")
    if last is not None and (
        len(held) + last.count > 4 or not knowledge.board.hand_sizes[last.seat] or luck.chance(0.2)
    ):
        return Challenge()
    return Claim(names(held[:MOST_IN_A_CLAIM] or [luck.pick(knowledge.hand)]), RANK_NAMES[rank])
