"""How a bonus is paid: in points, or in cards from the next seat's pile."""

from msgspec.structs import replace

from ronda_engine.core.cards import Cards
from ronda_engine.core.events import Events, LapsedDebt, Scored, ScoreReason
from ronda_engine.core.seats import put
from ronda_engine.games.ronda.events import CardOwed, CardPaid
from ronda_engine.games.ronda.state import Bonus, State


def score(state: State, change: Scored, events: Events) -> State:
    if change.points == 0:
        return state
    events.tell_all(change)
    side = change.side
    return replace(state, scores=put(state.scores, side, state.scores[side] + change.points))


def pay_bonus(state: State, bonus: Scored, events: Events) -> State:
    if state.rules.for_points:
        return score(state, bonus, events)
    debtor = state.after(bonus.side)
    events.tell_all(CardOwed(debtor, bonus.side, bonus.reason))
    owed = (*_owed_by(state, debtor), Bonus[bonus.reason.name])
    return _collect(_with_debts(state, debtor, owed), events)


def add_to_pile(state: State, seat: int, cards: Cards, events: Events) -> State:
    side = state.side_of(seat)
    state = replace(state, piles=put(state.piles, side, state.piles[side] + cards))
    if state.rules.for_points:
        return state
    return _collect(score(state, Scored(side, len(cards), ScoreReason.CARDS, seat), events), events)


def let_debts_lapse(state: State) -> State:
    unpaid = tuple(_owed_by(state, seat) for seat in range(len(state.hands)))
    return replace(state, debts=(), owed_for=unpaid)


def lapsed_debts(state: State) -> tuple[LapsedDebt, ...]:
    return tuple(
        LapsedDebt(debtor, state.before(debtor), _reason(bonus))
        for debtor, unpaid in enumerate(state.owed_for)
        for bonus in unpaid
    )


def _collect(state: State, events: Events) -> State:
    """Pays every debt that can be paid. A paid card may let its new owner pay in turn."""
    while solvent := [seat for seat, owed in enumerate(state.debts) if owed and state.piles[seat]]:
        debtor = solvent[0]
        creditor = state.before(debtor)
        oldest, *others = _owed_by(state, debtor)
        state = _with_debts(_move_card(state, debtor, creditor), debtor, tuple(others))
        events.tell_all(CardPaid(debtor, creditor, _reason(oldest)))
        state = score(state, Scored(debtor, -1, ScoreReason.CARD_PAID), events)
        state = score(state, Scored(creditor, 1, ScoreReason.CARD_PAID, creditor), events)
    return state


def _move_card(state: State, debtor: int, creditor: int) -> State:
    pile, unseen = state.piles[debtor], state.unseen
    if unseen and unseen[debtor] == len(pile):
        # It passes face down, so it joins the cards that no one has seen.
        richer = pile[-1:] + state.piles[creditor]
        unseen = put(put(unseen, debtor, len(pile) - 1), creditor, unseen[creditor] + 1)
    else:
        richer = state.piles[creditor] + pile[-1:]
    piles = put(put(state.piles, debtor, pile[:-1]), creditor, richer)
    return replace(state, piles=piles, unseen=unseen)


def _owed_by(state: State, debtor: int) -> tuple[Bonus | None, ...]:
    """One entry for each card. An older release keeps the debts but drops their reasons."""
    known = state.owed_for[debtor] if state.owed_for else ()
    return (None,) * (state.debts[debtor] - len(known)) + known


def _with_debts(state: State, debtor: int, owed: tuple[Bonus | None, ...]) -> State:
    owed_for = put(state.owed_for or ((),) * len(state.debts), debtor, owed)
    return replace(state, debts=put(state.debts, debtor, len(owed)), owed_for=owed_for)


def _reason(bonus: Bonus | None) -> ScoreReason | None:
    return None if bonus is None else ScoreReason[bonus.name]
