"""Kdoub: shed your cards face down, and lie if you must."""

from enum import IntEnum

from msgspec.structs import replace

from ronda_engine.core.cards import (
    NAMES,
    RANK_NAMES,
    RANK_OF,
    SPANISH,
    SPANISH_RANKS,
    Cards,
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
    Event,
    Events,
    MatchEnded,
    Scored,
    ScoreReason,
    WentOut,
)
from ronda_engine.core.game import Board, Game, Notes, Opening, Place, hands_as_places, won_by
from ronda_engine.core.moves import Move, require_held
from ronda_engine.core.options import Choice, spelled
from ronda_engine.core.records import Packed
from ronda_engine.core.seats import next_still_in, put, sizes

MOST_IN_A_CLAIM = 3


class PlayFor(IntEnum):
    PLACES = 0
    FIRST_OUT = 1


class Rules(Packed):
    play_for: PlayFor = PlayFor.PLACES


OPTIONS = (
    Choice(
        "play-for",
        spelled(PlayFor),
        "Whether play goes on until one seat is left, or ends when the first is out.",
    ),
)


class Claim(Move):
    cards: tuple[str, ...]
    rank: str = ""
    """May be left out when the pile already has a rank."""


class Challenge(Move):
    """Doubts the last claim."""


class Claimed(Event):
    seat: int
    count: int
    rank: str


class Challenged(Event):
    seat: int
    claimant: int
    rank: str
    cards: tuple[str, ...]
    truthful: bool


class PileTaken(Event):
    seat: int
    count: int


class KdoubBoard(Board):
    hand_sizes: tuple[int, ...]
    pile_size: int
    seats_out: tuple[int, ...]
    dealer: int
    last_claim: Claimed | None = None


class KdoubNotes(Notes):
    laid: tuple[str, ...]


class LastClaim(Packed):
    seat: int
    count: int
    """Its cards are the last `count` that the seat has laid."""
    rank: Rank


class State(Packed, tag="kdoub"):
    rules: Rules
    dealer: int
    turn: int
    hands: tuple[Cards, ...]
    laid: tuple[Cards, ...]
    """The pile, kept by who laid each card, since a seat knows its own."""
    out: tuple[int, ...] = ()
    last: LastClaim | None = None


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
    events.tell_all(Claimed(seat, len(cards), RANK_NAMES[rank]))
    events.tell_seat(seat, CardsGiven(names(cards)))
    if state.last is not None:
        state = _survives(state, state.last, events)
    return replace(
        state,
        turn=next_still_in(seat, len(state.hands), state.out),
        hands=put(state.hands, seat, without(state.hands[seat], cards)),
        laid=put(state.laid, seat, state.laid[seat] + cards),
        last=LastClaim(seat, len(cards), rank),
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
    events.tell_all(Challenged(seat, last.seat, RANK_NAMES[last.rank], names(cards), truthful))
    taker, leader = (seat, last.seat) if truthful else (last.seat, seat)
    pile = in_order(b"".join(state.laid))
    events.tell_all(PileTaken(taker, len(pile)))
    events.tell_seat(taker, CardsReceived(names(pile)))
    state = replace(
        state,
        hands=put(state.hands, taker, in_order(state.hands[taker] + pile)),
        laid=(b"",) * len(state.hands),
        last=None,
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
    events.tell_all(Scored(claim.seat, scores(state)[claim.seat], ScoreReason.WENT_OUT))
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


def legal_moves(state: State, seat: int) -> tuple[Move, ...]:
    card = state.hands[seat][0]
    if state.last is None:
        return (Claim((NAMES[card],), RANK_NAMES[RANK_OF[card]]),)
    return Claim((NAMES[card],), RANK_NAMES[state.last.rank]), Challenge()


def timeout_move(state: State, seat: int, chance: Chance) -> Move:
    if state.last is not None:
        return Challenge()
    luck = chance.for_move("timeout")
    card = luck.pick(state.hands[seat])
    return Claim((NAMES[card],), SPANISH_RANKS[luck.below(len(SPANISH_RANKS))])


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


GAME = Game[Rules, State](
    name="kdoub",
    state_type=State,
    moves=(Claim, Challenge),
    pack=lambda _rules: SPANISH,
    deals=lambda _rules, opening, _chance: [
        whole_deck_in_order(opening.deck, opening.seat_count, opening.dealer)
    ],
    start=start,
    play=play,
    timeout_move=timeout_move,
    awaiting=lambda state: (state.turn,),
    legal_moves=legal_moves,
    scores=scores,
    ending=ending,
    board=board,
    hand=lambda state, seat: state.hands[seat],
    places=places,
    reveals=(Challenged,),
    notes=lambda state, seat: KdoubNotes(names(state.laid[seat])),
    seats_out=lambda state: state.out,
)
