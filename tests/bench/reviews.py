"""What a review charges each level, and the CPU time that it takes.

Run it with `python -m tests.bench.reviews`.
"""

import argparse
import time
from statistics import mean

import ronda_engine as engine


def reviewed(ruleset, seats, level, seed):
    """The losses of seat 0, at `level` against medium, and the seconds that its review took."""
    start = engine.start(ruleset, seed=seed, seat_count=seats).match
    levels = dict.fromkeys(range(seats), "medium") | {0: level}
    moves = [(step.seat, step.move) for step in engine.play_bots(start, levels, seed=seed)]
    began = time.process_time()
    decisions = engine.review(start, moves, 0)
    return [one.loss for one in decisions], time.process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", default="ronda-classic")
    parser.add_argument("--seat-count", type=int, default=2)
    parser.add_argument("--matches", type=int, default=10)
    given = parser.parse_args()
    for level in ("hard", "medium", "easy"):
        seeds = (f"review {number}" for number in range(given.matches))
        reviews = [reviewed(given.ruleset, given.seat_count, level, seed) for seed in seeds]
        losses, seconds = zip(*reviews, strict=True)
        mistakes = mean(loss > 0 for match in losses for loss in match)
        print(
            f"{level}: {mean(map(sum, losses)):.2f} points lost a match, "
            f"{mistakes:.1%} of cards charged, {mean(seconds):.2f} s (at most {max(seconds):.2f})"
        )


if __name__ == "__main__":
    main()
