"""Asks a release for a sample of its replies and refusals."""

import random

from ronda.v1 import service_pb2
from tests.released import pins
from tests.support.callers import METHODS, Refused, next_move

MATCHES = 6
MAX_MOVES = 400
REPLAYED = 16
VARIANTS = [
    {"ruleset": "ronda-classic", "seatCount": 4, "options": {"race": "2", "target": "11"}},
    {"ruleset": "ronda-classic", "seatCount": 3, "setup": {"dealer": 0, "scores": [38, 0, 9]}},
    {"ruleset": "kdoub", "seatCount": 4},
    {
        "ruleset": "ronda-classic",
        "seatCount": 4,
        "options": {
            "teams": "false",
            "tied-sets": "unpaid",
            "card-points": "every-card",
            "rounds": "1",
        },
    },
]
NARRATE = {"language": "fr-MA", "players": [{"name": "Rabat", "language": "ar"}, {"name": "Fes"}]}
SHARES = ["a1" * 32, "b2" * 32]
POSITION = {
    "hands": [{"cards": ["3-cups"]}, {"cards": ["12-coins", "1-swords"]}],
    "table": ["12-cups", "4-clubs"],
    "piles": [{"count": 19}, {"count": 16}],
    "lastCapture": {"seat": 0, "rank": "7"},
    "darbaCard": "12-cups",
}
BAD_STARTS = [
    {"ruleset": ""},
    {"ruleset": "poker"},
    {"seed": "é" * 33},
    {"seatCount": 9},
    {"options": {"targte": "21"}},
    {"seatCount": 3, "options": {"deal": "fours"}},
    {"setup": {"dealer": 2}},
    {"setup": {"deck": ["7-coins"]}},
    {"setup": {"position": {"table": ["7-coins", "7-coins"]}}},
    {"seedShares": SHARES},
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
            codes["message"] = pins.script(refused.message)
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
    asked += [*_starts(http), *_words(http), *_advice(http), _last_pass(http), *_faults(http)]
    asked += _batches(asked)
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
            revision = "seenRevision" if attempt % 2 else "expectedRevision"
            request = next_move(update, luck) | {revision: len(moves)}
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
        ("ApplyMove", request | {"move": {"leave": {}}}),
        ("PlayBots", {"state": state, "bots": [{"seat": seat}], "maxMoves": 1}),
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


def _starts(http):
    """Seed shares, a position of each game, and cards as players name them."""
    imported = {"dealer": 1, "scores": [28, 33], "position": POSITION}
    start = {"ruleset": "ronda-classic", "seed": "position", "setup": imported}
    turn = {"state": http.call("StartMatch", start)["state"], "seat": 1}
    asked = [
        ("StartMatch", {"ruleset": "ronda-classic", "seedShares": SHARES}),
        ("StartMatch", start),
        *(
            ("ApplyMove", turn | {"move": {"play": {"card": card}}})
            for card in ("12 de oros", "As d'épées", "12-dheb")
        ),
    ]
    for ruleset in "kdoub", "sotta", "kent", "battle":
        setup = http.call("InspectMatch", {"state": http.start(ruleset)["state"]})["setup"]
        asked.append(("StartMatch", {"ruleset": ruleset, "seed": "position", "setup": setup}))
    return asked


def _words(http):
    start = {"ruleset": "ronda-classic", "seed": "words"}
    turn = next_move(http.call("StartMatch", start))
    state, move = {"state": turn["state"]}, {"seat": turn["seat"], "move": turn["move"]}
    asked = [
        ("StartMatch", start),
        ("ApplyMove", turn),
        ("ApplyMove", turn | {"move": {"resign": {}}}),
        ("ApplyMove", turn | {"move": {"declare": {}}}),
        ("ApplyMove", turn | {"seat": 1}),
        ("ViewMatch", state),
        ("PlayBots", state | {"bots": [{"seat": 0}]}),
        ("ReplayMatch", {"start": start, "moves": [move]}),
        ("ReplayMatch", state | {"moves": [move, move]}),
    ]
    narrated = [(call, request | {"narrate": NARRATE}) for call, request in asked]
    return [("ListRulesets", {"language": "ar"}), *narrated]


def _advice(http):
    """Bots, hints and a review."""
    start = {"ruleset": "ronda-classic", "seed": "advice"}
    state = http.call("StartMatch", start)["state"]
    bots = [{"seat": 0, "level": "hard"}, {"seat": 1, "level": "easy"}]
    play = {"state": state, "bots": bots, "seed": "x", "maxMoves": 6}
    steps = http.call("PlayBots", play)["steps"]
    moves = [{"seat": step["seat"], "move": step["move"]} for step in steps]
    review = {"start": start, "moves": moves, "seat": 1}
    hint = {"state": state, "seat": 0, "explain": True}
    kdoub = http.start("kdoub", seatCount=3)["state"]
    left = http.call("ApplyMove", {"state": kdoub, "seat": 0, "move": {"leave": {}}})["state"]
    return [
        ("PlayBots", play),
        ("PlayBots", play | {"bots": bots[1:]}),
        ("PlayBots", {"state": left, "maxMoves": 1}),
        ("PlayBots", play | {"bots": bots[:1] * 2}),
        ("PlayBots", play | {"bots": [{"seat": 2}]}),
        ("PlayBots", play | {"maxMoves": 101}),
        ("SuggestMove", hint),
        ("SuggestMove", hint | {"narrate": NARRATE}),
        ("ReviewMatch", review),
        ("ReviewMatch", review | {"narrate": NARRATE}),
        ("ReviewMatch", {"start": {"ruleset": "kdoub", "seed": "advice"}, "seat": 0}),
        ("ReviewMatch", review | {"seat": 2}),
        ("ReviewMatch", {"start": start}),
    ]


def _batches(asked):
    moves = [request for call, request in asked if call == "ApplyMove"]
    return [
        (
            "BatchApplyMoves",
            {"requests": [moves[0], *moves[-4:], moves[-1] | {"narrate": NARRATE}]},
        ),
        ("BatchApplyMoves", {"requests": [{}] * 65}),
    ]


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
    later = http.call("ApplyMove", next_move(http.call("ApplyMove", turn)))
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
        ("ApplyMove", turn | {"seenRevision": 7}),
        ("ApplyMove", next_move(later) | {"seenRevision": 0}),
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
