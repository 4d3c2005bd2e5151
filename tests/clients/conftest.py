import asyncio
import contextlib

import pytest

from ronda_client import AsyncClient, Client
from tests.clients.js.running import API_KEY
from tests.clients.python_clients import Awaited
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


@pytest.fixture(params=["blocking", "asyncio", "stream"])
def connect(request):
    with asyncio.Runner() as runner, contextlib.ExitStack() as stack:

        def make(target, **settings):
            if request.param == "blocking":
                client = Client(target, **settings)
            else:
                stream = request.param == "stream"
                client = Awaited(runner, AsyncClient(target, stream=stream, **settings))
            stack.callback(client.close)
            return client

        yield make


@pytest.fixture
def client(connect, server):
    return connect(server.target)


@pytest.fixture(scope="module")
def state(server):
    return server.post("start", {"ruleset": "ronda-classic", "seed": "tea"})[1]["state"]
