"""Both clients' arguments, errors and settings, against a real server."""

import asyncio
import inspect
import pickle
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest

import ronda_client
from ronda.v1 import service_pb2
from ronda_client import (
    AccessError,
    AsyncClient,
    Client,
    IllegalMoveError,
    InvalidRequestError,
    Move,
    StaleError,
    Tls,
    UnavailableError,
    moves,
    to_dict,
)
from ronda_engine import fairness
from tests.clients.python_clients import refusal
from tests.support.certificates import make_certificates
from tests.support.server import Server

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/python.md").read_text(encoding="utf-8")
API_KEY = "ab" * 32
TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """A server that wants an API key and a client certificate."""
    files = make_certificates(tmp_path_factory.mktemp("tls"))
    with Server(*files.flags(mutual=True), RONDA_API_KEYS=API_KEY) as running:
        running.files = files
        running.tls = Tls(ca=files.ca, cert=files.client_cert, key=files.client_key)
        yield running


def test_no_call_or_move_of_the_contract_is_left_out():
    calls = service_pb2.DESCRIPTOR.services_by_name["RefereeService"].methods_by_name
    for name in set(calls) - {"StreamMoves"}:
        method = re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
        blocking, awaited = getattr(Client, method), getattr(AsyncClient, method)
        assert inspect.signature(blocking) == inspect.signature(awaited)
        assert f"| `{method}(" in PAGE
    assert set(moves.__all__) == set(Move.DESCRIPTOR.fields_by_name)
    assert all(name in PAGE for name in ronda_client.__all__ if name.endswith("Error"))


def test_the_move_builders():
    built = [
        (moves.play("7-coins"), {"play": {"card": "7-coins"}}),
        (moves.claim("7-coins", 6.0), {"claim": {"cards": ["7-coins"], "rank": "6"}}),
        (moves.claim(("a", "b")), {"claim": {"cards": ["a", "b"], "rank": ""}}),
        (moves.catch_set(0), {"catchSet": {"seat": 0}}),
        (moves.discard("3-cups"), {"discard": {"card": "3-cups"}}),
        (moves.discard("7-cups", "coins"), {"discard": {"card": "7-cups", "suit": "coins"}}),
        (moves.pick_up(), {"pickUp": {}}),
        (moves.draw(0), {"draw": {"position": 0}}),
        (moves.swap("1-cups", ["2-cups"]), {"swap": {"give": ["1-cups"], "take": ["2-cups"]}}),
        (moves.pass_table(3), {"passTable": {"tableVersion": 3}}),
        (moves.pass_table(), {"passTable": {}}),
        (moves.swap([], [], leg=2), {"swap": {"give": [], "take": [], "leg": 2}}),
        (moves.signal(16), {"signal": {"gesture": 16}}),
        (moves.signal(1, leg=2), {"signal": {"gesture": 1, "leg": 2}}),
        (moves.call_kent(leg=2), {"callKent": {"leg": 2}}),
        (moves.counter_kent(0, leg=2), {"counterKent": {"seat": 0, "leg": 2}}),
    ]
    bare = ["declare", "challenge", "flip", "timeout", "resign", "leave"]
    for move, expected in built + [(getattr(moves, name)(), {name: {}}) for name in bare]:
        assert to_dict(move) == expected


def test_dicts_mean_what_they_mean_to_the_gateway(client, server):
    start = {"ruleset": "ronda-classic", "seed": "tea", "setup": {"dealer": 0}}
    start["options"] = {"target": 21, "last-card-missa": True}
    assert to_dict(client.start_match(**start)) == server.post("start", start)[1]
    move = {"claim": {"cards": ("1-swords",), "rank": 6}}
    record = {
        "start": {"ruleset": "kdoub", "seat_count": 2, "seed": "tea"},
        "moves": [{"seat": 0, "move": move}, {"seat": 1, "move": {"challenge": []}}],
    }
    replayed = to_dict(client.replay_match(**record))
    assert replayed == server.post("replay", record)[1]
    assert len(replayed["steps"]) == 2


def test_text_of_another_type_is_refused_by_name(client, state):
    update = client.view_match(state)
    for field, error in [
        ("seed", refusal(client.start_match, "battle", seed=0)),
        ("seed", refusal(client.suggest_move, state, 0, seed=0)),
        ("state", refusal(client.apply_move, update, 0, moves.timeout())),
        ("state", refusal(client.view_match, update)),
        ("state", refusal(client.inspect_match, update)),
    ]:
        assert error.reason == "MALFORMED_REQUEST"
        assert error.detail.startswith(f"{field} must be a string")


def test_a_refusal_has_its_kind_reason_detail_and_request_id(client, server, state):
    card = moves.play("1-swords")
    for kind, reason, code, arguments, revision in [
        (IllegalMoveError, "NOT_YOUR_TURN", "FAILED_PRECONDITION", (state, 1, card), None),
        (StaleError, "STALE_REVISION", "ABORTED", (state, 0, card), 4),
        (InvalidRequestError, "STATE_INVALID", "INVALID_ARGUMENT", (state[:-4], 0, card), None),
        (InvalidRequestError, "MALFORMED_REQUEST", "INVALID_ARGUMENT", (state, None, card), None),
    ]:
        error = refusal(client.apply_move, *arguments, expected_revision=revision)
        assert (type(error), error.reason, error.code.name) == (kind, reason, code)
        assert error.request_id in [entry["requestId"] for entry in server.log("refusal")]
        assert str(pickle.loads(pickle.dumps(error))) == str(error)
    assert str(error) == f"MALFORMED_REQUEST: seat is required (request {error.request_id})"
    assert client.apply_move(state, 0, card, timeout=float("inf")).public.revision == 1


@pytest.mark.parametrize("mebibytes", [2, 9], ids=["the referee's limit", "gRPC's limit"])
def test_a_request_that_is_too_large(client, mebibytes):
    error = refusal(client.apply_move, "A" * (mebibytes << 20), 0, moves.flip())
    assert (type(error), error.reason) == (InvalidRequestError, "REQUEST_TOO_LARGE")


def test_a_reply_over_the_callers_own_limit_is_not_blamed_on_the_request(connect, server, state):
    client = connect(server.target, channel_options={"grpc.max_receive_message_length": 50})
    assert refusal(client.apply_move, state, 0, moves.timeout()).reason == "REPLY_TOO_LARGE"


def test_the_longest_replay(server):
    start, record = {"ruleset": "kent", "seed": "tea"}, [(0, moves.signal(1))] * 10_000
    with Client(server.target, timeout=60) as client:
        assert len(client.replay_match(start, record).steps) == 10_000
        assert refusal(client.replay_match, start, record * 2).reason == "REPLAY_TOO_LONG"


def test_a_closed_client_says_so(client, state):
    client.apply_move(state, 0, moves.timeout())
    client.close()
    assert refusal(client.apply_move, state, 0, moves.timeout()).reason == "CLIENT_CLOSED"
    assert refusal(client.list_rulesets).reason == "CLIENT_CLOSED"


def test_threads_share_a_client(server):
    with Client(server.target) as client, ThreadPoolExecutor(8) as pool:
        seeds = list(map(str, range(40)))
        updates = pool.map(lambda seed: client.start_match("battle", seed=seed), seeds)
        assert [one.public.seed_commitment for one in updates] == [*map(fairness.commitment, seeds)]


def test_a_key_and_a_client_certificate_let_a_traced_call_in(connect, guarded, state):
    traces = iter([TRACE, "bad\nheader"])
    client = connect(
        guarded.target, api_key=f"{API_KEY}\n", tls=guarded.tls, traceparent=lambda: next(traces)
    )
    before = len(guarded.log("call"))
    assert client.apply_move(state, 0, moves.timeout()).public.revision == 1
    assert guarded.wait_for_log("call", before + 1)["traceparent"] == TRACE
    error = refusal(client.inspect_match, state)
    assert (type(error), error.reason) == (AccessError, "INSPECT_DISABLED")


@pytest.mark.parametrize("key", [None, "cd" * 32], ids=["no key", "another key"])
def test_a_wrong_key_is_refused(connect, guarded, state, key):
    client = connect(guarded.target, api_key=key, tls=guarded.tls)
    error = refusal(client.apply_move, state, 0, moves.timeout())
    assert (type(error), error.code) == (AccessError, grpc.StatusCode.UNAUTHENTICATED)


def test_a_wrong_key_is_named_to_every_move_on_a_stream(guarded, state):
    async def main():
        async with AsyncClient(guarded.target, tls=guarded.tls, stream=True) as client:
            calls = [client.apply_move(state, 0, moves.timeout()) for _ in range(300)]
            return await asyncio.gather(*calls, return_exceptions=True)

    assert {error.reason for error in asyncio.run(main())} == {"UNAUTHENTICATED"}


def test_tls_checks_both_ends(connect, guarded, tmp_path):
    ours, theirs = guarded.files, make_certificates(tmp_path)
    mine = {"cert": ours.client_cert.read_bytes(), "key": ours.client_key.read_text()}
    for tls in [
        False,
        True,
        Tls(ca=ours.ca),
        Tls(ca=theirs.ca, **mine),
        Tls(ca=ours.ca, cert=theirs.client_cert, key=theirs.client_key),
        Tls(ca=ours.ca, server_name="other.test", **mine),
    ]:
        error = refusal(connect(guarded.target, api_key=API_KEY, tls=tls, retries=0).list_rulesets)
        assert (type(error), error.reason) == (UnavailableError, "NETWORK")
    named = Tls(ca=str(ours.ca), server_name="ronda.test", **mine)
    assert connect(guarded.target, api_key=API_KEY, tls=named).list_rulesets().rulesets
    assert "PRIVATE" not in repr(named)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Client("http://127.0.0.1:8080"), "HOST:PORT"),
        (lambda: Client(50051), "HOST:PORT"),
        (lambda: Client(api_key="sécret"), "^api_key must be printable ASCII without spaces$"),
        (lambda: Client(timeout=0), "timeout"),
        (lambda: Client(tls=Tls(ca=b"junk")), "Tls.ca is not in PEM form"),
        (lambda: Tls(cert="client.pem"), "both cert and key"),
        (lambda: AsyncClient(max_in_flight=0), "max_in_flight"),
    ],
)
def test_a_bad_setting_is_named_at_once(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_the_client_imports_only_grpcs_own_packages():
    sources = "".join(path.read_text() for path in Path(ronda_client.__file__).parent.glob("*.py"))
    imported = set(re.findall(r"^ *(?:from|import) (\w+)", sources, re.MULTILINE))
    assert imported - sys.stdlib_module_names == {"google", "grpc", "ronda", "ronda_client"}
