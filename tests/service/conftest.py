import pytest

from tests.support.doors import Grpc, Http


@pytest.fixture(params=[Http, Grpc], ids=["http", "grpc"])
def door_kind(request):
    return request.param


@pytest.fixture
def door(door_kind, server):
    with door_kind(server) as opened:
        yield opened


@pytest.fixture
def http(server):
    with Http(server) as opened:
        yield opened


@pytest.fixture
def rpc(server):
    with Grpc(server) as opened:
        yield opened
