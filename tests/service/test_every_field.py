"""What holds for every field of every request, at any depth."""

import re
import subprocess
import sys

from google.protobuf.descriptor import FieldDescriptor

from ronda_api.calls import CALLS
from tests.support.callers import METHODS, Refused, next_move

UNKNOWN = b"\xf8\x3e\x01"
"""Field 1007, which holds 1."""
START = {"ruleset": "ronda-classic", "seed": "tea"}
UNARY = sorted(set(CALLS) - {"StreamMoves", "BatchApplyMoves"})


def paths(message, kind, above=()):
    """The fields that lead to each field of a kind."""
    for field in message.fields:
        inner = field.message_type
        is_map = inner and inner.GetOptions().map_entry
        if kind == (field.TYPE_STRING if is_map else field.type):
            yield (*above, field)
        if inner and not is_map:
            yield from paths(inner, kind, (*above, field))


def every(kind):
    return [(call, path) for call in UNARY for path in paths(METHODS[call].input_type, kind)]


def within(request, path):
    for field in path:
        held = getattr(request, field.name)
        request = held.add() if field.is_repeated else held
        request.SetInParent()
    return request


def test_grpc_refuses_a_field_that_it_does_not_know(rpc):
    places = [(call, ()) for call in UNARY] + every(FieldDescriptor.TYPE_MESSAGE)
    assert len(places) > 80
    for call, path in places:
        request = CALLS[call].request()
        within(request, path).MergeFromString(UNKNOWN)
        refused = rpc.refusal(call, request.SerializeToString())
        place = ".".join(field.json_name + "[0]" * field.is_repeated for field in path)
        assert refused.reason == "MALFORMED_REQUEST"
        assert f"a field numbered 1007{place and ' in '}{place}," in refused.detail


def test_an_unknown_field_is_one_move_s_fault_in_a_batch_or_on_a_stream(rpc):
    good = CALLS["ApplyMove"].request.FromString(rpc.encode("ApplyMove", next_move(rpc.start())))
    bad = type(good).FromString(good.SerializeToString() + UNKNOWN)
    batch = CALLS["BatchApplyMoves"].request(requests=[good, bad, good] * 3).SerializeToString()
    results = rpc.call("BatchApplyMoves", batch)["results"]
    assert ["error" in one for one in results] == [False, True, False] * 3
    assert "1007" in results[1]["error"]["detail"]
    assert "1007" in rpc.refusal("BatchApplyMoves", batch + UNKNOWN).detail
    messages = [CALLS["StreamMoves"].request(id="a", request=one) for one in (bad, good)]
    first, second = rpc.stream(one.SerializeToString() for one in messages)
    assert (first["id"], first["error"]["reason"]) == ("a", "MALFORMED_REQUEST")
    assert "update" in second


def test_a_field_of_the_wrong_type_or_a_great_many_unknown_ones_are_refused(rpc):
    start = rpc.encode("StartMatch", START)
    assert "a field numbered 1," in rpc.refusal("StartMatch", start + b"\x08\x01").detail
    assert "has a field," in rpc.refusal("StartMatch", start + UNKNOWN * 300_000).detail


def good_requests(caller):
    update = caller.start()
    move, state = next_move(update), {"state": update["state"]}
    step = {"seat": move["seat"], "move": move["move"]}
    return {
        "AdvanceMatch": move | {"seenRevision": 0},
        "StartMatch": START,
        "ApplyMove": move,
        "ViewMatch": state,
        "ListRulesets": {},
        "SuggestMove": state | {"seat": move["seat"]},
        "PlayBots": state,
        "ReplayMatch": {"start": START, "moves": [step]},
        "ReviewMatch": {"start": START, "moves": [step], "seat": 0},
    }


RIVALS = {"seedShares": {"seed"}, "state": {"start"}}
"""What a field may not be given with."""


def with_text(request, path, text):
    field, *deeper = path
    name = field.json_name
    if name == "start" and "state" in request:
        request = {}
    request = {key: request[key] for key in request.keys() - RIVALS.get(name, set())}
    if deeper:
        inner = {"seat": 0} if "seat" in field.message_type.fields_by_name else {}
        value = with_text(START if name == "start" else inner, deeper, text)
        return request | {name: [value] if field.is_repeated else value}
    if field.message_type:
        return request | {name: {"target": text}}
    return request | {name: [text] * 2 if field.is_repeated else text}


def test_every_text_has_a_limit(caller):
    requests, unbounded = good_requests(caller), []
    texts = [(call, path) for call, path in every(FieldDescriptor.TYPE_STRING) if call in requests]
    assert len(texts) > 80
    for call, path in texts:
        name, detail = path[-1].json_name, "accepted"
        if "moves" in requests[call] and [field.name for field in path[:2]] == ["start", "narrate"]:
            continue  # A record's start may be the original request, whose narrate is never read.
        try:
            caller.call(call, with_text(requests[call], path, "x" + " " * 1000))
        except Refused as refused:
            detail = refused.detail
        if not (name in detail and re.search("at most|is not a state|hex digits", detail)):
            unbounded.append((call, [field.name for field in path], detail))
    assert not unbounded, str(unbounded)


def test_the_calls_load_nothing_of_a_server():
    program = "import sys, ronda_api.routes; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "marshmallow" in loaded
    assert not loaded & {"grpc", "flask", "granian", "cryptography", "prometheus_client"}
