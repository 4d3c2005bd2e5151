"""Serve the referee over gRPC and JSON."""

import argparse
import os
from dataclasses import replace

from ronda_service.config import keys, settings
from ronda_service.telemetry import logs
from ronda_service.usage import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    settings.add_flags(parser)


def run(args: argparse.Namespace) -> int:
    if not hasattr(os, "fork"):
        raise UsageError("`ronda serve` does not run on Windows; use WSL or the container image")
    chosen = settings.read(args, os.environ)
    logs.configure(chosen.log_level)
    for name, meant in settings.misspelled(os.environ).items():
        logs.log("warning", "variable ignored", variable=name, didYouMean=meant)
    for doubt in keys.suspect_api_keys(chosen.api_keys):
        logs.log("warning", "suspect key", message=doubt)
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # Its own log lines are not JSON.
    from ronda_service import server  # The other commands need none of its libraries.

    with (
        server.reserve(chosen.host, chosen.grpc_port, "--grpc-port") as grpc_port,
        server.reserve(chosen.host, chosen.http_port, "--http-port") as http_port,
    ):
        if not chosen.state_keys:
            path = keys.local_key_file(os.environ)
            chosen = replace(chosen, state_keys=keys.local_state_keys(path))
            why = "RONDA_STATE_KEYS is not set, so states are sealed with the key in this file"
            logs.log("notice", "local key", message=why, file=str(path))
        server.serve(chosen, grpc_port, http_port)
    return 0
