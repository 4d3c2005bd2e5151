"""Helpers for the tests that hold both Python clients to the same behaviour."""

import pytest

from ronda_client import RondaError


class Awaited:
    """An `AsyncClient` that a test can use as it would a `Client`."""

    def __init__(self, runner, client):
        self._runner, self._client = runner, client

    def __getattr__(self, name):
        method = getattr(self._client, name)
        return lambda *args, **kwargs: self._runner.run(method(*args, **kwargs))


def refusal(call, *args, **kwargs):
    with pytest.raises(RondaError) as raised:
        call(*args, **kwargs)
    return raised.value
