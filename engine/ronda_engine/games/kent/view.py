"""What can be seen of a Kent match."""

from functools import lru_cache

from ronda_engine.core.cards import NAMES, names
from ronda_engine.core.game import Fact, Place, Shown, hands_as_places
from ronda_engine.core.moves import Move
from ronda_engine.core.seats import sizes
from ronda_engine.games.kent.flow import as_announced, opponents
from ronda_engine.games.kent.records import (
    GESTURES,
    CallKent,
    CounterKent,
    KentBoard,
    KentCalled,
    KentCountered,
    KentNotes,
    PassTable,
    Signal,
    State,
    Swap,
)


def awaiting(state: State) -> tuple[int, ...]:
    return tuple([seat for seat in range(len(state.hands)) if seat not in state.passed])


def legal_moves(state: State, seat: int) -> tuple[Move, ...]:
    """Both calls are always listed, so the list says nothing of who holds four."""
    swap = Swap((NAMES[state.hands[seat][0]],), (NAMES[state.table[0]],), state.leg)
    return swap, PassTable(state.table_version), *_all_leg(seat, len(state.hands), state.leg)


@lru_cache(maxsize=256)
def _all_leg(seat: int, seat_count: int, leg: int) -> tuple[Move, ...]:
    counters = [CounterKent(other, leg) for other in opponents(seat, seat_count)]
    return Signal(GESTURES[0], leg), CallKent(leg), *counters


def board(state: State) -> KentBoard:
    call = state.final_call and as_announced(state, state.final_call)
    return KentBoard(
        table=names(state.table),
        table_version=state.table_version,
        leg=state.leg,
        hand_sizes=sizes(state.hands),
        stock_size=len(state.stock),
        discard_size=len(state.discards),
        passed=state.passed,
        gestures=state.gestures,
        dealer=state.dealer,
        final_call=call if isinstance(call, KentCalled) else None,
        final_counter=call if isinstance(call, KentCountered) else None,
    )


def notes(state: State, seat: int) -> KentNotes:
    return KentNotes(state.suggested[state.side_of(seat)])


def places(state: State) -> list[Place]:
    everyone = range(len(state.hands))
    return [
        *hands_as_places(state.hands),
        Place("table", state.table, everyone),
        Place("stock", state.stock, ()),
        Place("discards", state.discards, everyone),
    ]


def facts(state: State) -> list[Fact]:
    teams = range(len(state.scores))
    return [Fact(("suggested", side), (side, state.partner_of(side))) for side in teams]


def shown(state: State) -> Shown:
    held = tuple(bytes(card for card in state.taken_openly if card in hand) for hand in state.hands)
    return Shown(gone=state.discards, by_seat=held)
