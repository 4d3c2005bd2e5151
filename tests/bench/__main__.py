"""`make bench`: interleaved rounds of every measure, then their medians as Markdown."""

import argparse
import os
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from tqdm import tqdm

from tests.bench import measures, rig
from tests.bench.chart import bar_chart

OTHER_GAMES = ("kdoub", "sotta", "kent", "battle")
MANY = 10 * rig.CONNECTIONS
CHARTED = (
    *("gRPC echo", "gRPC ApplyMove", "JSON echo", "JSON ApplyMove"),
    *("StreamMoves", "boardgame.io"),
)
RATIOS = (
    ("gRPC ApplyMove against the gRPC echo", "gRPC echo", "gRPC ApplyMove", "at least 0.70"),
    ("JSON ApplyMove against the Flask echo", "JSON echo", "JSON ApplyMove", "at least 0.60"),
    ("StreamMoves against the unary gRPC echo", "gRPC echo", "StreamMoves", "at least 1.5"),
    ("StreamMoves against boardgame.io", "boardgame.io", "StreamMoves", "at least 2"),
    ("the library against RLCard's uno", "library steps/s", "uno env.step steps/s", "at least 3"),
    ("gRPC p99 with bots against without", "grpc p99 ms, bots", "grpc p99 ms", "at most 3"),
    ("JSON p99 with bots against without", "json p99 ms, bots", "json p99 ms", "at most 3"),
    ("time of move 2,000 against move 20", "gRPC, 2,000 moves in", "gRPC, 20 moves in", "1"),
)


def transports(server, work, echoes):
    return {
        "gRPC echo": measures.grpc_echo(*echoes[0]),
        "gRPC ApplyMove": measures.grpc_moves(server, work),
        "JSON echo": measures.json_echo(*echoes[1], work),
        "JSON ApplyMove": measures.json_moves(server, work),
        "StreamMoves": measures.stream_moves(server, work),
    }


def the_rest(server, work, seed, found):
    early, late = (measures.Work(server, seed, skip=skip) for skip in (20, 2000))
    uno = measures.uno()
    more = {
        "boardgame.io": measures.boardgame_io(),
        f"gRPC, {MANY} connections": measures.grpc_moves(server, work, connections=MANY),
        f"JSON, {MANY} connections": measures.json_moves(server, work, connections=MANY),
        "gRPC, 20 moves in": measures.grpc_moves(server, early, 240),
        "gRPC, 2,000 moves in": measures.grpc_moves(server, late, 240),
        "state characters, 20 moves in": early.state_size,
        "state characters, 2,000 moves in": late.state_size,
        "library steps/s": measures.library(),
        "uno env.step steps/s": uno["env"],
        "uno bare game steps/s": uno["game"],
        "start-up s": measures.start_up(),
    }
    for game in OTHER_GAMES:
        more[f"gRPC, {game}"] = measures.grpc_moves(server, measures.Work(server, seed, game), 160)
    for door, full in (("grpc", "gRPC ApplyMove"), ("json", "JSON ApplyMove")):
        rate = more[f"{door} arrivals/s"] = found[full].per_second / 2
        more[f"{door} p50 ms"], more[f"{door} p99 ms"] = measures.latency(server, work, door, rate)
        with measures.busy_bots(server, work):
            busy = measures.latency(server, work, door, rate)
        more[f"{door} p50 ms, bots"], more[f"{door} p99 ms, bots"] = busy
    return more


def spread(values):
    figures = (median(values), min(values), max(values))
    return "{} ({} to {})".format(*(f"{x:,.0f}" if x >= 50 else f"{x:.2f}" for x in figures))


def report(rounds):
    costs = {name: seen for name, seen in rounds.items() if isinstance(seen[0], rig.Cost)}
    plain = rounds | {name: [one.microseconds for one in seen] for name, seen in costs.items()}
    print("| ratio | median (range) | goal |\n|---|---|---|")
    for label, over, under, goal in RATIOS:
        if over in plain and under in plain:
            ratios = [a / b for a, b in zip(plain[over], plain[under], strict=True)]
            print(f"| {label} | {spread(ratios)} | {goal} |")
    print("\n| work | server CPU, µs a call | calls a second |\n|---|---|---|")
    for name, seen in costs.items():
        print(f"| {name} | {spread(plain[name])} | {median(c.per_second for c in seen):,.0f} |")
    print("\n| measure | median (range) |\n|---|---|")
    for name in [name for name in rounds if name not in costs]:
        print(f"| {name} | {spread(plain[name])} |")
    return plain


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--quick", action="store_true", help="only the doors and their echoes")
    parser.add_argument("--chart", type=Path, help="where to write the chart")
    args = parser.parse_args()
    for needed in ("h2load", "taskset", *(() if args.quick else ("npm",))):
        if not shutil.which(needed):
            sys.exit(f"the benchmark needs {needed}; see docs/performance.md")
    if not args.quick:
        measures.install_rivals()
    os.sched_setaffinity(0, {rig.LOAD_CORE})

    rounds = defaultdict(list)
    with (
        measures.pinned_server() as server,
        measures.grpc_echo_server() as grpc_echo,
        measures.json_echo_server() as json_echo,
    ):
        transports(server, measures.Work(server, seed=0), (grpc_echo, json_echo))  # Warms up.
        for seed in tqdm(range(1, args.rounds + 1), desc="rounds", disable=None):
            work = measures.Work(server, seed)
            found = transports(server, work, (grpc_echo, json_echo))
            if not args.quick:
                found |= the_rest(server, work, seed, found)
            for name, value in found.items():
                rounds[name].append(value)
    plain = report(rounds)
    if args.chart:
        bars = [(name, median(plain[name]), "Move" in name) for name in CHARTED if name in plain]
        args.chart.write_text(bar_chart("Server CPU for one call (less is better)", bars))
    if not args.quick:
        print(
            "\n| worker | MB after 20,000 moves a door | after 200,000 |\n|---|---|---|", flush=True
        )
        for role, (early, late) in measures.soak().items():
            print(f"| {role} | {early:.1f} | {late:.1f} |")


main()
