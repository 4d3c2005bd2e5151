"""The darba and its counters."""

from msgspec.structs import replace

from ronda_engine.core.cards import ALONE, NAMES, RANK_NAMES, RANK_OF, Card, Cards, names, without
from ronda_engine.core.events import Events, Scored, ScoreReason
from ronda_engine.core.seats import put
from ronda_engine.games.ronda.events import ChainClosed, Countered, Darba
from ronda_engine.games.ronda.payment import add_to_pile, score
from ronda_engine.games.ronda.rules import ChainMissa, ChainPoints, Rules
from ronda_engine.games.ronda.state import Chain, State

MISSA_POINTS = 1
LINKS = {2: (1, ScoreReason.DARBA), 3: (5, ScoreReason.KHAMSA), 4: (10, ScoreReason.ACHRA)}
"""What the second, third and fourth card of a rank score."""


def counters(chain: Chain, card: Card) -> bool:
    return RANK_OF[card] == RANK_OF[chain.cards[0]]


def provisional_points(rules: Rules, chain: Chain) -> int:
    points = LINKS[chain.length][0] if rules.chain_points is ChainPoints.REPLACED else 0
    return points + (MISSA_POINTS if missa_travels(rules, chain) else 0)


def darba(state: State, seat: int, cards: Cards, missa: bool, events: Events) -> State:
    """Scores a darba whose `cards` are already in the pile, and opens its chain."""
    events.tell_all(Darba(seat, state.before(seat)))
    rank = RANK_NAMES[RANK_OF[cards[0]]]
    state = score(state, Scored(state.side_of(seat), *LINKS[2], seat, rank), events)
    allowed = len(state.hands) > 2 or state.rules.two_seat_counters
    if allowed and any(state.hands):
        return replace(state, chain=Chain(seat, 2, cards, missa))
    return state


def counter(state: State, chain: Chain, seat: int, card: Card, events: Events) -> State:
    loser, winner = state.side_of(chain.holder), state.side_of(seat)
    longer = Chain(seat, chain.length + 1, chain.cards + ALONE[card], chain.missa)
    events.tell_all(Countered(seat, chain.holder, NAMES[card], names(chain.cards), longer.length))
    state = replace(
        state,
        piles=put(state.piles, loser, without(state.piles[loser], chain.cards)),
        chain=longer,
    )
    state = add_to_pile(state, seat, longer.cards, events)
    rank = RANK_NAMES[RANK_OF[card]]
    if state.rules.chain_points is ChainPoints.REPLACED:
        points, reason = LINKS[chain.length]
        state = score(state, Scored(loser, -points, reason, chain.holder, rank), events)
    state = score(state, Scored(winner, *LINKS[longer.length], seat, rank), events)
    if missa_travels(state.rules, chain):
        state = score(state, Scored(loser, -MISSA_POINTS, ScoreReason.MISSA, chain.holder), events)
        state = score(state, Scored(winner, MISSA_POINTS, ScoreReason.MISSA, seat), events)
    if longer.length == 4 or not any(state.hands):
        return close(state, events)
    return state


def close(state: State, events: Events) -> State:
    if state.chain is None:
        return state
    events.tell_all(ChainClosed(state.chain.holder))
    return replace(state, chain=None)


def missa_travels(rules: Rules, chain: Chain) -> bool:
    return chain.missa and rules.chain_missa is ChainMissa.TRAVELS
