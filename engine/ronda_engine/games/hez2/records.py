"""Hez2's rules, moves, events, board and state."""

from enum import IntEnum

from ronda_engine.core.cards import SPANISH, Cards, Suit
from ronda_engine.core.events import Event
from ronda_engine.core.game import Board
from ronda_engine.core.moves import Move
from ronda_engine.core.options import Choice, Number, spelled
from ronda_engine.core.records import Packed
from ronda_engine.core.seats import next_still_in

ONE, TWO, SEVEN = (SPANISH.ranks[name] for name in "127")
MOST_DEALT = 27
"""It leaves 13 cards, so one of them is not a 1, 2 or 7 and can start the pile."""
MOST_TURNS = 1000


class Sevens(IntEnum):
    MATCH = 0
    WILD = 1


class Ones(IntEnum):
    SKIP = 0
    ANSWERED = 1


class PlayFor(IntEnum):
    FIRST_OUT = 0
    PLACES = 1


class Rules(Packed):
    hand: int = 4
    sevens: Sevens = Sevens.MATCH
    ones: Ones = Ones.SKIP
    play_for: PlayFor = PlayFor.FIRST_OUT


_TOO_MANY = tuple(
    (str(hand), seats) for hand in range(3, 8) for seats in range(2, 7) if hand * seats > MOST_DEALT
)
OPTIONS = (
    Number("hand", 3, 7, conflicts=_TOO_MANY),
    Choice("sevens", spelled(Sevens)),
    Choice("ones", spelled(Ones)),
    Choice("play-for", spelled(PlayFor)),
)


class Discard(Move):
    card: str
    suit: str | None = None
    """Named with a 7, and with no other card."""


class PickUp(Move):
    """Draws one card or the whole penalty, or accepts the 1s that face the seat."""


class Discarded(Event):
    seat: int
    card: str
    suit: str | None = None


class PickedUp(Event):
    seat: int
    count: int
    penalty: int


class TurnLost(Event):
    seat: int


class StockRemade(Event):
    stock_size: int


class Hez2Board(Board):
    top_card: str
    suit: str
    penalty: int
    ones: int
    hand_sizes: tuple[int, ...]
    stock_size: int
    pile_size: int
    seats_out: tuple[int, ...]
    dealer: int


class State(Packed, tag="hez2"):
    rules: Rules
    dealer: int
    turn: int
    hands: tuple[Cards, ...]
    pile: Cards
    """Its top card is last."""
    stock: Cards
    suit: Suit
    """The suit in force."""
    scores: tuple[int, ...]
    penalty: int = 0
    ones: int = 0
    """The 1s that the seat on turn must answer or accept."""
    passes: int = 0
    """Pick-ups in a row that found no card."""
    turns: int = 0
    out: tuple[int, ...] = ()

    @property
    def still_in(self) -> int:
        return len(self.hands) - len(self.out)

    def after(self, seat: int) -> int:
        return next_still_in(seat, len(self.hands), self.out)
