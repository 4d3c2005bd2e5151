"""The mistakes that annoy a person: a Ronda capture thrown away, and a wrong counter in Kent.

Run it with `python -m tests.bench.mistakes`.
"""

import argparse
from collections import Counter

import ronda_engine as engine
from ronda_engine.bots.levels import LEVELS


def steps_of(ruleset, levels, seed):
    """Each step of a match of bots, with the match before it."""
    match = engine.start(ruleset, seed=seed, seat_count=len(levels)).match
    while not engine.ending(match):
        for step in engine.play_bots(match, dict(enumerate(levels))):
            yield match, step
            match = step.match


def captures_passed_up(level, matches):
    """Against medium, the share of turns with a capture to make in which `level` made none."""
    turns = Counter()
    for number in range(matches):
        for match, step in steps_of("ronda-classic", [level, "medium"], f"mistakes {number}"):
            if step.seat == 0 and len(match.state.hands[0]) > 1:
                captures = engine.view(match).seats[0].notes.captures
                if capturing := [one.card for one in captures if one.takes]:
                    turns[step.move.card in capturing] += 1
    return turns[False] / turns.total()


def kent_legs(level, against, legs):
    """How many legs a team at `level` lost, and how many it ended with a right or wrong counter."""
    tally = Counter()
    for number in range(legs):
        *_, (_, last) = steps_of("kent", [level, against] * 2, f"mistakes {number}")
        lost = engine.ending(last.match).winners != (0,)
        tally["lost"] += lost
        if isinstance(last.move, engine.CounterKent) and last.seat % 2 == 0:
            tally["wrong" if lost else "right"] += 1
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20, help="of Ronda, for each level")
    parser.add_argument("--legs", type=int, default=400, help="of Kent, for each pair of levels")
    given = parser.parse_args()
    for level in LEVELS if given.matches else ():
        print(f"Ronda {level}: passes up {captures_passed_up(level, given.matches):.1%}")
    for level in (1, 5, 9, 10) if given.legs else ():
        for against in ("medium", "hard"):
            legs = kent_legs(level, against, given.legs)
            print(
                f"Kent {level} against {against}: lost {legs['lost']} of {given.legs}, "
                f"{legs['wrong']} by a wrong counter; {legs['right']} right counters"
            )


if __name__ == "__main__":
    main()
