"""What a game gives the referee: pure functions over its own immutable state."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import UnionType
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from ronda_engine.core.cards import Cards, Pack
from ronda_engine.core.chance import Chance
from ronda_engine.core.counts import TIMEOUTS, ByKind, Count, by_kind
from ronda_engine.core.dealing import Deal
from ronda_engine.core.events import EndReason, Event, Events, MatchEnded
from ronda_engine.core.moves import Move
from ronda_engine.core.positions import Position
from ronda_engine.core.records import Packed, Record

RulesT = TypeVar("RulesT", bound=Packed)
StateT = TypeVar("StateT", bound=Packed)


class Board(Record):
    """What everyone sees. It has no field that could hold a hidden card."""


class Notes(Record):
    """What one seat is told besides its hand."""


class Opening(NamedTuple):
    """How one fresh deck is to be dealt."""

    seat_count: int
    dealer: int
    deck: Cards
    round: int = 1
    """Counts the match's fresh decks from 1."""
    prepared: bool = False
    """The caller chose the deck, so it is dealt as it lies or refused."""
    scores: tuple[int, ...] = ()


class Place(NamedTuple):
    """Somewhere cards lie, and the seats that know which they are."""

    name: str
    cards: Cards
    known_to: Sequence[int]


class Fact(NamedTuple):
    """A secret that is a number and not a card, and the seats that know it."""

    path: tuple[str | int, ...]
    """The field names and indices that lead to it from the state."""
    known_to: Sequence[int]


class Shown(NamedTuple):
    """What an attentive spectator remembers of this round, beyond the board."""

    gone: Cards = b""
    """Cards everyone saw leave play."""
    by_seat: tuple[Cards, ...] = ()
    """Cards everyone saw in each seat's present hand, or saw it play from that hand."""
    memory: Packed | None = None
    """What else the game keeps of its public past, in a record of its own."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[RulesT, StateT]):
    """A game's functions. Its state has the fields `rules` and `dealer`.

    The referee checks the seat, the revisions, the end of the match, the turn and the kind
    of move before it calls `play`, and handles `timeout`, `resign` and `leave` itself.
    """

    name: str
    state_type: type[StateT] | UnionType
    moves: tuple[type[Move], ...]
    pack: Callable[[RulesT], Pack]
    deals: Callable[[RulesT, Opening, Chance], list[Deal]]
    """Every deal that one fresh deck gives, whatever is played."""
    start: Callable[[RulesT, Opening, Chance, Events], StateT]
    resume: Callable[[RulesT, Opening, Position, Chance, Events], StateT]
    """Starts from a position instead of the opening's deck, or raises a `Refusal`."""
    position: Callable[[StateT], Position | None]
    """What `resume` takes back, or None if a position cannot hold this state."""
    play: Callable[[StateT, int, Any, Chance, Events], StateT]
    """Judges one of `moves`: returns the next state or raises a `Refusal`. If it is the
    `timeout_move`, the events already hold a `TimedOut`."""
    timeout_move: Callable[[StateT, int, Chance], Move]
    awaiting: Callable[[StateT], tuple[int, ...]]
    legal_moves: Callable[[StateT, int], tuple[Move, ...]]
    """Asked only of a seat that may move."""
    scores: Callable[[StateT], tuple[int, ...]]
    ending: Callable[[StateT], MatchEnded | None]
    board: Callable[[StateT], Board]
    hand: Callable[[StateT, int], Cards]
    places: Callable[[StateT], list[Place]]
    """Where every card lies. In a state, `bytes` holds cards and nothing else."""
    facts: Callable[[StateT], list[Fact]] = lambda _state: []
    reveals: tuple[type[Event], ...] = ()
    """The only public events that may depend on something hidden until then."""
    notes: Callable[[StateT, int], Notes | None] = lambda _state, _seat: None
    """Asked only while the match goes on."""
    shown: Callable[[StateT], Shown] = lambda _state: Shown()
    seats_out: Callable[[StateT], tuple[int, ...]] = lambda _state: ()
    legs_won: Callable[[StateT], tuple[int, ...]] = lambda _state: ()
    score_limits: Callable[[RulesT, int], tuple[int, ...]] = lambda _rules, _seat_count: ()
    """What each side's `setup.scores` must stay below. Empty if the game takes none."""
    turnless: bool = False
    """Any seat may move at any time, awaited or not."""
    renews_wait: Callable[[StateT, Any, StateT], bool] = lambda _before, _move, _after: True
    """Whether a move leaves the awaited seats with a new decision, so that their clocks
    restart and the moves that they have already sent are stale."""
    leg_moves: tuple[type[Move], ...] = ()
    """The moves that answer a whole leg, not one wait: only a `LegEnded` makes them stale."""
    several_rounds: Callable[[RulesT], bool] = lambda _rules: False
    """Whether a match can need more than one fresh deck."""
    amend: Callable[..., RulesT] = replace
    """A preset with a caller's options, which are given as keywords."""
    check_rules: Callable[[RulesT, int], None] = lambda _rules, _seat_count: None
    """Refuses options that fit the seat count one by one, but not together."""
    state_format: Callable[[RulesT, bool], int] = lambda _rules, _from_position: 1
    """The earliest format all of whose readers would play such a match rightly."""
    single_loser: bool = False
    """The game is played not to lose, so after a desertion all who stayed win."""
    counts: tuple[Count, ...] = ()
    """What the standings count for each seat. States store them by position: add at the end."""
    gestures: Callable[[StateT], tuple[int, ...]] = lambda _state: ()
    """In a turnless game, what each seat is showing, or 0. Bots take time to notice one."""

    @property
    def count_names(self) -> tuple[str, ...]:
        return tuple(count.name for count in (TIMEOUTS, *self.counts))

    @cached_property
    def counts_by_kind(self) -> ByKind:
        return by_kind(self.counts)


def hands_as_places(hands: Iterable[Cards]) -> list[Place]:
    return [Place(f"hand {seat}", hand, (seat,)) for seat, hand in enumerate(hands)]


def best_sides(scores: Sequence[int]) -> tuple[int, ...]:
    best = max(scores)
    return tuple([side for side, score in enumerate(scores) if score == best])


def won_by(winners: tuple[int, ...], side_count: int, reason: EndReason) -> MatchEnded:
    """The usual ending, in which every side that does not win loses."""
    losers = tuple(side for side in range(side_count) if side not in winners)
    return MatchEnded(winners, losers, reason)
