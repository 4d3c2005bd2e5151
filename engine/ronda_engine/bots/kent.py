"""Kent's computer players."""

from ronda_engine.bots.knowledge import Knowledge, Level
from ronda_engine.bots.luck import Luck
from ronda_engine.core.cards import PACKS, RANK_OF, by_rank, names
from ronda_engine.core.moves import Move
from ronda_engine.games.kent.records import (
    CallKent,
    KentBoard,
    KentNotes,
    PassTable,
    Rules,
    Signal,
    Swap,
)


def choose(knowledge: Knowledge[Rules, KentBoard], level: Level, luck: Luck) -> Move:
    board, seat, hand = knowledge.board, knowledge.seat, knowledge.hand
    assert isinstance(knowledge.notes, KentNotes)
    gesture, seats = knowledge.notes.suggested_gesture, len(board.hand_sizes)
    if board.gestures[(seat + seats // 2) % seats] == gesture:
        return CallKent(board.leg)
    most = max(map(len, by_rank(hand).values()))
    if most == 4:
        return (
            PassTable(board.table_version) if board.gestures[seat] == gesture else Signal(gesture)
        )
    table = bytes(PACKS[knowledge.rules.deck].by_name[name] for name in board.table)
    rank, cards = max(by_rank(hand + table).items(), key=lambda group: len(group[1]))
    if len(cards) > most:
        take = [card for card in cards if card in table]
        give = luck.shuffled([card for card in hand if RANK_OF[card] != rank])
        return Swap(names(give[: len(take)]), names(take))
    if seat not in board.passed and luck.chance(0.5 / seats):
        return Swap(names([luck.pick(hand)]), names([luck.pick(table)]))
    return PassTable(board.table_version)
