"""Each format of the database opens whole and plays on. The samples are never rewritten.

Format 1 is held by tests/released. A new format gets a new sample beside these.
"""

import json
import shutil
import sqlite3
import struct
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from ronda_client import check_shares
from tests.released import pins
from tests.support.postgres import shared_cluster
from tests.support.rooms import COMMAND, Player, Rooms, environment

FOLDER = Path(__file__).with_name("frozen")


def told(name):
    """What the players of a sample's rooms were told when it was written."""
    return json.loads((FOLDER / name).with_suffix(".json").read_text())


def place(folder, name):
    """Puts a sample where rooms will find it, an hour before any of its deadlines."""
    (folder / "ronda").mkdir()
    (folder / "shift").write_bytes(struct.pack("d", told(name)["writtenAt"] - 3600 - time.time()))
    if name.endswith(".sql"):
        return shared_cluster().database(FOLDER / name)
    return Path(shutil.copy(FOLDER / name, folder / "ronda/rooms.db"))


@pytest.fixture(scope="module", params=["rooms-2.db", "rooms-3.db", "rooms-3.sql"])
def rooms(server, tmp_path_factory, request):
    folder = tmp_path_factory.mktemp("rooms")
    database = f"--database={place(folder, request.param)}"
    with Rooms(folder, "--referee", server.target, "--bot-seconds=0", database) as running:
        running.told = told(request.param)["rooms"]
        yield running


def come_back(rooms, name):
    then = rooms.told[name]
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
    assert absent.do("here")["room"]["away"] == []
    for player in present, absent:
        player.look()
        assert player.send({"flip": {}})[0] == 200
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


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchall(), list(database.iterdump())


def test_the_backup_holds_what_was_only_in_the_log_and_waits_for_the_old_release(server, tmp_path):
    database = place(tmp_path, "rooms-2.db")
    command = [*COMMAND, "--port=0", "--referee", server.target]
    with closing(sqlite3.connect(database, isolation_level=None)) as old_release:
        old_release.execute("PRAGMA journal_mode = WAL")
        old_release.execute("INSERT INTO purses VALUES ('only in the log', 7)")
        run = subprocess.run(command, env=environment(tmp_path), capture_output=True, timeout=60)
        assert (run.returncode, b"locked" in run.stderr) == (1, True)
        before = contents(database)
        crashed = Path(shutil.copytree(tmp_path, tmp_path / "crashed"))
    with Rooms(crashed, "--referee", server.target) as rooms:
        [backup] = rooms.database.parent.glob("rooms.db.format-2.*")
        assert backup.name in rooms.log_text()
        assert backup.stat().st_mode & 0o777 == 0o600
        assert contents(backup) == before
        assert rooms.sql("SELECT hash FROM purses WHERE refill > 0") == [("only in the log",)]


def test_a_conversion_that_fails_leaves_the_file_as_it_was(server, tmp_path):
    database = place(tmp_path, "rooms-2.db")
    with closing(sqlite3.connect(database)) as link, link:
        link.execute("UPDATE rooms SET room = '{' WHERE code = 'Z986XF'")
    before = contents(database)
    with pytest.raises(AssertionError, match=r"ronda-rooms: .*rooms\.db: "):
        Rooms(tmp_path, "--referee", server.target)
    assert contents(database) == before
    assert not list(database.parent.glob("*.format-*"))
