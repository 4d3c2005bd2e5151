"""The rooms backend's clocks, limits and life as a process."""

import json
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.rooms import COMMAND, Player, Rooms, environment, refusal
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
    first, second = rooms.match("ronda-classic", 2, turnSeconds=1)
    second.until(lambda: second.events("timedOut"))
    assert time.time() >= before + 1
    assert second.events("timedOut")[0]["seat"] == second.events("cardPlayed")[0]["seat"] == 0
    too_late = first.updates[0]["seat"]["legalMoves"][0]
    assert refusal(first.send(too_late, revision=0)) == (409, "STALE_REVISION")
    second.do("moves", move={"resign": {}}, revision=0, requestId="enough")
    assert deadlines(rooms, first.code) == [None, None]
    assert first.get("/record")[1]["moves"][0] == {"seat": 0, "move": {"timeout": {}}}


def test_only_an_awaited_seat_has_a_clock_and_a_room_may_have_none(rooms):
    first, second = rooms.match("ronda-classic", 2, turnSeconds=600)
    assert 500 < first.room["secondsLeft"] <= 600
    assert second.room["secondsLeft"] is None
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
        wait_until(
            lambda who=player: deadlines(rooms, who.code)[1:] == [None] * 3, "the bots rest", 20
        )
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


def test_clocks_bots_and_request_ids_survive_a_crash(server, tmp_path):
    with Rooms(tmp_path, "--referee", server.target, "--bot-seconds=60") as rooms:
        slow, _ = rooms.match("ronda-classic", 2, turnSeconds=600)
        late, _ = rooms.match("ronda-classic", 2, turnSeconds=600)
        [player] = rooms.match("ronda-classic", 1)
        due, move, sent = deadlines(rooms, slow.code), player.seat["legalMoves"][0], time.time()
        assert player.send(move, "first") == (200, {"revision": 1})
        assert deadlines(rooms, player.code)[1] > sent + 30, "a bot takes its time"
        rooms.stop(signal.SIGKILL)
        # As if it were down until the bot's and one person's time had passed.
        for code, seat, seconds in (late.code, 0, 1), (player.code, 1, 600):
            room = rooms.stored(code)
            room["turns"][seat]["due"], room["settings"]["turnSeconds"] = sent, seconds
            rooms.overwrite(room, due=sent)
        rooms.start()
        late.until(lambda: late.events("timedOut"))
        opened = (tmp_path / "rooms.log").stat().st_mtime
        assert time.time() >= opened + 1, "a player gets time to come back"
        assert player.send(move, "first") == (200, {"revision": 1})
        player.reach(2)
        assert [event["seat"] for event in player.events("cardPlayed")] == [0, 1]
        assert deadlines(rooms, slow.code) == due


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
        move = player.seat["legalMoves"][0]
        referee.stop()
        assert refusal(player.send(move, "first")) == (503, "REFEREE_UNAVAILABLE")
        with Server("--workers=1", "--drain-seconds=0", RONDA_GRPC_PORT=referee.grpc_port):
            wait_until(
                lambda: player.send(move, "first") == (200, {"revision": 1}), "the move lands", 20
            )
            player.reach(2)
        for secret in key, player.token, player.code, rooms.stored(player.code)["state"]:
            assert secret not in rooms.log_text()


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
        (["--referee={referee}", "--port={busy}"], {}, "is in use"),
    ],
)
def test_a_bad_start_says_why(server, tmp_path, flags, variables, message):
    (tmp_path / "not-sqlite").write_text("A shopping list. " * 20)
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
