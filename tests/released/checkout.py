"""Runs the real code of a release, taken from git, with today's interpreter and libraries."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.programs import program
from tests.support.server import Server, clean_environment

ROOT = Path(__file__).parents[2]
SOURCES = {
    "ronda": "proto",
    "ronda_engine": "engine",
    "ronda_service": "service",
    "ronda_table": "clients/table",
}
_WHERE = """
import importlib.util, sys
for name in sys.argv[1:]:
    print(importlib.util.find_spec(name).origin)
"""


@contextmanager
def released_server(commit, *flags, **variables):
    """A `Server` of that commit. Without it the test is skipped, except in CI, where it fails."""
    git = [program("git"), "-C", ROOT]
    if subprocess.run([*git, "cat-file", "-e", commit], capture_output=True).returncode:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"commit {commit} is not in this clone's history")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = subprocess.check_output([*git, "archive", commit, *SOURCES.values()])
        subprocess.run([program("tar"), "-x", "-C", folder], input=archive, check=True)
        path = os.pathsep.join(str(folder / source) for source in SOURCES.values())
        _assert_imports_from(folder, path)
        command = (sys.executable, "-m", "ronda_service")
        with Server(*flags, command=command, PYTHONPATH=path, **variables) as server:
            contract = (folder / "proto/ronda/v1/openapi.json").read_bytes()
            assert server.fetch("/openapi.json")[2] == contract, "today's code is serving"
            yield server


def _assert_imports_from(folder, path):
    """Today's packages are installed too, and a test of today against today would pass."""
    command, environment = (
        [sys.executable, "-c", _WHERE, *SOURCES],
        clean_environment(PYTHONPATH=path),
    )
    found = subprocess.check_output(command, env=environment, text=True).splitlines()
    assert found == [str(folder / at / package / "__init__.py") for package, at in SOURCES.items()]
