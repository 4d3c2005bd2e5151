"""Installed outside the checkout, with no extras, the service and the client work."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.callers import Grpc, Http, next_move
from tests.support.programs import program
from tests.support.server import Server

ROOT = Path(__file__).parents[1]
UV = Path(sys.executable).with_name("uv")


def run(*command, cwd=None):
    ended = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def wheel(project, folder):
    """Built by way of an sdist, as `python -m build` does."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT / project)
    return next(folder.glob("*.whl"))


def git_url(project, folder):
    git = program("git")
    ignored = shutil.ignore_patterns(".git", ".venv", ".bench", ".*_cache", "node_modules")
    shutil.copytree(ROOT, folder, ignore=ignored)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for arguments in (("init",), ("add", "."), (*author, "commit", "-m", "All")):
        run(git, *arguments, cwd=folder)
    return f"git+{folder.as_uri()}" + (f"#subdirectory={project}" if project else "")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs into a new environment, and gives its folder of commands."""
    monkeypatch.chdir(tmp_path)

    def into_a_new_environment(*arguments):
        run(UV, "venv", "--python", sys.executable, "venv")
        run(UV, "pip", "install", "--python", "venv", *arguments)
        return tmp_path / "venv/bin"

    return into_a_new_environment


def floors(project):
    """Each dependency at the lowest version that the project allows."""
    table = tomllib.loads((ROOT / project / "pyproject.toml").read_text())["project"]
    return [re.sub(r">=([\d.]+)(,<[\d.]+)?", r"==\1", one) for one in table["dependencies"]]


@pytest.mark.parametrize(
    ("source", "versions"),
    [(wheel, floors("")), (git_url, ["-c", ROOT / "requirements.lock"])],
    ids=["a wheel on the lowest versions", "a git URL on the locked versions"],
)
def test_an_installed_copy_serves(install, source, versions, tmp_path):
    commands = install(source("", tmp_path / "source"), *versions)
    with Server(command=(commands / "ronda",)) as server, Http(server) as http, Grpc(server) as rpc:
        move = next_move(http.start()) | {"narrate": {"language": "ar"}}
        assert http.call("ApplyMove", move) == rpc.call("ApplyMove", move)
        assert "\N{ARABIC LETTER ALEF}" in http.call("ApplyMove", move)["seats"][1]["prompt"]
        for path in ("/", "/assets/ronda.js", "/docs", "/openapi.json", "/metrics"):
            assert server.fetch(path)[0] == 200, path
        run(commands / "python", ROOT / "clients/examples/match.py", server.target)


@pytest.mark.parametrize(
    ("source", "versions"),
    [(wheel, floors("clients/python")), (git_url, ["marshmallow<4"])],
    ids=["a wheel on the lowest versions", "a git URL on the newest"],
)
def test_the_client_installs_alone_and_plays(install, source, versions, tmp_path, server):
    python = install(source("clients/python", tmp_path / "source"), *versions) / "python"
    listed = json.loads(run(UV, "pip", "list", "--format", "json", "--python", python))
    theirs = {"marshmallow", "packaging", "typing-extensions"}
    assert {one["name"] for one in listed} - theirs == {
        *("ronda-client", "grpcio", "protobuf", "googleapis-common-protos")
    }
    run(python, "-W", "error", ROOT / "clients/examples/match.py", server.target)


@pytest.mark.parametrize("platform", ["x86_64-apple-darwin", "aarch64-apple-darwin", "windows"])
def test_the_lock_has_a_wheel_for_everything_on(platform, tmp_path):
    flags = ("--dry-run", "--no-deps", "--only-binary", ":all:", "--target", tmp_path)
    run(
        UV,
        "pip",
        "install",
        *flags,
        "--python-platform",
        platform,
        "-r",
        ROOT / "requirements.lock",
    )
