"""The examples and the code of docs/python.md, against a real server."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from ronda_engine import fairness
from tests.support.processes import free_port
from tests.support.programs import program

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/python.md").read_text(encoding="utf-8")


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def story_of(done):
    """The lines that an example told, between the commitment and its seed."""
    assert (done.returncode, done.stderr) == (0, "")
    first, *told, last = done.stdout.splitlines()
    assert (first, last) == (f"Commitment: {fairness.commitment('tea')}", "Seed: tea")
    assert len(told) > 10
    return "".join(told)


def test_the_python_example(server):
    command = sys.executable, ROOT / "clients/examples/match.py", server.target
    story_of(run(*command, "kent", "en", "tea"))
    assert not re.search("[a-z]", story_of(run(*command, "sota-messkhota", "ar", "tea")))


def test_the_curl_example(server, monkeypatch):
    program("curl")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    script = ROOT / "clients/examples/match.sh"
    # Nothing listens there, so the calls pass only if they keep away from the proxy.
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "elsewhere.test")
    story_of(run(script, server.url, "ronda-classic", "tea"))
    lost = run(script, f"{server.url}/nowhere")
    assert lost.returncode == 1
    assert "NOT_FOUND" in lost.stderr


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", PAGE, re.S), ids=lambda _: "")
def test_the_pages_code_prints_what_its_comments_say(server, capsys, code):
    exec(code.replace("127.0.0.1:50051", server.target), {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code)
