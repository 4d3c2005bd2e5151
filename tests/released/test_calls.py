"""A request that a release answered gets the same reply today, with added fields only."""

import pytest

from tests.released import pins
from tests.support.callers import METHODS, Grpc, Http

PINNED = {release: pins.read(release, "calls.jsonl") for release in pins.RELEASES}
CONTRACTS = {release: pins.read(release, "contract.json") for release in pins.RELEASES}
UNARY = sorted(
    {
        (release, one["call"])
        for release, every in PINNED.items()
        for one in every
        if one["call"] != "StreamMoves"
    }
)


@pytest.fixture(params=[Http, Grpc], ids=["http", "grpc"])
def caller(request, server):
    with request.param(server) as opened:
        yield opened


def pinned(release, call, outcome):
    """The exchanges, each with its line in the file."""
    numbered = enumerate(PINNED[release], 1)
    return [(line, one) for line, one in numbered if one["call"] == call and outcome in one]


def opens_to(caller, release, state):
    reply = caller.call("InspectMatch", {"state": state})
    held = pins.known(reply, "InspectMatchResponse", CONTRACTS[release])
    del held["update"]["state"], held["fields"]
    return held


def settled(caller, release, value):
    """`value` with each state opened, and with only the presence of what may be reworded."""
    if isinstance(value, list):
        return [settled(caller, release, item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: opens_to(caller, release, item)
        if key == "state"
        else bool(item)
        if key in ("detail", "requestId", "fields")
        else settled(caller, release, item)
        for key, item in value.items()
    }


def assert_as_pinned(caller, release, line, now):
    exchange = PINNED[release][line - 1]
    now = pins.known(now, METHODS[exchange["call"]].output_type.name, CONTRACTS[release])
    now, then = settled(caller, release, [now, exchange["reply"]])
    pins.assert_same(now, then, f"line {line}: reply")


@pytest.mark.parametrize(("release", "call"), UNARY)
def test_a_call_is_answered_as_it_was(caller, release, call):
    exchanges = pinned(release, call, "reply")
    assert exchanges
    for line, exchange in exchanges:
        request = exchange["request"]
        reply = caller.call(call, request)
        if call == "ListRulesets":
            pins.assert_same_rulesets(reply, exchange["reply"])
        elif call == "SuggestMove":
            # Bots improve, so any legal move will do, if the release could read it.
            move = pins.known(reply["move"], "Move", CONTRACTS[release])
            turn = {"state": request["state"], "seat": request["seat"], "move": move}
            assert caller.call("ApplyMove", turn)["public"]["events"]
            assert not move.keys() & {"timeout", "resign"}
        else:
            assert_as_pinned(caller, release, line, reply)


@pytest.mark.parametrize("release", pins.RELEASES)
def test_a_refusal_keeps_its_reason_and_code(caller, release):
    refusals = [one for one in PINNED[release] if "refusal" in one]
    assert refusals
    transport = "http" if isinstance(caller, Http) else "grpc"
    for exchange in refusals:
        refused, then = caller.refusal(exchange["call"], exchange["request"]), exchange["refusal"]
        assert (refused.reason, refused.code) == (then["reason"], then[transport]), exchange
        assert refused.detail
        assert refused.request_id


@pytest.mark.parametrize("release", pins.RELEASES)
def test_a_stream_is_answered_as_it_was(server, release):
    exchanges = pinned(release, "StreamMoves", "reply")
    assert exchanges
    with Grpc(server) as rpc:
        replies = list(rpc.stream([one["request"] for _, one in exchanges]))
        for (line, _), reply in zip(exchanges, replies, strict=True):
            assert_as_pinned(rpc, release, line, reply)
