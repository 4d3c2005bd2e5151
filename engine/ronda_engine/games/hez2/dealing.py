"""How a match of Hez2 begins: from a deck, or from a position."""

from ronda_engine.core import positions
from ronda_engine.core.cards import RANK_OF, SPANISH, SUIT_OF, in_order, names
from ronda_engine.core.chance import Chance
from ronda_engine.core.dealing import Deal, announce, whole_deck_in_order
from ronda_engine.core.errors import Malformed, Reason
from ronda_engine.core.events import Events
from ronda_engine.core.game import Opening
from ronda_engine.core.positions import Position
from ronda_engine.games.hez2.records import ONE, SEVEN, TWO, Rules, State


def deal(rules: Rules, opening: Opening, chance: Chance) -> Deal:
    dealt = rules.hand * opening.seat_count
    hands = whole_deck_in_order(opening.deck[:dealt], opening.seat_count, opening.dealer).hands
    rest, luck = opening.deck[dealt:], chance.for_round("table", opening.round)
    while RANK_OF[rest[0]] in (ONE, TWO, SEVEN):
        if opening.prepared:
            raise Malformed(
                Reason.INVALID_SETUP,
                f"setup.deck[{dealt}] starts the pile, so it must not be a 1, 2 or 7",
            )
        rest = luck.shuffled(rest[1:] + rest[:1])
    return Deal(opening.dealer, hands, rest[:1], rest[1:])


def start(rules: Rules, opening: Opening, chance: Chance, events: Events) -> State:
    leader = (opening.dealer + 1) % opening.seat_count
    return _begin(rules, deal(rules, opening, chance), leader, events)


def resume(
    rules: Rules, opening: Opening, position: Position, chance: Chance, events: Events
) -> State:
    positions.require_only(position, "hands", "table", "stock", "turn")
    layout = positions.lay_out(position, SPANISH, opening.seat_count, chance)
    positions.require_cards_in_each(layout.hands)
    if not layout.table:
        raise positions.invalid("table must hold the pile: at least 1 card, with its top card last")
    dealt = Deal(opening.dealer, tuple(map(in_order, layout.hands)), layout.table, layout.stock)
    return _begin(rules, dealt, positions.turn_of(position, opening.dealer), events)


def position(state: State) -> Position | None:
    named = state.suit != SUIT_OF[state.pile[-1]]
    if state.penalty or state.ones or named or state.passes or state.out:
        return None
    hands = positions.holdings(state.hands)
    return Position(hands, table=names(state.pile), stock=names(state.stock), turn=state.turn)


def _begin(rules: Rules, dealt: Deal, leader: int, events: Events) -> State:
    announce(dealt, events)
    dealer, hands, pile, stock = dealt
    return State(rules, dealer, leader, hands, pile, stock, SUIT_OF[pile[-1]], (0,) * len(hands))
