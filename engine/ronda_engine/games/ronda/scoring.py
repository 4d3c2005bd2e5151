"""The end of a round, the milestone, and who has won a leg."""

from msgspec.structs import replace

from ronda_engine.core.cards import RANK_NAMES, SPANISH, names
from ronda_engine.core.events import Events, ScoreReason
from ronda_engine.core.game import best_sides
from ronda_engine.core.seats import sizes
from ronda_engine.games.ronda.chain import provisional_points
from ronda_engine.games.ronda.events import LeftoversTaken, MilestoneReached, PilesCounted
from ronda_engine.games.ronda.payment import add_to_pile, score
from ronda_engine.games.ronda.rules import LastCapture
from ronda_engine.games.ronda.state import LastCapturer, State

LAST_CAPTURE_POINTS = 5


def take_leftovers(state: State, events: Events) -> State:
    """Gives the last capturer the table, then pays the last-capture bonus."""
    last = state.last_capturer
    assert last is not None, "ten ranks cannot hold forty cards without a capture"
    if leftovers := state.table:
        events.tell_all(LeftoversTaken(last.seat, names(leftovers)))
        state = add_to_pile(replace(state, table=b""), last.seat, leftovers, events)
    side = _last_capture_side(state, last)
    if side is None:
        return state
    return score(state, side, LAST_CAPTURE_POINTS, ScoreReason.LAST_CAPTURE, events)


def count_piles(state: State, events: Events) -> State:
    share = len(SPANISH.cards) // len(state.piles)
    events.tell_all(PilesCounted(sizes(state.piles), share))
    for side, pile in enumerate(state.piles):
        state = score(state, side, max(len(pile) - share, 0), ScoreReason.CARD_COUNT, events)
    return state


def mark_milestones(state: State, events: Events) -> State:
    milestone = state.rules.milestone
    if milestone and max(state.scores) >= milestone:
        for side, points in enumerate(_firm_scores(state)):
            if points >= milestone and side not in state.milestone_sides:
                events.tell_all(MilestoneReached(side, milestone))
                state = replace(state, milestone_sides=(*state.milestone_sides, side))
    return state


def leg_winner(state: State) -> int | None:
    """The side alone in the lead at the target or more, provisional points left out."""
    if not state.rules.for_points or max(state.scores) < state.rules.target:
        return None
    firm = _firm_scores(state)
    leader, *level = best_sides(firm)
    return leader if not level and firm[leader] >= state.rules.target else None


def _firm_scores(state: State) -> list[int]:
    firm = list(state.scores)
    if state.chain is not None:
        firm[state.side_of(state.chain.holder)] -= provisional_points(state.rules, state.chain)
    return firm


def _last_capture_side(state: State, last: LastCapturer) -> int | None:
    rule = state.rules.last_capture
    if rule is LastCapture.OFF:
        return None
    dealers, others = state.side_of(state.dealer), state.side_of(state.dealer + 1)
    if last.seat == state.dealer:
        return {"12": dealers, "1": others}.get(RANK_NAMES[last.rank])
    return state.side_of(last.seat) if rule is LastCapture.CAPTURER else others
