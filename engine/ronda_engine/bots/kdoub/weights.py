"""The numbers in the Kdoub players' reasoning. `python -m tests.bench.fit_kdoub` fits them."""

from typing import NamedTuple


class Weights(NamedTuple):
    # What is expected of a stranger, as odds: that a claim is a lie, and that it is challenged.
    lead_of_one_lies: float = 0.49
    lead_of_more_lies: float = 0.79
    later_one_lies: float = 0.54
    later_more_lies: float = 0.6
    challenges: float = 0.75
    each_further_card: float = 0.4

    # How what a seat has done, and what it may hold, change those odds.
    stranger: float = 1.4
    """How many of the seat's own deeds weigh as much as what is expected of a stranger."""
    other_kinds: float = 0.48
    """What a deed counts for in judging a claim of another kind, as odds."""
    lacking: float = 15.0
    """Lacking the rank multiplies the odds of a challenge by this."""
    holding: float = 0.068
    """Holding it squares them, and multiplies them by this."""
    proof: float = 38.0
    """Holding enough of it to know that the claim is false multiplies them by this."""
    remembered: float = 2.4
    """The odds that a card is still where it is remembered."""

    # How far a seat is from going out. Each rank in its hand counts 1.
    card: float = 0.11
    four: float = 0.51
    """Added for four of a rank, which one claim cannot shed."""
    spread: float = 0.28
    """The ranks in another hand, as a share of those in a freshly dealt hand of its size."""
    lead: float = 0.53
    """Taken off for the seat that starts the next pile."""
    streak: float = 0.64
    """Taken off as well if the next seat always challenges, and so hands the lead back."""

    # What happens if a claim is let pass, and the pile comes round again.
    comes_round: float = 1.4
    """The odds that it gets past each seat after the next."""
    kept: float = 0.65
    """Taken off the distance for having kept true cards to lay."""
    exposed: float = 0.85
    """With none, it adds this times the harm of taking the pile, times the risk of a challenge."""
    catches: float = 0.65
    """Taken off if the next seat had to lie, and may be caught."""


FITTED = Weights()
