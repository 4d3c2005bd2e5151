"""Fits the weights of Kdoub's `hard` player: python -m tests.bench.fit_kdoub

It starts from the weights in use. In each match one seat plays with all of them nudged at random,
against habits and against `hard` itself, and each weight then moves the way that won more often.
The habits that the arena keeps aside are never met. Copy the last line printed into weights.py.
"""

import argparse
import math
import random
import time

import ronda_engine as engine
from ronda_engine.advice import knowledge_of
from ronda_engine.bots import kdoub
from ronda_engine.bots.kdoub.habits import FITTED_AGAINST
from ronda_engine.bots.kdoub.weights import FITTED, Weights
from ronda_engine.bots.levels import HARD
from ronda_engine.bots.luck import Luck

NUDGE = 0.5
"""Of a weight's logarithm, so that every weight stays above zero."""
MOST_MOVES = 200
"""A match that is still going by then counts as lost."""


def hard(weights):
    return lambda knowledge, luck: kdoub.choose(knowledge, HARD, luck, weights)


def first_seat_wins(players, seed):
    dealer = random.Random(seed).randrange(len(players))
    match, _ = engine.start(
        "kdoub",
        seed=seed,
        seat_count=len(players),
        options={"play-for": "first-out"},
        setup=engine.Setup(dealer),
    )
    luck = Luck(seed, "fit")
    while (seats := engine.awaiting(match)) and match.revision < MOST_MOVES:
        move = players[seats[0]](knowledge_of(match, seats[0]), luck)
        match, _ = engine.play(match, seats[0], move)
    return engine.scores(match)[0] > 0


def improved(weights, pairs, step, luck):
    """Each pair of matches has one deal and one table, and opposite nudges."""
    habits = FITTED_AGAINST
    # Half the tables have one habit. At the others, the strongest players come up most.
    rivals = [*habits.values(), *[habits["never-lie"], habits["lie-first"], hard(weights)] * 3]
    slopes, wins = [0.0] * len(weights), 0
    for _ in range(pairs):
        table, seed = luck.choices(rivals, k=luck.randint(1, 4)), str(luck.random())
        if luck.random() < 0.5:
            table = [luck.choice(list(habits.values()))] * len(table)
        nudges = [luck.choice((-1, 1)) for _ in weights]
        for sign in 1, -1:
            tried = moved(weights, nudges, sign * NUDGE)
            if first_seat_wins([hard(tried), *table], seed):
                wins += 1
                slopes = [slope + sign * one for slope, one in zip(slopes, nudges, strict=True)]
    return moved(weights, slopes, step / pairs), wins / pairs / 2


def moved(weights, direction, length):
    pairs = zip(weights, direction, strict=True)
    return Weights(*(round(weight * math.exp(length * way), 3) for weight, way in pairs))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=16)
    parser.add_argument("--pairs", type=int, default=600, help="of matches in a round")
    parser.add_argument("--seed", default="fit")
    args = parser.parse_args()
    weights, luck = FITTED, random.Random(args.seed)
    for number in range(args.rounds):
        weights, won = improved(weights, args.pairs, 5 / (1 + number / 6), luck)
        print(f"won {won:.1%} after {time.process_time():.0f} s: {weights}", flush=True)


if __name__ == "__main__":
    main()
