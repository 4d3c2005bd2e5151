"""Ronda's computer players."""

from math import fsum

from ronda_engine.bots.levels import HARD, graded
from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda.reading import Reading, RondaKnowledge, ranks_of
from ronda_engine.bots.ronda.simulator import Simulator, simulator_for
from ronda_engine.bots.ronda.styles import STYLES, best_card
from ronda_engine.core.cards import NAMES, Rank
from ronda_engine.core.moves import Move
from ronda_engine.games.ronda.moves import CatchSet, Declare, Play
from ronda_engine.games.ronda.rules import StrictRules
from ronda_engine.games.ronda.sets import payout, sets_in
from ronda_engine.games.ronda.view import catch_worth

SEARCHING = [level for level, style in STYLES.items() if style.searches]
_GUESSES_FOR_A_CALL = 60
_WATCHFUL = (0.2, 0.6, 1.0)
"""The share of turns on which an exposed set is noticed."""


def choose(knowledge: RondaKnowledge, level: int, luck: Luck) -> Move:
    if len(knowledge.legal_moves) == 1:
        return knowledge.legal_moves[0]
    simulator = simulator_for(knowledge.rules, len(knowledge.board.hand_sizes))
    strict = isinstance(knowledge.rules, StrictRules)
    if Declare() in knowledge.legal_moves and (
        level < HARD or strict or _worth_declaring(knowledge, simulator, luck)
    ):
        return Declare()
    if strict and (catch := _best_catch(knowledge)) and luck.chance(graded(level, *_WATCHFUL)):
        return catch
    if len(set(ranks_of(knowledge.hand))) == 1:
        return Play(NAMES[luck.pick(knowledge.hand)])
    return Play(NAMES[best_card(knowledge, simulator, STYLES[level], luck)])


def _best_catch(knowledge: RondaKnowledge) -> CatchSet | None:
    worth = {
        move: catch_worth(knowledge.shown, move)
        for move in knowledge.legal_moves
        if isinstance(move, CatchSet)
    }
    return max(worth, key=worth.__getitem__) if any(worth.values()) else None


def _worth_declaring(knowledge: RondaKnowledge, simulator: Simulator, luck: Luck) -> bool:
    """A set that will lose to one already declared only adds to the other side's points."""
    rules, sides, me = knowledge.rules, len(knowledge.scores), knowledge.seat
    callers = {declared.seat for declared in knowledge.board.declarations}
    if not rules.for_points or all(seat % sides == me % sides for seat in callers):
        return True
    played = [ranks_of(cards) for cards in knowledge.shown.by_seat]
    hand = bytes(rank for rank in ranks_of(knowledge.hand) if rank not in played[me])
    mine = [(*one, me % sides) for one in sets_in(rules, hand)]
    reading = Reading(knowledge, simulator)
    gain = 0.0
    for hands, weight in reading.guesses(_GUESSES_FOR_A_CALL, luck):
        others = [
            (*one, seat % sides)
            for seat, guess in zip(reading.seats, hands, strict=True)
            if seat in callers or not played[seat]
            for one in sets_in(rules, played[seat] + guess)
        ]
        gain += weight * (_margin(knowledge, others + mine) - _margin(knowledge, others))
    return gain >= 0


def _margin(knowledge: RondaKnowledge, sets: list[tuple[bool, Rank, int]]) -> float:
    """What this seat's side gains on the others when these (Tringa, rank, side) are settled."""
    winners, points = payout(knowledge.rules, sets)
    sides = len(knowledge.scores)
    return fsum(
        points if side == knowledge.seat % sides else -points / (sides - 1) for side in winners
    )
