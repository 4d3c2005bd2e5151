"""The moves that every game has."""

from ronda_engine.core.cards import Cards
from ronda_engine.core.errors import Illegal, Reason
from ronda_engine.core.records import Record


class Move(Record):
    """Something a seat does. Each game adds its own kinds."""


class Timeout(Move):
    """The seat's clock ran out, so the referee moves for it."""


class Resign(Move):
    """Ends the match; the seat's side loses."""


class Leave(Move):
    """Play goes on, and the caller moves for the seat. A side that has wholly left loses."""


def kind_name(kind: type[Move]) -> str:
    """The name callers know a kind of move by, such as `passTable`."""
    return kind.__name__[0].lower() + kind.__name__[1:]


def require_held(cards: Cards, hand: Cards, seat: int, field: str) -> None:
    for index, card in enumerate(cards):
        if card not in hand:
            raise Illegal(
                Reason.CARD_NOT_IN_HAND, f"{field}[{index}] must be in seat {seat}'s hand"
            )
