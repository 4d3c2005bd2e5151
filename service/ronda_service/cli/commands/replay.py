"""Tell a recorded match as a story: each card, capture and point, with its reason."""

import argparse
import sys
from pathlib import Path

from ronda_service.cli.arguments import commitment_of
from ronda_service.errors import UsageError

MAX_RECORD_BYTES = 16 << 20
"""More than the service takes, since a saved record is often indented."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a ReplayMatch request in JSON; - for stdin")
    parser.add_argument(
        "--commitment", help="the match's seedCommitment; stops if the record has another seed"
    )
    parser.add_argument(
        "--public", action="store_true", help="leave out what only one seat was shown"
    )


def run(args: argparse.Namespace) -> int:
    from google.protobuf.json_format import MessageToDict

    import ronda_engine as engine
    from ronda.v1.service_pb2 import ReplayMatchRequest
    from ronda_engine.fairness import commitment
    from ronda_service.api import requests
    from ronda_service.api.json_request import read_request
    from ronda_service.narration import Audience
    from ronda_service.narration.story import Story

    record = read_request(_read(args.file), ReplayMatchRequest)
    moves = requests.recorded_moves(record)
    actual = commitment(record.start.seed)
    if args.commitment is not None and commitment_of(args.commitment) != actual:
        raise UsageError("start.seed does not match --commitment; its case and spaces count")
    story = Story(requests.recorded_start(record), Audience(), print, private=not args.public)
    status = 0
    for index, (seat, move) in enumerate(moves):
        try:
            story.add(seat, engine.play(story.match, seat, move))
        except engine.Refusal as refusal:
            sent = MessageToDict(record.moves[index].move)
            story.refuse(seat, move, sent, refusal, later=len(moves) - index - 1)
            status = 1
            break
    story.end()
    return status


def _read(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            body = file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read {name!r}: {error.strerror}") from None
    if len(body) > MAX_RECORD_BYTES:
        raise UsageError(f"{name!r} is over {MAX_RECORD_BYTES >> 20} MiB, too large for a record")
    return body
