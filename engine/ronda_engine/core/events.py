"""What happened, and who may hear of it."""

from enum import Enum
from typing import NamedTuple

from ronda_engine.core.records import Record, empty


class Event(Record):
    """Something everyone saw."""


class Secret(Record):
    """Something one seat alone learned. Never an `Event`, so it cannot be announced."""


class PrivateEvent(NamedTuple):
    seat: int
    follows: int
    """The index of the public event it follows."""
    secret: Secret


class Events:
    """The events of one move, in order. Adding one means naming its audience."""

    __slots__ = ("private", "public")

    def __init__(self) -> None:
        self.public: list[Event] = []
        self.private: list[PrivateEvent] = []

    def tell_all(self, event: Event) -> None:
        self.public.append(event)

    def tell_seat(self, seat: int, secret: Secret) -> None:
        self.private.append(PrivateEvent(seat, len(self.public) - 1, secret))


class ScoreReason(Enum):
    DARBA = "SCORE_REASON_DARBA"
    KHAMSA = "SCORE_REASON_KHAMSA"
    ACHRA = "SCORE_REASON_ACHRA"
    MISSA = "SCORE_REASON_MISSA"
    RONDA = "SCORE_REASON_RONDA"
    TRINGA = "SCORE_REASON_TRINGA"
    LAST_CAPTURE = "SCORE_REASON_LAST_CAPTURE"
    CARD_COUNT = "SCORE_REASON_CARD_COUNT"
    NEW_LEG = "SCORE_REASON_NEW_LEG"
    CARDS = "SCORE_REASON_CARDS"
    CARD_PAID = "SCORE_REASON_CARD_PAID"
    WENT_OUT = "SCORE_REASON_WENT_OUT"
    LEG_WON = "SCORE_REASON_LEG_WON"
    DEAL = "SCORE_REASON_DEAL"
    CATCH = "SCORE_REASON_CATCH"
    WRONG_CATCH = "SCORE_REASON_WRONG_CATCH"
    FEWER_CARDS = "SCORE_REASON_FEWER_CARDS"


class EndReason(Enum):
    RACE_WON = "END_REASON_RACE_WON"
    PILES_COUNTED = "END_REASON_PILES_COUNTED"
    FIRST_OUT = "END_REASON_FIRST_OUT"
    ONE_SEAT_LEFT = "END_REASON_ONE_SEAT_LEFT"
    ALL_CARDS = "END_REASON_ALL_CARDS"
    TURN_LIMIT = "END_REASON_TURN_LIMIT"
    BOTH_SHORT = "END_REASON_BOTH_SHORT"
    RESIGNATION = "END_REASON_RESIGNATION"
    DESERTION = "END_REASON_DESERTION"
    BLOCKED = "END_REASON_BLOCKED"


class Dealt(Event):
    dealer: int
    counts: tuple[int, ...]
    table: tuple[str, ...]
    stock_size: int
    last_deal: bool


class Scored(Event):
    side: int
    points: int
    reason: ScoreReason
    seat: int | None = None
    rank: str | None = None
    capturer: int | None = None


class TimedOut(Event):
    seat: int


class Resigned(Event):
    seat: int


class SeatLeft(Event):
    seat: int


class WentOut(Event):
    seat: int


class LegEnded(Event):
    leg: int
    winners: tuple[int, ...]


class LapsedDebt(Record):
    debtor: int
    creditor: int
    reason: ScoreReason | None = None


class MatchEnded(Event):
    winners: tuple[int, ...]
    losers: tuple[int, ...]
    reason: EndReason
    lapsed_debts: tuple[LapsedDebt, ...] = empty()


class CardsReceived(Secret):
    cards: tuple[str, ...]


class CardsGiven(Secret):
    cards: tuple[str, ...]
