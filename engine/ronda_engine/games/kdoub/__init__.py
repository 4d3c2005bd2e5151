"""Kdoub: shed your cards face down, and lie if you must."""

from ronda_engine.core.cards import SPANISH, names
from ronda_engine.core.counts import Count
from ronda_engine.core.dealing import whole_deck_in_order
from ronda_engine.core.game import Game
from ronda_engine.games.kdoub import flow, memory, positions, view
from ronda_engine.games.kdoub.records import (
    MOST_IN_A_CLAIM,
    OPTIONS,
    Challenge,
    Challenged,
    Claim,
    Claimed,
    KdoubBoard,
    KdoubNotes,
    LastClaim,
    PileTaken,
    PlayFor,
    Rules,
    State,
)

__all__ = [
    "GAME",
    "MOST_IN_A_CLAIM",
    "OPTIONS",
    "Challenge",
    "Challenged",
    "Claim",
    "Claimed",
    "KdoubBoard",
    "KdoubNotes",
    "LastClaim",
    "PileTaken",
    "PlayFor",
    "Rules",
    "State",
]

GAME = Game[Rules, State](
    name="kdoub",
    state_type=State,
    moves=(Claim, Challenge),
    pack=lambda _rules: SPANISH,
    deals=lambda _rules, opening, _chance: [
        whole_deck_in_order(opening.deck, opening.seat_count, opening.dealer)
    ],
    start=flow.start,
    resume=positions.resume,
    position=positions.position,
    play=flow.play,
    timeout_move=flow.timeout_move,
    awaiting=lambda state: (state.turn,),
    legal_moves=view.legal_moves,
    scores=flow.scores,
    ending=flow.ending,
    board=view.board,
    hand=lambda state, seat: state.hands[seat],
    places=view.places,
    reveals=(Challenged,),
    notes=lambda state, seat: KdoubNotes(names(state.laid[seat])),
    shown=memory.shown,
    seats_out=lambda state: state.out,
    counts=(
        Count("claims", (Claimed,)),
        Count("liesShown", (Challenged,), lambda event: not event.truthful, "claimant"),
        Count("rightChallenges", (Challenged,), lambda event: not event.truthful),
        Count("wrongChallenges", (Challenged,), lambda event: event.truthful),
    ),
)
