"""Ronda's computer players."""

from ronda_engine.bots.knowledge import Knowledge, Level
from ronda_engine.bots.luck import Luck
from ronda_engine.core.moves import Move
from ronda_engine.games.ronda.moves import Declare, Play
from ronda_engine.games.ronda.rules import Rules
from ronda_engine.games.ronda.view import RondaBoard, RondaNotes


def choose(knowledge: Knowledge[Rules, RondaBoard], level: Level, luck: Luck) -> Move:
    if Declare() in knowledge.legal_moves:
        return Declare()
    if level is Level.EASY:
        return luck.pick(knowledge.legal_moves)
    assert isinstance(knowledge.notes, RondaNotes)
    return Play(max(luck.shuffled(knowledge.notes.captures), key=lambda one: len(one.takes)).card)
