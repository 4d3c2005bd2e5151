"""What one played card does."""

from msgspec.structs import replace

from ronda_engine.core.cards import ALONE, NAMES, RANK_OF, Card, Cards, names, without
from ronda_engine.core.events import Events, Scored, ScoreReason
from ronda_engine.core.seats import put
from ronda_engine.games.ronda import chain
from ronda_engine.games.ronda.events import Captured, CardPlayed, Missa
from ronda_engine.games.ronda.payment import add_to_pile, pay_bonus
from ronda_engine.games.ronda.state import LastCapturer, State


def run_taken(table: Cards, card: Card) -> Cards:
    """The card's match on the table, then each next rank up to the first gap."""
    # A match is always taken, so the table never holds two cards of a rank.
    ranks, rank, taken = table.translate(RANK_OF), RANK_OF[card], b""
    while rank in ranks:
        taken += ALONE[table[ranks.index(rank)]]
        rank += 1
    return taken


def play_card(state: State, seat: int, card: Card, events: Events) -> State:
    """Plays a card of the hand. A chain that is still open is one this card counters."""
    events.tell_all(CardPlayed(seat, NAMES[card]))
    played = ALONE[card]
    taken = run_taken(state.table, card)
    stays = not taken and state.chain is None
    just_left = state.just_left
    if taken and seat not in state.patient and _put_off(state, seat, taken[0]):
        state = replace(state, patient=(*state.patient, seat))
    state = replace(
        state,
        turn=state.after(seat),
        hands=put(state.hands, seat, state.hands[seat].replace(played, b"")),
        played=put(state.played, seat, state.played[seat] + played),
        table=state.table + played if stays else without(state.table, taken),
        just_left=card if stays and state.rules.darba else None,
        last_capturer=state.last_capturer if stays else LastCapturer(seat, RANK_OF[card]),
    )
    if stays:
        return state
    if state.chain is not None:
        return chain.counter(state, state.chain, seat, card, events)

    events.tell_all(Captured(seat, NAMES[card], names(taken)))
    state = add_to_pile(state, seat, played + taken, events)
    last_card = not state.stock and not any(state.hands)
    missa = not state.table and (state.rules.last_card_missa or not last_card)
    if taken[0] == just_left:
        state = chain.darba(state, seat, played + taken, missa, events)
    if missa:
        events.tell_all(Missa(seat))
        bonus = Scored(state.side_of(seat), chain.MISSA_POINTS, ScoreReason.MISSA, seat)
        state = pay_bonus(state, bonus, events)
    return state


def _put_off(state: State, seat: int, match: Card) -> bool:
    """Whether the seat laid a card in this deal while `match` was there to take."""
    newer = state.table[state.table.index(match) + 1 :]
    return without(newer, state.played[seat]) != newer
