"""Ronda: match a card on the table and take the run above it."""

from ronda_engine.core.cards import NAMES, SPANISH
from ronda_engine.core.chance import Chance
from ronda_engine.core.counts import Count
from ronda_engine.core.events import Dealt
from ronda_engine.core.game import Game
from ronda_engine.games.ronda import dealing, flow, positions, view
from ronda_engine.games.ronda.events import (
    Captured,
    CardPlayed,
    Countered,
    Darba,
    DeclarationsSettled,
    Declared,
    Missa,
    SetKind,
)
from ronda_engine.games.ronda.moves import CatchSet, Declare, Play
from ronda_engine.games.ronda.rules import Rules, amend, check_rules, side_count, state_format
from ronda_engine.games.ronda.state import State, StrictState


def _timeout_move(state: State, seat: int, chance: Chance) -> Play:
    return Play(NAMES[chance.for_move("timeout").pick(state.hands[seat])])


def _score_limits(rules: Rules, seat_count: int) -> tuple[int, ...]:
    return (rules.target,) * side_count(rules, seat_count) if rules.for_points else ()


GAME = Game[Rules, State](
    name="ronda",
    state_type=State | StrictState,
    moves=(Play, Declare, CatchSet),
    pack=lambda _rules: SPANISH,
    deals=dealing.deals,
    start=flow.start,
    resume=positions.resume,
    position=positions.position,
    play=flow.play,
    timeout_move=_timeout_move,
    awaiting=lambda state: (state.turn,),
    legal_moves=view.legal_moves,
    scores=lambda state: state.scores,
    ending=flow.ending,
    board=view.board,
    hand=lambda state, seat: state.hands[seat],
    places=view.places,
    facts=view.facts,
    reveals=(Dealt, CardPlayed, Declared, DeclarationsSettled),
    notes=view.notes,
    shown=view.shown,
    legs_won=lambda state: state.legs_won,
    score_limits=_score_limits,
    # A catch keeps the turn, unless it wins a leg and the next is dealt.
    renews_wait=lambda before, move, after: type(move) is Play or after.round != before.round,
    several_rounds=lambda rules: rules.for_points,
    amend=amend,
    check_rules=check_rules,
    state_format=state_format,
    counts=(
        Count("captures", (Captured, Countered)),
        Count("darbas", (Darba,)),
        Count("khamsas", (Countered,), lambda event: event.length == 3),
        Count("achras", (Countered,), lambda event: event.length == 4),
        Count("missas", (Missa,)),
        Count("rondas", (Declared,), lambda event: event.kind is SetKind.RONDA),
        Count("tringas", (Declared,), lambda event: event.kind is SetKind.TRINGA),
    ),
)
