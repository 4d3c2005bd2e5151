"""Runs the programs that deploy/ configures, on loopback."""

import contextlib
import socket
import subprocess
from pathlib import Path

from tests.support.processes import stop
from tests.support.waiting import wait_until

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"


def substituted(path, changes):
    """A shipped file with some texts changed, each of which it must hold."""
    text = path.read_text()
    for old, new in changes.items():
        assert old in text, f"{path.name} no longer holds {old}"
        text = text.replace(old, str(new))
    return text


def output(*command, **settings):
    """What a command printed. It must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=240, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def listening(command, port, log):
    """Runs a server for the length of the block, which starts once its port is open."""
    with log.open("wb") as file:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file)

    def listens():
        assert process.poll() is None, log.read_text()
        return is_open(port)

    try:
        wait_until(listens, f"{command[0]} listens")
        yield
    finally:
        stop(process, seconds=30)
