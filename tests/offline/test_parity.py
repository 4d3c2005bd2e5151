"""The device answers as the gateway does, apart from states and request ids."""

import json
import random
from pathlib import Path

import pytest

from ronda_api import states
from ronda_engine import RULESETS
from tests.support import inputs
from tests.support.server import Server

HEADERS = ("Content-Type", "Allow", "Retry-After")
LANGUAGES = ("ar", "fr", "es", "en")
RONDA = {"ruleset": "ronda-classic", "seed": "tea"}


class Twins:
    """Sends each request to both, and gives the gateway's reply if the device's is the same."""

    def __init__(self, gateway, device):
        self._gateway, self._device, self._states = gateway, device, {}

    def fetch(self, path, body=None, headers=None, method=None):
        there = body
        for sealed, unsealed in self._states.items():
            there = there and there.replace(sealed, unsealed)
        status, given, text = self._gateway.fetch(path, body, headers, method)
        its_status, its_given, its_text = self._device.fetch(path, there, headers, method)
        (reply, found), (its_reply, its_found) = _parse(text), _parse(its_text)
        assert (its_status, its_reply) == (status, reply)
        for name in HEADERS if text else ():
            assert its_given[name] == given[name]
        assert ("X-Request-Id" in its_given) == ("X-Request-Id" in given)
        self._states |= dict(zip(found, its_found, strict=True))
        return status, json.loads(text or "null")

    def post(self, verb, request):
        return self.fetch(f"/v1/matches:{verb}", json.dumps(request).encode())

    def ok(self, verb, request):
        status, reply = self.post(verb, request)
        assert status == 200, reply
        return reply


def _parse(text):
    found = []

    def without_states(members):
        if members.get("state"):
            found.append(members.pop("state").encode())
        return members | {"requestId": bool(members.get("requestId"))}

    return json.loads(text or "null", object_hook=without_states), found


@pytest.fixture(scope="module")
def gateway():
    with Server() as running:
        yield running


@pytest.fixture
def twins(gateway, device):
    return Twins(gateway, device)


def bots(seats, level):
    return [{"seat": seat, "level": level} for seat in seats]


@pytest.mark.parametrize("name", RULESETS)
def test_a_whole_match(twins, gateway, name):
    seats = RULESETS[name].seat_counts[0]
    languages = random.Random(name).sample(LANGUAGES, 2)
    players = [{"name": "أمين", "language": languages[0]}, {"name": "Imane"}]
    told = {"narrate": {"language": languages[1], "players": players}}
    start = {"ruleset": name, "seatCount": seats, "seed": f"device {name}"}
    control = {"bots": bots(range(1, seats), "hard")}
    reply = twins.ok("advance", {"start": start, "control": control, "now": 1e9} | told)
    steps, now = reply["steps"], 1e9
    for turn in range(1000):
        if "wakeAt" not in reply:
            break
        request = {"state": reply["state"]} | told
        view = steps[-1]["update"]
        if turn >= 8:
            request["control"] = {"bots": bots(range(seats), 4)}
        elif turn != 2 and 0 in view["public"]["awaiting"]:
            mine = request | {"seat": 0, "seenRevision": view["public"]["revision"]}
            assert twins.post("advance", mine | {"now": now, "move": {"timeout": {}}})[0] == 400
            assert twins.post("applyMove", mine | {"move": {"play": {"card": "8-cups"}}})[0] > 200
            hint = twins.post("suggestMove", request | {"seat": 0, "explain": True})[1]
            request = mine | {"move": hint["move"]}
        now = now if "move" in request else reply["wakeAt"]
        reply = twins.ok("advance", request | {"now": now})
        steps += reply["steps"]
    result = steps[-1]["update"]["public"]["result"]

    moves = [{"seat": step["seat"], "move": step["move"]} for step in steps[1:]]
    assert {"timeout": {}} in [one["move"] for one in moves] or name == "kent"
    replay = twins.ok("replay", {"start": start, "moves": moves} | told)
    assert replay["update"]["public"]["result"] == result
    status, review = twins.post("review", {"start": start, "moves": moves[:8], "seat": 0} | told)
    assert (status == 200 and bool(review["decisions"])) == name.startswith("ronda")


def test_the_other_calls(twins):
    for query in ("", "?language=ary-MA", "?language=fr,en;q%3D0.9&language=es&v=1", "?language="):
        assert twins.fetch(f"/v1/rulesets{query}")[0] == 200
    state = twins.ok("start", RONDA)["state"]
    [move, *_] = twins.ok("view", {"state": state})["seats"][0]["legalMoves"]
    entries = [{"state": state, "seat": seat, "move": move} for seat in (0, 1, "x")] * 20
    results = twins.ok("batchApplyMoves", {"requests": entries})["results"]
    assert ["update" in one for one in results[:3]] == [True, False, False]
    played = twins.ok("playBots", {"state": state, "bots": bots((0, 1), "medium"), "maxMoves": 30})
    assert len(played["steps"]) == 30
    assert twins.post("inspect", {"state": state})[0] == 403


def test_lenient_input(twins):
    for options, meant in inputs.OPTIONS:
        assert (twins.post("start", RONDA | {"options": options})[0] == 200) == (meant is not None)
    for ruleset, move, meant in inputs.MOVES:
        state = twins.ok("start", {"ruleset": ruleset, "seed": "tea"})["state"]
        status, _ = twins.post("applyMove", {"state": state, "seat": 0, "move": move})
        assert (status == 200) == (meant is not None)
    for encoding in ("utf-8-sig", "utf-16", "utf-32-be"):
        assert twins.fetch("/v1/matches%3Astart", json.dumps(RONDA).encode(encoding))[0] == 200


def nested(depth, first='""'):
    return f'{{"state": {first}, "moves": {"[" * depth}{"]" * depth}}}'


BAD_BODIES = [
    *(b"", b"[]", b"null", b"{", b"\xff\xfe\xfd", b'{"a": 1} x', b'{"a" 1}', b"{'a': 1}"),
    *(b'{"a": 1,}', b'{"moves": [1,]}', b'{"a": "\\x"}', b'{"a": "\n"}', b'{"a": "\\ud8"}'),
    *(b'{"seat": 1, "seat": 2}', b'{"state": "\\ud800"}', b'{"now": NaN}', b'{"now": 1e999}'),
    b'{"seat": ' + b"9" * 5000 + b"}",
    b'{"state": "' + b"A" * 100 + b'"}',
    b" " * (2**20 + 1),
    *(nested(depth).encode() for depth in (499, 500, 3000, 100_000)),
    nested(20_000, '"\\""').encode("utf-16"),
    json.dumps({"start": RONDA | {"options": dict.fromkeys("zebra", "1")}}).encode(),
    json.dumps({"start": RONDA | {"options": {"target": "x", "hand-size": "y"}}}).encode(),
    json.dumps({"start": RONDA | {"ruleset": "rondaa"}}).encode(),
    json.dumps({"start": RONDA, "narrate": {"language": "x" * 257}}).encode(),
]


@pytest.mark.parametrize("body", BAD_BODIES, ids=range(len(BAD_BODIES)))
def test_a_bad_body_gets_the_gateways_error(twins, body):
    for verb in ("advance", "replay", "batchApplyMoves"):
        assert twins.fetch(f"/v1/matches:{verb}", body, method="POST")[0] in (400, 413)


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("GET", "/v1/matches:start", {}, 405),
        ("POST", "/v1/rulesets", {}, 405),
        ("POST", "/v1/matches:deal", {}, 404),
        ("GET", "/v2/rulesets", {}, 404),
        ("HEAD", "/v1/rulesets", {}, 200),
        ("OPTIONS", "/v1/matches:start", {}, 200),
        ("POST", "/v1/matches:start", {"Content-Encoding": "GZip"}, 415),
    ],
)
def test_methods_and_paths(twins, method, path, headers, status):
    assert twins.fetch(path, b"{}" if method == "POST" else None, headers, method)[0] == status


def test_neither_takes_the_others_state(gateway, device):
    for maker, reader, word in ((gateway, device, "server"), (device, gateway, "device")):
        state = maker.post("start", RONDA)[1]["state"]
        status, refusal = reader.post("view", {"state": state})
        assert (status, refusal["reason"]) == (400, "STATE_INVALID")
        assert f"made on a {word}" in refusal["detail"]


def test_a_damaged_state_is_refused(device):
    state = device.post("start", RONDA)[1]["state"]
    for place in range(0, len(state), 7):
        swapped = state[:place] + "AB"[state[place] == "A"] + state[place + 1 :]
        for damaged in (swapped, state[: place + 1][:-1] or "x"):
            assert device.post("view", {"state": damaged})[1]["reason"] == "STATE_INVALID"


FROZEN = Path(__file__).with_name("frozen")


def test_what_a_device_saved_opens_and_plays_on(device):
    """Never regenerate these: add a file for a new format."""
    lines = [line for file in FROZEN.iterdir() for line in file.read_text().splitlines()]
    samples = list(map(json.loads, lines))
    formats = {states.decode(one["state"].partition(".")[2])[4] for one in samples}
    assert formats == set(range(1, states.FORMAT + 1))
    for sample in samples:
        request = {"state": sample["state"], "moves": sample["later"]}
        update = device.post("replay", request)[1]["update"]
        assert [seat["hand"] for seat in update["seats"]] == sample["hands"]
        assert update["public"]["scores"] == sample["scores"]
