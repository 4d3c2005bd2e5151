"""Computer players. Each sees one seat's `Knowledge`, never a match."""

from collections.abc import Callable
from typing import Any

from ronda_engine.bots import kdoub, kent, ronda
from ronda_engine.bots.knowledge import Knowledge, Level
from ronda_engine.bots.luck import Luck
from ronda_engine.core.moves import Move


def _any_move(knowledge: Knowledge[Any, Any], _level: Level, luck: Luck) -> Move:
    return luck.pick(knowledge.legal_moves)


PLAYERS: dict[str, Callable[[Knowledge[Any, Any], Level, Luck], Move]] = {
    "ronda": ronda.choose,
    "kdoub": kdoub.choose,
    "kent": kent.choose,
    # A blind draw and a flip leave no room for skill.
    "sota": _any_move,
    "battle": _any_move,
}
THINKERS = {("ronda", Level.HARD)}
"""The players that search. Every other takes microseconds."""


def choose(knowledge: Knowledge[Any, Any], level: Level, seed: str) -> Move:
    return PLAYERS[knowledge.game](knowledge, level, Luck(seed, knowledge))
