"""`python -m tests.bench.kent_pace`: how often a person beats `medium` bots at four-seat Kent.

The person chooses as `medium` does, from what they see, and the move arrives a second later,
when it may be refused. They take each seat in turn, and the control is the default.
"""

import argparse

import ronda_engine as engine
from ronda_engine import racing
from ronda_engine.advice import next_move
from ronda_engine.bots.levels import MEDIUM


def wins(number, reaction=1.0):
    seat, now, sent = number % 4, 0, None
    control = engine.Control({other: MEDIUM for other in range(4) if other != seat})
    run = engine.advance(engine.start("kent", seed=f"pace {number}"), now, control=control)
    while run.wake_at is not None:
        if sent is None and (chosen := next_move(run.match, {seat: MEDIUM})):
            sent = now + reaction, chosen[1], run.match.revision
        if sent is None or run.wake_at < sent[0]:
            now = run.wake_at
            run = engine.advance(run.match, now)
            continue
        (now, move, seen), sent = sent, None
        try:
            run = engine.advance(run.match, now, seat=seat, move=move, seen_revision=seen)
        except engine.Illegal:
            continue
    return seat % 2 in engine.ending(run.match).winners


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--reaction", type=float, default=1.0, help="in seconds")
    parser.add_argument("--rivals-first", type=int, nargs="+", default=[racing.RIVALS_FIRST])
    args = parser.parse_args()
    print("| `RIVALS_FIRST` | the person wins |\n|--:|--:|")
    for racing.RIVALS_FIRST in args.rivals_first:
        won = sum(wins(number, args.reaction) for number in range(args.matches))
        print(f"| {racing.RIVALS_FIRST} | {won / args.matches:.1%} |", flush=True)


if __name__ == "__main__":
    main()
