"""What a room is, and how its seats are taken."""

import time
import unicodedata
from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_NAME = 24
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Refused(Exception):
    """A request that changes nothing, with the HTTP status to answer."""

    def __init__(self, status: int, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.status, self.reason, self.detail = status, reason, detail


class Settings(Struct, rename="camel", forbid_unknown_fields=True):
    """What the host chooses. It has no seed and no deck: whoever chose one would know the deal."""

    ruleset: str
    seat_count: Annotated[int, Meta(ge=0, le=99)] | None = None
    options: dict[str, str] = {}
    level: Literal["easy", "medium", "hard"] = "medium"
    turn_seconds: Annotated[int, Meta(ge=0, le=600)] = 30


class Player(Struct):
    name: str
    token_hash: str


class Turn(Struct):
    """The match is waiting for a seat."""

    since: int
    """The revision at which it began to."""
    due: float | None
    """When the computer moves or a person times out, in Unix time. None without a clock."""


class Room(Struct):
    code: str
    settings: Settings
    host: str
    """The token hash of the player who may add bots and start."""
    players: list[Player | None]
    turns: list[Turn | None]
    state: str
    bot_seed: str
    """Secret, so that no one can foresee a bot, and fixed, so that it does not change its mind."""
    expires: float
    bots: bool = False
    """Whether the computer plays the seats that no person has."""
    phase: Literal["lobby", "playing", "over"] = "lobby"
    revision: int = 0
    version: int = 0
    """Grows with every change that players see, in the lobby and in the match."""
    table_version: int = 0
    """Kent's table, which grows from 1. In the games with turns it stays 0."""

    @property
    def due(self) -> float | None:
        return min((turn.due for turn in self.turns if turn and turn.due), default=None)

    def seconds_left(self, seat: int) -> float | None:
        turn = self.turns[seat]
        return max(0, round(turn.due - time.time(), 1)) if turn and turn.due else None

    def find(self, token_hash: str) -> int | None:
        seats = (i for i, one in enumerate(self.players) if one and one.token_hash == token_hash)
        return next(seats, None)

    def seat_of(self, token_hash: str) -> int:
        seat = self.find(token_hash)
        if seat is None:
            raise Refused(403, "NOT_SEATED", "You have no seat in this room.")
        return seat

    def join(self, player: Player) -> None:
        if self.find(player.token_hash) is not None:
            return
        self._require_lobby()
        if None not in self.players:
            raise Refused(409, "ROOM_FULL", "Every seat in this room is taken.")
        if any(other and other.name.casefold() == player.name.casefold() for other in self.players):
            raise Refused(409, "NAME_TAKEN", "Someone in this room has that name. Choose another.")
        self.players[self.players.index(None)] = player

    def sit(self, token_hash: str, seat: int) -> None:
        old = self.seat_of(token_hash)
        self._require_lobby()
        if not 0 <= seat < len(self.players):
            raise Refused(400, "INVALID_SEAT", f"seat must be from 0 to {len(self.players) - 1}")
        if seat != old and self.players[seat]:
            raise Refused(409, "SEAT_TAKEN", "Someone has just taken that seat.")
        self.players[seat], self.players[old] = self.players[old], self.players[seat]

    def leave(self, token_hash: str) -> None:
        seat = self.seat_of(token_hash)
        self._require_lobby()
        self.players[seat] = None
        if self.host == token_hash:
            self.host = next((player.token_hash for player in self.players if player), "")
        if not self.host:
            self.expires = 0

    def fill(self, token_hash: str, bots: bool) -> None:
        self._require_host(token_hash)
        self._require_lobby()
        self.bots = bots

    def start(self, token_hash: str) -> None:
        self._require_host(token_hash)
        if None in self.players and not self.bots:
            raise Refused(409, "SEATS_EMPTY", "Wait for more players, or fill the seats with bots.")
        if self.phase == "lobby":
            self.phase = "playing"

    def _require_host(self, token_hash: str) -> None:
        self.seat_of(token_hash)
        if token_hash != self.host:
            raise Refused(403, "NOT_HOST", "Only the room's host can do that.")

    def _require_lobby(self) -> None:
        if self.phase != "lobby":
            raise Refused(409, "ALREADY_STARTED", "The match in this room has already started.")


def tidy_name(text: str) -> str:
    """Any script and any markup is a name. What would break or reverse a line is not."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    kinds = {unicodedata.category(letter) for letter in name}
    if len(name) > MAX_NAME or kinds <= {"Cf", "Zs"}:
        raise Refused(400, "INVALID_NAME", f"A name has 1 to {MAX_NAME} characters.")
    if "Cc" in kinds or _DIRECTION_CONTROLS & set(map(unicodedata.bidirectional, name)):
        raise Refused(400, "INVALID_NAME", "A name cannot hold control characters.")
    return name
