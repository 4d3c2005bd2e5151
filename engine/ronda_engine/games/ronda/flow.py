"""The order of things: cards, deals, rounds and legs, with a check for a win after each step."""

from collections.abc import Callable

from msgspec.structs import replace

from ronda_engine.core.cards import SPANISH
from ronda_engine.core.chance import Chance
from ronda_engine.core.dealing import Deal, announce
from ronda_engine.core.errors import Illegal, Reason
from ronda_engine.core.events import (
    EndReason,
    Events,
    LegEnded,
    MatchEnded,
    Scored,
    ScoreReason,
    TimedOut,
)
from ronda_engine.core.game import Opening, best_sides, won_by
from ronda_engine.core.seats import put
from ronda_engine.games.ronda import catching, chain, declarations, scoring
from ronda_engine.games.ronda.capture import play_card
from ronda_engine.games.ronda.dealing import first_deal, next_deal
from ronda_engine.games.ronda.events import RoundStarted
from ronda_engine.games.ronda.moves import CatchSet, Declare, Play
from ronda_engine.games.ronda.payment import lapsed_debts, let_debts_lapse, score
from ronda_engine.games.ronda.rules import Rules, StrictRules, side_count
from ronda_engine.games.ronda.state import State, StrictState


def start(rules: Rules, opening: Opening, chance: Chance, events: Events) -> State:
    state = _open_round(before_the_deal(rules, opening), opening, chance, events)
    return settle_legs(state, chance, events)


def before_the_deal(rules: Rules, opening: Opening) -> State:
    seats = opening.seat_count
    zeros = (0,) * side_count(rules, seats)
    scores = opening.scores or zeros
    past = tuple(side for side, points in enumerate(scores) if 0 < rules.milestone <= points)
    kind: type[State] = StrictState if isinstance(rules, StrictRules) else State
    state = kind(
        rules=rules,
        dealer=opening.dealer,
        turn=0,
        round=0,
        scores=scores,
        legs_won=zeros,
        milestone_sides=past,
        hands=(b"",) * seats,
        played=(),
        table=b"",
        stock=b"",
        piles=(),
        debts=() if rules.for_points else zeros,
        rounds_left=rules.rounds or None,
    )
    return catching.before_leg(state)


def play(
    state: State, seat: int, move: Play | Declare | CatchSet, chance: Chance, events: Events
) -> State:
    if isinstance(move, Declare):
        return declarations.call(state, seat, events)
    if isinstance(move, CatchSet):
        state = catching.catch(state, seat, move.seat, events)
        return settle_legs(scoring.mark_milestones(state, events), chance, events)
    card = SPANISH.card(move.card, "move.play.card")
    if card not in state.hands[seat]:
        raise Illegal(Reason.CARD_NOT_IN_HAND, f"move.play.card must be in seat {seat}'s hand")
    if state.chain is not None and not chain.counters(state.chain, card):
        state = scoring.mark_milestones(chain.close(state, events), events)
        if scoring.leg_winner(state) is not None:
            return settle_legs(state, chance, events)
    if type(state) is StrictState:
        state = catching.before_card(state, seat, card, timed_out=TimedOut(seat) in events.public)
    scores = state.scores
    state = play_card(state, seat, card, events)
    if state.scores is scores and any(state.hands):
        return state  # Most cards score nothing and end nothing.
    state = scoring.mark_milestones(state, events)
    if not any(state.hands):
        state = _after_deal(state, chance, events)
    return settle_legs(state, chance, events)


def ending(state: State) -> MatchEnded | None:
    if not state.over:
        return None
    if state.rules.for_points:
        return won_by(best_sides(state.legs_won), len(state.scores), EndReason.RACE_WON)
    ended = won_by(best_sides(state.scores), len(state.scores), EndReason.PILES_COUNTED)
    return replace(ended, lapsed_debts=lapsed_debts(state))


def _after_deal(state: State, chance: Chance, events: Events) -> State:
    """Takes the steps that follow a deal's last card, stopping where a side wins the leg."""
    steps: list[Callable[[State], State]] = []
    if state.sets_waiting:
        steps.append(lambda now: declarations.settle(now, events, show_ranks=True))
    if state.stock:
        deal = next_deal(state.rules, state.stock, len(state.hands), state.dealer)
        steps.append(lambda now: _hand_out(now, deal, events))
    else:
        steps.append(lambda now: scoring.take_leftovers(now, events))
        if state.rules.for_points:
            steps.append(lambda now: scoring.count_piles(now, events))
            steps.append(lambda now: _next_round(now, chance, events))
        else:
            steps.append(lambda now: replace(let_debts_lapse(now), over=True))
    for step in steps:
        if scoring.leg_winner(state) is not None:
            break
        state = scoring.mark_milestones(step(state), events)
    return state


def settle_legs(state: State, chance: Chance, events: Events) -> State:
    # A loop, because with a low target the next leg can be won by its first deal.
    while (winner := scoring.leg_winner(state)) is not None:
        state = scoring.mark_milestones(chain.close(state, events), events)
        events.tell_all(LegEnded(state.leg, (winner,)))
        state = replace(state, legs_won=put(state.legs_won, winner, state.legs_won[winner] + 1))
        if state.legs_won[winner] >= state.rules.race:
            return replace(state, over=True, just_left=None)
        for side, points in enumerate(state.scores):
            state = score(state, Scored(side, -points, ScoreReason.NEW_LEG), events)
        state = replace(state, milestone_sides=(), rounds_left=state.rules.rounds or None)
        state = _next_round(catching.before_leg(state), chance, events)
    return state


def _next_round(state: State, chance: Chance, events: Events) -> State:
    number = state.round + 1
    deck = chance.deck(SPANISH.cards, number)
    opening = Opening(len(state.hands), state.after(state.dealer), deck, number)
    return _open_round(state, opening, chance, events)


def _open_round(state: State, opening: Opening, chance: Chance, events: Events) -> State:
    deal = first_deal(state.rules, opening, chance)
    events.tell_all(RoundStarted(state.leg, opening.round, opening.dealer))
    state = replace(
        state,
        dealer=opening.dealer,
        round=opening.round,
        table=deal.table,
        piles=(b"",) * len(state.scores),
        last_capturer=None,
        # While the lead is shared after the last round, one more is played.
        rounds_left=1 if state.rounds_left == 0 else state.rounds_left,
        unseen=(),
    )
    return scoring.mark_milestones(_hand_out(state, deal, events), events)


def _hand_out(state: State, deal: Deal, events: Events) -> State:
    announce(deal, events, last=not deal.stock)
    state = replace(
        catching.before_deal(state),
        turn=state.after(state.dealer),
        hands=deal.hands,
        played=(b"",) * len(deal.hands),
        stock=deal.stock,
        sets=(),
        sets_waiting=False,
        ranks_shown=False,
        just_left=None,
        sets_count=True,
    )
    return declarations.on_deal(state, events)
