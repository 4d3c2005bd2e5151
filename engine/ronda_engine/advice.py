"""Asks a computer player for a move. This is the only place where a match becomes `Knowledge`."""

from typing import Any

from ronda_engine import bots
from ronda_engine.bots.knowledge import Knowledge, Level
from ronda_engine.core.errors import Malformed, Reason, one_of
from ronda_engine.core.moves import Move
from ronda_engine.match import Match
from ronda_engine.referee import require_turn
from ronda_engine.setups import check_seed

LEVELS = tuple(level.value for level in Level)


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
