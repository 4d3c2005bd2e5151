"""Runs Node for the tests of the JavaScript client and the guides."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import program

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
CLIENT = ROOT / "clients/js"
TSC = CLIENT / "node_modules/typescript/bin/tsc"
API_KEY = "an-api-key-for-the-tests-of-clients"


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    assert found
    return found


def need_packages():
    """Missing development packages skip the test, except in CI, where they fail it."""
    program("node")
    if not (CLIENT / "node_modules").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run `npm ci` in clients/js")


def node(*arguments, cwd=CLIENT, **variables):
    return subprocess.run(
        [program("node"), *arguments],
        cwd=cwd,
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=120,
    )


def passes(suite, **variables):
    """Runs NAME.test.mjs of this folder."""
    done = node("--test-reporter=tap", HERE / f"{suite}.test.mjs", **variables)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"^# pass [1-9]", done.stdout, re.MULTILINE), done.stdout
