"""Sota: shed your sets, and do not be left with the odd card."""

from enum import IntEnum

from msgspec.structs import replace

from ronda_engine.core import positions
from ronda_engine.core.cards import (
    RANK_NAMES,
    RANK_OF,
    SPANISH,
    Card,
    Cards,
    Pack,
    by_rank,
    in_order,
    names,
    without,
)
from ronda_engine.core.chance import Chance
from ronda_engine.core.counts import Count
from ronda_engine.core.dealing import Deal, announce, whole_deck_in_order
from ronda_engine.core.errors import Malformed, Reason, one_of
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
from ronda_engine.core.game import Board, Game, Opening, Place, Shown, hands_as_places, won_by
from ronda_engine.core.moves import Move
from ronda_engine.core.options import Choice, Number, spelled
from ronda_engine.core.positions import Position
from ronda_engine.core.records import Packed
from ronda_engine.core.seats import from_leader, next_still_in, put, sizes

ODD_CARDS = {name: SPANISH.by_name[name] for name in ("11-coins", "10-coins")}
_PACKS = {
    odd: Pack(
        SPANISH.name,
        (card for card in SPANISH.cards if card == odd or RANK_OF[card] != RANK_OF[odd]),
    )
    for odd in ODD_CARDS.values()
}


class Shed(IntEnum):
    """Each value is the size of a set."""

    FOURS = 4
    PAIRS = 2


class Rules(Packed):
    odd_card: Card
    shed: Shed
    patience: int = 30


MESSKHOTA = Rules(ODD_CARDS["11-coins"], Shed.FOURS)
SOTTA = Rules(ODD_CARDS["10-coins"], Shed.PAIRS)

OPTIONS = (
    Choice("odd-card", ODD_CARDS),
    Choice("shed", spelled(Shed)),
    Number("patience", 1, 1000),
)


class Draw(Move):
    position: int


class CardDrawn(Event):
    seat: int
    giver: int
    position: int


class SetShed(Event):
    seat: int
    cards: tuple[str, ...]


class TurnedToPairs(Event):
    pass


class SotaBoard(Board):
    hand_sizes: tuple[int, ...]
    shed: tuple[str, ...]
    set_size: int
    dry_draws: int
    seats_out: tuple[int, ...]
    dealer: int
    giver: int | None = None


class State(Packed, tag="sota"):
    rules: Rules
    dealer: int
    turn: int
    hands: tuple[Cards, ...]
    scores: tuple[int, ...]
    set_size: Shed
    shed: Cards = b""
    dry_draws: int = 0
    out: tuple[int, ...] = ()

    @property
    def giver(self) -> int:
        return next_still_in(self.turn, len(self.hands), self.out)


def start(rules: Rules, opening: Opening, chance: Chance, events: Events) -> State:
    deal = whole_deck_in_order(opening.deck, opening.seat_count, opening.dealer)
    return _begin(rules, deal, opening.dealer + 1, chance, events)


def resume(
    rules: Rules, opening: Opening, position: Position, chance: Chance, events: Events
) -> State:
    positions.require_only(position, "hands", "turn")
    layout = positions.lay_out(position, _PACKS[rules.odd_card], opening.seat_count, chance)
    positions.require_cards_in_each(layout.hands)
    if sum(sizes(layout.hands)) > sum(len(hand.cards) for hand in position.hands):
        # Chance would choose which cards are missing, and they would seldom be whole sets.
        positions.require_all_in_hands(layout)
    shed = in_order(layout.stock)
    if rules.odd_card in shed:
        raise positions.invalid("hands must hold the odd card, which is never shed")
    for rank, missing in by_rank(shed).items():
        if len(missing) % rules.shed:
            raise positions.invalid(
                f"hands hold {4 - len(missing)} of rank {RANK_NAMES[rank]}, but only whole sets "
                f"are shed: give them {one_of(range(0, 5, rules.shed))}"
            )
    deal = Deal(opening.dealer, tuple(map(in_order, layout.hands)))
    state = _begin(rules, deal, positions.turn_of(position, opening.dealer), chance, events)
    return replace(state, shed=shed + state.shed)


def position(state: State) -> Position | None:
    if state.out or state.set_size is not state.rules.shed:
        return None
    return Position(positions.holdings(state.hands), turn=state.turn)


def _begin(rules: Rules, deal: Deal, leader: int, chance: Chance, events: Events) -> State:
    announce(deal, events)
    seat_count = len(deal.hands)
    before_leader = (leader - 1) % seat_count
    state = State(rules, deal.dealer, before_leader, deal.hands, (0,) * seat_count, rules.shed)
    return _pass_turn(_shed_sets(state, chance, events), events)


def play(state: State, seat: int, move: Draw, chance: Chance, events: Events) -> State:
    giver = state.giver
    offered = state.hands[giver]
    if not 0 <= move.position < len(offered):
        raise Malformed(
            Reason.INVALID_MOVE, f"move.draw.position must be from 0 to {len(offered) - 1}"
        )
    drawn = chance.for_move("draw").shuffled(offered)[move.position : move.position + 1]
    events.tell_all(CardDrawn(seat, giver, move.position))
    events.tell_seat(giver, CardsGiven(names(drawn)))
    events.tell_seat(seat, CardsReceived(names(drawn)))
    hands = put(state.hands, giver, without(offered, drawn))
    hands = put(hands, seat, in_order(hands[seat] + drawn))
    dry_draws = state.dry_draws + 1 if state.set_size is Shed.FOURS else 0
    state = _shed_sets(replace(state, hands=hands, dry_draws=dry_draws), chance, events)
    if state.dry_draws >= state.rules.patience:
        events.tell_all(TurnedToPairs())
        state = _shed_sets(replace(state, set_size=Shed.PAIRS, dry_draws=0), chance, events)
    return _pass_turn(state, events)


def _shed_sets(state: State, chance: Chance, events: Events) -> State:
    size = state.set_size
    luck = chance.for_move("shed")
    for seat in from_leader(state.dealer, len(state.hands)):
        for group in by_rank(state.hands[seat]).values():
            # Chance picks two of three: a fixed choice would hint at the card kept.
            cards = in_order(luck.shuffled(group)[:size]) if size < len(group) < 4 else group
            for first in range(0, len(cards) - size + 1, size):
                one = cards[first : first + size]
                events.tell_all(SetShed(seat, names(one)))
                hands = put(state.hands, seat, without(state.hands[seat], one))
                state = replace(state, hands=hands, shed=state.shed + one, dry_draws=0)
    return state


def _pass_turn(state: State, events: Events) -> State:
    """Lets the empty hands go out, then gives the turn to the next seat still in."""
    seat_count = len(state.hands)
    still_in = sum(map(bool, state.hands))
    for seat in from_leader(state.turn, seat_count):
        if not state.hands[seat] and seat not in state.out:
            events.tell_all(WentOut(seat))
            events.tell_all(Scored(seat, still_in, ScoreReason.WENT_OUT, seat))
            state = replace(state, out=(*state.out, seat), scores=put(state.scores, seat, still_in))
    return replace(state, turn=next_still_in(state.turn, seat_count, state.out))


def ending(state: State) -> MatchEnded | None:
    if len(state.out) < len(state.hands) - 1:
        return None
    return won_by(tuple(sorted(state.out)), len(state.hands), EndReason.ONE_SEAT_LEFT)


def legal_moves(state: State, _seat: int) -> tuple[Move, ...]:
    return tuple(map(Draw, range(len(state.hands[state.giver]))))


def board(state: State) -> SotaBoard:
    return SotaBoard(
        hand_sizes=sizes(state.hands),
        shed=names(state.shed),
        set_size=state.set_size.value,
        dry_draws=state.dry_draws,
        seats_out=state.out,
        dealer=state.dealer,
        giver=None if ending(state) else state.giver,
    )


def places(state: State) -> list[Place]:
    return [*hands_as_places(state.hands), Place("shed", state.shed, range(len(state.hands)))]


GAME = Game[Rules, State](
    name="sota",
    state_type=State,
    moves=(Draw,),
    pack=lambda rules: _PACKS[rules.odd_card],
    deals=lambda _rules, opening, _chance: [
        whole_deck_in_order(opening.deck, opening.seat_count, opening.dealer)
    ],
    start=start,
    resume=resume,
    position=position,
    play=play,
    timeout_move=lambda _state, _seat, _chance: Draw(0),
    awaiting=lambda state: (state.turn,),
    legal_moves=legal_moves,
    scores=lambda state: state.scores,
    ending=ending,
    board=board,
    hand=lambda state, seat: state.hands[seat],
    places=places,
    reveals=(SetShed,),
    shown=lambda state: Shown(gone=state.shed),
    seats_out=lambda state: state.out,
    single_loser=True,
    counts=(Count("draws", (CardDrawn,)), Count("setsShed", (SetShed,))),
)
