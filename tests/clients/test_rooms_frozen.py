"""A database in format 2 opens whole and plays on. The sample is never rewritten.

Format 1 is held by tests/released. A new format gets a new sample beside this one.
"""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from ronda_client import check_shares
from tests.released import pins
from tests.support.rooms import Player, Rooms, age

FOLDER = Path(__file__).with_name("frozen")
SAMPLE = json.loads((FOLDER / "rooms-2.json").read_text())


@pytest.fixture(scope="module")
def rooms(server, tmp_path_factory):
    database = tmp_path_factory.mktemp("rooms") / "ronda/rooms.db"
    database.parent.mkdir()
    database.write_bytes((FOLDER / "rooms-2.db").read_bytes())
    with closing(sqlite3.connect(database)) as copy:
        codes = copy.execute("SELECT code FROM rooms").fetchall()
    for (code,) in codes:  # As if it were written in an hour, so that no deadline has passed.
        age(database, code, SAMPLE["writtenAt"] - time.time() - 3600)
    with Rooms(database.parents[1], "--referee", server.target, "--bot-seconds=0") as running:
        yield running


def come_back(rooms, name):
    then = SAMPLE["rooms"][name]
    players = [Player(rooms, then["room"]["code"]) for _ in then["tokens"]]
    for player, token in zip(players, then["tokens"], strict=True):
        player.token = token
        player.follow()
    assert pins.as_it_was(players[0].room, then["room"]) == then["room"]
    assert (players[0].seat["hand"] if players[0].updates else []) == then["hand"]
    return players, then


def test_a_shuffle_takes_its_last_share(rooms):
    (host, guest), then = come_back(rooms, "shuffling")
    shuffle = then["room"]["shuffle"]
    guest.do("share", attempt=shuffle["attempt"], share=then["lastShare"])
    host.until(lambda: host.updates)
    host.send({"resign": {}})
    shares = host.look()["shuffle"]["shares"]
    assert check_shares(shares, shuffle["commitments"], host.public["result"]["seed"])
    assert (host.balance(), guest.balance()) == (985, 1010)


def test_a_player_who_is_away_comes_back(rooms):
    (present, absent), _ = come_back(rooms, "away")
    assert absent.send({"flip": {}}) == (200, {"revision": 7})
    assert present.look()["away"] == []
    absent.send({"leave": {}})
    assert (present.balance(), absent.balance()) == (1015, 980)


def test_a_pot_is_paid_past_a_seat_that_has_left(rooms):
    players, _ = come_back(rooms, "left")
    players[0].send({"resign": {}})
    assert [player.balance() for player in players] == [965, 1090, 970, 970]


def test_a_finished_match_keeps_its_record_its_purses_and_its_next_room(rooms):
    (host, guest), then = come_back(rooms, "finished")
    assert pins.as_it_was(host.get("/record")[1], then["record"]) == then["record"]
    assert (host.balance(), guest.balance()) == (955, 1040)
    again = host.do("again")["room"]
    assert (again["code"], again["phase"]) == (then["room"]["nextCode"], "playing")
