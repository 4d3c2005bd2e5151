"""JSON as people type it gives the clean result; anything else is refused by name."""

import gzip
import json
import tracemalloc

import pytest

from ronda.v1.service_pb2 import ReplayMatchRequest
from ronda_api.json_request import read_request
from ronda_engine import Refusal
from tests.support.callers import next_move

CLEAN = {
    "ruleset": "ronda-classic",
    "seatCount": 4,
    "seed": "thé",
    "options": {"target": "21", "last-card-missa": "true"},
}


@pytest.mark.parametrize(
    "body",
    [
        CLEAN | {"options": {"target": 21, "last-card-missa": True}},
        CLEAN | {"options": {"Target": 21.0, "last_card_missa": " TRUE", "race": None}},
        CLEAN | {"seatCount": None, "seat_count": 4},
        CLEAN | {"seatCount": "4", "setup": None},
        CLEAN | {"seatCount": 4.0, "setup": {"dealer": None, "scores": None, "deck": []}},
        CLEAN | {"seatCount": "\N{ARABIC-INDIC DIGIT FOUR}", "setup": []},
        CLEAN | {"ruleset": " Ronda-Classic "},
        json.dumps(CLEAN, ensure_ascii=False, indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
        json.dumps(CLEAN).encode("utf-16"),
    ],
    ids=range(9),
)
def test_typed_forms_of_a_start(http, body):
    assert http.call("StartMatch", body) == http.call("StartMatch", CLEAN)


def test_typed_forms_of_a_claim(http):
    deck = http.start("kdoub")["public"]["deck"]["cards"]
    asked = {"state": http.start("kdoub", setup={"deck": deck})["state"], "seat": 0}
    clean = {"claim": {"cards": ["1-coins", "7-swords", "12-coins"], "rank": "6"}}
    typed = {"claim": {"cards": [" 01 OROS ", "7_Chbada", "12-dhab"], "rank": 6}, "flip": None}
    assert http.call("ApplyMove", asked | {"move": typed, "expected_revision": 0}) == http.call(
        "ApplyMove", asked | {"move": clean}
    )


@pytest.mark.parametrize("ruleset", ["battle", "kdoub", "ronda-morocco-play"])
def test_php_sends_an_empty_list_for_an_empty_object(http, ruleset):
    def as_php(value):
        return (
            {name: as_php(one) for name, one in value.items()} or []
            if isinstance(value, dict)
            else value
        )

    update, empty = http.start(ruleset, options=[]), []
    while not empty:
        request = next_move(update)
        empty = [
            move for move in update["seats"][request["seat"]]["legalMoves"] if {} in move.values()
        ]
        update = http.call("ApplyMove", request)
    clean = request | {"move": empty[0]}
    assert b"[]" in http.encode("ApplyMove", as_php(clean))
    assert http.call("ApplyMove", as_php(clean)) == http.call("ApplyMove", clean)


def test_a_switch_is_read_as_people_write_it(http):
    asked = {"state": http.start()["state"], "seat": 0}
    for yes, no in ((True, False), ("true", "false"), (1, 0)):
        assert http.call("SuggestMove", asked | {"explain": yes})["candidates"]
        assert not http.call("SuggestMove", asked | {"explain": no}).get("candidates")
    for odd in ("perhaps", 2, [], {}):
        assert (
            http.refusal("SuggestMove", asked | {"explain": odd}).detail
            == "explain must be true or false"
        )


def test_a_compressed_body_is_refused_by_its_encoding(http):
    body = json.dumps(CLEAN).encode()
    refused = http.refusal("StartMatch", gzip.compress(body), {"Content-Encoding": "GZip"})
    assert (refused.code, refused.reason) == (415, "UNSUPPORTED_ENCODING")
    assert "gzip" in refused.detail
    for harmless in ("identity", "utf-8"):
        assert http.call("StartMatch", body, {"Content-Encoding": harmless})


def test_a_long_list_is_refused_at_its_first_fault():
    body = json.dumps({"moves": [{"seat": "x"}] * 10_000}).encode()
    tracemalloc.start()
    with pytest.raises(Refusal, match=r"moves\[0\]\.seat"):
        read_request(body, ReplayMatchRequest)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3_500_000  # An error for each item would take twice that.


def test_a_chunked_body_and_any_content_type(http):
    chunks = iter([b'{"ruleset": "ronda-', b'classic", "seed": "doors"}'])
    reply = http.raw("StartMatch", chunks, {"Content-Type": "application/x-www-form-urlencoded"})
    assert json.loads(reply) == http.start()


def test_a_chunked_body_over_the_limit(http):
    with pytest.raises(Exception, match="REQUEST_TOO_LARGE"):
        http.raw("StartMatch", iter([b" " * 65_536] * 20))


def test_headers_that_are_not_text_harm_nothing(http):
    odd = dict.fromkeys(("Traceparent", "Authorization", "Origin", "X-Name"), b"\xff\xe9")
    assert http.call("StartMatch", CLEAN, odd) == http.call("StartMatch", CLEAN)


@pytest.mark.parametrize(
    ("body", "naming"),
    [
        (b"", "it is empty"),
        (b"ruleset=kent", "line 1, column 1"),
        (b'{"ruleset": "kent",}', "line 1, column"),
        (b'{"ruleset" "kent"}', "column 12"),
        (b'{"ruleset": "k\xe9nt"}', "UTF-8"),
        (b"[]", "the body must be a JSON object"),
        (b"null", "the body"),
        (b"[" * 500_000, "nested"),
        (b'{"setup":' * 100_000, "nested"),
        (b'{"seatCount": ' + b"9" * 100_000 + b"}", "number"),
        (b'{"seatCount": NaN}', "seatCount"),
        (b'{"seatCount": 1e999}', "seatCount"),
        (b'{"ruleset": "kent", "ruleset": "war"}', "'ruleset' is given twice"),
        (b'{"seed": "\\ud800"}', "seed"),
        (b'{"options": {"\\ud800": "1"}}', "options"),
        ({"seatCount": 2, "seat_count": 4}, "seatCount twice"),
        ({"rulset": "kent"}, "'rulset'"),
        ({"<b>\n" * 9: 1}, "name not shown"),
        ({"setup": {"daeler": 1}}, "setup has no field 'daeler'"),
        ({"ruleset": 7}, "ruleset must be a string"),
        ({"seatCount": 2.5}, "seatCount"),
        ({"seatCount": True}, "seatCount"),
        ({"seatCount": 2**31}, "seatCount"),
        ({"options": ["target"]}, "options"),
        ({"options": {"target": [21]}}, "options.target"),
        ({"setup": [1]}, "setup must be a JSON object"),
        ({"setup": {"_schema": 1}}, "setup has no field '_schema'"),
        ({"setup": {"position": {"hands": [{"count": "x"}]}}}, "setup.position.hands[0].count"),
        (b'{"options": {"race": "1", "race": "2"}}', "'race' is given twice"),
        (b'{"seed": {"a": 1, "a": 2}}', "seed must be a string"),
        ({"setup": {"deck": "7-coins"}}, "setup.deck must be a list"),
        ({"setup": {"deck": ["7-coins", None]}}, "setup.deck[1]"),
        ({"setup": {"scores": [0] * 100_000}}, "too many values"),
        (b"[" * 3000 + b"]" * 3000, "must be a JSON object"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_malformed_body(http, body, naming):
    refused = http.refusal("StartMatch", body)
    assert (refused.code, refused.reason) == (400, "MALFORMED_REQUEST")
    assert naming in refused.detail
    assert len(refused.detail) < 300


@pytest.mark.parametrize(
    ("move", "naming"),
    [
        ({"flip": {}, "resign": {}}, "one kind only"),
        ({"resign": {"now": True}}, "move.resign has no field 'now'"),
        ({"resign": True}, "move.resign must be a JSON object"),
        ({"paly": {}}, "'paly'"),
        ("resign", "move must be a JSON object"),
    ],
)
def test_a_malformed_move(http, move, naming):
    refused = http.refusal("ApplyMove", next_move(http.start()) | {"move": move})
    assert refused.reason == "MALFORMED_REQUEST"
    assert naming in refused.detail
