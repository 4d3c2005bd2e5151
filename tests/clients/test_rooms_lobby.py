"""Looking before joining, the shuffle, languages, and playing again."""

import json
import re
import subprocess

import pytest

from ronda_client import check_shares, commitment_of, draw_share
from tests.support.rooms import Player, at_once, in_turn, refusal, shared
from tests.support.server import RONDA

GIVING = {"givesShare": True}
rooms = shared("--bot-seconds=0")


@pytest.fixture(autouse=True)
def _alone(rooms):
    rooms.clear()


def test_a_link_shows_the_room_in_each_phase_and_no_secret(rooms):
    host, guest = rooms.lobby("ronda-classic", 2, seatCount=4, entryCost=25, level="hard")
    shown = host.anyone("preview")[1]["room"]
    assert (shown["phase"], shown["host"], shown["sides"]) == ("lobby", 0, 2)
    assert shown["names"] == ["Player 0", "Player 1", None, None]
    assert (shown["settings"]["entryCost"], shown["settings"]["level"]) == (25, "hard")
    host.do("fill", bots=True)
    host.do("start")
    playing = {"phase": "playing", "bots": True, "pot": 50}
    assert host.anyone("preview")[1]["room"] == shown | playing
    public = "code settings hostingCost names held sides host won cancelled nextCode declined"
    assert set(shown) == {*public.split(), *playing}
    assert refusal(host.anyone("story")) == (409, "NOT_OVER")
    guest.send({"resign": {}}, revision=0)
    over = host.anyone("preview")[1]["room"]
    assert (over["result"]["winners"], over["won"]) == ([0], [50, 0, 0, 0])


def test_the_story_is_the_record_with_the_players_names(rooms, tmp_path):
    first, _ = rooms.match("battle", 2)
    first.send({"resign": {}})
    story = first.anyone("story?language=fr")[1]
    names = [{"name": "Player 0"}, {"name": "Player 1"}]
    assert story == first.get("/record")[1] | {"narrate": {"language": "fr", "players": names}}
    (tmp_path / "story.json").write_text(json.dumps(story))
    told = subprocess.check_output([RONDA, "replay", tmp_path / "story.json"], text=True)
    assert "Player 1" in told


def test_anyone_may_start_in_place_of_a_host_who_is_away(rooms):
    host, guest = rooms.lobby("kdoub", 2, seatCount=3)
    rooms.skip(50)
    assert refusal(guest.post("fill", bots=True)) == (403, "NOT_HOST")
    rooms.skip(11)
    assert guest.look()["hostAway"]
    assert host.look()["host"] == 0
    assert refusal(guest.post("fill", bots=True)) == (403, "NOT_HOST"), "the host has come back"
    rooms.skip(61)
    assert guest.do("fill", bots=True)["room"]["host"] == 1
    assert guest.do("start")["room"]["phase"] == "playing"


def test_the_host_sees_who_has_gone_and_frees_the_seat(rooms):
    host, guest, third = rooms.lobby("kdoub", 3, seatCount=3)
    rooms.skip(61)
    third.look()
    assert host.look()["gone"] == [1]
    assert refusal(third.post("free", seat=1)) == (403, "NOT_HOST")
    for seat in 0, 2:
        assert refusal(host.post("free", seat=seat)) == (409, "SEAT_TAKEN")
    for _ in range(2):
        assert host.do("free", seat=1)["room"]["names"] == ["Player 0", None, "Player 2"]
    assert refusal(guest.get()) == (403, "NOT_SEATED")


def test_the_host_of_a_full_table_swaps_seats(rooms):
    host, guest, *_ = rooms.lobby("kent", 4)
    assert refusal(guest.post("sit", seat=2, swap=True)) == (403, "NOT_HOST")
    for _ in range(2):
        room = host.do("sit", seat=3, swap=True)["room"]
        assert (room["names"], room["host"]) == ([f"Player {n}" for n in (3, 1, 2, 0)], 3)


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
    assert host.public["howToPlay"] != guest.public["howToPlay"]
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
    rooms.skip_to_due(host.code)
    host.until(lambda: host.room["shuffle"]["attempt"] != attempt)
    assert (host.room["shuffle"]["late"], host.room["shuffle"]["missing"]) == ([1], [0])
    assert refusal(host.post("share", attempt=attempt, share=own)) == (409, "STALE_SHARE")
    attempt, [fresh] = commit([host])
    assert refusal(guest.post("share", attempt=attempt, commitment=own)) == (409, "STALE_SHARE")
    shuffle = host.do("share", attempt=attempt, share=fresh)["room"]["shuffle"]
    assert not set(shuffle["commitments"]) & set(held)
    guest.until(lambda: guest.room["phase"] == "playing")
    assert guest.room["shuffle"]["late"] == [1]


def test_a_shuffle_that_rooms_slept_through_waits_again(rooms):
    host, _ = rooms.lobby("battle", 2, GIVING)
    shuffle = host.do("start")["room"]["shuffle"]
    host.look()
    rooms.skip(30)
    host.follow()
    assert host.room["shuffle"] == shuffle


def test_a_host_without_a_share_is_answered_with_the_deal_even_if_no_share_comes(rooms):
    [host] = rooms.lobby("battle", 1)
    guest = Player(rooms, host.code)
    guest.room = guest.do("join", name="Silent", **GIVING)["room"]

    def let_time_pass():
        guest.until(lambda: guest.room["shuffle"])
        rooms.skip_to_due(host.code)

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


def finished(rooms, people, **settings):
    players = rooms.match("kdoub", people, seatCount=4, **settings)
    players[0].send({"resign": {}})
    return players


def play_again(player):
    """The same player in the next room."""
    moved = Player(player.rooms, player.do("again")["room"]["code"])
    moved.token = player.token
    return moved


def test_a_friends_seat_is_held_at_a_table_with_bots(rooms):
    host, friend = finished(rooms, 2)
    host = play_again(host)
    assert friend.anyone("preview")[1]["room"]["nextCode"] == host.code
    assert host.look()["held"] == [None, "Player 1", None, None]
    status, refused = host.post("start")
    assert (status, refused["reason"], refused["names"]) == (409, "SEAT_HELD", ["Player 1"])
    newcomer = Player(rooms, host.code)
    assert refusal(newcomer.post("join", name="player 1")) == (409, "NAME_TAKEN")
    assert newcomer.do("join", name="New")["room"]["seat"] == 2
    assert refusal(newcomer.post("sit", seat=1)) == (409, "SEAT_TAKEN")
    room = friend.do("again")["room"]
    assert (room["phase"], room["seat"]) == ("playing", 1)


def test_the_host_may_give_up_a_held_seat(rooms):
    host, friend = finished(rooms, 2)
    host = play_again(host)
    assert host.do("free", seat=1)["room"]["held"] == [None] * 4
    assert host.do("start")["room"]["phase"] == "playing"
    assert refusal(friend.post("again")) == (409, "ALREADY_STARTED")


def test_a_rematch_is_declined_before_or_after_it_is_offered_and_the_others_are_told(rooms):
    host, early, late, willing = finished(rooms, 4)
    early.do("decline")
    assert host.look()["declined"] == ["Player 1"]
    host = play_again(host)
    assert host.look()["held"] == [None, None, "Player 2", "Player 3"]
    late.do("decline")
    host.follow()
    assert host.room["held"] == [None, None, None, "Player 3"]
    assert host.room["declined"] == willing.look()["declined"] == ["Player 1", "Player 2"]
    assert willing.do("again")["room"]["phase"] == "lobby", "the host decides about the bots"
    assert early.do("again")["room"]["declined"] == ["Player 2"], "a change of mind"


def test_an_offer_that_is_withdrawn_can_be_made_again(rooms):
    host, guest = finished(rooms, 2)
    play_again(host).do("leave")
    assert (guest.look()["nextCode"], guest.room["declined"]) == (None, ["Player 0"])
    assert play_again(guest).look()["names"] == [None, "Player 1", None, None]


def test_a_change_that_is_not_a_move_loses_no_update(rooms):
    first, second = in_turn(rooms.match("ronda-classic", 2))
    first.do("here", language="fr")
    first.send(first.seat["legalMoves"][0])
    first.do("here", language="es")
    assert [update["public"]["revision"] for update in second.follow()] == [1]
    first.do("here", language="ar")
    assert second.follow() == []
