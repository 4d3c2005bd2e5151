"""The referee, the database and the instances fail, and nothing is lost."""

import asyncio
import os
import resource
import signal
import subprocess
from contextlib import ExitStack
from functools import partial

import pytest

from ronda_rooms.postgres import open_postgres
from ronda_rooms.sqlite import open_sqlite
from tests.support.postgres import Postgres
from tests.support.rooms import (
    COMMAND,
    DATABASES,
    Player,
    Rooms,
    at_once,
    environment,
    new_database,
    refusal,
    shared,
    waiting,
)
from tests.support.server import Server
from tests.support.waiting import wait_until

FLIP, RESIGN = {"flip": {}}, {"resign": {}}
QUICK = "--workers=1", "--drain-seconds=0"
rooms = shared("--bot-seconds=60")


def test_clocks_bots_and_request_ids_survive_a_crash(rooms):
    slow, _ = rooms.match("battle", 2, turnSeconds=600)
    late, _ = rooms.match("battle", 2, turnSeconds=100)
    [player] = rooms.match("kent", 1, turnSeconds=600)
    wink, deadline = {"signal": {"gesture": 1}}, rooms.stored(slow.code)["deadline"]
    made = player.send(wink, "first")
    rooms.stop(signal.SIGKILL)
    rooms.skip(200)
    rooms.start()
    assert player.send(wink, "first") == made
    player.reach(made[1]["revision"] + 1)
    assert rooms.stored(slow.code)["deadline"] == deadline
    assert late.follow() == []
    assert 0 < late.room["secondsLeft"] <= 10, "time to come back"
    rooms.skip_to_due(late.code)
    late.until(lambda: late.events("timedOut"))


def test_a_held_lock_stalls_no_reader_and_kills_nothing(rooms):
    rooms.clear()
    first, second = rooms.match("battle", 2, turnSeconds=0)
    [closing] = rooms.lobby("battle", 1)
    with rooms.connection() as run, ExitStack() as stack:
        run("BEGIN" if rooms.postgres else "BEGIN IMMEDIATE")
        run("UPDATE rooms SET edition = edition")
        rooms.skip(3 * 3600)
        body = b'{"move": {"flip": {}}, "revision": 0, "requestId": "once"}'
        blocked = waiting(stack, first, "/moves", body)
        assert second.look()["phase"] == "playing"
        blocked.sock.setblocking(False)
        with pytest.raises(BlockingIOError):
            blocked.sock.recv(1)  # The reader was answered while the move still waited.
        blocked.sock.settimeout(30)
        assert blocked.getresponse().status == 503
        wait_until(lambda: "DATABASE_UNAVAILABLE" in rooms.log_text(), "it is logged")
    assert first.send(FLIP, "once") == (200, {"revision": 1})
    rooms.skip(10)
    wait_until(lambda: closing.anyone("preview")[0] == 404, "the room is closed after all")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_refuses_moves_until_there_is_room(server, tmp_path):
    with Rooms(tmp_path, "--referee", server.target) as rooms:
        first, second = rooms.match("battle", 2, entryCost=30)
        limits = resource.prlimit(rooms.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(rooms.process.pid, resource.RLIMIT_FSIZE, (4096, limits[1]))
        assert refusal(first.send(RESIGN, "once")) == (503, "DATABASE_UNAVAILABLE")
        assert second.look()["pot"] == 60
        resource.prlimit(rooms.process.pid, resource.RLIMIT_FSIZE, limits)
        assert first.send(RESIGN, "once") == (200, {"revision": 1})
        assert second.balance() == 1030


def test_a_write_waits_for_the_disk_whatever_the_default(tmp_path):
    url = new_database("postgresql")

    async def settings():
        async with open_sqlite(str(tmp_path / "rooms.db")) as store:
            [(sqlite,)] = store._writer.execute("PRAGMA synchronous")
        async with open_postgres(url) as store:
            await store.rows(f"ALTER DATABASE {url.split('/')[-1]} SET synchronous_commit = off")
        async with open_postgres(url) as store:
            [(postgres,)] = await store.rows("SHOW synchronous_commit")
        return sqlite, postgres

    assert asyncio.run(settings()) == (2, "on")  # 2 is FULL.


def failed_start(folder, server, *flags, command=COMMAND):
    command = [*command, "--port=0", "--referee", server.target, *flags]
    run = subprocess.run(
        command, env=environment(folder), capture_output=True, text=True, timeout=60
    )
    assert (run.returncode, run.stdout) == (1, "")
    assert "Traceback" not in run.stderr
    return run.stderr


def test_a_file_that_is_in_use_or_read_only_is_refused_at_the_start(server, tmp_path):
    with Rooms(tmp_path, "--referee", server.target) as rooms:
        assert "to run two, use PostgreSQL" in failed_start(tmp_path, server)
    rooms.database.chmod(0o400)
    as_any_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    assert "readonly" in failed_start(tmp_path, server, command=[*as_any_user, *COMMAND])


def test_a_read_only_or_newer_postgresql_is_refused_at_the_start(server, tmp_path):
    url = new_database("postgresql")
    with Rooms(tmp_path, "--referee", server.target, database=url) as rooms:
        pass
    read_only = f"--database={url}?default_transaction_read_only=on"
    assert "read-only" in failed_start(tmp_path, server, read_only)
    rooms.sql("UPDATE format SET number = 4")
    assert "its format is 4" in failed_start(tmp_path, server, f"--database={url}")


def test_an_outage_costs_no_turn_and_a_lost_key_no_stake(tmp_path):
    key = "a-key-for-the-rooms-backend"
    with ExitStack() as stack:
        referee = stack.enter_context(Server(*QUICK, RONDA_API_KEYS=key))
        flags, matches = ("--referee", referee.target, "--hosting-cost=5"), []
        for kind in DATABASES:
            (folder := tmp_path / kind).mkdir()
            rooms = Rooms(folder, *flags, database=new_database(kind), RONDA_API_KEY=key)
            matches.append(
                stack.enter_context(rooms).match("battle", 2, entryCost=30, turnSeconds=600)
            )

        referee.stop()
        for first, _ in matches:
            first.rooms.skip(599)
            assert refusal(first.send(FLIP, "first")) == (503, "REFEREE_UNAVAILABLE")
            assert first.rooms.stored(first.code)["wake"] > first.rooms.now() + 2
            first.rooms.skip(60)
            assert first.look()["phase"] == "playing", "a page can still be loaded"
        with Server(*QUICK, RONDA_GRPC_PORT=referee.grpc_port):
            for first, second in matches:
                wait_until(lambda who=first: who.send(FLIP, "first")[0] == 200, "the move lands")
                assert second.send(FLIP)[0] == 200
                first.reach(2)
                assert not first.events("timedOut")

        with Server(*QUICK, RONDA_GRPC_PORT=referee.grpc_port, RONDA_STATE_KEYS="22" * 32):
            at_once(*[partial(assert_cancelled_within_a_minute, *match) for match in matches])
            for first, _ in matches:
                log = first.rooms.log_text()
                for secret in key, first.token, first.code, first.rooms.stored(first.code)["state"]:
                    assert secret not in log


def test_a_referee_that_hangs_over_a_deadline_costs_no_turn(tmp_path):
    with Server(*QUICK) as referee, Rooms(tmp_path, "--referee", referee.target) as rooms:
        first, _ = rooms.match("battle", 2, turnSeconds=600)
        deadline = rooms.stored(first.code)["deadline"]
        with referee.frozen("grpc"):
            rooms.skip_to_due(first.code)
            assert first.get(f"?after={first.room['version']}&wait=1")[1]["updates"] == []
            rooms.skip(3)  # With its call under way.
        assert first.follow() == []
        assert rooms.stored(first.code)["deadline"] > deadline + 10


def assert_cancelled_within_a_minute(first, second):
    wait_until(lambda: first.call("/api/rulesets")[0] == 200, "the referee is back")
    for _ in range(5):  # No one tries to move.
        first.rooms.skip(10)
        if first.get(f"?after={first.room['version']}&wait=1")[1]["room"]["cancelled"]:
            break
    assert (second.look()["phase"], second.room["cancelled"]) == ("over", True)
    assert (first.balance(), second.balance(), second.room["pot"]) == (1000, 1000, 0)
    assert first.rooms.sql("SELECT balance FROM purses WHERE hash = 'house'") == [(0,)]
    assert "result" not in first.anyone("preview")[1]["room"]
    for answer in first.send(RESIGN), first.get("/record"):
        assert refusal(answer) == (409, "MATCH_CANCELLED")
    first.do("again")
    assert second.do("again")["room"]["phase"] == "playing"


def through(rooms, player):
    """The same player, calling another instance."""
    twin = Player(rooms, player.code)
    twin.token = player.token
    twin.look()
    return twin


def test_instances_share_their_rooms_and_any_may_die_and_so_may_postgresql(server, tmp_path):
    with Postgres() as cluster, ExitStack() as stack:
        url = cluster.database()
        starts = [lambda: Rooms(tmp_path, "--referee", server.target, database=url)] * 2
        (tmp_path / "shift").write_bytes(bytes(8))
        one, other = map(stack.enter_context, at_once(*starts))

        players = one.match("kent", 4, entryCost=10, turnSeconds=600)
        players[2:] = [through(other, player) for player in players[2:]]
        wink = {"signal": {"gesture": 1}}
        answers = at_once(*[lambda who=who: who.send(wink) for who in players * 4])
        assert sorted(reply["revision"] for _, reply in answers) == [*range(1, 17)]
        twins = players[0], through(other, players[0])
        answers = at_once(*[lambda who=who: who.send(wink, "once") for who in twins * 4])
        assert answers == [(200, {"revision": 17})] * 8

        def assert_heard(listener, mover):
            """Only a notification can end the wait before its 25 seconds."""
            listener.look()
            link = waiting(stack, listener)
            link.sock.settimeout(15)
            assert listener.call("/health")[0] == 200
            wait_until(lambda: mover.send(wink)[0] == 200, "the move lands")
            assert b"signalled" in link.getresponse().read()

        assert_heard(players[3], players[0])
        cluster.stop()
        assert refusal(players[0].call("/health")) == (503, "DATABASE_UNAVAILABLE")
        cluster.start()
        wait_until(lambda: players[3].call("/health")[0] == 200, "the database is back")
        assert_heard(players[3], players[0])

        one.stop(signal.SIGKILL)
        other.skip_to_due(players[3].code)
        players[3].until(
            lambda: players[3].events("timedOut") or other.skip_to_due(players[3].code)
        )
        players[3].send(RESIGN)
        assert [through(other, who).balance() for who in players] == [1010, 990, 1010, 990]
