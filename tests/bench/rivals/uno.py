"""python uno.py SECONDS: seeded random play of RLCard's uno, in steps per CPU second.

`env` goes through `env.step`, which also encodes an observation; `game` through the bare game
object. Each gets half of SECONDS, and pays for its own deals.
"""

import json
import random
import sys
import time

import rlcard


def play_env(env, choose):
    state, _ = env.reset()
    steps = 0
    while not env.is_over():
        state, _ = env.step(choose(list(state["legal_actions"])))
        steps += 1
    return steps


def play_game(env, choose):
    game = env.game
    state, _ = game.init_game()
    steps = 0
    while not game.is_over():
        state, _ = game.step(choose(state["legal_actions"]))
        steps += 1
    return steps


def rate(play, seconds):
    env, choose = rlcard.make("uno", config={"seed": 1}), random.Random(1).choice
    play(env, choose)
    steps, start = 0, time.thread_time()
    while (spent := time.thread_time() - start) < seconds:
        steps += play(env, choose)
    return round(steps / spent)


if __name__ == "__main__":
    half = float(sys.argv[1]) / 2
    print(json.dumps({"env": rate(play_env, half), "game": rate(play_game, half)}))
