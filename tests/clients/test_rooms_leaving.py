"""Players who let their time pass, come back, or go."""

import pytest

from tests.support.rooms import in_turn, refusal, shared, time_out
from tests.support.waiting import wait_until

CLOCK = 100
rooms = shared("--bot-seconds=0")


@pytest.fixture(autouse=True)
def _alone(rooms):
    rooms.clear()


def turn(present, *, late=False):
    """Plays seat 0's flip, and waits until seat 1's is made for it."""
    present.look()
    present.reach(present.send({"flip": {}})[1]["revision"])
    if late:
        time_out(present)


def go_away(present):
    for _ in range(3):
        assert present.room["away"] == []
        turn(present, late=True)
    assert present.room["away"] == [1]


def test_a_seat_that_runs_out_of_time_is_moved_for(rooms):
    first, second = in_turn(rooms.match("ronda-classic", 2, turnSeconds=600))
    late = first.room["seat"]
    assert 500 < first.room["secondsLeft"] <= 600
    assert (second.room["secondsLeft"], second.room["forfeits"]) == (None, [None, None])
    assert 500 < second.room["clocks"][late] <= 600
    time_out(second)
    assert second.events("timedOut")[0]["seat"] == second.events("cardPlayed")[0]["seat"] == late
    assert refusal(first.send(first.seat["legalMoves"][0])) == (409, "STALE_REVISION")
    second.send({"resign": {}})
    assert first.look()["clocks"] == [None, None]
    assert first.get("/record")[1]["moves"][0] == {"seat": late, "move": {"timeout": {}}}


def test_without_a_clock_a_player_who_vanishes_forfeits_when_the_room_says(rooms):
    idle, prompt = rooms.match("battle", 2, entryCost=30, turnSeconds=0)
    prompt.send({"flip": {}})
    assert prompt.look()["clocks"] == [None, None]
    assert 86_000 < prompt.room["forfeits"][0] <= 86_400
    assert prompt.room["forfeits"][1] is None
    time_out(prompt)
    assert (idle.balance(), prompt.balance()) == (970, 1030)


def test_a_match_stops_before_it_is_too_long_to_replay(rooms):
    first, _ = rooms.match("battle", 2)
    rooms.overwrite(rooms.stored(first.code) | {"revision": 9900})
    assert refusal(first.send({"flip": {}})) == (409, "MATCH_TOO_LONG")
    time_out(first)
    assert first.public["result"]["reason"] == "END_REASON_RESIGNATION"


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
    turn(present, late=True)
    assert present.room["away"] == [1], "only a move forgives the timeouts"


def test_only_timeouts_in_a_row_count(rooms):
    present, slow = rooms.match("battle", 2, turnSeconds=CLOCK)
    for _ in range(2):
        turn(present, late=True)
    slow.look()
    slow.send({"flip": {}})
    turn(present)
    go_away(present)


def test_a_player_who_stays_away_leaves_and_loses_the_stake(rooms):
    present, absent = rooms.match("battle", 2, turnSeconds=CLOCK, entryCost=50)
    go_away(present)
    assert 5 * CLOCK < present.room["forfeits"][1] <= 6 * CLOCK
    for _ in range(7):  # Six lengths of the clock, in steps too short for a timeout.
        assert "result" not in present.public
        turn(present)
        rooms.skip(CLOCK * 6 / 7 + 0.01)
    rooms.skip_to_due(present.code)
    time_out(present)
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
    assert player.public["revision"] < left_at + 110
    assert rooms.sql("SELECT due FROM rooms WHERE code = $1", player.code) == [(None,)]
