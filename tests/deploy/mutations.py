"""Ways to spoil a good request."""

from ronda.v1 import service_pb2 as pb
from ronda.v1.match_pb2 import Move
from ronda_api.limits import MAX_REQUEST_BYTES

NUMBERS = [0, 1, 2, 3, 4, 5, 7, 8, 9, 40, 41, 255, 256, 65_536, -1, 2**31 - 1, -(2**31)]
RANKS = ["1", "2", "3", "5", "6", "7", "07", "8", "10", "11", "12", "0", "13", "a", "q", "K"]
SUITS = ["coins", "cups", "swords", "clubs", "hearts", "spades", "oros", "DHAB", "khal", "stars"]
TEXTS = [
    *("", " ", "-", "\0", "\r\n", "%s%n{0}", "<b>", "true", "null", "NaN", "-1", "1e9", "1_0"),
    # What int(), isdigit() and lower() treat in ways of their own.
    *("\u0667", "\u00b2", "\u0130", "\u212a", "\u202e", "\ufeff", "\U0001f0a1"),
    *("9" * 5000, "0" * 5000 + "7", "\u0631" * 20_000),
]
SHAPES = [None, True, [], {}, [[]], [None], {"": {}}, 1.9, 1e308, 2**64, float("nan"), "\ud800"]
BYTES = [
    b"\0",
    b"\xff",
    b"\xff" * 9 + b"\x01",
    b"\x80",
    b"\xed\xa0\x80",
    b"\x0b",
    b"\\",
    b'"',
    b"[",
]


def _spliced(value, chance, insert):
    at = chance.randrange(len(value) + 1)
    end = at + chance.choice([0, 1, 1, 2, 8, len(value)])
    middle = chance.choice([insert, insert, value[:0], value[at:end] * 2])
    return value[:at] + middle + value[end:]


def text(value, chance, letters="0123456789-_ "):
    return _spliced(value, chance, chance.choice(chance.choice([letters, TEXTS])))


def raw(body, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        body = _spliced(body, chance, chance.choice([chance.randbytes(1), chance.choice(BYTES)]))
    return body


def card(chance):
    written = chance.choice(RANKS) + chance.choice("---_ ") + chance.choice(SUITS)
    return text(written, chance) if chance.random() < 0.3 else written


def any_move(chance, like):
    """A move with any values of the right types, most often of the same kind as `like`."""
    kinds = Move.DESCRIPTOR.fields_by_camelcase_name
    kind, values = kinds[chance.choice([*like] if chance.random() < 0.6 else sorted(kinds))], {}
    for field in kind.message_type.fields:
        if field.is_repeated:
            value = [card(chance) for _ in range(chance.choice([0, 1, 1, 2, 4, 60]))]
        elif field.type == field.TYPE_STRING:
            value = chance.choice(RANKS + TEXTS) if field.name == "rank" else card(chance)
        else:
            value = chance.choice(NUMBERS)
        if chance.random() < 0.9:
            values[field.json_name] = value
    return {kind.json_name: values}


def _places(value):
    """Each (container, key) under a JSON value."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value))[:4]:
            yield value, key
            yield from _places(value[key])


def change_a_value(request, chance):
    """Keeps the types, so that the request reaches the rules by either transport."""
    leaves = [(holder, key) for holder, key in _places(request) if type(holder[key]) is not dict]
    holder, key = chance.choice([leaf for leaf in leaves if leaf[1] != "state"] or leaves)
    old = holder[key]
    if isinstance(old, int):
        holder[key] = chance.choice(NUMBERS)
    elif isinstance(old, list):
        holder[key] = chance.choices(old, k=chance.choice([0, 1, len(old), 99])) if old else []
    else:
        others = [card(chance), chance.choice(TEXTS), str(chance.choice(NUMBERS))]
        holder[key] = chance.choice([text(old, chance), *others])


def change_the_shape(request, chance):
    holder, key = chance.choice([*_places(request)])
    odd = chance.choice(chance.choice([SHAPES, SHAPES, TEXTS, NUMBERS]))
    how = chance.choice(["replace", "replace", "replace", "wrap", "drop", "rename"])
    if how == "replace":
        holder[key] = odd
    elif how == "wrap":
        holder[key] = [holder[key]]
    else:
        old = holder.pop(key)
        if how == "rename" and isinstance(holder, dict):
            holder[chance.choice([*TEXTS, "\ud800", text(key, chance)])] = old


def _filled(head, unit, tail=b""):
    return head + unit * ((MAX_REQUEST_BYTES - len(head + tail)) // len(unit)) + tail


def heavy_json(state):
    """Bodies just under the limit, which cost the most to parse or to judge."""
    move = b'{"state":"%s","seat":0,"move":' % state.encode()
    start = b'{"ruleset":"ronda-classic",'
    yield "StartMatch", _filled(b"", b"[")
    yield "StartMatch", _filled(b"", b'{"setup":')
    yield "StartMatch", _filled(start + b'"seatCount":', b"9", b"}")
    yield "StartMatch", _filled(start + b'"setup":{"deck":[', b"[],", b"[]]}}")
    yield "StartMatch", _filled(start + b'"setup":{"scores":[', b"0,", b"0]}}")
    yield "StartMatch", _filled(start + b'"options":{"target":"', b"1", b'"}}')
    yield "StartMatch", start + b",".join(b'"%d":{}' % name for name in range(90_000)) + b"}"
    yield "ApplyMove", _filled(move + b'{"play":{"card":"7', b" ", b'x"}}}')
    yield "ApplyMove", _filled(move + b'{"play":{"card":"', b"0", b'"}}}')
    yield "ReplayMatch", _filled(b'{"moves":[', b"{},", b"{}]}")
    cards = b'{"seat":0,"move":{"swap":{"give":[' + b"0," * 999 + b"0]}}},"
    yield "ReplayMatch", _filled(b'{"moves":[', cards, b"{}]}")


def heavy_protobuf(state):
    def start(**fields):
        return pb.StartMatchRequest(ruleset="ronda-classic", **fields).SerializeToString()

    def move(**kind):
        return pb.ApplyMoveRequest(state=state, seat=0, move=kind).SerializeToString()

    many = MAX_REQUEST_BYTES - 1000
    yield "StartMatch", _filled(b"", b"\x7b")  # Groups within groups, in an unknown field.
    yield "StartMatch", start(setup={"deck": [""] * (many // 2)})
    yield "StartMatch", start(setup={"scores": [0] * many})
    yield "StartMatch", start(options={str(name): "" for name in range(90_000)})
    yield "ApplyMove", move(play={"card": "7" + " " * many + "x"})
    yield "ApplyMove", move(claim={"cards": ["ab"] * (many // 4), "rank": "1"})
    yield "ReplayMatch", _filled(b"", b"\x12\x00")  # Half a million empty moves.
