"""Kent's rules, moves, events, views and state."""

from enum import IntEnum

from ronda_engine.core.cards import Cards, DeckName
from ronda_engine.core.events import Event, Secret
from ronda_engine.core.game import Board, Notes
from ronda_engine.core.moves import Move
from ronda_engine.core.options import Choice, Number, spelled
from ronda_engine.core.records import Packed

HAND_SIZE = 4
TABLE_SIZE = 4
GESTURES = range(1, 17)


class EmptyStock(IntEnum):
    RESHUFFLE = 0
    DRAW = 1


class Rules(Packed):
    deck: DeckName = DeckName.SPANISH
    race: int = 1
    empty_stock: EmptyStock = EmptyStock.RESHUFFLE


OPTIONS = (
    Choice("deck", spelled(DeckName)),
    Number("race", 1, 99),
    Choice("empty-stock", spelled(EmptyStock)),
)


class Swap(Move):
    give: tuple[str, ...]
    take: tuple[str, ...]
    leg: int | None = None


class PassTable(Move):
    table_version: int | None = None


class Signal(Move):
    gesture: int
    leg: int | None = None


class CallKent(Move):
    leg: int | None = None


class CounterKent(Move):
    seat: int | None = None
    leg: int | None = None


class Swapped(Event):
    seat: int
    gave: tuple[str, ...]
    took: tuple[str, ...]


class Passed(Event):
    seat: int


class TableReplaced(Event):
    table: tuple[str, ...]
    reshuffled: bool


class Signalled(Event):
    seat: int
    gesture: int


class KentCalled(Event):
    seat: int
    partner: int
    correct: bool


class KentCountered(Event):
    seat: int
    accused_side: int
    correct: bool


class GestureSuggested(Secret):
    gesture: int


class KentBoard(Board):
    table: tuple[str, ...]
    table_version: int
    leg: int
    hand_sizes: tuple[int, ...]
    stock_size: int
    discard_size: int
    passed: tuple[int, ...]
    gestures: tuple[int, ...]
    dealer: int
    final_call: KentCalled | None = None
    final_counter: KentCountered | None = None


class KentNotes(Notes):
    suggested_gesture: int


class Call(Packed):
    """A call of Kent, or a counter if it accuses a side."""

    seat: int
    accused_side: int | None
    correct: bool


class State(Packed, tag="kent"):
    rules: Rules
    dealer: int
    leg: int
    table_version: int
    scores: tuple[int, ...]
    hands: tuple[Cards, ...]
    table: Cards
    stock: Cards
    gestures: tuple[int, ...]
    """Each seat's last, or 0."""
    suggested: tuple[int, ...]
    """Each team's own gesture."""
    discards: Cards = b""
    taken_openly: Cards = b""
    """The cards in hands that everyone saw taken from the table."""
    passed: tuple[int, ...] = ()
    final_call: Call | None = None
    """The call that ended the match. Only the board reads it."""

    def side_of(self, seat: int) -> int:
        return seat % len(self.scores)

    def partner_of(self, seat: int) -> int:
        return (seat + len(self.scores)) % len(self.hands)
