"""Print a new random key, for RONDA_STATE_KEYS or RONDA_API_KEYS."""

import argparse

from ronda_service.config.keys import new_key


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Keep it secret: a state key opens every hand of every match it seals."


def run(_args: argparse.Namespace) -> int:
    print(new_key())
    return 0
