"""Serve the referee over gRPC and JSON."""

import argparse
import os
import tempfile
from dataclasses import replace
from pathlib import Path

from ronda_service import keys, logs, settings


def configure(parser: argparse.ArgumentParser) -> None:
    settings.add_flags(parser)


def run(args: argparse.Namespace) -> int:
    chosen = settings.read(args, os.environ)
    logs.configure(chosen.log_level)
    with tempfile.TemporaryDirectory(prefix="ronda-") as folder:
        # A fresh folder, named before prometheus-client is imported, or counts go astray.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        from ronda_service import server

        with (
            server.reserve(chosen.host, chosen.grpc_port, "--grpc-port") as grpc_port,
            server.reserve(chosen.host, chosen.http_port, "--http-port") as http_port,
        ):
            if not chosen.state_keys:
                path = keys.local_key_file(os.environ)
                chosen = replace(chosen, state_keys=keys.local_state_keys(path))
                why = "RONDA_STATE_KEYS is not set, so states are sealed with the key in this file"
                logs.log("notice", "local key", message=why, file=str(path))
            server.serve(
                chosen, Path(folder), grpc_port.getsockname()[1], http_port.getsockname()[1]
            )
    return 0
