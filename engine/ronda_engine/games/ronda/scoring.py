"""The end of a round, the milestone, and who has won a leg."""

from msgspec.structs import replace

from ronda_engine.core.cards import RANK_NAMES, SPANISH, Rank, names
from ronda_engine.core.events import Events, Scored, ScoreReason
from ronda_engine.core.game import best_sides
from ronda_engine.core.seats import sizes
from ronda_engine.games.ronda.chain import provisional_points
from ronda_engine.games.ronda.events import LeftoversTaken, MilestoneReached, PilesCounted
from ronda_engine.games.ronda.payment import add_to_pile, score
from ronda_engine.games.ronda.rules import CardPoints, LastCapture, Rules
from ronda_engine.games.ronda.state import State

LAST_CAPTURE_POINTS = 5


def take_leftovers(state: State, events: Events) -> State:
    """Gives the last capturer the table, then pays the last-capture bonus."""
    last, rules = state.last_capturer, state.rules
    taker, rank = (None, None) if last is None else (last.seat, last.rank)
    rank_name = None if rank is None else RANK_NAMES[rank]
    last_card_took = state.played[state.dealer][-1] not in state.table
    if leftovers := state.table:
        # Only a round that began from a position can pass without a capture.
        seat = state.dealer if taker is None else taker
        events.tell_all(LeftoversTaken(seat, names(leftovers), rank_name))
        state = add_to_pile(replace(state, table=b""), seat, leftovers, events)
    side = last_capture_side(rules, state.dealer, taker, rank, last_card_took=last_card_took)
    if side is None:
        return state
    if rules.last_capture is LastCapture.LAST_CARD and not last_card_took:
        taker = rank_name = None
    earner = taker if taker is not None and state.side_of(taker) == side else None
    bonus = Scored(side, LAST_CAPTURE_POINTS, ScoreReason.LAST_CAPTURE, earner, rank_name, taker)
    return score(state, bonus, events)


def last_capture_side(
    rules: Rules, dealer: int, seat: int | None, rank: Rank | None, *, last_card_took: bool
) -> int | None:
    """Which of two sides earns the bonus, if `seat` made the last capture with `rank`."""
    rule, dealers, others = rules.last_capture, dealer % 2, (dealer + 1) % 2
    if rule is LastCapture.LAST_CARD and not last_card_took:
        return others
    if rule is LastCapture.OFF or seat is None:
        return None
    if seat == dealer:
        return None if rank is None else {"12": dealers, "1": others}.get(RANK_NAMES[rank])
    return seat % 2 if rule is LastCapture.CAPTURER else others


def share(rules: Rules, side_count: int) -> int:
    """Each card above this number scores a point."""
    return 0 if rules.card_points is CardPoints.EVERY_CARD else len(SPANISH.cards) // side_count


def count_piles(state: State, events: Events) -> State:
    unpaid = share(state.rules, len(state.piles))
    events.tell_all(PilesCounted(sizes(state.piles), unpaid))
    for side, pile in enumerate(state.piles):
        points = max(len(pile) - unpaid, 0)
        state = score(state, Scored(side, points, ScoreReason.CARD_COUNT), events)
    return replace(state, rounds_left=state.rounds_left and state.rounds_left - 1)


def mark_milestones(state: State, events: Events) -> State:
    milestone = state.rules.milestone
    if milestone and max(state.scores) >= milestone:
        for side, points in enumerate(_firm_scores(state)):
            if points >= milestone and side not in state.milestone_sides:
                events.tell_all(MilestoneReached(side, milestone))
                state = replace(state, milestone_sides=(*state.milestone_sides, side))
    return state


def leg_winner(state: State) -> int | None:
    """The side alone in the lead, at the target or after the last round.

    Provisional points are left out.
    """
    target = 0 if state.rounds_left == 0 else state.rules.target
    if not state.rules.for_points or max(state.scores) < target:
        return None
    firm = _firm_scores(state)
    leader, *level = best_sides(firm)
    return leader if not level and firm[leader] >= target else None


def _firm_scores(state: State) -> list[int]:
    firm = list(state.scores)
    if state.chain is not None:
        firm[state.side_of(state.chain.holder)] -= provisional_points(state.rules, state.chain)
    return firm
