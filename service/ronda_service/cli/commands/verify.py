"""Check a revealed seed or its shares against their commitments, and print the deals."""

import argparse
import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ronda_service.cli.arguments import commitment_of, rule_options
from ronda_service.usage import UsageError

if TYPE_CHECKING:
    from ronda_engine.fairness import Round

_SPACES = "It would match without the spaces or line break around it."


class _Verdict(NamedTuple):
    seed: str
    matches: bool
    lines: list[str]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", help="result.seed, exactly as it was revealed")
    parser.add_argument("--commitment", help="seedCommitment, as it was received at the start")
    parser.add_argument(
        "--share", action="append", help="a revealed seed share; repeat it for each, in order"
    )
    parser.add_argument(
        "--share-commitment",
        action="append",
        metavar="SHA256",
        help="a share's commitment, from the list held before the start; repeat it for each",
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

    with_shares = args.share or args.share_commitment
    seed, matches, lines = _check_shares(args) if with_shares else _check_seed(args)
    rounds = _rounds(args, seed if matches else "")
    shown = rounds if matches else []
    if args.json:
        dealt = [
            {**one._asdict(), "deals": [deal._asdict() for deal in one.deals]} for one in shown
        ]
        report = {"matches": matches, "commitment": commitment(seed), "rounds": dealt}
        print(json.dumps(report | {"seed": seed} if with_shares else report))
    else:
        print(*lines, sep="\n")
        for one in shown:
            print("", *_lines(one), sep="\n")
    return 0 if matches else 1


def _check_seed(args: argparse.Namespace) -> _Verdict:
    from ronda_engine.fairness import commitment
    from ronda_engine.setups import check_seed

    if args.seed is None or args.commitment is None:
        raise UsageError("give --seed and --commitment, or each --share and --share-commitment")
    seed, expected = args.seed, commitment_of(args.commitment)
    check_seed(seed.strip())
    if commitment(seed) == expected:
        return _Verdict(seed, True, ["The seed matches the commitment."])
    lines = [f"The seed does NOT match the commitment: its SHA-256 is {commitment(seed)}."]
    if commitment(seed.strip()) == expected:
        lines.append(_SPACES)
    elif commitment(expected) == seed.strip().lower():
        lines.append("It would match with --seed and --commitment exchanged.")
    return _Verdict(seed, False, lines)


def _check_shares(args: argparse.Namespace) -> _Verdict:
    from ronda_engine.fairness import MAX_SHARES, commitment, seed_of_shares

    shares = _hex_texts(args.share, "--share")
    held = _hex_texts(args.share_commitment, "--share-commitment")
    if not 2 <= len(shares) == len(held) <= MAX_SHARES:
        raise UsageError(
            f"give --share from 2 to {MAX_SHARES} times, and --share-commitment as often"
        )
    seed, actual = seed_of_shares(shares), [commitment(share) for share in shares]
    faults = [
        f"Share {place} does NOT match its commitment: its SHA-256 is {ours}."
        for place, (ours, theirs) in enumerate(zip(actual, held, strict=True), 1)
        if ours != theirs
    ]
    if faults and sorted(actual) == sorted(held):
        faults.append("They would match in another order, which gives another seed.")
    if args.seed not in (None, seed):
        faults.append(f"The seed is NOT the one that the shares give, which is {seed}.")
        if args.seed.strip() == seed:
            faults.append(_SPACES)
    if args.commitment is not None and commitment_of(args.commitment) != commitment(seed):
        faults.append("The commitment is NOT that of the seed which the shares give.")
    passed = ["Every share matches its commitment.", f"They give the seed {seed}."]
    return _Verdict(seed, not faults, faults or passed)


def _hex_texts(texts: list[str] | None, flag: str) -> list[str]:
    tidy = [text.strip().lower() for text in texts or ()]
    if not all(re.fullmatch("[0-9a-f]{64}", text) for text in tidy):
        raise UsageError(f"each {flag} must be 64 hex digits")
    return tidy


def _rounds(args: argparse.Namespace, seed: str) -> "list[Round]":
    from ronda_engine.fairness import rounds

    if args.ruleset is None:
        for name in ("seat_count", "option", "dealer", "rounds"):
            if getattr(args, name) is not None:
                raise UsageError(f"--{name.replace('_', '-')} needs --ruleset")
        return []
    return rounds(
        args.ruleset,
        seed=seed,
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
