"""Ronda's computer players."""

from math import factorial

from ronda_engine.bots.knowledge import Level
from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda.reading import Reading, RondaKnowledge, ranks_of, sets_in
from ronda_engine.bots.ronda.search import Guesses, Search
from ronda_engine.bots.ronda.simulator import Simulator
from ronda_engine.core.cards import NAMES, RANK_OF
from ronda_engine.core.moves import Move
from ronda_engine.games.ronda.declarations import RONDA_POINTS, TRINGA_POINTS
from ronda_engine.games.ronda.moves import Declare, Play
from ronda_engine.games.ronda.rules import BestTringa

MOST_GUESSES = {2: 500, 3: 200, 4: 150}
"""By seat count. Samples bound the thinking, not a clock, so that a choice can be repeated."""
LINES = 4800
"""The most that guesses, orders of play for the hand and other seats may multiply to."""
_GUESSES_FOR_A_CALL = 60


def choose(knowledge: RondaKnowledge, level: Level, luck: Luck) -> Move:
    simulator = Simulator(knowledge.rules, len(knowledge.board.hand_sizes))
    if Declare() in knowledge.legal_moves and (
        level is not Level.HARD or _worth_declaring(knowledge, simulator, luck)
    ):
        return Declare()
    cards = luck.shuffled(knowledge.hand)
    if level is Level.EASY or len(set(ranks_of(knowledge.hand))) == 1:
        return Play(NAMES[cards[0]])
    if level is Level.HARD and (values := _look_ahead(knowledge, simulator, luck)):
        return Play(NAMES[max(cards, key=lambda card: values[RANK_OF[card]])])
    gains = simulator.gains(simulator.position(knowledge.board))
    return Play(NAMES[max(cards, key=lambda card: gains[RANK_OF[card]])])


def _look_ahead(knowledge: RondaKnowledge, simulator: Simulator, luck: Luck) -> dict[int, float]:
    """Each rank's value; nothing in the rare case that no guess fitted the declarations."""
    reading = Reading(knowledge, simulator)
    lines_each = factorial(len(knowledge.hand)) * len(reading.seats)
    count = min(MOST_GUESSES[len(knowledge.board.hand_sizes)], LINES // lines_each)
    guesses: Guesses = {}
    for hands, weight in reading.guesses(count, luck):
        joined = bytes([rank for hand in hands for rank in luck.shuffled(hand)])
        guesses[joined] = guesses.get(joined, 0.0) + weight
    return Search(knowledge, simulator).values(guesses, reading.last_rank) if guesses else {}


def _worth_declaring(knowledge: RondaKnowledge, simulator: Simulator, luck: Luck) -> bool:
    """A set that will lose to one already declared only adds to the other side's points."""
    rules, sides, me = knowledge.rules, len(knowledge.scores), knowledge.seat
    callers = {declared.seat for declared in knowledge.board.declarations}
    if not rules.for_points or all(seat % sides == me % sides for seat in callers):
        return True
    played = [ranks_of(cards) for cards in knowledge.shown.by_seat]
    hand = bytes(rank for rank in ranks_of(knowledge.hand) if rank not in played[me])
    mine = [(*one, me % sides) for one in sets_in(hand, rules.four_of_a_kind)]
    reading = Reading(knowledge, simulator)
    gain = 0.0
    for hands, weight in reading.guesses(_GUESSES_FOR_A_CALL, luck):
        others = [
            (*one, seat % sides)
            for seat, guess in zip(reading.seats, hands, strict=True)
            if seat in callers or not played[seat]
            for one in sets_in(played[seat] + guess, rules.four_of_a_kind)
        ]
        gain += weight * (_margin(knowledge, others + mine) - _margin(knowledge, others))
    return gain >= 0


def _margin(knowledge: RondaKnowledge, sets: list[tuple[bool, int, int]]) -> float:
    """What this seat's side gains on the others when these (Tringa, rank, side) are settled."""
    low = knowledge.rules.best_tringa is BestTringa.LOWEST
    ranked = [((tringa, -rank if tringa and low else rank), side) for tringa, rank, side in sets]
    winners = {side for strength, side in ranked if strength == max(ranked)[0]}
    share = sum(TRINGA_POINTS if one[0] else RONDA_POINTS for one in sets) // len(winners)
    sides = len(knowledge.scores)
    return sum(
        share if side == knowledge.seat % sides else -share / (sides - 1) for side in winners
    )
