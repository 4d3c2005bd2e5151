"""Looking before joining, the shuffle, languages, and playing again."""

import json
import re
import subprocess

import pytest

from ronda_client import check_shares, commitment_of, draw_share
from tests.support.rooms import Player, Rooms, at_once, in_turn, refusal
from tests.support.server import RONDA

GIVING = {"givesShare": True}


@pytest.fixture(scope="module")
def rooms(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rooms")
    with Rooms(folder, "--referee", server.target, "--bot-seconds=0") as running:
        yield running
    assert running.log_text() == f"Rooms are open at {running.url}/\n"


def anyone(player, rest):
    return player.call(f"/api/rooms/{player.code}/{rest}", headers={})


def test_a_link_shows_the_room_in_each_phase_and_no_secret(rooms):
    host, guest = rooms.lobby("ronda-classic", 2, seatCount=4, entryCost=25, level="hard")
    shown = anyone(host, "preview")[1]["room"]
    assert (shown["phase"], shown["host"], shown["sides"]) == ("lobby", 0, 2)
    assert shown["names"] == ["Player 0", "Player 1", None, None]
    assert (shown["settings"]["entryCost"], shown["settings"]["level"]) == (25, "hard")
    host.do("fill", bots=True)
    host.do("start")
    playing = {"phase": "playing", "bots": True, "pot": 50}
    assert anyone(host, "preview")[1]["room"] == shown | playing
    assert set(shown) == {
        "code",
        "settings",
        "hostingCost",
        "names",
        "sides",
        "host",
        "won",
        *playing,
    }
    assert refusal(anyone(host, "story")) == (409, "NOT_OVER")
    guest.send({"resign": {}}, revision=0)
    over = anyone(host, "preview")[1]["room"]
    assert (over["result"]["winners"], over["won"]) == ([0], [50, 0, 0, 0])


def test_the_story_is_the_record_with_the_players_names(rooms, tmp_path):
    first, _ = rooms.match("battle", 2)
    first.send({"resign": {}})
    story = anyone(first, "story?language=fr")[1]
    names = [{"name": "Player 0"}, {"name": "Player 1"}]
    assert story == first.get("/record")[1] | {"narrate": {"language": "fr", "players": names}}
    (tmp_path / "story.json").write_text(json.dumps(story))
    told = subprocess.check_output([RONDA, "replay", tmp_path / "story.json"], text=True)
    assert "Player 1" in told


def test_anyone_may_start_in_place_of_a_host_who_is_away(rooms):
    host, guest = rooms.lobby("kdoub", 2, seatCount=3)
    rooms.age(host.code, 50)
    assert refusal(guest.post("fill", bots=True)) == (403, "NOT_HOST")
    rooms.age(host.code, 11)
    assert guest.look()["hostAway"]
    assert host.look()["host"] == 0
    assert refusal(guest.post("fill", bots=True)) == (403, "NOT_HOST"), "the host has come back"
    rooms.age(host.code, 61)
    assert guest.do("fill", bots=True)["room"]["host"] == 1
    assert guest.do("start")["room"]["phase"] == "playing"


def test_the_first_dealer_is_drawn_by_lot(rooms):
    dealers = set()
    for _ in range(40):
        host, _ = rooms.match("ronda-classic", 2)
        assert host.events("dealt")[0]["dealer"] == host.room["dealer"]
        if len(dealers := dealers | {host.room["dealer"]}) == 2:
            return
    pytest.fail("one seat always deals")


def test_each_player_reads_their_own_language(rooms):
    host, guest = rooms.lobby("battle", 2, {"language": "fr"})
    guest.do("here", language="ar-MA")
    host.do("start")
    french, arabic = (player.look() and player.seat["prompt"] for player in (host, guest))
    assert re.search("(?i)vous|votre|ez\\b", french)
    assert not set(arabic) & set("aeiou")
    host.send({"flip": {}})
    assert "Player 0" in guest.follow()[0]["seat"]["lines"][0]["text"]
    status, refused = host.send({"flip": {}}, revision=1)
    assert (status, refused["reason"]) == (422, "NOT_YOUR_TURN")
    assert refused["message"] not in ("", refused["detail"])
    host.do("here", language="es")
    guest.send({"flip": {}})
    assert host.look()
    assert host.seat["prompt"] != french
    titles = [
        host.call(f"/api/rulesets?language={code}")[1]["rulesets"][-1] for code in ("en", "ar")
    ]
    assert titles[0]["title"] != titles[1]["title"]


def test_no_language_that_a_player_sends_can_stop_the_match(rooms):
    first, second = rooms.match("kent", 2)
    for language in "xx", " ", "\x00", "é" * 35:
        second.do("here", language=language)
        assert first.look()
        assert first.seat["prompt"]


def commit(players):
    shares = [draw_share() for _ in players]
    for player, share in zip(players, shares, strict=True):
        attempt = player.look()["shuffle"]["attempt"]
        player.do("share", attempt=attempt, commitment=commitment_of(share))
    return attempt, shares


def test_the_deal_follows_from_shares_given_after_every_commitment(rooms, server):
    host, guest = players = rooms.lobby("ronda-classic", 2, GIVING)
    room = host.do("start")["room"]
    assert (room["phase"], room["shuffle"]["missing"]) == ("lobby", [0, 1])
    assert refusal(guest.post("sit", seat=1)) == (409, "ALREADY_STARTED")
    attempt, [own] = commit([host])
    assert host.look()["shuffle"]["commitments"] == []
    assert refusal(host.post("share", attempt=attempt, share=own)) == (409, "STALE_SHARE")
    assert refusal(host.post("share", attempt=attempt, commitment=own)) == (409, "STALE_SHARE")
    _, [other] = commit([guest])
    held = host.look()["shuffle"]["commitments"]
    assert refusal(host.post("share", attempt=attempt, share=other)) == (400, "MALFORMED_REQUEST")
    for player, share in (host, own), (host, own), (guest, other):
        player.do("share", attempt=attempt, share=share)
    for player in players:
        player.until(lambda who=player: who.updates)
    assert host.events("dealt")[0]["dealer"] == room["dealer"]
    assert not host.public["callerChoseDeal"]
    so_far = " ".join(host.received)
    host.send({"resign": {}})
    shares = host.look()["shuffle"]["shares"]
    assert shares[1:] == [own, other]
    assert check_shares(shares, held, host.public["result"]["seed"])
    assert not [share for share in shares if share in so_far]
    replayed = server.post("replay", host.get("/record")[1])[1]["update"]
    assert replayed["seats"][0]["hand"] == host.seat["hand"]


def test_a_share_that_does_not_come_starts_the_shuffle_over_with_fresh_ones(rooms):
    host, guest = players = rooms.lobby("battle", 2, GIVING)
    host.do("start")
    attempt, [own, _] = commit(players)
    held = host.do("share", attempt=attempt, share=own)["room"]["shuffle"]["commitments"]
    rooms.age(host.code, 10)
    host.until(lambda: host.room["shuffle"]["attempt"] != attempt)
    assert (host.room["shuffle"]["late"], host.room["shuffle"]["missing"]) == ([1], [0])
    assert refusal(host.post("share", attempt=attempt, share=own)) == (409, "STALE_SHARE")
    attempt, [fresh] = commit([host])
    assert refusal(guest.post("share", attempt=attempt, commitment=own)) == (409, "STALE_SHARE")
    shuffle = host.do("share", attempt=attempt, share=fresh)["room"]["shuffle"]
    assert not set(shuffle["commitments"]) & set(held)
    guest.until(lambda: guest.room["phase"] == "playing")
    assert guest.room["shuffle"]["late"] == [1]


def test_a_host_without_a_share_is_answered_with_the_deal_even_if_no_share_comes(rooms):
    [host] = rooms.lobby("battle", 1)
    guest = Player(rooms, host.code)
    guest.room = guest.do("join", name="Silent", **GIVING)["room"]

    def let_time_pass():
        guest.until(lambda: guest.room["shuffle"])
        rooms.age(host.code, 10)

    started, _ = at_once(lambda: host.do("start")["room"], let_time_pass)
    assert (started["phase"], started["shuffle"]["late"]) == ("playing", [1])


def test_one_press_each_plays_again_with_the_same_seats_and_settings(rooms):
    host, guest = rooms.lobby(
        "kdoub", 2, seatCount=4, entryCost=10, options={"play-for": "first-out"}
    )
    guest.do("sit", seat=2)
    host.do("fill", bots=True)
    old = host.do("start")["room"]
    assert refusal(host.post("again")) == (409, "NOT_OVER")
    guest.send({"resign": {}}, revision=0)
    assert refusal(Player(rooms, host.code).post("again")) == (403, "NOT_SEATED")
    presses = at_once(*[lambda: guest.do("again")["room"]] * 4)
    assert {(room["code"], room["phase"]) for room in presses} == {
        (host.look()["nextCode"], "lobby")
    }
    new = host.do("again")["room"]
    assert (new["phase"], new["pot"]) == ("playing", 20)
    assert new["code"] != old["code"]
    for part in "names", "settings", "bots", "host", "seat":
        assert new[part] == old[part]
    assert host.do("again")["room"]["balance"] == new["balance"]
    assert host.get("/record")[0] == 200


def test_a_change_that_is_not_a_move_loses_no_update(rooms):
    first, second = in_turn(rooms.match("ronda-classic", 2))
    first.do("here", language="fr")
    first.send(first.seat["legalMoves"][0])
    first.do("here", language="es")
    assert [update["public"]["revision"] for update in second.follow()] == [1]
    first.do("here", language="ar")
    assert second.follow() == []
