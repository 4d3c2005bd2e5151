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
from ronda_service import commands
from ronda_service.faults import UsageError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see `{self.prog} --help`")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="ronda", description="A stateless referee for Moroccan card games.")
    parser.add_argument("--version", action="version", version=f"ronda {version('ronda')}")
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{found.name}")
        subparser = subcommands.add_parser(
            found.name, help=command.__doc__, description=command.__doc__, allow_abbrev=False
        )
        subparser.set_defaults(run=command.run)
        command.configure(subparser)
    try:
        args = parser.parse_args(arguments)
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
