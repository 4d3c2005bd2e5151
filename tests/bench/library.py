"""Steps per CPU second of the engine as a library: seeded random play, deals included."""

import random
import sys
import time

from ronda_engine import awaiting, legal_moves, play, start


def steps_per_second(seconds):
    luck, steps, began = random.Random(1), 0, time.process_time()
    while time.process_time() - began < seconds:
        match, _ = start("ronda-classic", seed=str(steps), seat_count=4)
        while seats := awaiting(match):
            match, _ = play(match, seats[0], luck.choice(legal_moves(match, seats[0])))
            steps += 1
    return steps / (time.process_time() - began)


if __name__ == "__main__":
    print(steps_per_second(float(sys.argv[1])))
