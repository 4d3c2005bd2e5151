"""The README's commands run, and the docs' links lead somewhere."""

import json
import re
import subprocess
from pathlib import Path

from tests.support.programs import program

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text()
RUN, FIRST_MOVE, WHOLE_MATCH, EXAMPLES = re.findall(r"```sh\n(.*?)```", README, re.S)
[REPLY] = re.findall(r"```json\n(.*?)```", README, re.S)


def shell(script):
    command = ["bash", "-euo", "pipefail", "-c", script]
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout


def test_make_run_serves():
    run = RUN.partition("#")[0]
    assert shell(f"{run} --dry-run --no-print-directory ARGS=").split()[-2:] == [
        ".venv/bin/ronda",
        "serve",
    ]


def cut_like(shown, whole):
    if isinstance(shown, dict):
        return {name: cut_like(part, whole[name]) for name, part in shown.items()}
    if isinstance(shown, list):
        return [cut_like(*pair) for pair in zip(shown, whole, strict=True)]
    return shown if shown == "…" else whole


def test_the_first_move_gets_the_reply_shown(server):
    program("curl")
    reply = json.loads(shell(FIRST_MOVE.replace("localhost:8080", f"127.0.0.1:{server.http_port}")))
    assert cut_like(json.loads(REPLY), reply) == json.loads(REPLY)


def test_the_whole_match_starts_with_a_clock(server):
    program("curl")
    call = WHOLE_MATCH.replace("localhost:8080", f"127.0.0.1:{server.http_port}")
    reply = json.loads(shell(call))
    assert reply["wakeAt"] == reply["clock"]["deadline"]
    assert reply["steps"][-1]["update"]["public"]["awaiting"] == [0]


def test_the_examples_are_the_ones_that_are_tested():
    """tests/clients runs each of them to the end of a match."""
    python, script = (line.split()[-1] for line in EXAMPLES.splitlines())
    assert (python, script) == ("clients/examples/match.py", "clients/examples/match.sh")
    assert (ROOT / script).stat().st_mode & 0o111


def test_every_link_leads_to_a_file_and_a_heading():
    pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("clients/*/README.md")]
    broken = []
    for page in pages:
        for link in re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)"\s]+)', page.read_text()):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
