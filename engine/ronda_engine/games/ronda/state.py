"""A Ronda match between two moves."""

from enum import IntEnum

from ronda_engine.core.cards import Card, Cards, Rank
from ronda_engine.core.records import Packed
from ronda_engine.games.ronda.rules import Rules, StrictRules


class DeclaredSet(Packed):
    seat: int
    rank: Rank
    tringa: bool


class Chain(Packed):
    """A darba and its counters so far."""

    holder: int
    length: int
    cards: Cards
    """They lie in the holder's pile. The first is of the chain's rank."""
    missa: bool


class LastCapturer(Packed):
    seat: int
    rank: Rank | None
    """None if a position left it out."""


class Bonus(IntEnum):
    """What a card is owed for. Each has the name of its `ScoreReason`."""

    MISSA = 0
    RONDA = 1
    TRINGA = 2


class State(Packed, tag="ronda"):
    rules: Rules
    dealer: int
    turn: int
    round: int
    scores: tuple[int, ...]
    legs_won: tuple[int, ...]
    milestone_sides: tuple[int, ...]
    hands: tuple[Cards, ...]
    played: tuple[Cards, ...]
    """What each seat has played in this deal."""
    table: Cards
    stock: Cards
    piles: tuple[Cards, ...]
    debts: tuple[int, ...]
    """Cards that each seat owes to the seat before it."""
    sets: tuple[DeclaredSet, ...] = ()
    sets_waiting: bool = False
    ranks_shown: bool = False
    just_left: Card | None = None
    chain: Chain | None = None
    last_capturer: LastCapturer | None = None
    over: bool = False
    owed_for: tuple[tuple[Bonus | None, ...], ...] = ()
    """Why each seat owes its latest debts, oldest first. It outlasts those that lapse."""
    rounds_left: int | None = None
    """Under a limit: the card counts to come before the side in the lead wins the leg."""
    unseen: tuple[int, ...] = ()
    """How many cards at the bottom of each pile came from a position's count."""
    sets_count: bool = True
    """False for the rest of a deal that a position entered midway."""
    patient: tuple[int, ...] = ()
    """The seats that were seen to put off a capture in this match. Only bots read it."""

    def side_of(self, seat: int) -> int:
        return seat % len(self.scores)

    def after(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)

    def before(self, seat: int) -> int:
        return (seat - 1) % len(self.hands)

    def has_declared(self, seat: int) -> bool:
        return any(one.seat == seat for one in self.sets)

    @property
    def leg(self) -> int:
        finished = sum(self.legs_won)
        return max(finished, 1) if self.over else finished + 1


class StrictState(State, tag="strict"):
    """A match with `StrictRules`. It is a record of its own so that others keep their bytes."""

    rules: StrictRules
    undeclared: Cards = b""
    """Each seat's first card of a rank in this deal, where it could have declared and had not."""
    paid: tuple[int, ...] = ()
    """By seat: what catches have earned for its sets of this deal."""
    last_deal: tuple[int, ...] = ()
    """By seat: what its sets of the deal before are still worth."""
    catch_made: bool = False
    """The seat on turn has used its one catch."""
