"""A whole match as one immutable value, and its compact form."""

from functools import reduce
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import astuple

from ronda_engine.catalog import GAMES, RULESETS
from ronda_engine.control import Times
from ronda_engine.core.counts import Totals
from ronda_engine.core.errors import Malformed, Reason
from ronda_engine.core.game import Game
from ronda_engine.core.records import Packed

StateT = TypeVar("StateT")


class MatchOf(Packed, Generic[StateT]):
    ruleset: str
    seat_count: int
    seed: str
    caller_chose_deal: bool
    revision: int
    state: StateT
    resigned: int | None = None
    wait_began: int = 0
    """The revision since which the awaited seats have faced their present decision."""
    leg_began: int = 0
    """Kept only in a game with `leg_moves`. Losing this or `wait_began` refuses no good move."""
    left: tuple[int, ...] = ()
    format: int = 1
    times: Times | None = None
    """Once `advance` has run the match."""
    counts: Totals = ()
    """Kept only if the whole match was seen, and stored only with `times`."""

    @property
    def game(self) -> Game[Any, Any]:
        return RULESETS[self.ruleset].game

    def __repr__(self) -> str:
        # The default would put the seed and every hand into logs and tracebacks.
        return f"<Match {self.ruleset}, {self.seat_count} seats, revision {self.revision}>"


Match = MatchOf[Any]
"""Holds every secret of a match: show players a view of it, never the match."""

_ANY_STATE: Any = reduce(or_, (game.state_type for game in GAMES.values()))
_FIELDS_WITHOUT_TIMES = MatchOf.__struct_fields__.index("times")
_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(MatchOf[_ANY_STATE]).decode


def state_format(match: Match) -> int:
    """The format to seal a match in: the earliest whose readers would all play it rightly."""
    return match.format


def pack(match: Match) -> bytes:
    """The match as bytes. They are not encrypted: the service seals them."""
    return _encode(match if match.times else astuple(match)[:_FIELDS_WITHOUT_TIMES])


def unpack(packed: bytes) -> Match:
    """The match that `pack` was given. Trust the bytes' source: only their shape is checked."""
    try:
        match: Match = _decode(packed)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise _unreadable() from None
    if match.ruleset not in RULESETS or not isinstance(match.state, match.game.state_type):
        raise _unreadable()
    return match


def _unreadable() -> Malformed:
    return Malformed(Reason.STATE_INVALID, "state does not hold a match that this release can read")
