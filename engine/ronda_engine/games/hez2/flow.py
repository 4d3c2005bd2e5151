"""How each move of Hez2 is judged, and how a match ends."""

from msgspec.structs import replace

from ronda_engine.core.cards import (
    ALONE,
    NAMES,
    RANK_OF,
    SPANISH,
    SPANISH_SUITS,
    SUIT_OF,
    Card,
    Suit,
    in_order,
    names,
    without,
)
from ronda_engine.core.chance import Chance
from ronda_engine.core.errors import Illegal, Malformed, Reason, one_of
from ronda_engine.core.events import (
    CardsReceived,
    EndReason,
    Events,
    MatchEnded,
    Scored,
    ScoreReason,
    WentOut,
)
from ronda_engine.core.game import best_sides, won_by
from ronda_engine.core.seats import put, sizes
from ronda_engine.core.spelling import proper_suit
from ronda_engine.games.hez2.records import (
    MOST_TURNS,
    ONE,
    SEVEN,
    TWO,
    Discard,
    Discarded,
    Ones,
    PickedUp,
    PickUp,
    PlayFor,
    Sevens,
    State,
    StockRemade,
    TurnLost,
)


def fits(state: State, card: Card) -> bool:
    rank = RANK_OF[card]
    if rank == RANK_OF[state.pile[-1]]:
        return True
    # Only a 2 answers a 2, and only a 1 a 1.
    if state.penalty or state.ones:
        return False
    return SUIT_OF[card] == state.suit or (rank == SEVEN and state.rules.sevens is Sevens.WILD)


def play(state: State, seat: int, move: Discard | PickUp, chance: Chance, events: Events) -> State:
    state = replace(state, turns=state.turns + 1)
    if isinstance(move, Discard):
        state = _discard(state, seat, move, events)
    elif state.ones:
        state = _lose_turns(state, state.ones, events)
    else:
        state = _pick_up(state, seat, chance, events)
    return _count_hands(state, events) if _stopped(state) and not _played_out(state) else state


def _discard(state: State, seat: int, move: Discard, events: Events) -> State:
    card = SPANISH.card(move.card, "move.discard.card")
    rank, suit = RANK_OF[card], _suit_after(card, move.suit or "")
    if card not in state.hands[seat]:
        raise Illegal(Reason.CARD_NOT_IN_HAND, f"move.discard.card must be in seat {seat}'s hand")
    if not fits(state, card):
        either = "" if state.penalty or state.ones else " or the suit in force"
        raise Illegal(
            Reason.CARD_DOES_NOT_MATCH,
            f"move.discard.card must have the top card's rank{either}; or send pickUp",
        )
    events.tell_all(Discarded(seat, NAMES[card], SPANISH_SUITS[suit] if rank == SEVEN else None))
    hand = without(state.hands[seat], ALONE[card])
    state = replace(
        state,
        turn=state.after(seat),
        hands=put(state.hands, seat, hand),
        pile=state.pile + ALONE[card],
        suit=suit,
        passes=0,
    )
    if not hand:
        state = _go_out(state, seat, events)
        if _played_out(state):
            return replace(state, penalty=0, ones=0)
    if rank == TWO:
        return replace(state, penalty=state.penalty + 2)
    if rank == ONE and state.rules.ones is Ones.ANSWERED:
        return replace(state, ones=state.ones + 1)
    return _lose_turns(state, 1, events) if rank == ONE else state


def _suit_after(card: Card, named: str) -> Suit:
    if RANK_OF[card] != SEVEN and not named.strip():
        return SUIT_OF[card]
    if RANK_OF[card] == SEVEN and (suit := proper_suit(named, SPANISH.name)):
        return SPANISH_SUITS.index(suit)
    # One wording for both faults, since a refusal may be logged and must not tell the card.
    raise Malformed(
        Reason.INVALID_MOVE,
        f"move.discard.suit must be {one_of(SPANISH_SUITS)} with a 7, "
        "and left out with any other card",
    )


def _go_out(state: State, seat: int, events: Events) -> State:
    others = state.still_in - 1
    events.tell_all(WentOut(seat))
    events.tell_all(Scored(seat, others, ScoreReason.WENT_OUT, seat))
    return replace(state, out=(*state.out, seat), scores=put(state.scores, seat, others))


def _lose_turns(state: State, count: int, events: Events) -> State:
    """Skips seats from the one on turn, but never all of them."""
    turn = state.turn
    for _ in range(min(count, state.still_in - 1)):
        events.tell_all(TurnLost(turn))
        turn = state.after(turn)
    return replace(state, turn=turn, ones=0)


def _pick_up(state: State, seat: int, chance: Chance, events: Events) -> State:
    wanted, stock, pile = state.penalty or 1, state.stock, state.pile
    if len(stock) < wanted and len(pile) > 1:
        stock, pile = stock + chance.for_move("reshuffle").shuffled(pile[:-1]), pile[-1:]
        events.tell_all(StockRemade(len(stock)))
    drawn = in_order(stock[:wanted])
    events.tell_all(PickedUp(seat, len(drawn), state.penalty))
    if drawn:
        events.tell_seat(seat, CardsReceived(names(drawn)))
    return replace(
        state,
        turn=state.after(seat),
        hands=put(state.hands, seat, in_order(state.hands[seat] + drawn)),
        pile=pile,
        stock=stock[wanted:],
        penalty=0,
        passes=0 if drawn else state.passes + 1,
    )


def _count_hands(state: State, events: Events) -> State:
    held = sizes(state.hands)
    for seat, size in enumerate(held):
        if size and (points := sum(other > size for other in held)):
            events.tell_all(Scored(seat, points, ScoreReason.FEWER_CARDS, seat))
            state = replace(state, scores=put(state.scores, seat, points))
    return state


def _played_out(state: State) -> bool:
    return bool(state.out) and (state.rules.play_for is PlayFor.FIRST_OUT or state.still_in == 1)


def _stopped(state: State) -> EndReason | None:
    if state.passes >= state.still_in:
        return EndReason.BLOCKED
    return EndReason.TURN_LIMIT if state.turns >= MOST_TURNS else None


def ending(state: State) -> MatchEnded | None:
    first_out = state.rules.play_for is PlayFor.FIRST_OUT
    if _played_out(state):
        reason = EndReason.FIRST_OUT if first_out else EndReason.ONE_SEAT_LEFT
    elif stopped := _stopped(state):
        reason = stopped
    else:
        return None
    # The first seat out has the best score; failing one, those with the fewest cards have.
    winners = best_sides(state.scores)
    if first_out:
        return won_by(winners, len(state.hands), reason)
    losers = [seat for seat in best_sides(sizes(state.hands)) if seat not in winners]
    return MatchEnded(winners, tuple(losers), reason)
