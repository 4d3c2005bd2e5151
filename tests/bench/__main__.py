"""`make bench`: interleaved rounds of every measure, then their medians as Markdown."""

import argparse
import os
import shutil
import sys
from collections import defaultdict
from contextlib import nullcontext
from pathlib import Path
from statistics import median

from tqdm import tqdm

from tests.bench import crowd, measures, rig
from tests.bench.chart import bar_chart
from tests.bench.work import Work

OTHER_GAMES = ("kdoub", "sotta", "kent", "battle")
MANY = 10 * rig.CONNECTIONS
CHARTED = (
    *("gRPC echo", "gRPC ApplyMove", "JSON echo", "JSON ApplyMove", "StreamMoves"),
    *("JSON BatchApplyMoves", "gRPC BatchApplyMoves", "boardgame.io"),
)
RATIOS = (
    ("gRPC echo", "gRPC ApplyMove"),
    ("JSON echo", "JSON ApplyMove"),
    ("gRPC echo", "StreamMoves"),
    ("gRPC ApplyMove", "gRPC BatchApplyMoves"),
    ("JSON ApplyMove", "JSON BatchApplyMoves"),
    ("boardgame.io", "gRPC BatchApplyMoves"),
    ("released StreamMoves", "asyncio client"),
    ("gRPC ApplyMove", "released gRPC ApplyMove"),
    ("JSON ApplyMove", "released JSON ApplyMove"),
    ("StreamMoves", "released StreamMoves"),
    ("gRPC ApplyMove, narrated", "gRPC ApplyMove"),
    ("JSON ApplyMove, narrated", "JSON ApplyMove"),
    ("medium SuggestMove", "released medium SuggestMove"),
    ("a move and PlayBots", "released seven calls"),
    ("a move, PlayBots and an empty PlayBots", "released seven calls"),
    ("library steps/s", "uno env.step steps/s"),
    *(
        (f"{one} p99 ms, {beside}", f"{one} p99 ms")
        for one in ("gRPC", "JSON")
        for beside in ("bots", "batches")
    ),
    ("gRPC, 2,000 moves in", "gRPC, 20 moves in"),
)


def transports(server, release, work, echoes):
    return {
        "gRPC echo": measures.grpc_echo(*echoes[0]),
        "gRPC ApplyMove": measures.grpc_moves(server, work.grpc),
        "released gRPC ApplyMove": measures.grpc_moves(release, work.grpc),
        "gRPC BatchApplyMoves": measures.grpc_batches(server, work),
        "StreamMoves": measures.stream_moves(server, work),
        "released StreamMoves": measures.stream_moves(release, work),
        "JSON echo": measures.json_echo(*echoes[1], work),
        "JSON ApplyMove": measures.json_moves(server, work.json),
        "released JSON ApplyMove": measures.json_moves(release, work.json),
        "JSON BatchApplyMoves": measures.json_batches(server, work),
    }


def bots(server, release, work, found):
    suggest, old_suggest = (
        measures.grpc_calls(one, "SuggestMove", work.suggest, 240, 0) for one in (server, release)
    )
    three = measures.grpc_calls(server, "PlayBots", work.three_bots, 240, moves_each=3)
    idle = measures.grpc_calls(server, "PlayBots", work.idle_bots, 240, moves_each=0)
    move, old_move = found["gRPC ApplyMove"], found["released gRPC ApplyMove"]
    return {
        "medium SuggestMove": suggest,
        "released medium SuggestMove": old_suggest,
        "PlayBots, three medium bots": three,
        "a move and PlayBots": rig.in_turn(move, three),
        "a move, PlayBots and an empty PlayBots": rig.in_turn(move, three, idle),
        "released seven calls": rig.in_turn(*[old_move] * 4, *[old_suggest] * 3),
    }


def the_rest(server, work, seed, found):
    early, late = (Work(server, seed, skip=skip) for skip in (20, 2000))
    uno = measures.uno()
    more = {
        "gRPC ApplyMove, narrated": measures.grpc_moves(server, work.grpc_narrated),
        "JSON ApplyMove, narrated": measures.json_moves(server, work.json_narrated),
        "asyncio client": crowd.cost(server),
        "boardgame.io": measures.boardgame_io(),
        f"gRPC, {MANY} connections": measures.grpc_moves(server, work.grpc, connections=MANY),
        "gRPC, 20 moves in": measures.grpc_moves(server, early.grpc, 240),
        "gRPC, 2,000 moves in": measures.grpc_moves(server, late.grpc, 240),
        "state characters, 2,000 moves in": late.state_size,
        "library steps/s": measures.library(),
        "uno env.step steps/s": uno["env"],
        "start-up s": measures.start_up(),
    }
    for game in OTHER_GAMES:
        more[f"gRPC, {game}"] = measures.grpc_moves(server, Work(server, seed, game).grpc, 160)
    for one in ("gRPC", "JSON"):
        rate = more[f"{one} arrivals/s"] = found[f"{one} ApplyMove"].per_second / 2
        for beside, load in (
            ("", nullcontext()),
            (", bots", measures.busy_bots(server, work)),
            (", batches", measures.batches_beside(server, work, one)),
        ):
            with load:
                p50, p99 = measures.latency(server, work, one, rate)
            more |= {f"{one} p50 ms{beside}": p50, f"{one} p99 ms{beside}": p99}
    return more


def spread(values):
    figures = (median(values), min(values), max(values))
    return "{} ({} to {})".format(*(f"{x:,.0f}" if x >= 50 else f"{x:.2f}" for x in figures))


def report(rounds):
    costs = {name: seen for name, seen in rounds.items() if isinstance(seen[0], rig.Cost)}
    plain = rounds | {name: [one.microseconds for one in seen] for name, seen in costs.items()}
    print("| ratio | median (range) |\n|---|---|")
    for over, under in RATIOS:
        if over in plain and under in plain:
            ratios = [a / b for a, b in zip(plain[over], plain[under], strict=True)]
            print(f"| {over} / {under} | {spread(ratios)} |")
    print("\n| work | server CPU, µs each | a second |\n|---|---|---|")
    for name, seen in costs.items():
        print(f"| {name} | {spread(plain[name])} | {median(c.per_second for c in seen):,.0f} |")
    print("\n| measure | median (range) |\n|---|---|")
    for name in [name for name in rounds if name not in costs]:
        print(f"| {name} | {spread(plain[name])} |")
    return plain


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--quick", action="store_true", help="only moves and their echoes")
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
        measures.pinned_release() as release,
        measures.grpc_echo_server() as grpc_echo,
        measures.json_echo_server() as json_echo,
    ):
        transports(server, release, Work(server, seed=0), (grpc_echo, json_echo))  # Warms up.
        for seed in tqdm(range(1, args.rounds + 1), desc="rounds", disable=None):
            work = Work(server, seed)
            found = transports(server, release, work, (grpc_echo, json_echo))
            if not args.quick:
                found |= bots(server, release, work, found) | the_rest(server, work, seed, found)
            for name, value in found.items():
                rounds[name].append(value)
    plain = report(rounds)
    if args.chart:
        bars = [(name, median(plain[name]), "Move" in name) for name in CHARTED if name in plain]
        args.chart.write_text(bar_chart("Server CPU for one move (less is better)", bars))
    if not args.quick:
        print("\n| worker | MB after a tenth of the soak | after all |\n|---|---|---|", flush=True)
        for role, (early, late) in measures.soak().items():
            print(f"| {role} | {early:.1f} | {late:.1f} |")


main()
