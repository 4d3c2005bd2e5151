"""Asks a release for a sample of its replies and refusals."""

import random

from ronda.v1 import service_pb2
from tests.support.callers import METHODS, Refused, next_move

MATCHES = 6
MAX_MOVES = 400
REPLAYED = 16
VARIANTS = [
    {"ruleset": "ronda-classic", "seatCount": 4, "options": {"race": "2", "target": "11"}},
    {"ruleset": "ronda-classic", "seatCount": 3, "setup": {"dealer": 0, "scores": [38, 0, 9]}},
    {"ruleset": "kdoub", "seatCount": 4},
]
BAD_STARTS = [
    {"ruleset": ""},
    {"ruleset": "poker"},
    {"seed": "é" * 33},
    {"seatCount": 9},
    {"options": {"targte": "21"}},
    {"seatCount": 3, "options": {"deal": "fours"}},
    {"setup": {"dealer": 2}},
    {"setup": {"deck": ["7-coins"]}},
]
BAD_MOVES = [
    ("ronda-classic", {}),
    ("ronda-classic", {"play": {}}),
    ("ronda-classic", {"play": {"card": "8-coins"}}),
    ("ronda-classic", {"declare": {}}),
    ("ronda-classic", {"flip": {}}),
    ("kdoub", {"challenge": {}}),
    ("kdoub", {"claim": {}}),
    ("sotta", {"draw": {"position": -1}}),
    ("kent", {"passTable": {"tableVersion": 0}}),
    ("kent", {"signal": {"gesture": 0}}),
]


def contract():
    """Each message's JSON fields, with the message that a field holds, if it holds one."""
    messages, waiting = {}, list(service_pb2.DESCRIPTOR.message_types_by_name.values())
    waiting += [method.output_type for method in METHODS.values()]
    while waiting:
        message = waiting.pop()
        fields = messages[message.name] = {}
        for field in message.fields:
            inner = field.message_type
            nested = inner and not inner.GetOptions().map_entry
            fields[field.json_name] = inner.name if nested else None
            if nested and inner.name not in messages:
                waiting.append(inner)
    return messages


def exchanges(http, rpc):
    """Each has a `call` and a `request`, then a `reply` or a `refusal`."""

    def ask(call, request):
        asked = {"call": call, "request": request}
        try:
            return asked | {"reply": http.call(call, request)}
        except Refused as refused:
            by_grpc = rpc.refusal(call, request)
            codes = {"reason": refused.reason, "http": refused.code, "grpc": by_grpc.code}
            return asked | {"refusal": codes}

    listed = ask("ListRulesets", {})
    rulesets = listed["reply"]["rulesets"]
    asked = [
        ("StartMatch", {"ruleset": one["aliases"][0], "seed": "alias"})
        for one in rulesets
        if one["aliases"]
    ]
    seen = set()
    for start in [{"ruleset": one["name"]} for one in rulesets] + VARIANTS:
        asked += _match(http, start, seen)
    asked += [_last_pass(http), *_faults(http)]
    found = [listed, *(ask(*one) for one in asked)]

    moves = [one for one in found if one["call"] == "ApplyMove"]
    streamed = [one for one in moves if "reply" in one][::12] + moves[-6:]
    for number, one in enumerate(streamed):
        message = {"id": f"move {number}", "request": one["request"]}
        [reply] = rpc.stream([message])
        found.append({"call": "StreamMoves", "request": message, "reply": reply})
    return found


def _match(http, start, seen):
    """One request of each call, and every move that shows something no earlier one did."""
    asked = []
    for attempt in range(MATCHES):
        start = start | {"seed": f"pinned {attempt}"}
        luck, update, moves = random.Random(attempt), http.call("StartMatch", start), []
        while "result" not in update["public"] and len(moves) < MAX_MOVES:
            request = next_move(update, luck) | {"expectedRevision": len(moves)}
            if len(moves) == 2 and attempt == 0:
                asked += _glances(start, request)
            update = http.call("ApplyMove", request)
            moves.append({"seat": request["seat"], "move": request["move"]})
            if (shown := _kinds(update, start["ruleset"])) - seen:
                seen |= shown
                asked.append(("ApplyMove", request))
        if attempt == 0:
            asked.append(("ReplayMatch", {"start": start, "moves": moves[:REPLAYED]}))
    return asked


def _glances(start, request):
    state, seat = request["state"], request["seat"]
    levels = ("", "easy", "medium", "hard") if len(start) == 2 else ()
    return [
        ("StartMatch", start),
        ("ApplyMove", request),
        ("ApplyMove", request | {"move": {"timeout": {}}}),
        ("ApplyMove", request | {"move": {"resign": {}}}),
        ("ViewMatch", {"state": state}),
        ("InspectMatch", {"state": state}),
        *(
            ("SuggestMove", {"state": state, "seat": seat, "level": one, "seed": "x"})
            for one in levels
        ),
    ]


def _kinds(update, ruleset):
    events = update["public"]["events"]
    kinds = {(kind, body.get("reason")) for event in events for kind, body in event.items()}
    return kinds | ({(ruleset, "over")} if "result" in update["public"] else set())


def _last_pass(http):
    """The pass that replaces Kent's table, which random play does not reach."""
    update = http.start("kent")
    for seat in update["public"]["awaiting"]:
        request = {"state": update["state"], "seat": seat, "move": {"timeout": {}}}
        update = http.call("ApplyMove", request)
    return "ApplyMove", request


def _faults(http):
    start = {"ruleset": "ronda-classic", "seed": "faults"}
    update, kent = http.call("StartMatch", start), http.start("kent")
    turn = next_move(update)
    asker = {"state": turn["state"], "seat": turn["seat"]}
    over = http.call("ApplyMove", turn | {"move": {"resign": {}}})["state"]
    theirs = {"play": {"card": update["seats"][1]["hand"][0]}}
    swap = {"give": kent["seats"][0]["hand"][:1], "take": kent["seats"][1]["hand"][:1]}
    other_key = turn["state"][:3] + "AAAA" + turn["state"][7:]
    return [
        ("StartMatch", start | {"setup": {"deck": update["public"]["deck"]["cards"]}}),
        *(("StartMatch", start | change) for change in BAD_STARTS),
        *(("ApplyMove", next_move(http.start(name)) | {"move": move}) for name, move in BAD_MOVES),
        ("ApplyMove", {"state": kent["state"], "seat": 0, "move": {"swap": swap}}),
        ("ApplyMove", {"state": turn["state"], "move": turn["move"]}),
        ("ApplyMove", turn | {"seat": 2}),
        ("ApplyMove", turn | {"state": "garbage"}),
        ("ApplyMove", turn | {"state": over}),
        ("ApplyMove", turn | {"expectedRevision": 7}),
        ("ApplyMove", turn | {"seat": 1}),
        ("ApplyMove", turn | {"move": theirs}),
        ("ViewMatch", {"state": other_key}),
        ("ViewMatch", {}),
        ("InspectMatch", {"state": "garbage"}),
        ("SuggestMove", asker | {"level": "brutal"}),
        ("SuggestMove", asker | {"seat": 1}),
        ("ReplayMatch", {}),
        ("ReplayMatch", {"start": {"ruleset": "kent"}}),
        ("ReplayMatch", {"start": start, "moves": [{"seat": 0, "move": turn["move"]}] * 2}),
    ]
