"""The ways of handing out cards."""

from typing import NamedTuple

from ronda_engine.core.cards import Cards, in_order, names
from ronda_engine.core.events import CardsReceived, Dealt, Events
from ronda_engine.core.seats import sizes


class Deal(NamedTuple):
    dealer: int
    hands: tuple[Cards, ...]
    table: Cards = b""
    stock: Cards = b""


def one_at_a_time(deck: Cards, seat_count: int, dealer: int) -> Deal:
    """Deals every card, starting with the seat after the dealer."""
    places = [(seat - dealer - 1) % seat_count for seat in range(seat_count)]
    return Deal(dealer, tuple(deck[place::seat_count] for place in places))


def whole_deck_in_order(deck: Cards, seat_count: int, dealer: int) -> Deal:
    """Deals every card, and each seat sorts its hand."""
    return Deal(dealer, tuple(map(in_order, one_at_a_time(deck, seat_count, dealer).hands)))


def in_batches(deck: Cards, seat_count: int, dealer: int, size: int, table: int = 0) -> Deal:
    """Gives each seat `size` cards off the top, then turns `table` cards face up."""
    starts = [(seat - dealer - 1) % seat_count * size for seat in range(seat_count)]
    hands = tuple([deck[start : start + size] for start in starts])
    rest = deck[seat_count * size :]
    return Deal(dealer, hands, rest[:table], rest[table:])


def announce(deal: Deal, events: Events, *, last: bool = True, blind: bool = False) -> None:
    """Tells everyone of a deal and, unless it is `blind`, each seat its own cards."""
    events.tell_all(Dealt(deal.dealer, sizes(deal.hands), names(deal.table), len(deal.stock), last))
    if not blind:
        for seat, hand in enumerate(deal.hands):
            events.tell_seat(seat, CardsReceived(names(hand)))
