"""Rondas and Tringas: finding, announcing and settling them."""

from msgspec.structs import replace

from ronda_engine.core.cards import RANK_NAMES, RANK_OF
from ronda_engine.core.errors import Illegal, Reason
from ronda_engine.core.events import Events, ScoreReason
from ronda_engine.core.seats import from_leader
from ronda_engine.games.ronda.events import Declaration, DeclarationsSettled, Declared, SetKind
from ronda_engine.games.ronda.payment import pay_bonus
from ronda_engine.games.ronda.rules import BestTringa, Declaring, FourOfAKind, Rules
from ronda_engine.games.ronda.state import DeclaredSet, State

RONDA_POINTS = 1
TRINGA_POINTS = 5


def whole_sets(state: State, seat: int) -> list[DeclaredSet]:
    """The sets of a hand from which no card has been played."""
    ranks = state.hands[seat].translate(RANK_OF)
    distinct = set(ranks)
    if len(distinct) == len(ranks):
        return []
    sets = []
    for rank in sorted(distinct.difference(state.played[seat].translate(RANK_OF))):
        count = ranks.count(rank)
        if count == 4 and state.rules.four_of_a_kind is FourOfAKind.TWO_RONDAS:
            sets += [DeclaredSet(seat, rank, tringa=False)] * 2
        elif count > 1:
            sets.append(DeclaredSet(seat, rank, tringa=count > 2))
    return sets


def callable_sets(state: State, seat: int) -> list[DeclaredSet]:
    if state.rules.declarations is not Declaring.CALLED:
        return []
    # One call declares all a hand has, so a seat that has called has nothing left.
    return [] if any(one.seat == seat for one in state.sets) else whole_sets(state, seat)


def call(state: State, seat: int, events: Events) -> State:
    sets = callable_sets(state, seat)
    if not sets:
        called = state.rules.declarations is Declaring.CALLED
        why = (
            f"seat {seat} holds no whole set that it has not declared"
            if called
            else "sets are announced by the referee in this match"
        )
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
    rules = state.rules
    holdings = [(_strength(rules, one), state.side_of(one.seat)) for one in state.sets]
    best, _ = max(holdings)
    sides = sorted({side for strength, side in holdings if strength == best})
    state = replace(state, sets_waiting=False, ranks_shown=show_ranks)
    events.tell_all(DeclarationsSettled(as_seen(state), tuple(sides)))
    if len(sides) > 1 and not rules.for_points:
        return state  # A card cannot be shared.
    pot = sum(TRINGA_POINTS if one.tringa else RONDA_POINTS for one in state.sets)
    reason = ScoreReason.TRINGA if any(one.tringa for one in state.sets) else ScoreReason.RONDA
    for side in sides:
        state = pay_bonus(state, side, pot // len(sides), reason, events)
    return state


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


def _strength(rules: Rules, one: DeclaredSet) -> tuple[bool, int]:
    lowest_wins = one.tringa and rules.best_tringa is BestTringa.LOWEST
    return one.tringa, -one.rank if lowest_wins else one.rank
