"""Players who let their time pass, come back, or go."""

import pytest

from tests.support.rooms import Rooms, in_turn, refusal
from tests.support.waiting import wait_until

CLOCK = 100


@pytest.fixture(scope="module")
def rooms(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rooms")
    with Rooms(folder, "--referee", server.target, "--bot-seconds=0") as running:
        yield running
    assert running.log_text() == f"Rooms are open at {running.url}/\n"


def turn(present, *, passing=0):
    """Plays seat 0's flip, lets time pass, and waits until seat 1's is made for it."""
    revision = present.send({"flip": {}})[1]["revision"]
    present.rooms.age(present.code, passing)
    present.until(
        lambda: present.public["revision"] >= revision and 0 in present.public["awaiting"]
    )


def go_away(present):
    for _ in range(3):
        assert present.room["away"] == []
        turn(present, passing=CLOCK)
    assert present.room["away"] == [1]


def test_after_three_timeouts_a_bot_plays_until_the_player_is_back(rooms):
    present, absent = rooms.match("battle", 2, turnSeconds=CLOCK)
    go_away(present)
    for _ in range(3):
        turn(present)
    assert len(present.events("timedOut")) == 3
    present.until(lambda: present.public["awaiting"] == [0])
    assert absent.look()["away"] == [1], "an open page is not a player"
    assert absent.do("here")["room"]["away"] == []
    turn(present)
    assert present.room["clocks"][1] > CLOCK / 2
    turn(present, passing=CLOCK)
    assert present.room["away"] == [1], "only a move forgives the timeouts"


def test_only_timeouts_in_a_row_count(rooms):
    present, slow = rooms.match("battle", 2, turnSeconds=CLOCK)
    for _ in range(2):
        turn(present, passing=CLOCK)
    slow.look()
    slow.send({"flip": {}})
    turn(present)
    go_away(present)


def test_a_player_who_stays_away_leaves_and_loses_the_stake(rooms):
    present, absent = rooms.match("battle", 2, turnSeconds=CLOCK, entryCost=50)
    go_away(present)
    for _ in range(7):  # Six lengths of the clock, in steps too short for a timeout.
        assert "result" not in present.public
        turn(present)
        rooms.age(present.code, CLOCK * 6 / 7 + 0.01)
    present.until(lambda: "result" in present.public)
    assert present.public["result"]["reason"] == "END_REASON_DESERTION"
    assert (present.public["seatsLeft"], present.balance(), absent.balance()) == ([1], 1050, 950)


def test_the_others_play_on_when_one_chooses_to_go(rooms):
    leaver, second, third = in_turn(rooms.match("ronda-classic", 3, seatCount=3))
    assert leaver.send({"leave": {}}, "bye") == leaver.send({"leave": {}}, "bye")
    second.until(lambda: second.public["awaiting"] == [second.room["seat"]])
    assert second.events("cardPlayed")[0]["seat"] == leaver.room["seat"]
    assert refusal(leaver.send({"resign": {}})) == (409, "ALREADY_LEFT")
    leaver.do("here")
    third.send({"resign": {}})
    second.do("again")
    assert third.do("again")["room"]["names"].count(None) == 1


@pytest.mark.parametrize(("ruleset", "seats"), [("kent", 8), ("kdoub", 5), ("sotta", 6)])
def test_a_table_with_no_one_at_it_ends(rooms, ruleset, seats):
    [player] = rooms.match(ruleset, 1, seatCount=seats, options={"race": 99} if seats == 8 else {})
    left_at = player.send({"leave": {}}, revision=0)[1]["revision"]
    wait_until(lambda: player.look()["phase"] == "over", "the match ends", 30)
    assert player.public["revision"] < left_at + 100
    assert rooms.sql("SELECT due FROM rooms WHERE code = ?", player.code) == [(None,)]
