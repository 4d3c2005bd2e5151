import pytest

from tests.clients.js.running import API_KEY
from tests.support.browser import chromium
from tests.support.server import Server


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def keyed():
    """A shared server that wants `API_KEY`."""
    with Server("--drain-seconds", "0", RONDA_API_KEYS=API_KEY, RONDA_INSPECT="true") as server:
        yield server
