"""Check a revealed seed against its commitment, and print the deals it gives."""

import argparse
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ronda_service.cli.arguments import commitment_of, rule_options
from ronda_service.errors import UsageError

if TYPE_CHECKING:
    from ronda_engine.fairness import Round


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", required=True, help="result.seed, exactly as it was revealed")
    parser.add_argument(
        "--commitment", required=True, help="seedCommitment, as it was received at the start"
    )
    parser.add_argument("--ruleset", help="print the deals of this ruleset")
    parser.add_argument("--seat-count", type=int, help="by default the ruleset's smallest")
    parser.add_argument(
        "--option",
        action="append",
        metavar="NAME=VALUE",
        help="an option the match was started with; may be repeated",
    )
    parser.add_argument(
        "--dealer", type=int, help="the dealer of round 1; by default the last seat"
    )
    parser.add_argument("--rounds", type=int, help="how many rounds or legs to print; by default 1")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    from ronda_engine.fairness import commitment
    from ronda_engine.setups import check_seed

    expected = commitment_of(args.commitment)
    check_seed(args.seed)
    rounds = _rounds(args)
    actual = commitment(args.seed)
    matches = actual == expected
    if args.json:
        rounds = rounds if matches else []
        dealt = [
            {**one._asdict(), "deals": [deal._asdict() for deal in one.deals]} for one in rounds
        ]
        print(json.dumps({"matches": matches, "commitment": actual, "rounds": dealt}))
    elif matches:
        print("The seed matches the commitment.")
        for one in rounds:
            print("", *_lines(one), sep="\n")
    else:
        print(f"The seed does NOT match the commitment: its SHA-256 is {actual}.")
        if commitment(args.seed.strip()) == expected:
            print("It would match without the spaces around it.")
        elif commitment(expected) == args.seed.strip().lower():
            print("It would match with --seed and --commitment exchanged.")
    return 0 if matches else 1


def _rounds(args: argparse.Namespace) -> "list[Round]":
    from ronda_engine.fairness import rounds

    if args.ruleset is None:
        for name in ("seat_count", "option", "dealer", "rounds"):
            if getattr(args, name) is not None:
                raise UsageError(f"--{name.replace('_', '-')} needs --ruleset")
        return []
    return rounds(
        args.ruleset,
        seed=args.seed,
        seat_count=args.seat_count,
        options=rule_options(args.option),
        dealer=args.dealer,
        count=1 if args.rounds is None else args.rounds,
    )


def _lines(dealt: "Round") -> Iterator[str]:
    yield f"Round {dealt.number}, dealt by seat {dealt.dealer}"
    for number, deal in enumerate(dealt.deals, 1):
        yield f"  Deal {number}"
        for seat, hand in enumerate(deal.hands):
            yield f"    seat {seat}: {' '.join(hand)}"
        if deal.table:
            yield f"    table:  {' '.join(deal.table)}"
    if dealt.stock:
        yield f"  Stock, top first: {' '.join(dealt.stock)}"
