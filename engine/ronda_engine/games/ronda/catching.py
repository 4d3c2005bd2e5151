"""Catching a set that a seat played without declaring it.

Nothing here reads a hand, so neither a catch nor its refusal can betray one.
"""

from msgspec.structs import replace

from ronda_engine.core.cards import ALONE, RANK_OF, Card
from ronda_engine.core.errors import Illegal, Malformed, Reason, one_of
from ronda_engine.core.events import Events, Scored, ScoreReason
from ronda_engine.core.seats import put
from ronda_engine.games.ronda.events import CatchCalled
from ronda_engine.games.ronda.payment import score
from ronda_engine.games.ronda.rules import DeclareUntil
from ronda_engine.games.ronda.sets import RONDA_POINTS, TRINGA_POINTS
from ronda_engine.games.ronda.state import State, StrictState

WRONG_CATCH_POINTS = 1
_WORTH = {1: 0, 2: RONDA_POINTS, 3: TRINGA_POINTS, 4: TRINGA_POINTS}
"""By the number of a rank's cards that show."""


def catchable_seats(state: State, seat: int) -> list[int]:
    """The seats that `seat`, on turn, may name. It says nothing of who would be caught."""
    if not isinstance(state, StrictState) or not state.rules.catching or state.catch_made:
        return []
    sides = map(state.side_of, range(len(state.hands)))
    return [other for other, side in enumerate(sides) if side != state.side_of(seat)]


def exposed(state: StrictState, seat: int) -> int:
    """What the seat on turn would score by catching `seat`."""
    first_turn = not state.played[state.turn]
    return _unpaid(state, seat) + (state.last_deal[seat] if first_turn else 0)


def catch(state: State, seat: int, accused: int, events: Events) -> State:
    if not isinstance(state, StrictState) or not state.rules.catching:
        raise Illegal(Reason.NOTHING_TO_CATCH, "move.catchSet needs options.catching; play a card")
    opponents = catchable_seats(replace(state, catch_made=False), seat)
    if accused not in opponents:
        raise Malformed(
            Reason.INVALID_MOVE, f"move.catchSet.seat must be an opposing seat: {one_of(opponents)}"
        )
    if state.catch_made:
        raise Illegal(
            Reason.NOTHING_TO_CATCH, "move.catchSet may be sent once in a turn; play a card"
        )
    side, worth = state.side_of(seat), exposed(state, accused)
    events.tell_all(CatchCalled(seat, accused, worth))
    if worth:
        state = replace(
            state,
            paid=put(state.paid, accused, _shown_worth(state, accused)),
            last_deal=state.last_deal if state.played[seat] else put(state.last_deal, accused, 0),
        )
        change = Scored(side, worth, ScoreReason.CATCH, seat)
    else:
        # None of these points is provisional: an open chain is held by the seat before.
        cost = min(WRONG_CATCH_POINTS, state.scores[side])
        change = Scored(side, -cost, ScoreReason.WRONG_CATCH, seat)
    return score(replace(state, catch_made=True), change, events)


def before_card(state: StrictState, seat: int, card: Card, *, timed_out: bool) -> StrictState:
    """Notes the first card of a rank that a seat plays when it could have declared, and did not."""
    played = state.played[seat]
    if state.rules.declare_until is DeclareUntil.FIRST_CARD and played:
        # Its one chance came before its first card, which was noted if it let that pass.
        silent = played[0] in state.undeclared
    else:
        silent = state.sets_count and not timed_out and not state.has_declared(seat)
    noted = state.rules.catching and silent and RANK_OF[card] not in played.translate(RANK_OF)
    return replace(state, undeclared=state.undeclared + ALONE[card] * noted, catch_made=False)


def before_deal(state: State) -> State:
    """What no one has caught stays catchable for each seat's first turn of the next deal."""
    if not isinstance(state, StrictState):
        return state
    unpaid = tuple([_unpaid(state, seat) for seat in range(len(state.hands))])
    return replace(before_leg(state), last_deal=unpaid)


def before_leg(state: State) -> State:
    if not isinstance(state, StrictState):
        return state
    zeros = (0,) * len(state.hands)
    return replace(state, undeclared=b"", paid=zeros, last_deal=zeros, catch_made=False)


def _unpaid(state: StrictState, seat: int) -> int:
    return _shown_worth(state, seat) - state.paid[seat] if state.undeclared else 0


def _shown_worth(state: StrictState, seat: int) -> int:
    played = state.played[seat]
    ranks = played.translate(RANK_OF)
    return sum([_WORTH[ranks.count(RANK_OF[card])] for card in played if card in state.undeclared])
