"""Rondas and Tringas: announcing and settling them."""

from msgspec.structs import replace

from ronda_engine.core.cards import RANK_NAMES, RANK_OF
from ronda_engine.core.errors import Illegal, Reason
from ronda_engine.core.events import Events, Scored, ScoreReason
from ronda_engine.core.seats import from_leader
from ronda_engine.games.ronda.events import Declaration, DeclarationsSettled, Declared, SetKind
from ronda_engine.games.ronda.payment import pay_bonus
from ronda_engine.games.ronda.rules import DeclareUntil, Declaring
from ronda_engine.games.ronda.sets import payout, sets_in, strength
from ronda_engine.games.ronda.state import DeclaredSet, State


def whole_sets(state: State, seat: int) -> list[DeclaredSet]:
    """The sets of a hand from which no card has been played."""
    sets = sets_in(state.rules, state.hands[seat].translate(RANK_OF))
    if not sets:
        return []
    broken = state.played[seat].translate(RANK_OF)
    return [DeclaredSet(seat, rank, tringa) for tringa, rank in sets if rank not in broken]


def callable_sets(state: State, seat: int) -> list[DeclaredSet]:
    if state.rules.declarations is not Declaring.CALLED or not state.sets_count:
        return []
    # One call declares all a hand has, so a seat that has called has nothing left.
    sets = [] if state.has_declared(seat) else whole_sets(state, seat)
    return [] if sets and _too_late(state, seat) else sets


def _too_late(state: State, seat: int) -> bool:
    return state.rules.declare_until is DeclareUntil.FIRST_CARD and bool(state.played[seat])


def call(state: State, seat: int, events: Events) -> State:
    sets = callable_sets(state, seat)
    if not sets:
        why = f"seat {seat} holds no whole set that it has not declared"
        if state.rules.declarations is not Declaring.CALLED:
            why = "sets are announced by the referee in this match"
        elif not state.sets_count:
            why = "no set counts in a deal that a position entered midway"
        elif _too_late(state, seat):
            why = "sets must be declared before the seat's first card of a deal"
        raise Illegal(Reason.NOTHING_TO_DECLARE, f"move.declare: {why}; play a card")
    return _announce(state, sets, events)


def on_deal(state: State, events: Events) -> State:
    """Announces the sets of fresh hands, and pays those that need not wait."""
    way = state.rules.declarations
    if way is Declaring.CALLED:
        return state
    seats = from_leader(state.dealer, len(state.hands))
    sets = [one for seat in seats for one in whole_sets(state, seat)]
    if not sets:
        return state
    state = _announce(state, sets, events)
    if way is Declaring.AUTOMATIC:
        return settle(state, events, show_ranks=len({one.seat for one in sets}) > 1)
    if len({state.side_of(one.seat) for one in sets}) == 1:
        return settle(state, events, show_ranks=False)
    return state


def settle(state: State, events: Events, *, show_ranks: bool) -> State:
    held = [(one.tringa, one.rank, state.side_of(one.seat)) for one in state.sets]
    sides, points = payout(state.rules, held)
    state = replace(state, sets_waiting=False, ranks_shown=show_ranks)
    events.tell_all(DeclarationsSettled(as_seen(state), sides))
    reason = ScoreReason.TRINGA if any(one.tringa for one in state.sets) else ScoreReason.RONDA
    for side in sides if points else ():
        state = pay_bonus(state, Scored(side, points, reason, _earner(state, side)), events)
    return state


def _earner(state: State, side: int) -> int | None:
    """The seat with the side's best set, unless saying so would betray a hidden rank."""
    held = [
        (strength(state.rules, one.tringa, one.rank if state.ranks_shown else 0), one.seat)
        for one in state.sets
        if state.side_of(one.seat) == side
    ]
    best, seat = max(held)
    return None if any(other != seat for power, other in held if power == best) else seat


def as_seen(state: State) -> tuple[Declaration, ...]:
    shown = state.ranks_shown
    return tuple(
        [
            Declaration(one.seat, _kind(one), RANK_NAMES[one.rank] if shown else None)
            for one in state.sets
        ]
    )


def _announce(state: State, sets: list[DeclaredSet], events: Events) -> State:
    for one in sets:
        events.tell_all(Declared(one.seat, _kind(one)))
    return replace(state, sets=(*state.sets, *sets), sets_waiting=True)


def _kind(one: DeclaredSet) -> SetKind:
    return SetKind.TRINGA if one.tringa else SetKind.RONDA
