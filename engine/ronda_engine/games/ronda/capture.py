"""What one played card does."""

from msgspec.structs import replace

from ronda_engine.core.cards import NAMES, RANK_OF, Card, Cards, names, without
from ronda_engine.core.events import Events, ScoreReason
from ronda_engine.core.seats import put
from ronda_engine.games.ronda import chain
from ronda_engine.games.ronda.events import Captured, CardPlayed, Missa
from ronda_engine.games.ronda.payment import add_to_pile, pay_bonus
from ronda_engine.games.ronda.state import LastCapturer, State


def run_taken(table: Cards, card: Card) -> Cards:
    """The card's match on the table, then each next rank up to the first gap."""
    # A match is always taken, so the table never holds two cards of a rank.
    on_table = {RANK_OF[lying]: lying for lying in table}
    rank = RANK_OF[card]
    taken = []
    while rank in on_table:
        taken.append(on_table[rank])
        rank += 1
    return bytes(taken)


def play_card(state: State, seat: int, card: Card, events: Events) -> State:
    """Plays a card of the hand. A chain that is still open is one this card counters."""
    events.tell_all(CardPlayed(seat, NAMES[card]))
    played = bytes((card,))
    taken = run_taken(state.table, card)
    stays = not taken and state.chain is None
    is_darba = bool(taken) and taken[0] == state.just_left
    state = replace(
        state,
        turn=state.after(seat),
        hands=put(state.hands, seat, without(state.hands[seat], played)),
        played=put(state.played, seat, state.played[seat] + played),
        table=state.table + played if stays else without(state.table, taken),
        just_left=card if stays and state.rules.darba else None,
    )
    if stays:
        return state
    if state.chain is not None:
        return chain.counter(state, state.chain, seat, card, events)

    events.tell_all(Captured(seat, NAMES[card], names(taken)))
    state = replace(state, last_capturer=LastCapturer(seat, RANK_OF[card]))
    state = add_to_pile(state, seat, played + taken, events)
    last_card = not state.stock and not any(state.hands)
    missa = not state.table and (state.rules.last_card_missa or not last_card)
    if is_darba:
        state = chain.darba(state, seat, played + taken, missa, events)
    if missa:
        events.tell_all(Missa(seat))
        state = pay_bonus(state, state.side_of(seat), chain.MISSA_POINTS, ScoreReason.MISSA, events)
    return state
