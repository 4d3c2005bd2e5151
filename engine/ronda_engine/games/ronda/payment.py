"""How a bonus is paid: in points, or in cards from the next seat's pile."""

from msgspec.structs import replace

from ronda_engine.core.cards import Cards
from ronda_engine.core.events import Events, Scored, ScoreReason
from ronda_engine.core.seats import put
from ronda_engine.games.ronda.events import CardOwed, CardPaid
from ronda_engine.games.ronda.state import State


def score(state: State, side: int, points: int, reason: ScoreReason, events: Events) -> State:
    if points == 0:
        return state
    events.tell_all(Scored(side, points, reason))
    return replace(state, scores=put(state.scores, side, state.scores[side] + points))


def pay_bonus(state: State, side: int, points: int, reason: ScoreReason, events: Events) -> State:
    if state.rules.for_points:
        return score(state, side, points, reason, events)
    debtor = state.after(side)
    events.tell_all(CardOwed(debtor, side, reason))
    return _collect(replace(state, debts=put(state.debts, debtor, state.debts[debtor] + 1)), events)


def add_to_pile(state: State, seat: int, cards: Cards, events: Events) -> State:
    side = state.side_of(seat)
    state = replace(state, piles=put(state.piles, side, state.piles[side] + cards))
    if state.rules.for_points:
        return state
    return _collect(score(state, side, len(cards), ScoreReason.CARDS, events), events)


def _collect(state: State, events: Events) -> State:
    """Pays every debt that can be paid. A paid card may let its new owner pay in turn."""
    while solvent := [seat for seat, owed in enumerate(state.debts) if owed and state.piles[seat]]:
        debtor = solvent[0]
        creditor = state.before(debtor)
        pile = state.piles[debtor]
        piles = put(
            put(state.piles, debtor, pile[:-1]), creditor, state.piles[creditor] + pile[-1:]
        )
        state = replace(state, piles=piles, debts=put(state.debts, debtor, state.debts[debtor] - 1))
        events.tell_all(CardPaid(debtor, creditor))
        state = score(state, debtor, -1, ScoreReason.CARD_PAID, events)
        state = score(state, creditor, 1, ScoreReason.CARD_PAID, events)
    return state
