"""What players may see. No type here has a field for a stock or another seat's hand."""

from ronda_engine.catalog import RULESETS
from ronda_engine.core.cards import Deck, names
from ronda_engine.core.chance import commitment
from ronda_engine.core.events import EndReason, Event, Events, MatchEnded, PrivateEvent
from ronda_engine.core.game import Board, Notes
from ronda_engine.core.moves import Move
from ronda_engine.core.records import Record, empty
from ronda_engine.match import Match
from ronda_engine.referee import ending
from ronda_engine.standings import Standing, standings

_NO_EVENTS = Events()


class Result(Record):
    winners: tuple[int, ...]
    losers: tuple[int, ...]
    seed: str
    reason: EndReason
    standings: tuple[Standing, ...]
    resigned: int | None = None


class Line(Record):
    """An event in words. The engine has none: `ronda_narration` fills them in."""

    event: int
    text: str
    repeats: bool | None = None


class PublicView(Record):
    ruleset: str
    revision: int
    scores: tuple[int, ...]
    events: tuple[Event, ...]
    awaiting: tuple[int, ...]
    board: Board
    seed_commitment: str
    caller_chose_deal: bool
    seat_count: int
    options: dict[str, str]
    deck: Deck | None = None
    result: Result | None = None
    seats_left: tuple[int, ...] = empty()
    lines: tuple[Line, ...] = empty()
    how_to_play: tuple[str, ...] = empty()


class SeatView(Record):
    seat: int
    side: int
    hand: tuple[str, ...]
    legal_moves: tuple[Move, ...]
    events: tuple[PrivateEvent, ...]
    notes: Notes | None = None
    awaited_since: int | None = None
    lines: tuple[Line, ...] = empty()
    prompt: str | None = None
    caption: str | None = None


class HiddenSeat(SeatView):
    """The entry of a bot, or of a seat that has left, in a match that `advance` runs."""


class View(Record):
    public: PublicView
    """For everyone."""
    seats: tuple[SeatView, ...]
    """Entry `i` is for seat `i` alone."""


def view(
    match: Match, events: Events = _NO_EVENTS, *, terms: bool = True, hide: bool = True
) -> View:
    """The match split by audience. `terms` adds the deck and the options, which never change.
    Without `hide`, no entry is a `HiddenSeat`.

    >>> from ronda_engine import start
    >>> view(*start("kent", seed="tea")).public.board.hand_sizes
    (4, 4, 4, 4)
    """
    game, state, ended = match.game, match.state, ending(match)
    scores = game.scores(state)
    awaited = game.awaiting(state) if ended is None else ()
    public = PublicView(
        ruleset=match.ruleset,
        revision=match.revision,
        scores=scores,
        events=tuple(events.public),
        awaiting=awaited,
        board=game.board(state),
        seed_commitment=commitment(match.seed),
        caller_chose_deal=match.caller_chose_deal,
        seat_count=match.seat_count,
        options=RULESETS[match.ruleset].describe(state.rules) if terms else {},
        deck=game.pack(state.rules).deck if terms else None,
        result=None if ended is None else _result(match, ended),
        seats_left=match.left,
        lines=(),
        how_to_play=(),
    )
    movers = range(match.seat_count) if awaited and game.turnless else awaited
    private, sides = events.private, len(scores)
    seats: list[SeatView] = []
    hidden = (*match.left, *dict(match.times.terms.bots)) if match.times and hide else ()
    for seat in range(match.seat_count):
        since = match.wait_began if seat in awaited else None
        # Fields go by position here, since this runs for every seat of every move.
        if seat in hidden:
            seats.append(HiddenSeat(seat, seat % sides, (), (), (), None, since, ()))
            continue
        seats.append(
            SeatView(
                seat,
                seat % sides,
                names(game.hand(state, seat)),
                game.legal_moves(state, seat) if seat in movers else (),
                _told_to(seat, private) if private else (),
                game.notes(state, seat) if ended is None else None,
                since,
                (),
            )
        )
    return View(public, tuple(seats))


def _told_to(seat: int, private: list[PrivateEvent]) -> tuple[PrivateEvent, ...]:
    return tuple([event for event in private if event.seat == seat])


def _result(match: Match, ended: MatchEnded) -> Result:
    by_seat = standings(match, ended)
    return Result(ended.winners, ended.losers, match.seed, ended.reason, by_seat, match.resigned)
