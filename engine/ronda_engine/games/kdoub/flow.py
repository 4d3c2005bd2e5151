"""How Kdoub is dealt and how each move is judged."""

from msgspec.structs import replace

from ronda_engine.core.cards import (
    NAMES,
    RANK_NAMES,
    RANK_OF,
    SPANISH,
    SPANISH_RANKS,
    Rank,
    in_order,
    names,
    without,
)
from ronda_engine.core.chance import Chance
from ronda_engine.core.dealing import announce, whole_deck_in_order
from ronda_engine.core.errors import Illegal, Reason, one_of
from ronda_engine.core.events import (
    CardsGiven,
    CardsReceived,
    EndReason,
    Events,
    MatchEnded,
    Scored,
    ScoreReason,
    WentOut,
)
from ronda_engine.core.game import Opening, won_by
from ronda_engine.core.moves import Move, require_held
from ronda_engine.core.seats import next_still_in, put
from ronda_engine.games.kdoub.memory import remember
from ronda_engine.games.kdoub.records import (
    MOST_IN_A_CLAIM,
    Challenge,
    Challenged,
    Claim,
    Claimed,
    LastClaim,
    PileTaken,
    PlayFor,
    Rules,
    State,
)


def start(rules: Rules, opening: Opening, _chance: Chance, events: Events) -> State:
    deal = whole_deck_in_order(opening.deck, opening.seat_count, opening.dealer)
    announce(deal, events)
    leader = (opening.dealer + 1) % opening.seat_count
    return State(rules, opening.dealer, leader, deal.hands, (b"",) * opening.seat_count)


def play(
    state: State, seat: int, move: Claim | Challenge, _chance: Chance, events: Events
) -> State:
    if isinstance(move, Claim):
        return _claim(state, seat, move, events)
    return _challenge(state, seat, events)


def _claim(state: State, seat: int, move: Claim, events: Events) -> State:
    if not 1 <= len(move.cards) <= MOST_IN_A_CLAIM:
        raise Illegal(Reason.INVALID_CLAIM, "move.claim.cards must hold one to three cards")
    cards = SPANISH.distinct_cards(move.cards, "move.claim.cards")
    rank = _rank_named(state, move.rank)
    require_held(cards, state.hands[seat], seat, "move.claim.cards")
    cards = in_order(cards)
    claimed = Claimed(seat, len(cards), RANK_NAMES[rank])
    memory = remember(state, claimed)
    events.tell_all(claimed)
    events.tell_seat(seat, CardsGiven(names(cards)))
    if state.last is not None:
        state = _survives(state, state.last, events)
    return replace(
        state,
        turn=next_still_in(seat, len(state.hands), state.out),
        hands=put(state.hands, seat, without(state.hands[seat], cards)),
        laid=put(state.laid, seat, state.laid[seat] + cards),
        last=LastClaim(seat, len(cards), rank),
        memory=memory,
    )


def _rank_named(state: State, text: str) -> Rank:
    rank = SPANISH.rank(text)
    if state.last is None:
        if rank is None:
            raise Illegal(
                Reason.INVALID_CLAIM,
                f"move.claim.rank must be {one_of(SPANISH_RANKS)} when the pile is empty",
            )
        return rank
    if text.strip() and rank != state.last.rank:
        raise Illegal(
            Reason.INVALID_CLAIM,
            f"move.claim.rank must be the pile's rank, {RANK_NAMES[state.last.rank]}, or left out",
        )
    return state.last.rank


def _challenge(state: State, seat: int, events: Events) -> State:
    last = state.last
    if last is None:
        raise Illegal(
            Reason.NOTHING_TO_CHALLENGE, "move.challenge: the pile is empty; make a claim"
        )
    cards = state.laid[last.seat][-last.count :]
    truthful = all(RANK_OF[card] == last.rank for card in cards)
    challenged = Challenged(seat, last.seat, RANK_NAMES[last.rank], names(cards), truthful)
    events.tell_all(challenged)
    taker, leader = (seat, last.seat) if truthful else (last.seat, seat)
    pile = in_order(b"".join(state.laid))
    events.tell_all(PileTaken(taker, len(pile)))
    events.tell_seat(taker, CardsReceived(names(pile)))
    state = replace(
        state,
        hands=put(state.hands, taker, in_order(state.hands[taker] + pile)),
        laid=(b"",) * len(state.hands),
        last=None,
        memory=remember(state, challenged),
    )
    if truthful:
        state = _survives(state, last, events)
    if leader in state.out:
        leader = next_still_in(leader, len(state.hands), state.out)
    return replace(state, turn=leader)


def _survives(state: State, claim: LastClaim, events: Events) -> State:
    """A seat that laid its last card goes out only now, when the claim can no longer fall."""
    if state.hands[claim.seat]:
        return state
    state = replace(state, out=(*state.out, claim.seat))
    events.tell_all(WentOut(claim.seat))
    events.tell_all(Scored(claim.seat, scores(state)[claim.seat], ScoreReason.WENT_OUT, claim.seat))
    return state


def scores(state: State) -> tuple[int, ...]:
    points = [0] * len(state.hands)
    for place, seat in enumerate(state.out, 1):
        points[seat] = len(state.hands) - place
    return tuple(points)


def ending(state: State) -> MatchEnded | None:
    seat_count = len(state.hands)
    if state.out and state.rules.play_for is PlayFor.FIRST_OUT:
        return won_by(state.out, seat_count, EndReason.FIRST_OUT)
    if len(state.out) == seat_count - 1:
        loser = next_still_in(0, seat_count, state.out)
        return MatchEnded(state.out[:1], (loser,), EndReason.ONE_SEAT_LEFT)
    return None


def timeout_move(state: State, seat: int, chance: Chance) -> Move:
    if state.last is not None:
        return Challenge()
    luck = chance.for_move("timeout")
    card = luck.pick(state.hands[seat])
    return Claim((NAMES[card],), SPANISH_RANKS[luck.below(len(SPANISH_RANKS))])
