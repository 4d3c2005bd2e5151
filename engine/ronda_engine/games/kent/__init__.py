"""Kent: collect four of a rank and let your partner know, with no turns."""

from ronda_engine.core.cards import PACKS
from ronda_engine.core.counts import Count
from ronda_engine.core.events import Dealt
from ronda_engine.core.game import Game
from ronda_engine.games.kent import flow, positions, view
from ronda_engine.games.kent.records import (
    CallKent,
    CounterKent,
    KentCalled,
    KentCountered,
    PassTable,
    Rules,
    Signal,
    State,
    Swap,
    Swapped,
    TableReplaced,
)

GAME = Game[Rules, State](
    name="kent",
    state_type=State,
    moves=(Swap, PassTable, Signal, CallKent, CounterKent),
    pack=lambda rules: PACKS[rules.deck],
    deals=lambda _rules, opening, _chance: [flow.deal_leg(opening)],
    start=flow.start,
    resume=positions.resume,
    position=positions.position,
    play=flow.play,
    timeout_move=lambda _state, _seat, _chance: PassTable(),
    awaiting=view.awaiting,
    legal_moves=view.legal_moves,
    scores=lambda state: state.scores,
    ending=flow.ending,
    board=view.board,
    hand=lambda state, seat: state.hands[seat],
    places=view.places,
    facts=view.facts,
    reveals=(Dealt, Swapped, TableReplaced, KentCalled, KentCountered),
    notes=view.notes,
    shown=view.shown,
    turnless=True,
    gestures=lambda state: state.gestures,
    renews_wait=lambda before, _move, after: after.table_version != before.table_version,
    leg_moves=(Swap, Signal, CallKent, CounterKent),
    several_rounds=lambda _rules: True,
    counts=(
        Count("swaps", (Swapped,)),
        Count("rightCalls", (KentCalled, KentCountered), lambda event: event.correct),
        Count("wrongCalls", (KentCalled, KentCountered), lambda event: not event.correct),
    ),
)
