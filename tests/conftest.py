import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def server():
    """A shared server with default settings, and InspectMatch on."""
    with Server(RONDA_INSPECT="true") as running:
        yield running
