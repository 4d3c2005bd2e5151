"""Kdoub's rules, moves, events, views and state."""

from enum import IntEnum

from ronda_engine.core.cards import Cards, Rank
from ronda_engine.core.events import Event
from ronda_engine.core.game import Board, Notes
from ronda_engine.core.moves import Move
from ronda_engine.core.options import Choice, spelled
from ronda_engine.core.records import Packed

MOST_IN_A_CLAIM = 3


class PlayFor(IntEnum):
    PLACES = 0
    FIRST_OUT = 1


class Rules(Packed):
    play_for: PlayFor = PlayFor.PLACES


OPTIONS = (Choice("play-for", spelled(PlayFor)),)


class Claim(Move):
    cards: tuple[str, ...]
    rank: str = ""
    """May be left out when the pile already has a rank."""


class Challenge(Move):
    """Doubts the last claim."""


class Claimed(Event):
    seat: int
    count: int
    rank: str


class Challenged(Event):
    seat: int
    claimant: int
    rank: str
    cards: tuple[str, ...]
    truthful: bool


class PileTaken(Event):
    seat: int
    count: int


class KdoubBoard(Board):
    hand_sizes: tuple[int, ...]
    pile_size: int
    seats_out: tuple[int, ...]
    dealer: int
    last_claim: Claimed | None = None


class KdoubNotes(Notes):
    laid: tuple[str, ...]


class LastClaim(Packed):
    seat: int
    count: int
    """Its cards are the last `count` that the seat has laid."""
    rank: Rank


class State(Packed, tag="kdoub"):
    rules: Rules
    dealer: int
    turn: int
    hands: tuple[Cards, ...]
    laid: tuple[Cards, ...]
    """The pile, kept by who laid each card, since a seat knows its own."""
    out: tuple[int, ...] = ()
    last: LastClaim | None = None
    memory: tuple[int, ...] = ()
    """For the computer players: see memory.py. No rule reads it, so it is harmless to lose."""
