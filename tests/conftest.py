import pytest

from tests.support.programs import about_skips
from tests.support.server import Server


@pytest.fixture(scope="session")
def server():
    """A shared server with default settings, and InspectMatch on."""
    with Server(RONDA_INSPECT="true") as running:
        yield running


def pytest_unconfigure(config):
    """After pytest's own summary, so that a green run cannot hide what it left out."""
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    if terminal and (skipped := terminal.stats.get("skipped")):
        for line in about_skips([one.longrepr[2].removeprefix("Skipped: ") for one in skipped]):
            terminal.write_line(line, yellow=True)
