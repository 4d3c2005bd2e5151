import fcntl
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import processes
from tests.support.programs import program
from tests.support.server import Server

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def folder(tmp_path_factory, worker_id):
    """What `make offline` writes, built once for all of pytest's processes."""
    program("npm")
    base = tmp_path_factory.getbasetemp()
    out = (base if worker_id == "master" else base.parent) / "offline"
    with out.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (out / "package.json").exists():
            make = [program("make"), "offline", f"OUT={out}", f"PYTHON={sys.executable}"]
            done = subprocess.run(make, cwd=ROOT, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr
    return out


@pytest.fixture(scope="module")
def device(folder):
    """The referee in Node, with the `fetch` and `post` of a server."""
    command = [program("node"), Path(__file__).with_name("relay.mjs"), folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as relay:
        try:
            yield Server.at({"httpPort": int(relay.stdout.readline()), "grpcPort": None})
        finally:
            processes.stop(relay)
