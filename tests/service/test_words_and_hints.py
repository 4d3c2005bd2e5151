"""`narrate`, hints and reviews reach callers by both transports."""

import re

import pytest

from tests.support.callers import next_move

NAMES = ["Fes", "{0} %s <b>"]
NARRATE = {
    "narrate": {
        "language": "fr-MA",
        "players": [{"name": NAMES[0]}, {"name": NAMES[1], "language": "ar_MA"}],
    }
}
START = {"ruleset": "ronda-classic", "seed": "tea"}
ARABIC = re.compile("[\u0600-\u06ff]")


def wordless(reply):
    if isinstance(reply, list):
        return list(map(wordless, reply))
    if not isinstance(reply, dict):
        return reply
    words = ("lines", "startLines", "prompt", "caption", "howToPlay", "text")
    return {name: wordless(value) for name, value in reply.items() if name not in words}


def assert_narrated(update):
    assert bool(update["public"]["lines"]) == bool(update["public"]["events"])
    assert [bool(ARABIC.search(seat["prompt"])) for seat in update["seats"]] == [False, True]


def record(http, count):
    update, moves = http.call("StartMatch", START), []
    for _ in range(count):
        request = next_move(update)
        update = http.call("ApplyMove", request)
        moves.append({"seat": request["seat"], "move": request["move"]})
    return {"start": START, "moves": moves}


def test_every_call_that_takes_narrate_adds_words_and_nothing_else(both, http):
    def said(call, request):
        reply = both(call, request | NARRATE)
        assert wordless(reply) == wordless(both(call, request))
        return reply

    update = said("StartMatch", START)
    state = {"state": update["state"]}
    moved = said("ApplyMove", next_move(update))
    assert NAMES[0] in moved["seats"][1]["lines"][0]["text"]
    replayed = said("ReplayMatch", record(http, 2))
    assert replayed["startLines"] == update["public"]["lines"]
    assert replayed["steps"][0]["lines"] == moved["public"]["lines"]
    assert NAMES[1] in replayed["steps"][1]["lines"][0]["text"]
    [step] = said("PlayBots", state | {"bots": [{"seat": 0, "level": "hard"}]})["steps"]
    for one in (update, moved, said("ViewMatch", state), replayed["update"], step["update"]):
        assert_narrated(one)
    hint = said("SuggestMove", {"state": moved["state"], "seat": 1, "explain": True})
    assert all(ARABIC.search(one["text"]) for one in hint["candidates"])
    review = said("ReviewMatch", record(http, 4) | {"seat": 1})
    assert [bool(ARABIC.search(one["text"])) for one in review["decisions"]] == [True, True]


def test_the_rules_come_with_the_options_and_captions_with_events(both):
    start = START | {"options": {"target": "11"}}
    update = both("StartMatch", start | NARRATE)
    running = both("AdvanceMatch", {"start": start, "control": {}, "now": 1e9} | NARRATE)
    viewed = both("ViewMatch", {"state": update["state"]} | NARRATE)
    moved = both("ApplyMove", next_move(update) | NARRATE)
    for one in (update, running["steps"][0]["update"], viewed):
        assert "Le premier à 11 gagne." in one["public"]["howToPlay"]
    assert (moved["public"]["options"], moved["public"]["howToPlay"]) == ({}, [])
    assert [bool(ARABIC.search(seat["caption"])) for seat in moved["seats"]] == [False, True]
    assert not any("caption" in seat for seat in viewed["seats"])


def test_a_refused_move_is_told_in_its_players_language(refusal, both, http, rpc):
    request = next_move(http.start()) | {"seat": 1}
    plain = refusal("ApplyMove", request, "NOT_YOUR_TURN", "seat 1")
    told = refusal("ApplyMove", request | NARRATE, "NOT_YOUR_TURN", "seat 1")
    assert (plain.message, plain.detail) == (None, told.detail)
    assert ARABIC.search(told.message)
    [streamed] = rpc.stream([{"request": request | NARRATE}])
    moves = [{"seat": 1, "move": request["move"]}]
    replayed = both("ReplayMatch", {"start": START, "moves": moves} | NARRATE)
    assert streamed["error"]["message"] == replayed["refused"]["message"] == told.message
    asked = {"state": request["state"], "seat": 1, "level": "hard"} | NARRATE
    assert refusal("SuggestMove", asked, "NOT_YOUR_TURN", "seat 1").message == told.message


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"seat": 9}, "INVALID_SEAT"),
        ({"seat": -1}, "INVALID_SEAT"),
        ({"state": "x"}, "STATE_INVALID"),
        ({"move": {}}, "INVALID_MOVE"),
    ],
)
def test_a_move_that_cannot_be_judged_has_a_sentence_too(refusal, http, change, reason):
    assert refusal("ApplyMove", next_move(http.start()) | change | NARRATE, reason, "").message


def test_a_name_has_at_most_64_code_points(both, refusal):
    def named(name):
        return START | {"narrate": {"players": [{}, {"name": name}]}}

    lines = both("StartMatch", named("\N{TEAPOT}" * 64))["public"]["lines"]
    assert any("\N{TEAPOT}" * 64 in line["text"] for line in lines)
    refusal("StartMatch", named("x" * 65), "MALFORMED_REQUEST", "narrate.players[1].name")


def test_rulesets_are_listed_in_a_language(both, server):
    english, arabic = (both("ListRulesets", {"language": tag}) for tag in ("xx", "ar-MA"))
    assert english == both("ListRulesets", {})
    for ruleset in arabic["rulesets"]:
        texts = [ruleset["title"], ruleset["summary"], *ruleset["howToPlay"]]
        texts += [option[part] for option in ruleset["options"] for part in ("title", "meaning")]
        texts += [count["title"] for count in ruleset["counts"]]
        assert all(map(ARABIC.search, texts))
        assert all(set(one["valueTitles"]) == set(one["values"]) for one in ruleset["options"])
    assert server.fetch("/v1/rulesets?_=1&language=%ff%00")[0] == 200


def test_a_hint_values_every_card_whatever_the_level(both):
    update = both("StartMatch", START)
    asked = {"state": update["state"], "seat": 0, "explain": True}
    easy, hard = (
        both("SuggestMove", asked | {"level": level})["candidates"] for level in ("easy", "hard")
    )
    assert easy == hard == sorted(hard, key=lambda one: -one["value"])
    assert sorted(one["move"]["play"]["card"] for one in hard) == sorted(update["seats"][0]["hand"])
    kdoub = both("StartMatch", {"ruleset": "kdoub", "seed": "tea"})
    assert both("SuggestMove", asked | {"state": kdoub["state"]})["candidates"] == []


def test_without_a_level_the_move_of_a_hint_is_its_first_candidate(both):
    differ = 0
    for seed in "abcdefgh":
        asked = {"state": both("StartMatch", START | {"seed": seed})["state"], "seat": 0}
        hint = both("SuggestMove", asked | {"explain": True})
        assert hint["move"] == hint["candidates"][0]["move"]
        easy = both("SuggestMove", asked | {"explain": True, "level": "easy"})["move"]
        assert easy == both("SuggestMove", asked | {"level": "easy"})["move"]
        differ += easy != hint["move"]
    assert differ


def test_a_player_who_follows_the_hints_declares(both):
    hands = [{"cards": ["3-coins", "3-cups"], "count": 4}, {"count": 4}]
    start = START | {"ruleset": "ronda-morocco-play", "setup": {"position": {"hands": hands}}}
    asked = {"state": both("StartMatch", start)["state"], "seat": 0, "explain": True}
    hint = both("SuggestMove", asked | NARRATE)
    assert hint["move"] == hint["candidates"][0]["move"] == {"declare": {}}
    assert "annonce" in hint["candidates"][0]["text"]


@pytest.mark.parametrize(
    "spellings", [("easy", "1", 1), ("", " Medium", 5.0), ("7", 7), ("hard", 10)]
)
def test_a_level_is_a_name_or_a_number_quoted_or_not(server, http, spellings):
    state = {"state": http.call("StartMatch", {"ruleset": "kdoub", "seed": "tea"})["state"]}
    runs = []
    for level in spellings:
        bots = [{"seat": seat, "level": level} for seat in (0, 1)]
        runs.append(server.post("playBots", state | {"bots": bots, "maxMoves": 6})[1]["steps"])
        _, first = server.post("suggestMove", state | {"seat": 0, "level": level})
        assert first["move"] == runs[-1][0]["move"]
    assert runs == runs[:1] * len(spellings)


@pytest.mark.parametrize("level", [0, 11, 2.5, True, "expert"])
def test_any_other_level_is_refused(server, http, level):
    asked = {"state": http.start()["state"], "seat": 0, "level": level}
    status, reply = server.post("suggestMove", asked)
    assert (status, "from 1 to 10" in reply["detail"]) == (400, True)


def test_a_review_goes_on_from_a_state_and_shows_what_the_seat_saw(both, http, refusal):
    played = record(http, 10)
    whole = both("ReviewMatch", played | {"seat": 0})["decisions"]
    middle = both("ReplayMatch", played | {"moves": played["moves"][:6]})["update"]
    rest = {"state": middle["state"], "moves": played["moves"][6:], "seat": 0}
    later = both("ReviewMatch", rest)["decisions"]
    assert [one | {"index": one["index"] + 6} for one in later] == whole[2:] != []
    board = middle["public"]["board"]["ronda"]
    seen = board["round"], middle["seats"][0]["hand"], board["table"]
    assert (later[0]["round"], later[0]["hand"], later[0]["table"]) == seen
    refusal("ReviewMatch", rest | {"start": START}, "MALFORMED_REQUEST", "start or state")


def test_a_review_judges_each_choice_of_one_seat(both, http, refusal):
    played = record(http, 8)
    review = both("ReviewMatch", played | {"seat": 0})
    assert [one["index"] for one in review["decisions"]] == [0, 2, 6]
    assert all(
        one["played"] == played["moves"][one["index"]]["move"] for one in review["decisions"]
    )
    assert review["totalLoss"] == pytest.approx(sum(one["loss"] for one in review["decisions"]))
    refusal("ReviewMatch", played | {"seat": 2}, "INVALID_SEAT", "seat")
    doubled = {"start": START, "moves": played["moves"][:1] * 2, "seat": 0}
    refusal("ReviewMatch", doubled, "NOT_YOUR_TURN", "moves[1]")
    refusal("ReviewMatch", doubled | {"moves": played["moves"][:1] * 501}, "REPLAY_TOO_LONG", "500")
