"""What a room is, and how its seats are taken."""

import secrets
import time
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, json
from msgspec.structs import replace

from ronda_rooms.errors import Refused, require
from ronda_rooms.names import look_of
from ronda_rooms.shuffle import Shuffle

GONE_SECONDS = 60
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that is easily read as another.


class Settings(Struct, rename="camel", forbid_unknown_fields=True):
    """What the host chooses. It has no seed and no deck: whoever chose one would know the deal."""

    ruleset: str
    seat_count: Annotated[int, Meta(ge=0, le=99)] | None = None
    options: dict[str, str] = {}
    level: Annotated[str, Meta(pattern=r"\A(easy|medium|hard|[1-9]|10)\Z")] = "medium"
    turn_seconds: Annotated[int, Meta(ge=0, le=600)] = 30
    entry_cost: Annotated[int, Meta(ge=0, le=1_000_000)] = 0


class Player(Struct):
    name: str
    token_hash: str
    purse_hash: str = ""
    language: str = ""
    gives_share: bool = False
    won: int = 0


class Room(Struct, dict=True):
    settings: Settings
    players: list[Player | None]
    sides: int = 0
    hosting_cost: int = 0
    code: str = field(default_factory=lambda: "".join(map(secrets.choice, [CODE_LETTERS] * 6)))
    host: str = ""  # The token hash of the player who arranges the table and pays for hosting.
    bots: bool = False  # Whether the computer plays the seats that no person has.
    phase: Literal["lobby", "playing", "over"] = "lobby"
    edition: int = 0  # Grows with every write.
    version: int = 0  # Grows with every change that players see.
    since: float = field(default_factory=time.time)  # When it opened, or its match last moved.
    heard: dict[str, float] = {}  # When each token hash last made a request of the lobby.
    shuffle: Shuffle | None = None
    dealer: int | None = None
    pot: int = 0
    previous_code: str | None = None
    next_code: str | None = None
    held: dict[int, Player] = {}  # Seats kept for players of the previous match.
    declined: list[str] = []

    # The match, as the referee last told it.
    state: str = ""
    controlled: bool = False  # Whether the state has a `control`, which a 1.1.0 state lacks.
    revision: int = 0
    wake: float | None = None
    deadline: float | None = None
    awaiting: list[int] = []
    away: dict[int, float] = {}  # When each seat that is away will leave.
    left: list[int] = []
    cancelled: bool = False

    @cached_property
    def unsaved(self) -> list[Any]:
        """The statements that are to run in the same transaction as the room's own."""
        return []

    @property
    def people(self) -> dict[int, Player]:
        return {seat: player for seat, player in enumerate(self.players) if player}

    @property
    def expected(self) -> dict[int, Player]:
        return self.people | self.held

    @property
    def stayed(self) -> dict[int, Player]:
        return {seat: player for seat, player in self.people.items() if seat not in self.left}

    @property
    def due(self) -> float | None:
        """When the clock next has something to do here."""
        return self.shuffle.due if self.shuffle and self.phase == "lobby" else self.wake

    def gone(self, seconds: float = GONE_SECONDS) -> list[int]:
        """The seats of a lobby whose players have not been heard from for that long."""
        people, then = self.people.items() if self.phase == "lobby" else (), time.time() - seconds
        return [seat for seat, one in people if self.heard.get(one.token_hash, 0) < then]

    def looks(self) -> bytes:
        """All that players are woken for."""
        return json.encode(replace(self, heard={}, state="", controlled=True, wake=None))

    def find(self, token_hash: str) -> int | None:
        return next((at for at, one in self.people.items() if one.token_hash == token_hash), None)

    def seat_of(self, token_hash: str) -> int:
        if (seat := self.find(token_hash)) is None:
            raise Refused(403, "NOT_SEATED", "You have no seat in this room.")
        return seat

    def hear(self, token_hash: str) -> None:
        self.heard |= {token_hash: time.time()} if self.phase == "lobby" else {}

    def join(self, player: Player, seat: int | None = None) -> None:
        """Takes the seat that is held for the player, or `seat`, or the first that is free."""
        self.require_lobby()
        wanted = self.release(player.token_hash), seat, *range(len(self.players))
        free = [one for one in wanted if one is not None and one not in self.expected]
        require(free, "ROOM_FULL", "Every seat in this room is taken.")
        taken = [look_of(other.name) for other in self.expected.values()]
        require(look_of(player.name) not in taken, "NAME_TAKEN", "Someone here has that name.")
        self.players[free[0]], self.host = replace(player, won=0), self.host or player.token_hash
        self.declined = [name for name in self.declined if name != player.name]
        self.hear(player.token_hash)

    def release(self, token_hash: str) -> int | None:
        """Empties the seat that a player has or is expected in, and gives it."""
        seat = next((at for at, one in self.expected.items() if one.token_hash == token_hash), None)
        if seat is not None:
            self.players[seat] = None
            self.held.pop(seat, None)
            self.heard.pop(token_hash, None)
        if self.host == token_hash:
            self.host = next((one.token_hash for one in self.people.values()), "")
        return seat

    def occupant(self, seat: int) -> Player | None:
        require(0 <= seat < len(self.players), "INVALID_SEAT", f"There is no seat {seat}.", 400)
        return self.expected.get(seat)

    def act_as_host(self, token_hash: str) -> None:
        """Any player may take the place of a host who has gone."""
        may = token_hash == self.host or self.find(self.host) in self.gone()
        require(may, "NOT_HOST", "Only the room's host can do that.", 403)
        self.host = token_hash

    def require_lobby(self) -> None:
        require(self.phase == "lobby" and not self.shuffle, "ALREADY_STARTED", "Play has begun.")

    def require_match(self) -> None:
        require(self.phase != "lobby", "NOT_STARTED", "The match has not started yet.")
        require(not self.cancelled, "MATCH_CANCELLED", "The referee could not open this match.")

    def require_over(self) -> None:
        require(self.phase == "over", "NOT_OVER", "This match is not over yet.")

    def end(self, cancelled: bool = False) -> None:
        self.phase, self.cancelled, self.since = "over", cancelled, time.time()
        self.wake, self.deadline, self.awaiting, self.away = None, None, [], {}

    def rematch(self) -> "Room":
        room = Room(self.settings, [None] * len(self.players), self.sides, self.hosting_cost)
        room.previous_code, room.bots, room.declined = self.code, self.bots, self.declined
        room.held = {at: one for at, one in self.stayed.items() if one.name not in self.declined}
        return room
