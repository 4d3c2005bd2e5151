"""One Ronda card, played on ranks alone: far cheaper than the referee, and tested against it."""

from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from ronda_engine.core.cards import RANK_OF, SPANISH, SPANISH_RANKS, Rank
from ronda_engine.games.ronda.chain import LINKS, MISSA_POINTS
from ronda_engine.games.ronda.rules import CardPoints, ChainMissa, ChainPoints, Rules
from ronda_engine.games.ronda.view import RondaBoard

RANKS = range(len(SPANISH_RANKS))
NO_RANK = -1
CARD = 0.5
"""In points, under a share: a card that changes piles moves the count by one, the piles by two."""

Hand: TypeAlias = bytes
"""Ranks, not cards."""
Table: TypeAlias = int
"""One bit for each rank that lies there. A match is always taken, so no rank lies twice."""
Chain: TypeAlias = tuple[int, int, int]
"""Its length, its number of cards, and the points that a counter would take with it."""
Position: TypeAlias = tuple[Table, Rank, Chain | None]
"""The table, the rank open to a darba or a counter, and the open chain."""
Outcome: TypeAlias = tuple[Position, int, int, int, int]
"""The next position, the cards and points won, and the cards and points the seat before loses."""


class Turn(NamedTuple):
    """A card of this deal, and the position in which it was played."""

    seat: int
    position: Position
    rank: Rank


def rank_of(name: str) -> Rank:
    return RANK_OF[SPANISH.by_name[name]]


@cache
def captures(table: Table) -> tuple[tuple[Table, int], ...]:
    """For each rank, the table it leaves and the cards it wins, its own included."""
    results = []
    for rank in RANKS:
        rest, top = table, rank
        while rest >> top & 1:
            rest ^= 1 << top
            top += 1
        results.append((rest, top - rank + 1) if top > rank else (table | 1 << rank, 0))
    return tuple(results)


@cache
def _plain_gains(table: Table) -> tuple[int, ...]:
    return tuple(cards + (0 if rest else MISSA_POINTS) for rest, cards in captures(table))


@cache
def _plain_swings(table: Table, card: float, point: float) -> tuple[float, ...]:
    return tuple(
        cards * card + (0 if rest else MISSA_POINTS * point) for rest, cards in captures(table)
    )


class Simulator:
    """A missa counts as a point even where it is paid as a card."""

    def __init__(self, rules: Rules, seat_count: int) -> None:
        self._darba = rules.darba
        self._counters = seat_count > 2 or rules.two_seat_counters
        self._replaced = rules.chain_points is ChainPoints.REPLACED
        self._travels = rules.chain_missa is ChainMissa.TRAVELS
        self._last_card_missa = rules.last_card_missa
        under_share = rules.for_points and rules.card_points is CardPoints.ABOVE_SHARE
        self.card = CARD if under_share else 1.0
        """What a card in a pile adds to a side's lead."""
        self.point = 1.0 if rules.for_points else 2.0
        """What a point adds: where it is paid as a card, another pile loses that card."""

    def position(self, board: RondaBoard) -> Position:
        table = sum(1 << rank_of(name) for name in board.table)
        if (chain := board.chain) is not None:
            travelling = chain.provisional_points - self._cancelled(chain.length)
            return table, SPANISH.ranks[chain.rank], (chain.length, len(chain.cards), travelling)
        return table, NO_RANK if board.darba_card is None else rank_of(board.darba_card), None

    def play(self, position: Position, rank: Rank, ends_round: bool = False) -> Outcome:
        table, open_rank, chain = position
        if chain is not None and rank == open_rank:
            length, cards, missa = chain
            longer = (table, rank, (3, cards + 1, missa)) if length == 2 else (table, NO_RANK, None)
            points = LINKS[length + 1][0] + missa
            return longer, cards + 1, points, cards, self._cancelled(length) + missa
        table, cards = captures(table)[rank]
        if not cards:
            return (table, rank if self._darba else NO_RANK, None), 0, 0, 0, 0
        missa = 0 if table or (ends_round and not self._last_card_missa) else MISSA_POINTS
        if rank != open_rank:
            return (table, NO_RANK, None), cards, missa, 0, 0
        points = LINKS[2][0] + missa
        if not self._counters:
            return (table, NO_RANK, None), cards, points, 0, 0
        return (table, rank, (2, cards, missa if self._travels else 0)), cards, points, 0, 0

    def gains(self, position: Position) -> tuple[int, ...]:
        """The cards plus the points that each rank wins at once: what a greedy player looks at."""
        table, open_rank, _ = position
        gains = _plain_gains(table)
        if open_rank == NO_RANK:
            return gains
        _, cards, points, _, _ = self.play(position, open_rank)
        return (*gains[:open_rank], cards + points, *gains[open_rank + 1 :])

    def swing(self, outcome: Outcome) -> float:
        """What a card adds at once to its side's lead over the seat before."""
        _, cards, points, lost_cards, lost_points = outcome
        return (cards + lost_cards) * self.card + (points + lost_points) * self.point

    def swings(self, position: Position) -> tuple[float, ...]:
        """The swing of each rank."""
        table, open_rank, _ = position
        swings = _plain_swings(table, self.card, self.point)
        if open_rank == NO_RANK:
            return swings
        swing = self.swing(self.play(position, open_rank))
        return (*swings[:open_rank], swing, *swings[open_rank + 1 :])

    def provisional(self, chain: Chain | None) -> int:
        return 0 if chain is None else self._cancelled(chain[0]) + chain[2]

    def _cancelled(self, length: int) -> int:
        return LINKS[length][0] if self._replaced else 0


@lru_cache(maxsize=64)
def simulator_for(rules: Rules, seat_count: int) -> Simulator:
    """The same one each time, so that what is worked out with it can be kept."""
    return Simulator(rules, seat_count)
