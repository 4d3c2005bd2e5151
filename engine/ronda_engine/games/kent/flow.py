"""How Kent is dealt and how each move is judged."""

from typing import TypeAlias

from msgspec.structs import replace

from ronda_engine.core.cards import PACKS, RANK_OF, Cards, names, without
from ronda_engine.core.chance import Chance
from ronda_engine.core.dealing import Deal, announce, in_batches
from ronda_engine.core.errors import Illegal, Malformed, Reason, one_of
from ronda_engine.core.events import EndReason, Events, LegEnded, MatchEnded, Scored, ScoreReason
from ronda_engine.core.game import Opening, best_sides, won_by
from ronda_engine.core.moves import require_held
from ronda_engine.core.seats import put
from ronda_engine.games.kent.records import (
    GESTURES,
    HAND_SIZE,
    TABLE_SIZE,
    Call,
    CallKent,
    CounterKent,
    EmptyStock,
    GestureSuggested,
    KentCalled,
    KentCountered,
    Passed,
    PassTable,
    Rules,
    Signal,
    Signalled,
    State,
    Swap,
    Swapped,
    TableReplaced,
)

KentMove: TypeAlias = Swap | PassTable | Signal | CallKent | CounterKent


def deal_leg(opening: Opening) -> Deal:
    return in_batches(opening.deck, opening.seat_count, opening.dealer, HAND_SIZE, TABLE_SIZE)


def start(rules: Rules, opening: Opening, chance: Chance, events: Events) -> State:
    return open_leg(rules, opening, deal_leg(opening), chance, events)


def open_leg(rules: Rules, opening: Opening, deal: Deal, chance: Chance, events: Events) -> State:
    announce(deal, events)
    teams = opening.seat_count // 2
    suggested = tuple(chance.for_round("gestures", opening.round).shuffled(bytes(GESTURES))[:teams])
    for seat in range(opening.seat_count):
        events.tell_seat(seat, GestureSuggested(suggested[seat % teams]))
    return State(
        rules=rules,
        dealer=opening.dealer,
        leg=opening.round,
        table_version=1,
        scores=opening.scores or (0,) * teams,
        hands=deal.hands,
        table=deal.table,
        stock=deal.stock,
        gestures=(0,) * opening.seat_count,
        suggested=suggested,
    )


def play(state: State, seat: int, move: KentMove, chance: Chance, events: Events) -> State:
    match move:
        case Swap():
            _require_current("move.swap.leg", move.leg, state.leg)
            return _swap(state, seat, move, events)
        case PassTable():
            _require_current("move.passTable.tableVersion", move.table_version, state.table_version)
            return _pass(state, seat, chance, events)
        case Signal():
            _require_current("move.signal.leg", move.leg, state.leg)
            return _signal(state, seat, move.gesture, events)
        case CallKent():
            _require_current("move.callKent.leg", move.leg, state.leg)
            return _end_leg(state, _call(state, seat), chance, events)
        case CounterKent():
            _require_current("move.counterKent.leg", move.leg, state.leg)
            return _end_leg(state, _counter(state, seat, move.seat), chance, events)


def opponents(seat: int, seat_count: int) -> list[int]:
    return [other for other in range(seat_count) if (other - seat) % (seat_count // 2)]


def ending(state: State) -> MatchEnded | None:
    if max(state.scores) < state.rules.race:
        return None
    return won_by(best_sides(state.scores), len(state.scores), EndReason.RACE_WON)


def _require_current(field: str, named: int | None, current: int) -> None:
    if named is not None and named != current:
        raise Illegal(Reason.STALE_MOVE, f"{field} is {named}, but the match is at {current}")


def _swap(state: State, seat: int, move: Swap, events: Events) -> State:
    if not 1 <= len(move.give) == len(move.take) <= HAND_SIZE:
        raise Malformed(
            Reason.INVALID_MOVE,
            "move.swap.give and move.swap.take must hold equally many cards, from one to four",
        )
    pack = PACKS[state.rules.deck]
    give = pack.distinct_cards(move.give, "move.swap.give")
    take = pack.distinct_cards(move.take, "move.swap.take")
    require_held(give, state.hands[seat], seat, "move.swap.give")
    for index, card in enumerate(take):
        if card not in state.table:
            raise Illegal(Reason.CARD_NOT_ON_TABLE, f"move.swap.take[{index}] must be on the table")
    events.tell_all(Swapped(seat, names(give), names(take)))
    exchange = bytes.maketrans(give + take, take + give)
    return replace(
        state,
        hands=put(state.hands, seat, state.hands[seat].translate(exchange)),
        table=state.table.translate(exchange),
        table_version=state.table_version + 1,
        taken_openly=without(state.taken_openly, give) + take,
        passed=(),
    )


def _pass(state: State, seat: int, chance: Chance, events: Events) -> State:
    if seat in state.passed:
        return state
    events.tell_all(Passed(seat))
    state = replace(state, passed=tuple(sorted((*state.passed, seat))))
    if len(state.passed) < len(state.hands):
        return state
    stock, discards = state.stock, state.discards + state.table
    spent = len(stock) < TABLE_SIZE
    if spent:
        if state.rules.empty_stock is EmptyStock.DRAW:
            return _end_leg(state, None, chance, events)
        stock, discards = chance.for_move("reshuffle").shuffled(stock + discards), b""
    events.tell_all(TableReplaced(names(stock[:TABLE_SIZE]), reshuffled=spent))
    return replace(
        state,
        table=stock[:TABLE_SIZE],
        table_version=state.table_version + 1,
        stock=stock[TABLE_SIZE:],
        discards=discards,
        passed=(),
    )


def _signal(state: State, seat: int, gesture: int, events: Events) -> State:
    if gesture not in GESTURES:
        raise Malformed(Reason.INVALID_MOVE, "move.signal.gesture must be from 1 to 16")
    events.tell_all(Signalled(seat, gesture))
    return replace(state, gestures=put(state.gestures, seat, gesture))


def _call(state: State, seat: int) -> Call:
    return Call(seat, None, _is_four(state.hands[state.partner_of(seat)]))


def _counter(state: State, seat: int, accused: int | None) -> Call:
    others = opponents(seat, len(state.hands))
    if accused is None and len(state.scores) == 2:
        accused = others[0]
    if accused is None or accused not in others:
        raise Malformed(
            Reason.INVALID_MOVE,
            f"move.counterKent.seat must be an opposing seat: {one_of(others)}",
        )
    correct = _is_four(state.hands[accused]) or _is_four(state.hands[state.partner_of(accused)])
    return Call(seat, state.side_of(accused), correct)


def as_announced(state: State, call: Call) -> KentCalled | KentCountered:
    if call.accused_side is None:
        return KentCalled(call.seat, state.partner_of(call.seat), call.correct)
    return KentCountered(call.seat, call.accused_side, call.correct)


def _winners(state: State, call: Call) -> tuple[int, ...]:
    own = state.side_of(call.seat)
    if call.correct:
        return (own,)
    if call.accused_side is not None:
        return (call.accused_side,)
    return tuple(side for side in range(len(state.scores)) if side != own)


def _is_four(hand: Cards) -> bool:
    return len({RANK_OF[card] for card in hand}) == 1


def _end_leg(state: State, call: Call | None, chance: Chance, events: Events) -> State:
    """Without a call the stock has run out, and no one wins the leg."""
    winners: tuple[int, ...] = ()
    if call is not None:
        events.tell_all(as_announced(state, call))
        winners = _winners(state, call)
    for side in winners:
        earner = call.seat if call and call.correct else None
        events.tell_all(Scored(side, 1, ScoreReason.LEG_WON, earner))
        state = replace(state, scores=put(state.scores, side, state.scores[side] + 1))
    events.tell_all(LegEnded(state.leg, winners))
    if ending(state):
        return replace(state, final_call=call)
    seat_count, leg = len(state.hands), state.leg + 1
    deck = chance.deck(PACKS[state.rules.deck].cards, leg)
    opening = Opening(seat_count, (state.dealer + 1) % seat_count, deck, leg, scores=state.scores)
    # The version keeps growing, so that a late pass cannot land on the next leg.
    return replace(
        start(state.rules, opening, chance, events), table_version=state.table_version + 1
    )
