"""A release's rooms database opens whole and plays on, and its routes answer as they did."""

from unittest.mock import ANY

import pytest

from tests.released import names, pins
from tests.released import rooms as released
from tests.support.rooms import Player, Rooms, refusal
from tests.support.server import Server


@pytest.fixture(scope="module")
def referee():
    with Server(RONDA_API_KEYS=names.API_KEY) as running:
        yield running


@pytest.fixture(scope="module")
def rooms(release, referee, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rooms")
    released.restore(release, folder / "ronda/rooms.db")
    flags = ("--referee", referee.target, "--bot-seconds=0")
    with Rooms(folder, *flags, RONDA_API_KEY=names.API_KEY) as running:
        yield running


@pytest.fixture
def pinned(release):
    return pins.read(release, "rooms.json")


def settled(read):
    """Without what the wording or the time of reading decides."""

    def running(seconds):
        return seconds and 0 < seconds <= released.TURN_SECONDS

    room = read["room"] | {"secondsLeft": running(read["room"]["secondsLeft"])}
    if "clocks" in room:
        room["clocks"] = list(map(running, room["clocks"]))
    room.pop("hostAway", None)
    return pins.unworded(read | {"room": room})


def come_back(rooms, room):
    """The players of a stored room, each of whom must be told what the release told them."""
    players = []
    for seated in room["players"]:
        player = Player(rooms, room["code"])
        player.token = seated["token"]
        for query, then in seated["reads"].items():
            status, now = player.get(query)
            assert status == 200, now
            now, then = settled(now), settled(then)
            pins.assert_same(pins.as_it_was(now, then), then)
        player.follow()
        players.append(player)
    if last := room.get("lastMove"):
        [mover] = [player for player in players if player.token == last["token"]]
        assert pins.as_it_was(mover.do("moves", **last["body"]), last["reply"]) == last["reply"]
    return players


def assert_replays(referee, player):
    """The record is whole: it leads to the end that the player saw."""
    status, record = player.get("/record")
    assert status == 200, record
    status, replayed = referee.post("replay", record, {"Authorization": f"Bearer {names.API_KEY}"})
    assert status == 200, replayed
    assert "refused" not in replayed
    for standing in replayed["update"]["public"]["result"]["standings"]:
        standing["counts"] = ANY  # A match that was taken over has none.
    for part in "revision", "scores", "board", "result":
        assert replayed["update"]["public"][part] == player.public[part]


def test_a_lobby_takes_another_player_and_starts(rooms, referee, pinned):
    players = come_back(rooms, pinned["rooms"]["lobby"])
    players.append(Player(rooms, players[0].code))
    assert players[2].do("join", name="Omar")["room"]["seat"] == 1
    players[0].do("fill", bots=True)
    players[0].do("start")
    for player in players:
        player.until(lambda player=player: player.updates)
    assert released.play(players, 4)
    assert players[0].send({"resign": {}})[0] == 200
    players[0].until(lambda: "result" in players[0].public)
    assert_replays(referee, players[0])


def test_a_running_match_is_played_to_its_end_with_its_bots(rooms, referee, pinned):
    players = come_back(rooms, pinned["rooms"]["running"])
    released.play(players, 500)
    assert players[0].public["result"]["reason"] == "END_REASON_RACE_WON"
    assert_replays(referee, players[0])


def test_a_running_match_without_turns_plays_on(rooms, referee, pinned):
    players = come_back(rooms, pinned["rooms"]["kent"])
    assert released.play(players, 2)
    assert players[0].send({"resign": {}})[0] == 200
    players[0].until(lambda: "result" in players[0].public)
    assert_replays(referee, players[0])


def test_a_finished_match_keeps_its_record(rooms, referee, pinned):
    room = pinned["rooms"]["finished"]
    [player] = come_back(rooms, room)
    pins.assert_same(pins.as_it_was(player.get("/record")[1], room["record"]), room["record"])
    assert_replays(referee, player)
    assert refusal(player.send({"resign": {}})) == (422, "MATCH_OVER")


def test_each_route_answers_as_it_did(rooms, pinned):
    pins.assert_same(pins.as_it_was(released.walk(rooms), pinned["walk"]), pinned["walk"])


def test_no_flag_has_gone(pinned, tmp_path):
    assert released.flags(tmp_path) >= set(pinned["flags"])
