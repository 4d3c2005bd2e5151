"""The Ronda search's values at the end of a round, against the referee's own scoring."""

from itertools import takewhile

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine.advice import knowledge_of
from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda import search
from ronda_engine.bots.ronda.simulator import Simulator, rank_of
from ronda_engine.core.events import LegEnded, Scored, ScoreReason
from ronda_engine.core.seats import sizes
from ronda_engine.games.ronda.events import RoundStarted
from ronda_engine.games.ronda.rules import Declaring
from tests.engine.ronda_positions import turns

NOT_FORESEEN = ScoreReason.RONDA, ScoreReason.TRINGA, ScoreReason.NEW_LEG


def best_margin(match, side):
    """Perfect play to the end of the round, by the referee alone."""
    if match.state.round > 1 or engine.ending(match):
        return 0
    margins = [margin_after(match, move, side) for move in plays(match)]
    return max(margins) if match.state.turn == side else min(margins)


def plays(match):
    moves = engine.legal_moves(match, match.state.turn)
    return [move for move in moves if isinstance(move, engine.Play)]


def margin_after(match, move, side):
    following, events = engine.play(match, match.state.turn, move)
    return round_margin(events, side, len(match.state.scores)) + best_margin(following, side)


def round_margin(events, side, sides):
    """What the side gains on the average of the others, up to the end of the round."""
    margin = 0
    for event in takewhile(lambda one: not isinstance(one, RoundStarted), events.public):
        if isinstance(event, Scored) and event.reason not in NOT_FORESEEN:
            margin += event.points * (1 if event.side == side else -1 / (sides - 1))
        if isinstance(event, LegEnded):
            margin += search.LEG * (1 if side in event.winners else -1 / (sides - 1))
    return margin


def banked(match, side):
    """The lead in the piles, which the search's values leave out."""
    piles, card = sizes(match.state.piles), Simulator(match.state.rules, match.seat_count).card
    return (piles[side] - (sum(piles) - piles[side]) / (len(piles) - 1)) * card


def last_deals(name, seats, matches, cards_left):
    """Ends of a first round, in turn without a limit and as the last round of the leg."""
    for number, (match, seat, _) in enumerate(turns(name, seats, matches, moves=48)):
        state = match.state
        if state.round == 1 and not state.stock and sum(sizes(state.hands)) in cards_left:
            # The search does not foresee declarations, which could decide the leg.
            limit = 1 if number % 2 and not state.sets_waiting else None
            rules = replace(state.rules, declarations=Declaring.CALLED)
            state = replace(state, rules=rules, rounds_left=limit, patient=(0, 1))
            yield replace(match, state=state), seat


def test_the_search_values_a_last_deal_exactly_as_the_referee_scores_it(monkeypatch):
    monkeypatch.setattr(search, "SHARPNESS", 1.0)
    tried = set()
    for match, seat in last_deals("ronda-morocco-play", 2, 40, cards_left=(1, 3, 4, 5)):
        values = search.Search(knowledge_of(match, seat), Luck("", 0)).values()
        for move in plays(match):
            expected = margin_after(match, move, seat)
            assert values[rank_of(move.card)] + banked(match, seat) == pytest.approx(expected)
        rules = match.state.rules
        tried.add((rules.last_capture, rules.card_points, match.state.rounds_left))
    assert len(tried) == 4 * 2 * 2


@pytest.mark.parametrize(("seats", "sides"), [(3, {3}), (4, {2, 4})])
def test_the_search_values_a_larger_tables_last_card_as_the_referee_scores_it(seats, sides):
    tried = set()
    for match, seat in last_deals("ronda-classic", seats, 30, cards_left=(1,)):
        (value,) = search.Search(knowledge_of(match, seat), Luck("", 0)).values().values()
        side = match.state.side_of(seat)
        assert value + banked(match, side) == pytest.approx(
            margin_after(match, *plays(match), side)
        )
        tried.add(len(match.state.scores))
    assert tried == sides
