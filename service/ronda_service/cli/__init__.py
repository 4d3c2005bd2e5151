"""The `ronda` command and its subcommands."""

from ronda_service.cli.main import main

__all__ = ["main"]
