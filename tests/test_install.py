"""Installed outside the checkout, with no extras, `ronda serve` works."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.doors import Grpc, Http, next_move
from tests.support.programs import program
from tests.support.server import Server

ROOT = Path(__file__).parents[1]
UV = Path(sys.executable).with_name("uv")


def run(*command, cwd=None):
    ended = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert ended.returncode == 0, ended.stdout + ended.stderr


def wheel(folder):
    """Built by way of an sdist, as `python -m build` does."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    git = program("git")
    ignored = shutil.ignore_patterns(".git", ".venv", ".bench", ".*_cache", "node_modules")
    shutil.copytree(ROOT, folder, ignore=ignored)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for arguments in (("init",), ("add", "."), (*author, "commit", "-m", "All")):
        run(git, *arguments, cwd=folder)
    return f"ronda @ git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves(source, tmp_path, monkeypatch):
    requirement, venv = source(tmp_path / "source"), tmp_path / "venv"
    monkeypatch.chdir(tmp_path)
    run(UV, "venv", "--python", sys.executable, venv)
    run(UV, "pip", "install", "--python", venv, "-c", ROOT / "requirements.lock", requirement)
    run(venv / "bin/python", "-c", "import ronda_client, ronda_engine")
    with Server(command=(venv / "bin/ronda",)) as server, Http(server) as http, Grpc(server) as rpc:
        move = next_move(http.start())
        assert rpc.call("ApplyMove", move)["public"]["revision"] == 1
        for path in ("/", "/assets/ronda.js", "/docs", "/openapi.json", "/metrics"):
            assert server.fetch(path)[0] == 200, path
