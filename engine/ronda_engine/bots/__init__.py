"""Computer players. Each sees one seat's `Knowledge`, never a match."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from typing import Any

from ronda_engine.bots import hez2, kdoub, kent, ronda
from ronda_engine.bots.kdoub import habits
from ronda_engine.bots.knowledge import Knowledge
from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda import cautious
from ronda_engine.core.moves import Move
from ronda_engine.games.kent.records import PassTable, Signal


@dataclass(frozen=True)
class Player:
    """How the computer plays one game."""

    choose: Callable[[Knowledge[Any, Any], int, Luck], Move]
    thinks_at: Container[int] = ()
    """The levels that take milliseconds over a move. Every other takes microseconds."""
    habits: Mapping[str, Callable[[Knowledge[Any, Any], Luck], Move]] = field(default_factory=dict)
    """Simple ways of playing, by name, which the arena measures the levels against."""
    rests: tuple[type[Move], ...] = ()
    """Without turns, the moves by which a seat that is not awaited says it has nothing to do."""
    gestures: tuple[type[Move], ...] = ()
    """The moves that people must be given time to answer."""
    overlook: Callable[[Any, Container[int]], Any] = lambda knowledge, _seats: knowledge
    """The same knowledge, without the gestures of some seats."""


def _any_move(knowledge: Knowledge[Any, Any], _level: int, luck: Luck) -> Move:
    return luck.pick(knowledge.legal_moves)


_SKILLED = {
    "ronda": Player(ronda.choose, thinks_at=ronda.SEARCHING, habits={"cautious": cautious.choose}),
    "kdoub": Player(kdoub.choose, habits=habits.FITTED_AGAINST | habits.KEPT_ASIDE),
    "kent": Player(
        kent.choose,
        habits={"counter": kent.counter_at_once},
        rests=(PassTable,),
        gestures=(Signal,),
        overlook=kent.overlook,
    ),
    "hez2": Player(hez2.choose),
}
PLAYERS = defaultdict(lambda: Player(_any_move), _SKILLED)
"""By game. Any other leaves no room for skill, so any legal move will do."""
