"""The rooms backend's limits and life as a process."""

import gzip
import http.client
import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml

from tests.support import processes
from tests.support.rooms import (
    COMMAND,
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

rooms = shared("--max-rooms=2")


def test_only_open_rooms_count_and_finished_ones_give_way(rooms):
    [player] = rooms.match("battle", 1)
    codes = []
    for _ in range(5):
        codes.append(player.code)
        player.send({"resign": {}}, revision=0)
        player.code = player.do("again")["room"]["code"]
    body = {"name": "Another", "settings": {"ruleset": "battle"}}
    answers = at_once(*[lambda: Player(rooms).call("/api/rooms", body)] * 6)
    assert sorted(map(refusal, answers)) == [(200, None)] + [(503, "TOO_MANY_ROOMS")] * 5

    def left(table, where="TRUE"):
        return {code for (code,) in rooms.sql(f"SELECT code FROM {table} WHERE {where}")}

    rooms.skip(10)
    wait_until(lambda: left("rooms", "phase = 'over'") == {*codes[-2:]}, "the oldest have gone")
    assert left("steps") == {*codes[-2:], player.code}
    rooms.skip(24 * 3600)
    wait_until(lambda: left("rooms") == {player.code}, "only the running match is left")
    assert Player(rooms).call("/api/rooms", body)[0] == 200


def test_sigterm_answers_those_who_wait_and_does_not_wait_for_them(rooms):
    rooms.clear()
    [host] = rooms.lobby("battle", 1)
    host.look()
    with ExitStack() as stack:
        link = waiting(stack, host)
        stack.enter_context(socket.create_connection(("127.0.0.1", rooms.port))).send(b"GET / HT")
        assert host.call("/health", headers={}) == (200, {"status": "ok"})
        assert processes.stop(rooms.process, seconds=15) == 0  # The wait would last 25.
        assert link.getresponse().status == 200
    rooms.start()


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
        after = f"?after={first.room['version']}"
        for answer in first.get(after), first.anyone(f"watch{after}"):
            assert refusal(answer) == (503, "OVERLOADED")
        assert first.send({"flip": {}}) == (200, {"revision": 1})
        statuses = [link.getresponse().status for link in links]
        assert statuses.count(200) > 150
        assert set(statuses) == {200, 503}
        assert rooms.log_text().count("OVERLOADED") == 1


def test_the_page_is_served_and_revalidated(rooms):
    with closing(http.client.HTTPConnection("127.0.0.1", rooms.port, timeout=30)) as link:
        link.request("GET", "/assets/rooms/seat.js", headers={"Accept-Encoding": "gzip"})
        reply = link.getresponse()
        assert b"export class Seat" in gzip.decompress(reply.read())
        assert reply.headers["Content-Type"].startswith("text/javascript")
        assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
        link.request(
            "GET", "/assets/rooms/seat.js", headers={"If-None-Match": reply.headers["ETag"]}
        )
        assert link.getresponse().status == 304


def test_a_long_reply_is_compressed_for_those_who_ask(rooms):
    plain = Player(rooms).call("/api/rulesets")[1]
    with closing(http.client.HTTPConnection("127.0.0.1", rooms.port, timeout=30)) as link:
        link.request("GET", "/api/rulesets", headers={"Accept-Encoding": "gzip, br"})
        reply = link.getresponse()
        assert reply.headers["Content-Encoding"] == "gzip"
        assert json.loads(gzip.decompress(reply.read())) == plain


def test_the_command_in_compose_serves_matches_from_postgresql(tmp_path):
    """Without containers, so each service's name gives way to its address here."""
    compose = Path(__file__).parents[2] / "deploy/compose.yaml"
    service = yaml.safe_load(compose.read_text().replace("$$", "$"))["services"]["rooms"]
    database, keys = urlsplit(new_database("postgresql")), "a-first-key,a-second-key"
    variables = {"RONDA_API_KEYS": keys, "PGPASSWORD": database.password}
    assert variables.keys() == service["environment"].keys()
    variables["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    with Server("--workers=1", "--drain-seconds=0", RONDA_API_KEYS=keys) as referee:
        flags = " ".join(service["command"]).replace("0.0.0.0", "127.0.0.1")
        flags = flags.replace("ronda:50051", referee.target).replace(
            "rooms@postgres:5432/rooms", f"ronda@127.0.0.1:{database.port}{database.path}"
        )
        with Rooms(tmp_path, *flags.split(), command=service["entrypoint"], **variables) as rooms:
            first, _ = rooms.match("battle", 2)
            assert first.send({"flip": {}}) == (200, {"revision": 1})
            check = service["healthcheck"]["test"][-1].replace("8090", str(rooms.port))
            subprocess.run([sys.executable, "-c", check], check=True)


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
        (["--with-referee", "--database=newer"], {}, "newer: its format is 4"),
        (
            ["--with-referee", "--database=postgresql://a:hush@127.0.0.1:{free}/b"],
            {},
            "PostgreSQL: ",
        ),
        (["--referee={referee}", "--port={busy}"], {}, "already in use"),
    ],
)
def test_a_bad_start_says_why(server, tmp_path, flags, variables, message):
    (tmp_path / "not-sqlite").write_text("A shopping list. " * 20)
    with closing(sqlite3.connect(tmp_path / "newer")) as newer:
        newer.execute("PRAGMA user_version = 4")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ports = {"busy": taken.getsockname()[1], "free": processes.free_port()}
        given = [flag.format(referee=server.target, **ports) for flag in flags]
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
    assert "hush" not in run.stderr
