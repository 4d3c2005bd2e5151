import pytest

from tests.released import pins
from tests.released.checkout import released_server


@pytest.fixture(scope="module", params=pins.RELEASES)
def release(request):
    """The commit of each pinned release."""
    return request.param


@pytest.fixture(scope="module")
def old_server(release):
    """That release as a replica beside `server`: it has the same key, and InspectMatch on."""
    with released_server(release, RONDA_INSPECT="true") as running:
        yield running
