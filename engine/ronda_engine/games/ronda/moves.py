"""Ronda's moves."""

from ronda_engine.core.moves import Move


class Play(Move):
    card: str


class Declare(Move):
    """Declares every whole set of the hand. The seat keeps the turn."""


class CatchSet(Move):
    """Says that an opposing seat has played a set undeclared. The catcher keeps the turn."""

    seat: int
