"""A match in the middle of play as callers write it, and the reading that all games share."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import fields

from ronda_engine.core.cards import Card, Cards, Pack, names
from ronda_engine.core.chance import Chance
from ronda_engine.core.errors import Malformed, Reason, Refusal, one_of
from ronda_engine.core.records import Record, empty


class Holding(Record):
    """A hand or a pile. With a `count` it is filled up with cards that are named nowhere."""

    cards: Sequence[str] = empty()
    count: int | None = None


class LastCapture(Record):
    seat: int | None = None
    rank: str | None = None


class Position(Record):
    hands: Sequence[Holding] = empty()
    piles: Sequence[Holding] = empty()
    table: Sequence[str] = empty()
    stock: Sequence[str] = empty()
    turn: int | None = None
    legs_won: Sequence[int] = empty()
    last_capture: LastCapture | None = None
    darba_card: str | None = None


class Layout(NamedTuple):
    """Where a position puts every card."""

    hands: tuple[Cards, ...]
    piles: tuple[Cards, ...]
    """Each starts with the cards that filled its count."""
    table: Cards
    stock: Cards
    """The named cards, and under them all that are left over."""


def invalid(detail: str) -> Refusal:
    """`detail` starts with the name of the position's field."""
    return Malformed(Reason.INVALID_SETUP, f"setup.position.{detail}")


def require_only(position: Position, *used: str) -> None:
    for field in fields(position):
        value = getattr(position, field.name)
        given = value is not None if field.default is None else len(value) > 0
        if given and field.encode_name not in used:
            raise invalid(
                f"{field.encode_name} must be left out: this ruleset takes only {one_of(used)}"
            )


def lay_out(position: Position, pack: Pack, seat_count: int, chance: Chance) -> Layout:
    if len(position.hands) != seat_count:
        raise invalid(f"hands must hold {seat_count} hands, one for each seat")
    named_at: dict[Card, str] = {}

    def read(texts: Sequence[str], field: str) -> Cards:
        cards = bytearray()
        for index, text in enumerate(texts):
            place = f"{field}[{index}]"
            card = pack.card(text, f"setup.position.{place}")
            if named_at.setdefault(card, place) != place:
                raise invalid(f"{place} repeats {named_at[card]}: name each card once")
            cards.append(card)
        return bytes(cards)

    named = [
        (field := f"{kind}[{index}]", one.count, read(one.cards, f"{field}.cards"))
        for kind, several in (("hands", position.hands), ("piles", position.piles))
        for index, one in enumerate(several)
    ]
    table, stock = read(position.table, "table"), read(position.stock, "stock")
    unnamed = bytes(card for card in pack.cards if card not in named_at)
    rest = chance.for_round("position", 1).shuffled(unnamed)
    filled = []
    for index, (field, count, cards) in enumerate(named):
        lacking = 0 if count is None else count - len(cards)
        if not 0 <= lacking <= len(rest):
            raise invalid(f"{field}.count must be from {len(cards)} to {len(cards) + len(rest)}")
        filled.append(cards + rest[:lacking] if index < seat_count else rest[:lacking] + cards)
        rest = rest[lacking:]
    return Layout(tuple(filled[:seat_count]), tuple(filled[seat_count:]), table, stock + rest)


def require_cards_in_each(hands: tuple[Cards, ...]) -> None:
    if b"" in hands:
        raise invalid(f"hands[{hands.index(b'')}] must hold at least 1 card")


def require_all_in_hands(layout: Layout) -> None:
    if layout.stock:
        held = sum(map(len, layout.hands))
        raise invalid(
            f"hands must hold all {held + len(layout.stock)} cards, not {held}: "
            f"raise a count by {len(layout.stock)}"
        )


def seat_named(seat: int | None, field: str, seat_count: int) -> int:
    if seat is None or not 0 <= seat < seat_count:
        raise invalid(f"{field} must be a seat from 0 to {seat_count - 1}")
    return seat


def turn_of(position: Position, dealer: int) -> int:
    """By default the seat after the dealer."""
    seat_count = len(position.hands)
    turn = (dealer + 1) % seat_count if position.turn is None else position.turn
    return seat_named(turn, "turn", seat_count)


def legs_of(position: Position, side_count: int, race: int) -> tuple[int, ...]:
    legs = tuple(position.legs_won) or (0,) * side_count
    if len(legs) != side_count:
        raise invalid(f"legsWon must hold {side_count} numbers, one for each side")
    for side, won in enumerate(legs):
        if not 0 <= won < race:
            raise invalid(f"legsWon[{side}] must be from 0 to {race - 1}, below options.race")
    return legs


def holding(cards: Cards, unseen: int = 0) -> Holding:
    """The first `unseen` cards are counted but not named."""
    return Holding(names(cards[unseen:]), len(cards) if unseen else None)


def holdings(hands: Iterable[Cards]) -> tuple[Holding, ...]:
    return tuple(map(holding, hands))
