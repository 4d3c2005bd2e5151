"""What `make quick` covers, and how `make test` ends."""

import subprocess
import sys
from pathlib import Path

from tests.support.programs import program
from tests.support.server import clean_environment

ROOT = Path(__file__).parents[1]
SKIPPING = """
import pytest
from tests.support.programs import program

@pytest.mark.parametrize("name", ["promtool", "prometheus", "chromium"])
def test_a_program(name):
    program(name)

def test_another_reason():
    pytest.skip("run `npm ci`")
"""


def test_a_run_ends_with_what_it_skipped_and_what_to_install(tmp_path):
    (tmp_path / "test_skipping.py").write_text(SKIPPING)
    command = [sys.executable, "-m", "pytest", "-pxdist", "-n1", "-ptests.conftest"]
    variables = clean_environment(PATH=tmp_path, PYTHONPATH=ROOT, CI="")
    variables["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    printed = subprocess.check_output(command, cwd=tmp_path, env=variables, text=True)
    assert printed.splitlines()[-3:] == [
        "Tests skipped: 4.",
        "  3: on Debian, run `apt install chromium prometheus`",
        "  1: run `npm ci`",
    ]


def test_make_quick_covers_secrecy_playthroughs_and_keys():
    command = [program("make"), "quick", "--dry-run"]
    words = subprocess.check_output(command, cwd=ROOT, text=True).split()
    paths = [ROOT / word for word in words if word.startswith("tests/")]
    assert all(path.exists() for path in paths)
    assert {"test_secrecy", "test_playthroughs", "test_access"} < {path.stem for path in paths}
