"""Asks computer players for moves. This is the only place where a match becomes `Knowledge`."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ronda_engine import bots
from ronda_engine.bots.knowledge import Knowledge, Level
from ronda_engine.bots.luck import Luck
from ronda_engine.core.errors import Malformed, Reason, one_of
from ronda_engine.core.events import Events
from ronda_engine.core.moves import Move
from ronda_engine.games.kent.records import PassTable, Signal
from ronda_engine.match import Match
from ronda_engine.referee import awaiting, play, require_seat, require_turn, seats_left
from ronda_engine.setups import check_seed

LEVELS = tuple(level.value for level in Level)


class BotStep(NamedTuple):
    """A bot's move, and what `play` gives for it."""

    seat: int
    move: Move
    match: Match
    events: Events


def suggest(match: Match, seat: int, *, level: str = "medium", seed: str = "") -> Move:
    """A legal move, chosen only from what `seat` may know. The same arguments give the same move.

    >>> from ronda_engine import start
    >>> suggest(start("battle", seed="tea").match, 0)
    Flip()
    """
    skill = Level(read_level(level))
    check_seed(seed)
    require_turn(match, seat)
    return bots.choose(knowledge_of(match, seat), skill, seed)


def play_bots(match: Match, levels: Mapping[int, str], *, seed: str = "") -> Iterator[BotStep]:
    """Plays for the seats in `levels`, and at medium for other seats that have left.

    The steps end when no bot has anything to do, and after a signal, so that a person can
    counter it: ask again until there are none. Each is worked out only when it is taken, and
    from its own match alone, so stopping early and asking again gives the same steps.

    >>> from ronda_engine import start
    >>> match, _ = start("ronda-classic", seed="tea", seat_count=4)
    >>> [step.seat for step in play_bots(match, {0: "easy", 1: "medium", 3: "hard"})]
    [0, 1]
    """
    skills = {seat: Level(read_level(level)) for seat, level in levels.items()}
    check_seed(seed)
    for seat in skills:
        require_seat(match, seat)
    return _steps(match, dict.fromkeys(seats_left(match), Level.MEDIUM) | skills, seed)


def _steps(match: Match, skills: Mapping[int, Level], seed: str) -> Iterator[BotStep]:
    while chosen := _next_move(match, skills, seed):
        seat, move = chosen
        match, events = play(match, seat, move)
        yield BotStep(seat, move, match, events)
        if isinstance(move, Signal):
            return


def _next_move(match: Match, skills: Mapping[int, Level], seed: str) -> tuple[int, Move] | None:
    awaited = awaiting(match)
    seats = [seat for seat in awaited if seat in skills]
    if awaited and match.game.turnless:
        # A seat that has passed may still answer a signal, and any seat may be the quickest.
        seats = Luck(seed, (match.revision, match.game.board(match.state))).shuffled(sorted(skills))
    for seat in seats:
        move = bots.choose(knowledge_of(match, seat), skills[seat], seed)
        if seat in awaited or not isinstance(move, PassTable):
            return seat, move
    return None


def thinks(match: Match, level: str) -> bool:
    """Whether a bot of this level takes milliseconds over a move here, and not microseconds.

    >>> from ronda_engine import start
    >>> [thinks(start(name, seed="tea").match, "hard") for name in ("ronda-classic", "kdoub")]
    [True, False]
    """
    return (match.game.name, read_level(level)) in bots.THINKERS


def read_level(text: str) -> str:
    """A level's proper name.

    >>> read_level(" Hard "), read_level("")
    ('hard', 'medium')
    """
    level = text.strip().lower() or Level.MEDIUM.value
    if level not in LEVELS:
        raise Malformed(Reason.MALFORMED_REQUEST, f"level must be {one_of(LEVELS)}")
    return level


def knowledge_of(match: Match, seat: int) -> Knowledge[Any, Any]:
    """What a seat that may move knows."""
    game, state = match.game, match.state
    return Knowledge(
        game=game.name,
        rules=state.rules,
        revision=match.revision,
        scores=game.scores(state),
        board=game.board(state),
        shown=game.shown(state),
        seat=seat,
        hand=game.hand(state, seat),
        legal_moves=game.legal_moves(state, seat),
        notes=game.notes(state, seat),
    )
