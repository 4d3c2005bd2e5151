"""Runs the code of the guides and of the JavaScript client's README, as it is printed."""

import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import threading
from collections import defaultdict
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from ronda_client import Client, RondaError, StaleError
from tests.clients.js.running import API_KEY, CLIENT, ROOT, node, passes
from tests.support.browser import chromium
from tests.support.server import Server

MOBILE = ROOT / "docs/guides/mobile-backend.md"
GATEWAY = ROOT / "docs/guides/gateway.md"
USERS = ["north", "west", "south", "east"]


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    assert found
    return found


@pytest.fixture(scope="module")
def keyed():
    with Server(RONDA_API_KEYS=API_KEY) as server:
        yield server


@pytest.fixture
def site(tmp_path):
    """A folder with the client and the gateway guide's files, each named by its first line."""
    shutil.copy(CLIENT / "ronda.js", tmp_path)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    for code in blocks(GATEWAY, "js"):
        (tmp_path / code.split()[1]).write_text(code)
    return tmp_path


@pytest.fixture
def app(keyed):
    """The backend guide's `app`, with its functions bound, and what it `sent` to each user."""
    names, sent = {}, defaultdict(list)
    exec("\n".join(blocks(MOBILE, "python")), names)
    with Client(keyed.target, api_key=API_KEY) as referee, closing(sqlite3.connect("")) as db:
        db.executescript(names["SCHEMA"])
        app = SimpleNamespace(referee=referee, db=db, sent=sent, answer=names["answer"])
        app.push = lambda user, message: sent[user].append(message)
        for name in ("start", "play", "resume", "expire"):
            setattr(app, name, partial(names[name], app))
        yield app


def overtake(app, rival):
    """Runs `rival` once, between the backend's next call to the referee and its swap."""

    def apply_move(*arguments, **options):
        del app.referee.apply_move
        update = app.referee.apply_move(*arguments, **options)
        rival()
        return update

    app.referee.apply_move = apply_move


def revisions(messages):
    return [message["public"]["revision"] for message in messages]


def test_the_backend_plays_a_match_and_sends_no_state_or_other_hand(app):
    app.start("m", "ronda-family", USERS)
    while "result" not in (public := app.sent["north"][-1]["public"]):
        user = USERS[public["awaiting"][0]]
        move = app.sent[user][-1]["seat"]["legalMoves"][0]
        app.play(user, "m", move, public["revision"])
    assert revisions(app.sent["east"]) == list(range(37))
    for messages in zip(*app.sent.values(), strict=True):
        hands = {card for message in messages for card in message["seat"]["hand"]}
        for message in messages:
            assert list(message) == ["public", "seat"]
            message["public"].pop("deck", None)  # It names every card, in a fixed order.
            shown = {card for card in hands if f'"{card}"' in json.dumps(message)}
            assert shown == set(message["seat"]["hand"])


def test_of_two_moves_for_one_turn_only_the_first_stored_counts(app):
    app.start("m", "ronda-classic", USERS)
    slow, fast, _ = app.sent["north"][0]["seat"]["legalMoves"]
    overtake(app, lambda: app.play("north", "m", fast, 0))
    with pytest.raises(StaleError) as caught:
        app.play("north", "m", slow, 0)
    assert app.answer(caught.value)[0] == 409
    assert revisions(app.sent["west"]) == [0, 1]
    hand = app.resume("north", "m")["seat"]["hand"]
    assert (slow["play"]["card"] in hand, fast["play"]["card"] in hand) == (True, False)


@pytest.mark.parametrize(
    ("ruleset", "seats", "move"), [("kent", 4, {"passTable": {}}), ("battle", 2, {"flip": {}})]
)
def test_moves_made_at_once_both_count(app, ruleset, seats, move):
    app.start("m", ruleset, USERS[:seats])
    overtake(app, lambda: app.play("west", "m", move, 0))
    app.play("north", "m", move, 0)
    assert revisions(app.sent["north"]) == [0, 1, 2]


def test_a_user_without_a_seat_can_neither_move_nor_look(app):
    app.start("m", "ronda-classic", USERS[:2])
    with pytest.raises(PermissionError):
        app.play("south", "m", {"resign": {}}, 0)
    with pytest.raises(PermissionError):
        app.resume("south", "m")


@pytest.mark.parametrize(("ruleset", "awaited"), [("ronda-classic", 1), ("kent", 4)])
def test_a_timer_moves_for_the_awaited_seats_once(app, ruleset, awaited):
    app.start("m", ruleset, USERS)
    app.expire("m", 0)
    app.expire("m", 0)
    firsts = [message["public"]["events"][0] for message in app.sent["north"][1:]]
    assert firsts == [{"timedOut": {"seat": seat}} for seat in range(awaited)]


def test_a_timer_loses_to_a_move_stored_first(app):
    app.start("m", "ronda-classic", USERS)
    move = app.sent["north"][0]["seat"]["legalMoves"][0]
    overtake(app, lambda: app.play("north", "m", move, 0))
    app.expire("m", 0)
    [message] = app.sent["north"][1:]
    assert "cardPlayed" in message["public"]["events"][0]


def test_the_player_is_told_of_their_own_faults_only(app, keyed):
    def outcome(user, move):
        with pytest.raises(RondaError) as caught:
            app.play(user, "m", move, 0)
        status, body = app.answer(caught.value)
        return status, body["reason"]

    app.start("m", "ronda-classic", USERS)
    assert outcome("west", {"timeout": {}}) == (422, "NOT_YOUR_TURN")
    assert outcome("north", {"cheat": {}}) == (422, "MALFORMED_REQUEST")
    app.db.execute("UPDATE matches SET state = substr(state, 1, 40)")
    assert outcome("north", {"timeout": {}}) == (503, "TRY_AGAIN")
    with Client(keyed.target) as app.referee:
        assert outcome("north", {"timeout": {}}) == (503, "TRY_AGAIN")


def test_the_stub_command_generates_the_service(tmp_path):
    [command] = blocks(MOBILE, "sh")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | {"OUT": str(tmp_path), "PATH": path}
    subprocess.run(command, shell=True, cwd=ROOT, env=variables, check=True)
    assert "class RefereeServiceStub" in (tmp_path / "ronda/v1/service_pb2_grpc.py").read_text()


def test_the_gateway_guides_server_code(site, keyed):
    passes("guide", GUIDE=str(site), REFEREE_URL=keyed.url, REFEREE_API_KEY=API_KEY)


def test_the_gateway_guides_page_plays_from_a_listed_origin_only(site):
    script = """async (url) => {
        const { playSolo } = await import("./solo.js");
        return playSolo(url, (_, seat) => seat.legalMoves[0]).catch((error) => error.reason);
    }"""
    [command] = blocks(GATEWAY, "sh")
    files = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site))
    listed, other = (f"http://{host}:{files.server_port}" for host in ("127.0.0.1", "localhost"))
    flags = shlex.split(command.removeprefix("ronda serve").replace("https://game.example", listed))
    threading.Thread(target=files.serve_forever, args=[0.02], daemon=True).start()
    try:
        with Server(*flags) as server, chromium() as browser:
            page = browser.new_page()
            page.goto(listed)
            assert page.evaluate(script, server.url)["verified"] is True
            page.goto(other)
            assert page.evaluate(script, server.url) == "NETWORK"
    finally:
        files.shutdown()
        files.server_close()


def test_the_readme_prints_what_it_says(site, server):
    [code] = blocks(CLIENT / "README.md", "js")
    (site / "readme.js").write_text(code.replace("http://127.0.0.1:8080", server.url))
    done = node(site / "readme.js", NO_COLOR="1")
    assert done.stdout.splitlines() == re.findall(r"console\.log.* // (.*)", code), done.stderr
