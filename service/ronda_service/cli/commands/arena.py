"""Play the computer's levels against each other, and report how often each wins."""

import argparse
import json
from itertools import combinations, pairwise
from typing import TYPE_CHECKING, Any

from ronda_service.cli.arguments import rule_options
from ronda_service.usage import UsageError

if TYPE_CHECKING:
    from ronda_service.cli.arena import Contest

_ROW = "{:<16}  {:<16}  {:>7}  {:>6}  {:>14}  {:>11}  {:>7}  {:>6}"
_HEADINGS = (
    "player",
    "against",
    "matches",
    "won",
    "95% interval",
    "moves/match",
    "mean ms",
    "p99 ms",
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "players",
        nargs="*",
        metavar="PLAYER",
        help="a level (1 to 10, easy, medium or hard), or a habit such as cautious (Ronda), "
        "never-lie (Kdoub) or counter (Kent); each takes one side against every later one, which "
        "takes the other sides; by default hard medium easy",
    )
    parser.add_argument(
        "--ladder",
        action="store_true",
        help="each player meets only the next; by default every level, from 10 down",
    )
    parser.add_argument("--ruleset", default="ronda-classic", help="by default ronda-classic")
    parser.add_argument("--seat-count", type=int, help="by default the ruleset's smallest")
    parser.add_argument(
        "--option", action="append", metavar="NAME=VALUE", help="a rule option; may be repeated"
    )
    parser.add_argument(
        "--matches",
        type=int,
        default=100,
        help="for each pair, rounded up so that every deal is played from every side; "
        "by default 100",
    )
    parser.add_argument("--seed", default="arena", help="fixes the deals and the players' luck")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    import ronda_engine as engine
    from ronda_engine.setups import check_seed
    from ronda_service.cli.arena import Contest, Terms

    if args.matches < 1:
        raise UsageError("--matches must be 1 or more")
    check_seed(args.seed)
    terms = Terms(args.ruleset, args.seat_count, rule_options(args.option), args.seed)
    sample = terms.deal(0)
    sides = len(engine.scores(sample))
    deals = -(-args.matches // sides)
    players = _players(args.players, sample.game.name, ladder=args.ladder)
    pairs = pairwise(players) if args.ladder else combinations(players, 2)
    contests = [Contest(*pair) for pair in pairs]
    # The bar goes to standard error, and only if that is a terminal.
    with tqdm(total=len(contests) * deals * sides, unit="match", leave=False, disable=None) as bar:
        for contest in contests:
            bar.set_description(f"{contest.player} against {contest.opponent}", refresh=False)
            for _ in contest.play(terms, deals):
                bar.set_postfix_str(f"won {contest.wins / contest.matches:.0%}", refresh=False)
                bar.update()
    results = [_result(contest) for contest in contests]
    if args.json:
        report = {
            "ruleset": sample.ruleset,
            "seatCount": sample.seat_count,
            "options": engine.view(sample).public.options,
            "seed": args.seed,
            "evenWinRate": 1 / sides,
            "results": results,
        }
        print(json.dumps(report))
    else:
        print(
            f"{sample.ruleset}, {sample.seat_count} seats; equal players win {1 / sides:.0%} each"
        )
        print(_ROW.format(*_HEADINGS), *map(_line, results), sep="\n")
    return 0


def _players(texts: list[str], game: str, *, ladder: bool) -> list[str]:
    from ronda_engine.bots import PLAYERS
    from ronda_engine.bots.levels import LEVELS
    from ronda_engine.core.errors import one_of

    usual = list(map(str, reversed(LEVELS))) if ladder else ["hard", "medium", "easy"]
    players = [text.strip().lower() for text in texts] or usual
    named = ("easy", "medium", "hard", *PLAYERS[game].habits)
    if not set(players) <= {*named, *map(str, LEVELS)}:
        raise UsageError(f"a PLAYER of this ruleset must be {one_of(named)}, or from 1 to 10")
    if len(players) < 2:
        raise UsageError("name two or more players, such as `ronda arena hard medium`")
    return players


def _result(contest: "Contest") -> dict[str, Any]:
    from ronda_service.cli.arena import interval

    # A side can win, or lose, before it has moved.
    times = sorted(seconds * 1000 for seconds in contest.think_seconds) or [0.0]
    return {
        "player": contest.player,
        "opponent": contest.opponent,
        "matches": contest.matches,
        "wins": contest.wins,
        "winRate": contest.wins / contest.matches,
        "interval": interval(contest.wins, contest.matches),
        "movesPerMatch": contest.moves / contest.matches,
        "meanThinkMs": sum(times) / len(times),
        "p99ThinkMs": times[len(times) * 99 // 100],
    }


def _line(result: dict[str, Any]) -> str:
    low, high = result["interval"]
    return _ROW.format(
        result["player"],
        result["opponent"],
        result["matches"],
        f"{result['winRate']:.1%}",
        f"{low:.1%}-{high:.1%}",
        f"{result['movesPerMatch']:.0f}",
        f"{result['meanThinkMs']:.2f}",
        f"{result['p99ThinkMs']:.1f}",
    )
