"""What can be seen of a Kdoub match."""

from ronda_engine.core.cards import (
    NAMES,
    RANK_NAMES,
    RANK_OF,
)
from ronda_engine.core.game import Place, hands_as_places
from ronda_engine.core.moves import Move
from ronda_engine.core.seats import sizes
from ronda_engine.games.kdoub.records import Challenge, Claim, Claimed, KdoubBoard, State


def legal_moves(state: State, seat: int) -> tuple[Move, ...]:
    card = state.hands[seat][0]
    if state.last is None:
        return (Claim((NAMES[card],), RANK_NAMES[RANK_OF[card]]),)
    return Claim((NAMES[card],), RANK_NAMES[state.last.rank]), Challenge()


def board(state: State) -> KdoubBoard:
    last = state.last
    return KdoubBoard(
        hand_sizes=sizes(state.hands),
        pile_size=sum(sizes(state.laid)),
        seats_out=state.out,
        dealer=state.dealer,
        last_claim=None if last is None else Claimed(last.seat, last.count, RANK_NAMES[last.rank]),
    )


def places(state: State) -> list[Place]:
    laid = [Place(f"laid by {seat}", cards, (seat,)) for seat, cards in enumerate(state.laid)]
    return hands_as_places(state.hands) + laid
