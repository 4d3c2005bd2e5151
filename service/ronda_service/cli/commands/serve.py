"""Serve the referee over gRPC and JSON."""

import argparse
import fcntl
import os
import tempfile
from dataclasses import replace
from pathlib import Path

from ronda_service.config import keys, settings
from ronda_service.errors import UsageError
from ronda_service.telemetry import logs

_LONGEST_TMPDIR = 78
"""Leaves room for a socket's name within the 104 bytes that every Unix allows."""


def configure(parser: argparse.ArgumentParser) -> None:
    settings.add_flags(parser)


def run(args: argparse.Namespace) -> int:
    chosen = settings.read(args, os.environ)
    logs.configure(chosen.log_level)
    for name, meant in settings.misspelled(os.environ).items():
        logs.log("warning", "variable ignored", variable=name, didYouMean=meant)
    for doubt in keys.suspect_api_keys(chosen.api_keys):
        logs.log("warning", "suspect key", message=doubt)
    with _private_folder() as folder:
        # The lock keeps systemd's cleaner of temporary files away from the sockets.
        fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)
        os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # Its own log lines are not JSON.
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
            server.serve(chosen, Path(folder), grpc_port, http_port)
    return 0


def _private_folder() -> tempfile.TemporaryDirectory[str]:
    try:
        if len(os.fsencode(tempfile.gettempdir())) > _LONGEST_TMPDIR:
            raise UsageError(f"TMPDIR must be a path of at most {_LONGEST_TMPDIR} bytes")
        return tempfile.TemporaryDirectory(prefix="ronda-")
    except OSError as error:
        raise UsageError(f"TMPDIR must be a writable folder ({error.strerror})") from None
