"""Ronda's deals and its opening table."""

from ronda_engine.core.cards import RANK_OF, SPANISH, Cards
from ronda_engine.core.chance import Chance
from ronda_engine.core.dealing import Deal, in_batches
from ronda_engine.core.errors import Malformed, Reason
from ronda_engine.core.game import Opening
from ronda_engine.games.ronda.rules import DealSize, Rules

OPENING_TABLE = 4


def first_deal(rules: Rules, opening: Opening, chance: Chance) -> Deal:
    if rules.deal is DealSize.FOURS:
        return in_batches(opening.deck, opening.seat_count, opening.dealer, 4)
    deal = in_batches(opening.deck, opening.seat_count, opening.dealer, 3, OPENING_TABLE)
    table, stock = deal.table, deal.stock
    luck = chance.for_round("table", opening.round)
    while (index := _misfit(rules, table)) is not None:
        if opening.prepared:
            first = 3 * opening.seat_count
            raise Malformed(
                Reason.INVALID_SETUP,
                f"setup.deck[{first}] to [{first + 3}] are the opening table, so they must be of "
                f"four different ranks{'' if rules.opening_row else ' that are not in a row'}",
            )
        stock = luck.shuffled(stock + table[index : index + 1])
        table, stock = table[:index] + table[index + 1 :] + stock[:1], stock[1:]
    return Deal(deal.dealer, deal.hands, table, stock)


def next_deal(rules: Rules, stock: Cards, seat_count: int, dealer: int) -> Deal:
    return in_batches(stock, seat_count, dealer, _later_hand_size(rules, seat_count))


def hand_sizes(rules: Rules, seat_count: int) -> dict[int, int]:
    """For each deal of a round: the size of the stock that it leaves, and of its hands."""
    first, table = (4, 0) if rules.deal is DealSize.FOURS else (3, OPENING_TABLE)
    stock = len(SPANISH.cards) - first * seat_count - table
    later = _later_hand_size(rules, seat_count)
    return dict.fromkeys(range(0, stock, later * seat_count), later) | {stock: first}


def _later_hand_size(rules: Rules, seat_count: int) -> int:
    return 4 if rules.deal is DealSize.FOURS and seat_count == 2 else 3


def deals(rules: Rules, opening: Opening, chance: Chance) -> list[Deal]:
    dealt = [first_deal(rules, opening, chance)]
    while dealt[-1].stock:
        dealt.append(next_deal(rules, dealt[-1].stock, opening.seat_count, opening.dealer))
    return dealt


def _misfit(rules: Rules, table: Cards) -> int | None:
    """The place of the card to shuffle back: the second of a pair, or the last of a row."""
    ranks = table.translate(RANK_OF)
    for index, rank in enumerate(ranks):
        if rank in ranks[:index]:
            return index
    if not rules.opening_row and max(ranks) - min(ranks) == OPENING_TABLE - 1:
        return OPENING_TABLE - 1
    return None
