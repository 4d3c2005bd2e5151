"""All that a computer player is given."""

from typing import Generic, TypeVar

from ronda_engine.core.cards import Cards
from ronda_engine.core.game import Board, Notes, Shown
from ronda_engine.core.moves import Move
from ronda_engine.core.records import Packed, Record

RulesT = TypeVar("RulesT", bound=Packed)
BoardT = TypeVar("BoardT", bound=Board)


class Knowledge(Record, Generic[RulesT, BoardT]):
    """What one seat may know. No field can hold a stock, another hand or the match's seed."""

    game: str
    rules: RulesT
    revision: int
    scores: tuple[int, ...]
    board: BoardT
    shown: Shown
    seat: int
    hand: Cards
    legal_moves: tuple[Move, ...]
    notes: Notes | None
