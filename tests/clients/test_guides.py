"""Runs the code of the guides and of the JavaScript client's README, as it is printed."""

import json
import re
import shlex
import shutil
import sqlite3
import threading
from collections import defaultdict
from contextlib import closing, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from ronda_client import Client, IllegalMoveError, RondaError, StaleError
from ronda_engine import RULESETS
from tests.clients.js.running import API_KEY, CLIENT, ROOT, blocks, node, passes
from tests.support.browser import chromium
from tests.support.server import Server

MOBILE = ROOT / "docs/guides/mobile-backend.md"
GATEWAY = ROOT / "docs/guides/gateway.md"
USERS = ["north", "west", "south", "east"]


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
    """The backend guide's `app`, with its functions bound, what it `sent`, and its `jobs`."""
    names, sent, jobs = {}, defaultdict(list), []
    exec("\n".join(blocks(MOBILE, "python")), names)
    with Client(keyed.target, api_key=API_KEY) as referee, closing(sqlite3.connect("")) as db:
        db.execute(names["SCHEMA"])
        app = SimpleNamespace(referee=referee, db=db, sent=sent, jobs=jobs, now=0, secret="s")
        app.push = lambda user, message: sent[user].append(message)
        app.later = lambda seconds, job, *more: jobs.append((app.now + seconds, job, more))
        app.answer = names["answer"]
        for name in ("start", "play", "resume"):
            setattr(app, name, partial(names[name], app))
        yield app


def wait(app, seconds):
    """Runs the jobs that fall due, on a clock of the test's own."""
    end = app.now + seconds
    while due := [job for job in app.jobs if job[0] <= end]:
        app.now, job, arguments = first = min(due, key=lambda job: job[0])
        app.jobs.remove(first)
        job(app, *arguments)
    app.now = end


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
    app.start("m", "ronda-family", 4, USERS)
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
    app.start("m", "ronda-classic", 4, USERS)
    slow, fast, _ = app.sent["north"][0]["seat"]["legalMoves"]
    overtake(app, lambda: app.play("north", "m", fast, 0))
    with pytest.raises(IllegalMoveError, match="NOT_YOUR_TURN"):
        app.play("north", "m", slow, 0)
    assert revisions(app.sent["west"]) == [0, 1]
    hand = app.resume("north", "m")["seat"]["hand"]
    assert (slow["play"]["card"] in hand, fast["play"]["card"] in hand) == (True, False)


@pytest.mark.parametrize(
    ("ruleset", "seats", "move"), [("kent", 4, {"passTable": {}}), ("battle", 2, {"flip": {}})]
)
def test_moves_made_at_once_both_count(app, ruleset, seats, move):
    app.start("m", ruleset, seats, USERS[:seats])
    overtake(app, lambda: app.play("west", "m", move, 0))
    app.play("north", "m", move, 0)
    assert revisions(app.sent["north"]) == [0, 1, 2]


def test_a_doubled_move_counts_once(app):
    app.start("m", "battle", 2, USERS[:2])
    for user in USERS[:2]:
        app.play(user, "m", {"flip": {}}, 0)
    with pytest.raises(StaleError) as caught:
        app.play("north", "m", {"flip": {}}, 0)
    assert app.answer(caught.value)[0] == 409


def test_a_user_without_a_seat_can_neither_move_nor_look(app):
    app.start("m", "ronda-classic", 4, USERS[:2])
    for stranger in ("south", None):
        with pytest.raises(ValueError, match="not in list"):
            app.play(stranger, "m", {"resign": {}}, 0)
        with pytest.raises(ValueError, match="not in list"):
            app.resume(stranger, "m")


def timeouts(app):
    events = [event for message in app.sent["north"] for event in message["public"]["events"]]
    return [event["timedOut"]["seat"] for event in events if "timedOut" in event]


@pytest.mark.parametrize(("ruleset", "awaited"), [("ronda-classic", [0]), ("kent", [0, 1, 2, 3])])
def test_a_clock_moves_for_each_awaited_seat_once(app, ruleset, awaited):
    app.start("m", ruleset, 4, USERS)
    wait(app, 29)
    assert timeouts(app) == []
    wait(app, 30)
    assert timeouts(app) == awaited


def test_a_signal_buys_no_time(app):
    app.start("m", "kent", 4, USERS)
    wait(app, 20)
    app.play("north", "m", {"signal": {"gesture": 1}}, 0)
    wait(app, 10)
    assert timeouts(app) == [0, 1, 2, 3]


def test_a_clock_loses_to_a_move_stored_first(app):
    app.start("m", "ronda-classic", 4, USERS)
    move = app.sent["north"][0]["seat"]["legalMoves"][0]
    overtake(app, lambda: app.play("north", "m", move, 0))
    wait(app, 30)
    assert (revisions(app.sent["north"]), timeouts(app)) == ([0, 1], [])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_ends_with_an_absent_player_a_leaver_and_bots(app, ruleset):
    seats = 2 if ruleset == "battle" else 4
    app.start("m", ruleset, seats, USERS[: seats // 2])
    if seats > 2:
        app.play("west", "m", {"leave": {}}, 0)
    wait(app, 200)
    with suppress(IllegalMoveError):  # It may be out, or the match over.
        app.play("north", "m", {"leave": {}}, 0)
    wait(app, 10**6)
    assert "result" in app.sent["north"][-1]["public"]
    assert revisions(app.sent["north"]) == list(range(len(app.sent["north"])))
    assert set(timeouts(app)) <= {0}
    assert app.jobs == []


def test_the_player_is_told_of_their_own_faults_only(app, keyed):
    def outcome(user, move):
        with pytest.raises(RondaError) as caught:
            app.play(user, "m", move, 0)
        status, body = app.answer(caught.value)
        return status, body["reason"]

    app.start("m", "ronda-classic", 4, USERS)
    assert outcome("west", {"timeout": {}}) == (422, "NOT_YOUR_TURN")
    assert outcome("north", {"cheat": {}}) == (422, "MALFORMED_REQUEST")
    app.db.execute("UPDATE matches SET state = substr(state, 1, 40)")
    assert outcome("north", {"timeout": {}}) == (503, "TRY_AGAIN")
    with Client(keyed.target) as app.referee:
        assert outcome("north", {"timeout": {}}) == (503, "TRY_AGAIN")


def test_the_gateway_guides_server_code(site, keyed):
    passes("guide", GUIDE=str(site), GATEWAY_URL=keyed.url, API_KEY=API_KEY)


def test_the_gateway_guides_page_plays_from_a_listed_origin_only(site):
    script = """async ([url, ruleset]) => {
        const { playSolo } = await import("./solo.js");
        const shown = [];
        const show = (update) => shown.push(update);
        const choose = (seat) => (shown.length < 12 ? seat.legalMoves[0] : { resign: {} });
        const verified = await playSolo(url, ruleset, show, choose).catch((error) => error.reason);
        const told = (update, i) => update.public.revision === i && update.seats[0].prompt;
        return [verified, shown.every(told)];
    }"""
    [command] = blocks(GATEWAY, "sh")
    files = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site))
    listed, other = (f"http://{host}:{files.server_port}" for host in ("127.0.0.1", "localhost"))
    flags = shlex.split(command.removeprefix("ronda serve").replace("https://game.example", listed))
    threading.Thread(target=files.serve_forever, args=[0.02], daemon=True).start()
    try:
        with Server(*flags, "--drain-seconds", "0") as server, chromium() as browser:
            page = browser.new_page()
            page.goto(listed)
            for ruleset in ("ronda-morocco-play", "kent", "battle"):
                assert page.evaluate(script, [server.url, ruleset]) == [True, True], ruleset
            page.goto(other)
            assert page.evaluate(script, [server.url, "kent"])[0] == "NETWORK"
    finally:
        files.shutdown()
        files.server_close()


def test_the_readme_prints_what_it_says(site, server):
    [code] = blocks(CLIENT / "README.md", "js")
    (site / "readme.js").write_text(code.replace("http://127.0.0.1:8080", server.url))
    done = node(site / "readme.js", NO_COLOR="1")
    assert done.stdout.splitlines() == re.findall(r"console\.log.* // (.*)", code), done.stderr
