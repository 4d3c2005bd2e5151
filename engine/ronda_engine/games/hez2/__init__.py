"""Hez2: shed your cards by suit or rank, and make the next seat draw with a 2."""

from ronda_engine.core.cards import NAMES, RANK_OF, SPANISH, SPANISH_SUITS
from ronda_engine.core.counts import Count
from ronda_engine.core.game import Game, Place, Shown, hands_as_places
from ronda_engine.core.moves import Move
from ronda_engine.core.seats import sizes
from ronda_engine.games.hez2 import dealing, flow
from ronda_engine.games.hez2.records import (
    SEVEN,
    Discard,
    Discarded,
    Hez2Board,
    PickedUp,
    PickUp,
    Rules,
    State,
)

_DISCARDS = tuple(
    [Discard(NAMES[card], suit) for suit in SPANISH_SUITS]
    if RANK_OF[card] == SEVEN
    else [Discard(NAMES[card])]
    for card in SPANISH.cards
)


def _legal_moves(state: State, seat: int) -> tuple[Move, ...]:
    fitting = [card for card in state.hands[seat] if flow.fits(state, card)]
    return (*[move for card in fitting for move in _DISCARDS[card]], PickUp())


def _board(state: State) -> Hez2Board:
    return Hez2Board(
        top_card=NAMES[state.pile[-1]],
        suit=SPANISH_SUITS[state.suit],
        penalty=state.penalty,
        ones=state.ones,
        hand_sizes=sizes(state.hands),
        stock_size=len(state.stock),
        pile_size=len(state.pile),
        seats_out=state.out,
        dealer=state.dealer,
    )


def _places(state: State) -> list[Place]:
    pile = Place("pile", state.pile, range(len(state.hands)))
    return [*hands_as_places(state.hands), pile, Place("stock", state.stock, ())]


GAME = Game[Rules, State](
    name="hez2",
    state_type=State,
    moves=(Discard, PickUp),
    pack=lambda _rules: SPANISH,
    deals=lambda rules, opening, chance: [dealing.deal(rules, opening, chance)],
    start=dealing.start,
    resume=dealing.resume,
    position=dealing.position,
    play=flow.play,
    timeout_move=lambda _state, _seat, _chance: PickUp(),
    awaiting=lambda state: (state.turn,),
    legal_moves=_legal_moves,
    scores=lambda state: state.scores,
    ending=flow.ending,
    board=_board,
    hand=lambda state, seat: state.hands[seat],
    places=_places,
    reveals=(Discarded,),
    shown=lambda state: Shown(gone=state.pile),
    seats_out=lambda state: state.out,
    state_format=lambda _rules, _from_position: 3,
    counts=(
        Count("cardsDrawn", (PickedUp,), lambda event: event.count),
        Count("twos", (Discarded,), lambda event: event.card.startswith("2-")),
    ),
)
