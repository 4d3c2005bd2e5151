"""The rooms backend's clocks, limits and life as a process."""

import http.client
import json
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.support.rooms import COMMAND, Player, Rooms, environment, in_turn, refusal
from tests.support.server import Server
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def rooms(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rooms")
    with Rooms(folder, "--referee", server.target, "--bot-seconds=0") as running:
        yield running


def deadlines(rooms, code):
    return [turn and turn["due"] for turn in rooms.stored(code)["turns"]]


def test_a_seat_that_runs_out_of_time_is_moved_for(rooms):
    before = time.time()
    first, second = in_turn(rooms.match("ronda-classic", 2, turnSeconds=1))
    second.until(lambda: second.events("timedOut"))
    assert time.time() >= before + 1
    late = first.room["seat"]
    assert second.events("timedOut")[0]["seat"] == second.events("cardPlayed")[0]["seat"] == late
    too_late = first.updates[0]["seat"]["legalMoves"][0]
    assert refusal(first.send(too_late, revision=0)) == (409, "STALE_REVISION")
    second.do("moves", move={"resign": {}}, revision=0, requestId="enough")
    assert deadlines(rooms, first.code) == [None, None]
    assert first.get("/record")[1]["moves"][0] == {"seat": late, "move": {"timeout": {}}}


def test_only_an_awaited_seat_has_a_clock_and_a_room_may_have_none(rooms):
    first, second = in_turn(rooms.match("ronda-classic", 2, turnSeconds=600))
    assert 500 < first.room["secondsLeft"] <= 600
    assert second.room["secondsLeft"] is None
    assert 500 < second.room["clocks"][first.room["seat"]] <= 600
    first, _ = rooms.match("ronda-classic", 2, turnSeconds=0)
    assert deadlines(rooms, first.code) == [None, None]


def test_in_kent_a_new_table_restarts_the_clocks_and_a_signal_does_not(rooms):
    first, second, *_ = rooms.match("kent", 4)
    start = deadlines(rooms, first.code)
    first.send({"signal": {"gesture": 1}})
    second.send({"passTable": {}})
    assert deadlines(rooms, first.code) == [start[0], None, *start[2:]]
    first.send(next(move for move in first.seat["legalMoves"] if "swap" in move))
    assert min(deadlines(rooms, first.code)) > max(start)


def test_a_bot_that_has_passed_answers_its_partners_signal_and_no_other(rooms):
    for _ in range(30):  # Now and then the bots end the match first, by a call or a counter.
        [player] = rooms.match("kent", 1, level="easy", turnSeconds=0)
        player.until(lambda who=player: who.public["awaiting"] in ([0], []))
        gesture = player.seat["notes"]["kent"]["suggestedGesture"]
        player.send({"signal": {"gesture": gesture % 16 + 1}})
        wait_until(lambda who=player: not rooms.stored(who.code)["bots_due"], "the bots rest", 20)
        player.reach(player.get()[1]["updates"][0]["public"]["revision"])
        assert all(update["public"]["events"] for update in player.updates), "a second pass"
        assert 2 not in [call["seat"] for call in player.events("kentCalled")]
        player.send({"signal": {"gesture": gesture}})
        player.until(lambda who=player: "result" in who.public)
        if 2 in [call["seat"] for call in player.events("kentCalled")]:
            return
    pytest.fail("the partner never called")


def test_a_match_stops_before_it_is_too_long_to_replay(rooms):
    first, _ = rooms.match("battle", 2)
    rooms.overwrite(rooms.stored(first.code) | {"revision": 9999})
    assert refusal(first.send({"flip": {}})) == (409, "MATCH_TOO_LONG")
    rooms.overwrite(rooms.stored(first.code), due=time.time())
    rooms.age(first.code, 31)
    wait_until(lambda: first.look()["phase"] == "over", "the clock resigns for a seat", 20)
    assert first.public["result"]["reason"] == "END_REASON_RESIGNATION"


def test_clocks_bots_and_request_ids_survive_a_crash(server, tmp_path):
    with Rooms(tmp_path, "--referee", server.target, "--bot-seconds=60") as rooms:
        slow, _ = rooms.match("ronda-classic", 2, turnSeconds=600)
        late, _ = rooms.match("ronda-classic", 2, turnSeconds=600)
        [player] = rooms.match("kent", 1)
        due, wink = deadlines(rooms, slow.code), {"signal": {"gesture": 1}}
        assert player.send(wink, "first") == (200, {"revision": 1})
        assert rooms.stored(player.code)["bots_due"] > time.time() + 30, "a bot takes its time"
        rooms.stop(signal.SIGKILL)
        for code in late.code, player.code:
            rooms.age(code, 1000)
        restarted = time.time()
        rooms.start()
        assert player.send(wink, "first") == (200, {"revision": 1})
        player.reach(2)
        assert deadlines(rooms, slow.code) == due
        assert max(filter(None, deadlines(rooms, late.code))) >= restarted + 10, "time to come back"
        rooms.age(late.code, 11)
        late.until(lambda: late.events("timedOut"))


def test_rooms_are_bounded_and_old_ones_make_way(server, tmp_path):
    with Rooms(tmp_path, "--referee", server.target, "--max-rooms=2") as rooms:
        old, _ = rooms.match("battle", 2)
        old.send({"flip": {}})
        rooms.lobby("battle", 1)
        body = {"name": "Third", "settings": {"ruleset": "battle"}}
        assert refusal(Player(rooms).call("/api/rooms", body)) == (503, "TOO_MANY_ROOMS")
        rooms.sql("UPDATE rooms SET expires = 1 WHERE code = ?", old.code)
        assert refusal(old.get()) == (404, "NO_SUCH_ROOM")
        assert Player(rooms).call("/api/rooms", body)[0] == 200
        assert rooms.sql("SELECT * FROM moves") == []


def test_a_match_outlasts_its_referee(tmp_path):
    key = "a-key-for-the-rooms-backend"
    with (
        Server("--workers=1", "--drain-seconds=0", RONDA_API_KEYS=key) as referee,
        Rooms(tmp_path, "--referee", referee.target, "--bot-seconds=0", RONDA_API_KEY=key) as rooms,
    ):
        [player] = rooms.match("ronda-classic", 1)
        player.until(lambda: player.public["awaiting"] == [0])
        move, revision = player.seat["legalMoves"][0], player.public["revision"]
        referee.stop()
        assert refusal(player.send(move, "first")) == (503, "REFEREE_UNAVAILABLE")
        with Server("--workers=1", "--drain-seconds=0", RONDA_GRPC_PORT=referee.grpc_port):
            landed = (200, {"revision": revision + 1})
            wait_until(lambda: player.send(move, "first") == landed, "the move lands", 20)
            player.reach(revision + 2)
        for secret in key, player.token, player.code, rooms.stored(player.code)["state"]:
            assert secret not in rooms.log_text()


def waiting(stack, player):
    """A connection on which the player waits for a change."""
    link = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", player.rooms.port)))
    path = f"/api/rooms/{player.code}?after={player.room['version']}"
    link.request("GET", path, headers={"Authorization": f"Bearer {player.token}"})
    link.sock.settimeout(30)
    return link


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="reads /proc")
def test_waiting_takes_no_thread_and_past_the_limit_is_refused_while_moves_go_on(server, tmp_path):
    # The soft limit is too low for these players, and the hard one too low for all of them.
    limited = ("sh", "-c", 'ulimit -Sn 64 && ulimit -Hn 256 && exec "$@"', "sh", *COMMAND)
    with (
        Rooms(tmp_path, "--referee", server.target, command=limited) as rooms,
        ExitStack() as stack,
    ):
        first, second = rooms.match("battle", 2)
        links = []
        for _ in range(220):
            links.append(waiting(stack, second))
            assert first.call("/api/purse")[0] == 200  # So the wait before it has been read.
        assert len(list(Path(f"/proc/{rooms.process.pid}/task").iterdir())) < 50
        assert refusal(first.get(f"?after={first.room['version']}")) == (503, "OVERLOADED")
        assert first.send({"flip": {}}) == (200, {"revision": 1})
        statuses = [link.getresponse().status for link in links]
        assert statuses.count(200) > 150
        assert set(statuses) == {200, 503}
        assert rooms.log_text().count("OVERLOADED") == 1


def test_the_page_is_served_and_revalidated(rooms):
    with closing(http.client.HTTPConnection("127.0.0.1", rooms.port, timeout=30)) as link:
        link.request("GET", "/assets/rooms/seat.js")
        reply = link.getresponse()
        assert b"export class Seat" in reply.read()
        assert reply.headers["Content-Type"].startswith("text/javascript")
        assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
        link.request(
            "GET", "/assets/rooms/seat.js", headers={"If-None-Match": reply.headers["ETag"]}
        )
        assert link.getresponse().status == 304


def referee_processes(rooms):
    entries = [json.loads(line) for line in rooms.log_text().split("\n") if line.startswith("{")]
    return {entry[name] for entry in entries for name in ("pid", "child") if name in entry}


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="reads /proc")
def test_with_referee_resumes_its_matches_and_leaves_nothing_behind(tmp_path):
    with Rooms(tmp_path, "--with-referee", RONDA_API_KEYS="meant-for-another-referee") as rooms:
        first, _ = rooms.match("battle", 2)
        children = referee_processes(rooms)
        assert len(children) > 1
        assert all(map(running, children))
        rooms.stop(signal.SIGKILL)
        wait_until(lambda: not any(map(running, children)), "the children end", 20)
        rooms.start()
        assert first.send({"flip": {}}) == (200, {"revision": 1})
        assert rooms.stop(signal.SIGINT) == 0
        assert not any(map(running, referee_processes(rooms)))


@pytest.mark.parametrize(
    ("flags", "variables", "message"),
    [
        (["--with-referee"], {"RONDA_STATE_KEYS": "short"}, "the referee did not start"),
        (["--with-referee", "--database=not-sqlite"], {}, "not-sqlite: file is not a database"),
        (["--with-referee", "--bot-seconds=nan"], {}, "--bot-seconds must be from 0 to 60"),
        (["--with-referee", "--hosting-cost=-1"], {}, "--hosting-cost must be from 0"),
        (["--with-referee", "--database=newer"], {}, "newer: its format is 3"),
        (["--referee={referee}", "--port={busy}"], {}, "is in use"),
    ],
)
def test_a_bad_start_says_why(server, tmp_path, flags, variables, message):
    (tmp_path / "not-sqlite").write_text("A shopping list. " * 20)
    with closing(sqlite3.connect(tmp_path / "newer")) as newer:
        newer.execute("PRAGMA user_version = 3")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        given = [flag.format(referee=server.target, busy=taken.getsockname()[1]) for flag in flags]
        run = subprocess.run(
            [*COMMAND, "--port=0", *given],
            env=environment(tmp_path, **variables),
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=60,
        )
    assert run.returncode != 0
    assert message in run.stderr
    assert "Traceback" not in run.stderr
