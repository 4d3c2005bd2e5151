"""JSON as people type it gives the clean result; anything else is refused by name."""

import json

import pytest

from tests.support.doors import next_move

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
        CLEAN | {"ruleset": " Ronda-Classic "},
        json.dumps(CLEAN, ensure_ascii=False, indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
        json.dumps(CLEAN).encode("utf-16"),
    ],
    ids=range(8),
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
        ({"setup": []}, "setup"),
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
