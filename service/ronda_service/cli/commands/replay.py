"""Tell a recorded match as a story: each card, capture and point, with its reason."""

import argparse
import contextlib
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import ronda_engine as engine
from ronda_api.limits import MAX_REVIEW_MOVES
from ronda_engine.fairness import commitment
from ronda_engine.hints import Decision, LazyReview
from ronda_narration import Audience
from ronda_narration.language import LANGUAGES, code_of
from ronda_narration.story import Story
from ronda_service.cli.arguments import commitment_of
from ronda_service.usage import UsageError

if TYPE_CHECKING:
    from ronda.v1.service_pb2 import StartMatchRequest

_TRIM = "remove the space or line break around it"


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
    if args.commitment is not None:
        _check_commitment(record.start, first.match.seed, commitment_of(args.commitment))
    legal, last = _legal_part(first.match, moves)
    if legal < len(moves) and (trimmed := record.start.seed.strip()) not in ("", last.seed):
        record.start.seed = trimmed
        if _legal_part(requests.recorded_start(record).match, moves)[0] > legal:
            raise UsageError(f"start.seed deals other cards than these moves need; {_TRIM}")
    audience = _audience(requests.audience(record) or Audience(), args.language)
    if args.review is not None:
        _check_review(last, args.review, public=args.public)

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    story = Story(first, audience, print, private=not args.public)
    status = 0
    decisions: dict[int, Decision] = {}
    for index, (seat, move) in enumerate(moves):
        # In parts, so that the story of a long match begins at once.
        if args.review is not None and index % MAX_REVIEW_MOVES == 0:
            part = moves[index : min(index + MAX_REVIEW_MOVES, legal)]
            decisions |= _review(story.match, part, args.review, index)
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


def _check_commitment(start: "StartMatchRequest", seed: str, expected: str) -> None:
    if commitment(seed) == expected:
        return
    if start.seed_shares:
        raise UsageError("start.seedShares do not match --commitment; their order counts")
    advice = _TRIM if commitment(seed.strip()) == expected else "its case and spaces count"
    raise UsageError(f"start.seed does not match --commitment; {advice}")


def _legal_part(
    match: engine.Match, moves: list[tuple[int, engine.Move]]
) -> tuple[int, engine.Match]:
    """How many moves are legal, and the match after them."""
    last = match
    with contextlib.suppress(engine.Refusal):
        for step in engine.replay(match, moves):
            last = step.match
    return last.revision - match.revision, last


def _check_review(last: engine.Match, seat: int, *, public: bool) -> None:
    if last.game.name != "ronda":
        raise UsageError(f"--review judges only Ronda, and this record is of {last.ruleset}")
    if not 0 <= seat < last.seat_count:
        raise UsageError(f"--review must be a seat from 0 to {last.seat_count - 1}")
    if public and engine.ending(last) is None:
        raise UsageError(
            "--public --review needs a finished match, since a review names unplayed cards"
        )


def _review(
    match: engine.Match, moves: list[tuple[int, engine.Move]], seat: int, first: int
) -> dict[int, Decision]:
    """The seat's decisions by their place in the record, of which `moves` begin at `first`."""
    from tqdm import tqdm

    bar = tqdm(LazyReview(match, moves, seat), unit="card", leave=False, disable=None)
    return {first + one.index: one for one in bar}
