"""What a room is, and how its seats are taken."""

import time
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from ronda.v1.service_pb2 import Narrate
from ronda_rooms.errors import Refused
from ronda_rooms.names import bot_name, look_of
from ronda_rooms.shuffle import Shuffle

HOST_SECONDS = 60
"""How long a lobby waits for a silent host before it lets another player start."""
TIMEOUTS_TO_AWAY = 3
TURNS_TO_LEAVE = 6
"""How long a bot plays for a person who is away, in lengths of the room's clock."""


class Settings(Struct, rename="camel", forbid_unknown_fields=True):
    """What the host chooses. It has no seed and no deck: whoever chose one would know the deal."""

    ruleset: str
    seat_count: Annotated[int, Meta(ge=0, le=99)] | None = None
    options: dict[str, str] = {}
    level: Literal["easy", "medium", "hard"] = "medium"
    turn_seconds: Annotated[int, Meta(ge=0, le=600)] = 30
    entry_cost: Annotated[int, Meta(ge=0, le=1_000_000)] = 0


class Player(Struct):
    name: str
    token_hash: str
    purse_hash: str = ""
    language: str = ""
    gives_share: bool = False
    timeouts: int = 0
    """How many turns in a row it has let pass."""
    leaves_at: float | None = None
    """Set while it is away and a bot plays for it."""
    won: int = 0


class Turn(Struct):
    """The match is waiting for a seat."""

    since: int
    """The seat's `awaitedSince`."""
    due: float | None
    """When a person times out, in Unix time. None for a bot, and without a clock."""


class Room(Struct):
    code: str
    settings: Settings
    host: str
    """The token hash of the player who may add bots and start, and who pays for hosting."""
    players: list[Player | None]
    turns: list[Turn | None]
    bot_seed: str
    """Secret, so that no one can foresee a bot, and fixed, so that it does not change its mind."""
    expires: float
    sides: int = 0
    hosting_cost: int = 0
    host_seen: float = field(default_factory=time.time)
    bots: bool = False
    """Whether the computer plays the seats that no person has."""
    phase: Literal["lobby", "playing", "over"] = "lobby"
    version: int = 0
    """Grows with every change that players see, in the lobby and in the match."""
    shuffle: Shuffle | None = None
    dealer: int | None = None
    dealt_at: int = 0
    """The version at which the match began."""
    state: str = ""
    revision: int = 0
    bots_due: float | None = None
    left: list[int] = []
    pot: int = 0
    next_code: str | None = None
    """The room in which these players play again."""

    @property
    def people(self) -> dict[int, Player]:
        return {seat: player for seat, player in enumerate(self.players) if player}

    @property
    def present(self) -> list[int]:
        """The seats that people are playing themselves."""
        people = self.people.items()
        return [seat for seat, one in people if not one.leaves_at and seat not in self.left]

    @property
    def due(self) -> float | None:
        """When the clock next has something to do here."""
        if self.phase == "lobby":
            return self.shuffle.due if self.shuffle else None
        if self.phase == "over":
            return None
        times = [turn.due for turn in self.turns if turn]
        times += [one.leaves_at for seat, one in self.people.items() if seat not in self.left]
        return min(filter(None, [*times, self.bots_due]), default=None)

    @property
    def host_is_away(self) -> bool:
        return self.phase == "lobby" and time.time() > self.host_seen + HOST_SECONDS

    def narrate(self, language: str = "") -> Narrate | None:
        """Asks the referee for words: in `language`, or else in each player's own."""
        if not language and not any(player.language for player in self.people.values()):
            return None
        narrate = Narrate(language=language)
        for seat, player in enumerate(self.players):
            own = player.language if player and not language else ""
            narrate.players.add(name=player.name if player else bot_name(seat), language=own)
        return narrate

    def find(self, token_hash: str) -> int | None:
        seats = (seat for seat, one in self.people.items() if one.token_hash == token_hash)
        return next(seats, None)

    def seat_of(self, token_hash: str) -> int:
        seat = self.find(token_hash)
        if seat is None:
            raise Refused(403, "NOT_SEATED", "You have no seat in this room.")
        return seat

    def player_of(self, token_hash: str) -> Player:
        return self.people[self.seat_of(token_hash)]

    def join(self, player: Player, seat: int = 0) -> None:
        """Takes `seat` if it is free, and otherwise the first that is."""
        if self.find(player.token_hash) is not None:
            return
        self._require_lobby()
        if None not in self.players:
            raise Refused(409, "ROOM_FULL", "Every seat in this room is taken.")
        if look_of(player.name) in (look_of(other.name) for other in self.people.values()):
            raise Refused(409, "NAME_TAKEN", "Someone in this room has that name. Choose another.")
        self.players[self.players.index(None) if self.players[seat] else seat] = player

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
            self.hand_to(next((player.token_hash for player in self.people.values()), ""))
        if not self.host:
            self.expires = 0

    def fill(self, token_hash: str, bots: bool) -> None:
        self.act_as_host(token_hash)
        self._require_lobby()
        self.bots = bots

    def act_as_host(self, token_hash: str) -> None:
        """Any player may take the place of a host who is away."""
        self.seat_of(token_hash)
        if token_hash != self.host:
            if not self.host_is_away:
                raise Refused(403, "NOT_HOST", "Only the room's host can do that.")
            self.hand_to(token_hash)

    def hand_to(self, token_hash: str) -> None:
        self.host, self.host_seen = token_hash, time.time()

    def count_timeout(self, seat: int) -> None:
        player = self.people[seat]
        player.timeouts += 1
        if player.timeouts >= TIMEOUTS_TO_AWAY:
            player.leaves_at = time.time() + TURNS_TO_LEAVE * self.settings.turn_seconds

    def come_back(self, seat: int) -> None:
        """Takes the seat back from the bot. Only a move of one's own forgives the timeouts."""
        if self.people[seat].leaves_at and seat not in self.left:
            self.people[seat].leaves_at = None
            if turn := self.turns[seat]:
                turn.due = time.time() + self.settings.turn_seconds

    def put_off(self, until: float) -> None:
        """Makes sure that no person's time runs out before then."""
        for seat, player in self.people.items():
            player.leaves_at = player.leaves_at and max(player.leaves_at, until)
            if turn := self.turns[seat]:
                turn.due = turn.due and max(turn.due, until)
        if self.shuffle and self.shuffle.missing:
            self.shuffle.due = max(self.shuffle.due, until)

    def _require_lobby(self) -> None:
        if self.phase != "lobby" or self.shuffle:
            raise Refused(409, "ALREADY_STARTED", "The match in this room has already started.")
