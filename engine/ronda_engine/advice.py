"""Asks computer players for moves. This is the only place where a match becomes `Knowledge`."""

import hmac
from collections.abc import Container, Iterator, Mapping
from typing import Any, NamedTuple

from ronda_engine.bots import PLAYERS
from ronda_engine.bots.knowledge import Knowledge
from ronda_engine.bots.levels import MEDIUM, read_level
from ronda_engine.bots.luck import Luck
from ronda_engine.core.events import Events
from ronda_engine.core.moves import Move
from ronda_engine.match import Match
from ronda_engine.referee import awaiting, play, require_seat, require_turn, seats_left
from ronda_engine.setups import check_seed

_KEY_CONTEXT = b"ronda/v1/bots"


class BotStep(NamedTuple):
    """A bot's move, and what `play` gives for it."""

    seat: int
    move: Move
    match: Match
    events: Events


def suggest(match: Match, seat: int, *, level: str | int = MEDIUM, seed: str = "") -> Move:
    """A legal move, chosen only from what `seat` may know. The same arguments give the same move.

    >>> from ronda_engine import start
    >>> suggest(start("battle", seed="tea").match, 0)
    Flip()
    """
    skill = read_level(level)
    check_seed(seed)
    require_turn(match, seat)
    return _choose(knowledge_of(match, seat), skill, _secret(match, seed))


def play_bots(
    match: Match, levels: Mapping[int, str | int], *, seed: str = ""
) -> Iterator[BotStep]:
    """Plays for the seats in `levels`, and at medium for other seats that have left.

    The steps end when no bot has anything to do, and after a gesture, so that a person can
    counter it: ask again until there are none. Each is worked out only when it is taken, and
    from its own match alone, so stopping early and asking again gives the same steps.

    >>> from ronda_engine import start
    >>> match, _ = start("ronda-classic", seed="tea", seat_count=4)
    >>> [step.seat for step in play_bots(match, {0: "easy", 1: 7, 3: "hard"})]
    [0, 1]
    """
    skills = {seat: read_level(level) for seat, level in levels.items()}
    check_seed(seed)
    for seat in skills:
        require_seat(match, seat, "each seat of bots")
    return _steps(match, dict.fromkeys(seats_left(match), MEDIUM) | skills, seed)


def _steps(match: Match, levels: Mapping[int, int], seed: str) -> Iterator[BotStep]:
    while chosen := next_move(match, levels, seed):
        seat, move = chosen
        match, events = play(match, seat, move)
        yield BotStep(seat, move, match, events)
        if isinstance(move, PLAYERS[match.game.name].gestures):
            return


def next_move(
    match: Match, levels: Mapping[int, int], seed: str = "", unnoticed: Container[int] = ()
) -> tuple[int, Move] | None:
    """Which of the seats in `levels` moves next, and how, if any has something to do.

    The others do not see the gestures of the seats in `unnoticed`.
    """
    awaited, player = awaiting(match), PLAYERS[match.game.name]
    # Without turns, a seat that has passed may still answer a gesture.
    racing = awaited and match.game.turnless
    seats = sorted(levels) if racing else [seat for seat in awaited if seat in levels]
    if not seats:
        return None
    secret = _secret(match, seed)
    for seat in Luck(secret, match.revision).shuffled(seats) if racing else seats:
        knowledge = knowledge_of(match, seat)
        noticed = player.overlook(knowledge, unnoticed) if unnoticed else knowledge
        move = _choose(noticed, levels[seat], secret)
        if seat in awaited or not isinstance(move, player.rests):
            return seat, move
    return None


def thinks(match: Match, level: str | int) -> bool:
    """Whether a bot of this level takes milliseconds over a move here, and not microseconds.

    >>> from ronda_engine import start
    >>> [thinks(start(name, seed="tea").match, "hard") for name in ("ronda-classic", "kdoub")]
    [True, False]
    """
    return read_level(level) in PLAYERS[match.game.name].thinks_at


def _secret(match: Match, seed: str) -> bytes:
    """What the bots' luck comes from. Without the match's seed in it, a player could rerun a bot
    on guessed hands, and keep those that give the move it made. The seed cannot be got back."""
    return hmac.digest(_KEY_CONTEXT, match.seed.encode(), "sha256") + seed.encode()


def _choose(knowledge: Knowledge[Any, Any], level: int, secret: bytes) -> Move:
    luck = Luck(secret, (knowledge.revision, knowledge.seat))
    return PLAYERS[knowledge.game].choose(knowledge, level, luck)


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
