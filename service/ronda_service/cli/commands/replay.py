"""Tell a recorded match as a story: each card, capture and point, with its reason."""

import argparse
import contextlib
import io
import sys
from pathlib import Path

import ronda_engine as engine
from ronda_engine.fairness import commitment
from ronda_engine.hints import Decision, LazyReview
from ronda_narration import Audience
from ronda_narration.language import LANGUAGES, code_of
from ronda_narration.story import Story
from ronda_service.cli.arguments import commitment_of
from ronda_service.usage import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a ReplayMatch request in JSON; - for stdin")
    parser.add_argument(
        "--commitment", help="the match's seedCommitment; stops if the record has another seed"
    )
    parser.add_argument(
        "--public", action="store_true", help="leave out what only one seat was shown"
    )
    parser.add_argument(
        "--language", help=f"one of {', '.join(LANGUAGES)} (default: the record's, or else en)"
    )
    parser.add_argument(
        "--review", metavar="SEAT", type=int, help="judge each card that this seat chose, in Ronda"
    )


def run(args: argparse.Namespace) -> int:
    from google.protobuf.json_format import MessageToDict

    from ronda.v1.service_pb2 import ReplayMatchRequest
    from ronda_api import requests
    from ronda_api.json_request import read_request

    record = read_request(_read(args.file), ReplayMatchRequest, most_moves=None)
    if record.state:
        raise UsageError("the record has a state, which only a server can open; give its start")
    moves = requests.recorded_moves(record, most=None)
    first = requests.recorded_start(record)
    actual = commitment(first.match.seed)
    if args.commitment is not None and commitment_of(args.commitment) != actual:
        if record.start.seed_shares:
            raise UsageError("start.seedShares do not match --commitment; their order counts")
        raise UsageError("start.seed does not match --commitment; its case and spaces count")
    audience = _audience(requests.audience(record) or Audience(), args.language)
    decisions = {} if args.review is None else _review(first.match, moves, args.review)

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    story = Story(first, audience, print, private=not args.public)
    status = 0
    for index, (seat, move) in enumerate(moves):
        try:
            story.add(seat, engine.play(story.match, seat, move))
        except engine.Refusal as refusal:
            sent = MessageToDict(record.moves[index].move)
            story.refuse(seat, move, sent, refusal, later=len(moves) - index - 1)
            status = 1
            break
        if index in decisions:
            story.judge(seat, decisions[index])
    story.end()
    if args.review is not None:
        story.sum_up(args.review, list(decisions.values()))
    return status


def _read(name: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {name!r}: {error.strerror}") from None


def _audience(recorded: Audience, language: str | None) -> Audience:
    if language is None:
        return recorded
    if code_of(language) is None:
        known = ", ".join(LANGUAGES)
        print(f"ronda: --language is none of {known}, so this is in English", file=sys.stderr)
    return recorded._replace(language=language)


def _review(
    match: engine.Match, moves: list[tuple[int, engine.Move]], seat: int
) -> dict[int, Decision]:
    """The seat's decisions by their move, as far as the record is legal."""
    from tqdm import tqdm

    if match.game.name != "ronda":
        raise UsageError(f"--review judges only Ronda, and this record is of {match.ruleset}")
    if not 0 <= seat < match.seat_count:
        raise UsageError(f"--review must be a seat from 0 to {match.seat_count - 1}")
    legal = 0
    with contextlib.suppress(engine.Refusal):
        for _ in engine.replay(match, moves):
            legal += 1
    review = LazyReview(match, moves[:legal], seat)
    return {one.index: one for one in tqdm(review, unit="card", leave=False, disable=None)}
