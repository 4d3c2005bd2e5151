"""Recomputes a match's deals from its revealed seed. docs/fairness.md is the specification.

>>> commitment("tea")[:8]
'a9f74d1e'
>>> [len(one.deals) for one in rounds("ronda-classic", seed="tea", count=2)]
[6, 6]
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ronda_engine.core.cards import names
from ronda_engine.core.chance import Chance, commitment
from ronda_engine.core.errors import Malformed, Reason
from ronda_engine.core.game import Opening
from ronda_engine.referee import start
from ronda_engine.setups import Setup

__all__ = ["MAX_ROUNDS", "Deal", "Round", "commitment", "rounds", "seed_of_shares"]

MAX_ROUNDS = 10_000
MAX_SHARES = 16
_SHARE = re.compile(r"[0-9a-f]{64}")


class Deal(NamedTuple):
    hands: tuple[tuple[str, ...], ...]
    """By seat. In Battle they are the stacks, top first."""
    table: tuple[str, ...]
    """The cards that this deal turns face up."""


class Round(NamedTuple):
    """One fresh deck: a round of Ronda, a leg of Kent, or all of another game."""

    number: int
    dealer: int
    deck: tuple[str, ...]
    """As shuffled, top first."""
    deals: tuple[Deal, ...]
    stock: tuple[str, ...]
    """What the last deal leaves, top first."""


def seed_of_shares(shares: Sequence[str]) -> str:
    """The seed that these shares give, in this order.

    >>> seed_of_shares(["0" * 64, "f" * 64]) == commitment(f"ronda/v1/shares:{'0' * 64}:{'f' * 64}")
    True
    """
    if not 2 <= len(shares) <= MAX_SHARES:
        raise Malformed(
            Reason.MALFORMED_REQUEST, f"seedShares must hold from 2 to {MAX_SHARES} shares"
        )
    for index, share in enumerate(shares):
        if not _SHARE.fullmatch(share):
            raise Malformed(
                Reason.MALFORMED_REQUEST, f"seedShares[{index}] must be 64 lower-case hex digits"
            )
    return commitment(":".join(["ronda/v1/shares", *shares]))


def rounds(
    ruleset: str,
    *,
    seed: str,
    seat_count: int | None = None,
    options: Mapping[str, str | int | bool] | None = None,
    dealer: int | None = None,
    count: int = 1,
) -> list[Round]:
    """The first `count` rounds of a match whose first dealer is `dealer`, whatever is played."""
    match, _ = start(
        ruleset, seed=seed, seat_count=seat_count, options=options, setup=Setup(dealer)
    )
    game, rules, seats = match.game, match.state.rules, match.seat_count
    if count != 1 and not game.several_rounds(rules):
        raise Malformed(Reason.MALFORMED_REQUEST, f"rounds must be 1: {match.ruleset} has only one")
    if not 1 <= count <= MAX_ROUNDS:
        raise Malformed(Reason.MALFORMED_REQUEST, f"rounds must be from 1 to {MAX_ROUNDS}")
    first_dealer = seats - 1 if dealer is None else dealer
    chance = Chance(seed, 0)

    def dealt(number: int) -> Round:
        deck = chance.deck(game.pack(rules).cards, number)
        opening = Opening(seats, (first_dealer + number - 1) % seats, deck, number)
        deals = game.deals(rules, opening, chance)
        named = tuple(Deal(tuple(map(names, deal.hands)), names(deal.table)) for deal in deals)
        return Round(number, opening.dealer, names(deck), named, names(deals[-1].stock))

    return [dealt(number) for number in range(1, count + 1)]
