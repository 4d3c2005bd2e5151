"""The `ronda` command."""

import argparse
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from ronda_engine import Refusal
from ronda_service.cli import commands
from ronda_service.usage import UsageError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see `{self.prog} --help`")


def _unknown(extras: list[str]) -> str:
    """Names a flag but never a value, which may be a key."""
    flags = [extra.partition("=")[0] for extra in extras if extra.startswith("--")]
    if not flags:
        return "there are too many arguments, or an unknown one"
    if flags[0].startswith(("--api-key", "--state-key")):
        return f"there is no {flags[0]}: keys go in RONDA_API_KEYS and RONDA_STATE_KEYS"
    return f"there is no {flags[0]}"


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="ronda", description="A stateless referee for Moroccan card games.")
    parser.add_argument("--version", action="version", version=f"ronda {version('ronda')}")
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{found.name}")
        subparser = subcommands.add_parser(
            found.name, help=command.__doc__, description=command.__doc__, allow_abbrev=False
        )
        subparser.set_defaults(run=command.run, complain=subparser.error)
        command.configure(subparser)
    try:
        args, extras = parser.parse_known_args(arguments)
        if extras:
            args.complain(_unknown(extras))
        status: int = args.run(args)
        sys.stdout.flush()
    except (UsageError, Refusal) as error:
        print(f"ronda: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # A pager has quit. Python flushes once more on exit, so give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
