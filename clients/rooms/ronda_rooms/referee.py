"""Runs `ronda serve` as a child, for `--with-referee`."""

import ctypes
import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_PR_SET_PDEATHSIG = 1


@contextmanager
def own_referee(ended: threading.Event) -> Iterator[str]:
    """Gives its address. `ended` is set if it exits."""
    ronda = Path(sys.executable).with_name("ronda")
    # Only the keys carry over. Other settings, such as TLS, are meant for a referee of its own.
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("RONDA_") or name.startswith("RONDA_STATE_KEYS")
    }
    with subprocess.Popen(
        [ronda, "serve", "--grpc-port=0", "--http-port=0", "--workers=1", "--drain-seconds=0"],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,  # Ctrl-C stops the rooms first, and they stop the referee.
        preexec_fn=_follow_parent if sys.platform == "linux" else None,
    ) as child:
        lines = _echoed(child, ended)
        reader = threading.Thread(target=all, args=[lines], daemon=True)
        try:
            entries = (json.loads(line) for line in lines if line.startswith("{"))
            ready = next((entry for entry in entries if entry["event"] == "ready"), None)
            if ready is None:
                raise OSError("the referee did not start")
            reader.start()
            yield f"127.0.0.1:{ready['grpcPort']}"
            if child.poll() is not None or not reader.is_alive():
                raise OSError("the referee stopped")
        finally:
            child.terminate()
            if reader.is_alive():
                reader.join()


def _echoed(child: subprocess.Popen[str], ended: threading.Event) -> Iterator[str]:
    for line in child.stdout or ():
        sys.stderr.write(line)
        yield line
    child.wait()
    ended.set()


def _follow_parent() -> None:
    """Has Linux stop the referee even if the rooms are killed outright."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
