"""Play money: no kill, repeat or race makes or loses a point."""

import http.client
import json
import random
import secrets
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from ronda_client import commitment_of, draw_share
from tests.support.rooms import Player, at_once, refusal, shared
from tests.support.waiting import wait_until

HOSTING = 7
RESIGN, LEAVE = {"resign": {}}, {"leave": {}}
rooms = shared("--bot-seconds=60", f"--hosting-cost={HOSTING}")


@pytest.fixture(autouse=True)
def _every_point_is_somewhere(rooms):
    rooms.clear()
    yield
    assert points_made(rooms) == 0


def points_made(rooms):
    rows = rooms.sql(
        "SELECT hash, balance, NULL FROM purses UNION ALL SELECT '', 0, room FROM rooms"
    )
    purses = sum(balance - 1000 * (purse != "house") for purse, balance, _ in rows if purse)
    return purses + sum(json.loads(room)["pot"] for _, _, room in rows if room)


def balances(players):
    return [player.balance() for player in players]


def start_together(rooms, hosts):
    """The backend is held still while they are sent, so all are read before any is dealt."""
    with ExitStack() as stack:
        links = [http.client.HTTPConnection("127.0.0.1", rooms.port, timeout=30) for _ in hosts]
        for link in links:
            stack.callback(link.close)
            link.request("GET", "/")
            link.getresponse().read()
        rooms.process.send_signal(signal.SIGSTOP)
        try:
            for link, host in zip(links, hosts, strict=True):
                headers = {"Authorization": f"Bearer {host.token}"}
                link.request("POST", f"/api/rooms/{host.code}/start", headers=headers)
        finally:
            rooms.process.send_signal(signal.SIGCONT)
        return [link.getresponse().status for link in links]


def test_costs_are_taken_at_the_start_and_the_pot_is_paid_once(rooms):
    host, guest = players = rooms.lobby("battle", 2, entryCost=100)
    assert host.call("/api/purse")[1] == {"balance": 1000, "hostingCost": HOSTING}
    assert start_together(rooms, [host] * 8) == [200] * 8
    assert balances(players) == [900 - HOSTING, 900]
    answers = at_once(*[lambda: guest.send(RESIGN, "once", 0)] * 8)
    assert answers == [(200, {"revision": 1})] * 8
    host.do("start")
    assert balances(players) == [1100 - HOSTING, 900]
    assert (host.look()["pot"], host.room["won"]) == (0, [200, 0])


def test_of_two_endings_that_race_one_is_paid(rooms):
    for _ in range(5):
        players = rooms.match("battle", 2, entryCost=100)
        ends = [
            lambda who=who, move=move: who.send(move) for who in players for move in (RESIGN, LEAVE)
        ]
        assert sorted(status for status, _ in at_once(*ends)) == [200, 422, 422, 422]
        assert balances(players) in ([1100 - HOSTING, 900], [900 - HOSTING, 1100])


def test_play_against_the_computer_is_free_whatever_the_costs(rooms):
    [player] = rooms.match("battle", 1, entryCost=5000)
    assert player.balance() == 1000
    player.send(RESIGN)
    assert player.balance() == 1000


def test_a_winner_who_left_takes_nothing(rooms):
    players = rooms.match("kent", 4, entryCost=30)
    players[3].send(LEAVE)
    players[0].send(RESIGN)
    assert balances(players) == [970 - HOSTING, 1090, 970, 970]


def test_a_pot_that_does_not_divide_is_paid_whole(rooms):
    players = rooms.match("kent", 5, seatCount=6, entryCost=1)
    players[0].send(RESIGN)
    assert players[0].look()["won"] == [0, 2, 2, 0, 1, 0]


def test_bots_win_nothing_and_a_resigner_did_not_stay(rooms):
    host, guest = players = rooms.lobby("kent", 2, entryCost=30)
    guest.do("sit", seat=2)
    host.do("fill", bots=True)
    host.do("start")
    guest.send(RESIGN, revision=0)
    assert host.look()
    assert host.public["result"]["winners"] == [1]
    assert balances(players) == [1030 - HOSTING, 970]


def test_a_staked_match_starts_only_if_every_payer_has_been_heard_from(rooms):
    host, guest = players = rooms.lobby("battle", 2, entryCost=30)
    for present, absent in (host, "Player 1"), (guest, "Player 0"):
        rooms.skip(61)
        status, refused = present.post("start")
        assert (status, refused["reason"], refused["names"]) == (409, "PLAYER_GONE", [absent])
    assert balances(players) == [1000, 1000]
    guest.look()
    rooms.skip(30)
    assert host.do("start")["room"]["pot"] == 60


def test_a_payer_who_goes_during_the_shuffle_is_not_charged(rooms):
    [host] = rooms.lobby("battle", 1, entryCost=30)
    (guest := Player(rooms, host.code)).do("join", name="Guest", givesShare=True)
    rooms.skip(51)
    assert host.post("start?wait=0")[1]["room"]["shuffle"]
    host.look()
    while host.room["shuffle"]:
        rooms.skip_to_due(host.code)
        host.follow()
    assert (host.room["phase"], host.room["gone"], guest.balance()) == ("lobby", [1], 1000)


def test_a_rematch_offer_from_someone_who_has_gone_charges_no_one(rooms):
    host, guest = players = rooms.match("battle", 2, entryCost=30)
    guest.send(RESIGN)
    guest.do("again")
    rooms.skip(61)
    room = host.do("again")["room"]
    assert (room["phase"], room["gone"]) == ("lobby", [1])
    assert balances(players) == [1030 - HOSTING, 970]


def test_a_short_purse_is_named_blocks_no_rematch_and_refills_after_a_day(rooms):
    host, guest = rooms.match("battle", 2, entryCost=950)
    guest.send(RESIGN)
    status, refused = guest.post("again")
    assert (status, refused["reason"], refused["names"]) == (409, "NOT_ENOUGH_MP", ["Player 1"])
    assert host.look()["nextCode"] is None
    assert host.do("again")["room"]["short"] == [1]
    rooms.skip(24 * 3600 - 600)
    wait_until(lambda: len(rooms.sql("SELECT code FROM rooms")) == 1, "the lobby is swept away")
    assert guest.balance() == 50
    rooms.skip(600)
    wait_until(lambda: guest.balance() == 1000, "the purse is refilled")
    assert host.balance() == 1950 - HOSTING
    rooms.clear()  # Points have been made, on purpose.


def test_one_purse_cannot_be_spent_twice(rooms):
    purse = Player(rooms)
    lobbies = [rooms.lobby("battle", 1, {"purse": purse.token}, entryCost=600)[0] for _ in range(4)]
    twin = Player(rooms, lobbies[0].code).post("join", name="Second tab", purse=purse.token)
    assert refusal(twin) == (409, "NOT_ENOUGH_MP")
    guests = [Player(rooms, host.code) for host in lobbies]
    for guest in guests:
        guest.do("join", name="Guest")
    assert sorted(start_together(rooms, lobbies)) == [200, 409, 409, 409]
    assert (purse.balance(), sorted(balances(guests))) == (400 - HOSTING, [400, 1000, 1000, 1000])
    assert purse.token not in str(
        rooms.sql("SELECT * FROM rooms") + rooms.sql("SELECT * FROM purses")
    )


def test_a_purse_spent_during_a_shuffle_sends_the_room_back_to_its_lobby(rooms):
    purse, share = Player(rooms), draw_share()
    [slow] = rooms.lobby("battle", 1, {"purse": purse.token, "givesShare": True}, entryCost=600)
    [quick] = rooms.lobby("battle", 1, {"purse": purse.token}, entryCost=600)
    for host in slow, quick:
        Player(rooms, host.code).do("join", name="Guest")
        host.do("start")
    attempt = slow.look()["shuffle"]["attempt"]
    slow.do("share", attempt=attempt, commitment=commitment_of(share))
    slow.do("share", attempt=attempt, share=share)
    slow.until(lambda: not slow.room["shuffle"])
    assert (slow.room["phase"], slow.room["pot"], purse.balance()) == ("lobby", 0, 400 - HOSTING)


def test_playing_again_does_not_make_a_guest_pay_for_hosting_unasked(rooms):
    host, first, second = rooms.match("kent", 3)
    host.send(LEAVE)
    first.send(RESIGN)
    first.do("again")
    room = second.do("again")["room"]
    assert (room["phase"], room["host"], first.balance()) == ("lobby", 1, 1000)


def test_a_write_that_fails_midway_changes_nothing(rooms):
    host, guest = players = rooms.match("battle", 2, entryCost=100)
    # The move is written last, after the room and the purses.
    rooms.sql("INSERT INTO steps VALUES ($1, 1, 0, 0, NULL, $2, $2)", host.code, b"")
    assert refusal(guest.send(RESIGN, "once")) == (503, "DATABASE_UNAVAILABLE")
    rooms.sql("DELETE FROM steps WHERE revision = 1")
    assert (balances(players), host.look()["pot"]) == ([900 - HOSTING, 900], 200)
    assert guest.send(RESIGN, "once") == (200, {"revision": 1})
    assert balances(players) == [1100 - HOSTING, 900]


def answered(request):
    """Repeats a request until it is answered, as the page does."""

    def attempt():
        try:
            status, reply = request()
        except (OSError, http.client.HTTPException):
            return None
        assert status in (200, 503), reply
        return status == 200 and reply

    return wait_until(attempt, "a request is answered")


def test_kills_in_the_middle_of_matches_move_no_point_twice(rooms):
    enough, finished = threading.Event(), []

    def duel():
        """Each of two purses stakes 1 in match after match, and the guest always resigns."""
        purses, count = [Player(rooms), Player(rooms)], 0
        while not enough.is_set() and count < 100:
            play(*(purse.token for purse in purses))
            count += 1
            finished.append(count)
        return purses, count

    def play(host_purse, guest_purse):
        host, guest, last = Player(rooms), Player(rooms), secrets.token_hex(8)
        settings = {"ruleset": "battle", "entryCost": 1, "turnSeconds": 0}
        body = {"name": "Host", "purse": host_purse, "settings": settings}
        host.code = guest.code = answered(lambda: host.call("/api/rooms", body))["room"]["code"]
        answered(lambda: guest.post("join", name="Guest", purse=guest_purse))
        answered(lambda: host.post("start"))
        answered(lambda: guest.send(RESIGN, last, 0))

    luck = random.Random(18)
    with ThreadPoolExecutor(6) as pool:
        duels = [pool.submit(duel) for _ in range(6)]
        try:
            for _ in range(2):
                goal = len(finished) + luck.randint(3, 12)
                wait_until(lambda goal=goal: len(finished) >= goal, "more matches are over")
                rooms.stop(signal.SIGKILL)
                assert points_made(rooms) == 0
                rooms.start()
        finally:
            enough.set()
    for purses, count in (one.result() for one in duels):
        assert balances(purses) == [1000 + count * (1 - HOSTING), 1000 - count]
