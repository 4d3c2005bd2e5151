"""Finding and ranking Rondas and Tringas, on bare ranks. The referee and the bots share it."""

from collections.abc import Sequence

from ronda_engine.core.cards import Rank
from ronda_engine.games.ronda.rules import BestTringa, FourOfAKind, Rules, TiedSets

RONDA_POINTS = 1
TRINGA_POINTS = 5


def sets_in(rules: Rules, ranks: bytes) -> tuple[tuple[bool, Rank], ...]:
    """For each set of a hand, lowest rank first: whether it is a Tringa, and its rank."""
    distinct = set(ranks)
    if len(distinct) == len(ranks):
        return ()
    sets = []
    for rank in sorted(distinct):
        count = ranks.count(rank)
        if count == 4 and rules.four_of_a_kind is FourOfAKind.TWO_RONDAS:
            sets += [(False, rank)] * 2
        elif count > 1:
            sets.append((count > 2, rank))
    return tuple(sets)


def strength(rules: Rules, tringa: bool, rank: Rank) -> tuple[bool, int]:
    """The better set has the greater strength."""
    return tringa, -rank if tringa and rules.best_tringa is BestTringa.LOWEST else rank


def payout(rules: Rules, sets: Sequence[tuple[bool, Rank, int]]) -> tuple[tuple[int, ...], int]:
    """For (tringa, rank, side) triples: the sides with the best set, and what each is paid.

    Where bonuses are paid in cards that is one card, which cannot be shared.
    """
    holdings = [(strength(rules, tringa, rank), side) for tringa, rank, side in sets]
    best, _ = max(holdings)
    sides = tuple(sorted({side for held, side in holdings if held == best}))
    if not rules.for_points:
        return sides, int(len(sides) == 1)
    if len(sides) > 1 and rules.tied_sets is TiedSets.UNPAID:
        return sides, 0
    pot = sum(TRINGA_POINTS if tringa else RONDA_POINTS for tringa, _, _ in sets)
    return sides, pot // len(sides)
