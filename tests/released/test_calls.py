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
    now, then = settled(caller, release, pins.unworded([now, exchange["reply"]]))
    pins.assert_same(now, then, f"line {line}: reply")


def played(caller, release, state, seat, move, **more):
    """Bots improve, so any legal move will do, if the release could read it."""
    assert not move.keys() & {"timeout", "resign", "leave"}
    turn = {"state": state, "seat": seat, "move": pins.known(move, "Move", CONTRACTS[release])}
    return caller.call("ApplyMove", turn | more)


def assert_suggests(caller, release, request, now, then):
    assert played(caller, release, request["state"], request["seat"], now["move"])
    values = [one["value"] for one in now.get("candidates", ())]
    assert values == sorted(values, reverse=True)
    offered = [
        sorted((str(one["move"]), pins.script(one.get("text"))) for one in reply)
        for reply in (now.get("candidates", ()), then.get("candidates", ()))
    ]
    assert offered[0] == offered[1]


def assert_plays_bots(caller, release, request, now, then):
    """The pinned requests are such that the choice of moves does not decide who moves."""
    assert [step["seat"] for step in now["steps"]] == [step["seat"] for step in then["steps"]]
    state, words = request["state"], {key: request[key] for key in request.keys() & {"narrate"}}
    for step in now["steps"]:
        assert step["update"] == played(caller, release, state, step["seat"], step["move"], **words)
        state = step["update"]["state"]


def assert_reviews(caller, release, request, now, then):
    """The same cards are judged. The verdicts are estimates, and may improve."""
    for new, old in zip(now["decisions"], then["decisions"], strict=True):
        assert (new["index"], new["played"]) == (old["index"], old["played"])
        assert pins.script(new.get("text")) == pins.script(old.get("text"))
        assert new["loss"] >= 0
        before = {"start": request["start"], "moves": request["moves"][: new["index"]]}
        state = caller.call("ReplayMatch", before)["update"]["state"]
        assert played(caller, release, state, request["seat"], new["best"])
    assert now["totalLoss"] == pytest.approx(sum(one["loss"] for one in now["decisions"]), abs=0.05)


ADVICE = {
    "SuggestMove": assert_suggests,
    "PlayBots": assert_plays_bots,
    "ReviewMatch": assert_reviews,
}


@pytest.mark.parametrize(("release", "call"), UNARY)
def test_a_call_is_answered_as_it_was(caller, release, call):
    exchanges = pinned(release, call, "reply")
    assert exchanges
    for line, exchange in exchanges:
        request = exchange["request"]
        reply = caller.call(call, request)
        if call == "ListRulesets":
            pins.assert_same_rulesets(reply, exchange["reply"])
        elif call in ADVICE:
            ADVICE[call](caller, release, request, reply, exchange["reply"])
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
        assert pins.script(refused.message) == then.get("message"), exchange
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
