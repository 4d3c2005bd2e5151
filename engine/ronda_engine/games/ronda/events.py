"""What can happen in Ronda. proto/ronda/v1/ronda.proto describes each field."""

from enum import Enum

from ronda_engine.core.events import Event, ScoreReason
from ronda_engine.core.records import Record


class SetKind(Enum):
    RONDA = "SET_KIND_RONDA"
    TRINGA = "SET_KIND_TRINGA"


class Declaration(Record):
    seat: int
    kind: SetKind
    rank: str | None = None


class RoundStarted(Event):
    leg: int
    round: int
    dealer: int


class CardPlayed(Event):
    seat: int
    card: str


class Captured(Event):
    seat: int
    card: str
    cards: tuple[str, ...]


class Darba(Event):
    seat: int
    victim: int


class Countered(Event):
    seat: int
    victim: int
    card: str
    cards: tuple[str, ...]
    length: int


class ChainClosed(Event):
    holder: int


class Missa(Event):
    seat: int


class Declared(Event):
    seat: int
    kind: SetKind


class DeclarationsSettled(Event):
    declarations: tuple[Declaration, ...]
    best_sides: tuple[int, ...]


class CatchCalled(Event):
    seat: int
    accused: int
    worth: int


class LeftoversTaken(Event):
    seat: int
    cards: tuple[str, ...]
    rank: str | None = None


class PilesCounted(Event):
    pile_sizes: tuple[int, ...]
    share: int


class MilestoneReached(Event):
    side: int
    milestone: int


class CardOwed(Event):
    debtor: int
    creditor: int
    reason: ScoreReason


class CardPaid(Event):
    debtor: int
    creditor: int
    reason: ScoreReason | None = None
