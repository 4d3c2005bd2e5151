"""Who plays each seat and how long people have, and what a match keeps of time."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ronda_engine.bots.levels import read_level
from ronda_engine.core.errors import Malformed, Reason
from ronda_engine.core.records import Packed

_DAY = 86_400


class Control(NamedTuple):
    bots: Mapping[int, str | int] = MappingProxyType({})
    """Levels by seat. Every other seat is a person."""
    turn_seconds: float = 30
    """With 0 no one is timed out, and a person who takes `leave_seconds` leaves."""
    bot_seconds: float = 1
    """How long players take to watch one move of a bot."""
    leave_seconds: float | None = None
    """How long a person may be away: by default 180, or a day if `turn_seconds` is 0."""


class Terms(Packed):
    """A `Control` with one spelling. Here and below, time is in milliseconds."""

    bots: tuple[tuple[int, int], ...]
    """Seats and their levels."""
    turn: int
    bot: int
    leave: int


class Timer(Packed):
    at: int
    put_off: bool = False


class Gesture(Packed):
    gesture: int
    noticed_at: int


class Times(Packed):
    terms: Terms
    timeouts: tuple[int, ...]
    """For each seat, how many since its last move."""
    away: tuple[Timer | None, ...]
    """For each seat that is away, its time to leave."""
    deadline: Timer | None = None
    wait: int = 0
    """The `wait_began` that the deadline is for."""
    bots_at: int | None = None
    """In a game without turns, when a bot moves next."""
    gestures: tuple[Gesture | None, ...] = ()


def terms_of(control: Control) -> Terms:
    bots = sorted((seat, read_level(level)) for seat, level in control.bots.items())
    turn = milliseconds(control.turn_seconds, "control.turnSeconds", 0, 7 * _DAY)
    bot = milliseconds(control.bot_seconds, "control.botSeconds", 0, 60)
    leave = control.leave_seconds
    if leave is None:
        leave = 180 if turn else _DAY
    return Terms(tuple(bots), turn, bot, milliseconds(leave, "control.leaveSeconds", 1, 30 * _DAY))


def instant(now: float) -> int:
    return milliseconds(now, "now", 0, 10**11)


def milliseconds(seconds: float, field: str, least: int, most: int) -> int:
    if not least <= seconds <= most:
        raise Malformed(
            Reason.MALFORMED_REQUEST, f"{field} must be in seconds, from {least} to {most:,}"
        )
    return round(seconds * 1000)
