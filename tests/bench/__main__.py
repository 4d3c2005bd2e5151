"""`make bench`: interleaved rounds of every measure, then their medians as Markdown."""

import argparse
import os
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from tqdm import tqdm

from ronda_engine import RULESETS
from tests.bench import crowd, measures, rig
from tests.bench.chart import bar_chart
from tests.bench.measures import TRANSPORTS
from tests.bench.work import Work

OTHER_GAMES = [name for name in RULESETS if not name.startswith(("ronda", "sota-"))]
MANY = 10 * rig.CONNECTIONS
CHARTED = (
    *("gRPC echo", "gRPC ApplyMove", "JSON echo", "JSON ApplyMove"),
    *("gRPC AdvanceMatch", "JSON AdvanceMatch", "StreamMoves"),
    *("gRPC BatchApplyMoves", "JSON BatchApplyMoves", "boardgame.io"),
)
_FOR_EACH_TRANSPORT = (
    ("{} echo", "{} ApplyMove"),
    ("{} ApplyMove", "released {} ApplyMove"),
    ("{} BatchApplyMoves", "released {} BatchApplyMoves"),
    ("{} turn, AdvanceMatch", "released {} turn, three calls"),
    ("{} AdvanceMatch", "boardgame.io"),
    ("{} ApplyMove, narrated", "{} ApplyMove"),
    *((f"{{}} p99 ms, {other}", "{} p99 ms") for other in ("hard bots", "batches", "runs of bots")),
)
RATIOS = (
    *((a.format(one), b.format(one)) for a, b in _FOR_EACH_TRANSPORT for one in TRANSPORTS),
    ("library steps/s", "uno env.step steps/s"),
    ("gRPC, 2,000 moves in", "gRPC, 20 moves in"),
)


def transports(server, release, work, echoes):
    found, both = {}, (server, release)
    for one in TRANSPORTS:
        found[f"{one} echo"] = measures.echo(one, *echoes[one], work)
        for call, costs in (
            ("ApplyMove", measures.single_moves(one, both, work.moves)),
            ("BatchApplyMoves", measures.batched_moves(one, both, work)),
        ):
            found[f"{one} {call}"], found[f"released {one} {call}"] = costs
        turn, found[f"released {one} turn, three calls"] = measures.turns(one, *both, work)
        found[f"{one} turn, AdvanceMatch"] = turn
        found[f"{one} AdvanceMatch"] = rig.Cost(turn.microseconds / 4, turn.per_second * 4)
    return found


def waits(server, work, found):
    more = {}
    for one in TRANSPORTS:
        rate = more[f"{one} arrivals/s"] = found[f"{one} ApplyMove"].per_second / 2
        for beside, load in measures.neighbours(server, one, work).items():
            with load:
                figures = measures.latency(server, work, one, rate)
            for name, value in zip(("p50 ms", "p99 ms", "other moves/s"), figures, strict=True):
                more[f"{one} {name}{beside}"] = value
    return more


def the_rest(server, work, seed):
    def cost(requests, *more, transport="gRPC"):
        return measures.single_moves(transport, [server], requests, *more)[0]

    early, late = (Work(server, seed, skip=skip) for skip in (20, 2000))
    return {
        **{f"{one} ApplyMove, narrated": cost(work.narrated, transport=one) for one in TRANSPORTS},
        "StreamMoves": measures.stream_moves(server, work),
        "asyncio client": crowd.cost(server),
        "boardgame.io": measures.boardgame_io(),
        f"gRPC, {MANY} connections": cost(work.moves, 480, MANY),
        "gRPC, 20 moves in": cost(early.moves, 240),
        "gRPC, 2,000 moves in": cost(late.moves, 240),
        "state characters, 2,000 moves in": late.state_size,
        "library steps/s": measures.library(),
        "uno env.step steps/s": measures.uno()["env"],
        "start-up s": measures.start_up(),
        **{f"gRPC, {game}": cost(Work(server, seed, game).moves, 160) for game in OTHER_GAMES},
    }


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
    parser.add_argument("--quick", action="store_true", help="only moves, turns and waits")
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
        echoes = {"gRPC": grpc_echo, "JSON": json_echo}
        transports(server, release, Work(server, seed=0), echoes)  # Warms up.
        for seed in tqdm(range(1, args.rounds + 1), desc="rounds", disable=None):
            work = Work(server, seed)
            found = transports(server, release, work, echoes)
            found |= waits(server, work, found)
            if not args.quick:
                found |= the_rest(server, work, seed)
            for name, value in found.items():
                rounds[name].append(value)
    plain = report(rounds)
    if args.chart:
        bars = [
            (name, median(plain[name]), not name.endswith(("echo", ".io")))
            for name in CHARTED
            if name in plain
        ]
        args.chart.write_text(bar_chart("Server CPU for one move (less is better)", bars))
    if not args.quick:
        print(
            "\n| process | MB at rest | after a tenth of the soak | after all |\n|---|---|---|---|"
        )
        for name, sizes in measures.soak().items():
            print(f"| {name} | {' | '.join(f'{size:.1f}' for size in sizes)} |")


main()
