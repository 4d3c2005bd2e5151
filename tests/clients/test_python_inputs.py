"""The Python client reads plain data as the gateway does."""

import pytest

from ronda_client import Client, InvalidRequestError, to_dict
from tests.support.inputs import MOVES, OPTIONS


@pytest.fixture(scope="module")
def both(server):
    """Sends one request both ways, and gives the reply or the reason on which they agree."""
    methods = {"start": "start_match", "applyMove": "apply_move", "replay": "replay_match"}

    def send(verb, request):
        status, reply = server.post(verb, request)
        try:
            outcome = to_dict(getattr(client, methods[verb])(**request))
        except InvalidRequestError as error:
            outcome = error.reason
        assert outcome == (reply if status == 200 else reply["reason"])
        return outcome

    with Client(server.target) as client:
        yield send


@pytest.mark.parametrize(("given", "meaning"), OPTIONS, ids=str)
def test_options(both, given, meaning):
    start = {"ruleset": "ronda-classic", "seed": "tea"}
    started = both("start", start | {"options": given})
    replayed = both("replay", {"start": start | {"options": given}})
    if meaning is None:
        assert started == replayed == "MALFORMED_REQUEST"
    else:
        assert started == both("start", start | {"options": meaning})
        assert replayed["update"]["state"] == started["state"]


@pytest.mark.parametrize(("ruleset", "given", "meaning"), MOVES, ids=str)
def test_moves(both, ruleset, given, meaning):
    request = {"state": both("start", {"ruleset": ruleset, "seed": "tea"})["state"], "seat": 0}
    played = both("applyMove", request | {"move": given})
    if meaning is None:
        assert played == "MALFORMED_REQUEST"
    else:
        assert played == both("applyMove", request | {"move": meaning})
        assert played["public"]["revision"] == 1


@pytest.mark.parametrize(
    ("move", "detail"),
    [
        (None, "move must be an object, not NoneType"),
        ({7: {}}, "move has no field 7"),
        ({"paly": {}}, "move has no field 'paly'"),
        ({"draw": {"position": 0.5}}, "move.draw.position must be a whole number"),
        ({"play": {"card": "\ud800"}}, "move: "),
    ],
    ids=ascii,
)
def test_the_fault_in_a_move_is_named(server, state, move, detail):
    with Client(server.target) as client, pytest.raises(InvalidRequestError) as raised:
        client.apply_move(state, 0, move)
    assert raised.value.detail.startswith(detail)
