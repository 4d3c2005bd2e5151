"""The backend guide's code and backend.ts, on a real PostgreSQL and a real referee."""

import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from ronda_engine import RULESETS
from tests.clients.backends.rig import Database, Instance, Refused, build_python, build_typescript
from tests.clients.js.running import API_KEY
from tests.support.postgres import shared_cluster
from tests.support.waiting import wait_until

USERS = ["north", "west", "south", "east"]
KEY = {"authorization": f"Bearer {API_KEY}"}


@pytest.fixture(scope="module", params=[build_python, build_typescript])
def launch(request, tmp_path_factory, keyed):
    folder, instances = tmp_path_factory.mktemp("backend"), []
    command = request.param(folder)

    def launched(database, **settings):
        instances.append(Instance(command, folder, database, keyed, **settings))
        return instances[-1]

    yield launched
    for instance in instances:
        instance.kill()


@pytest.fixture(scope="module")
def db(launch):
    with closing(Database(shared_cluster().database())) as database:
        yield database


@pytest.fixture(scope="module")
def idle(launch, db):
    return launch(db).ready()


@pytest.fixture
def backend(idle, db):
    """It sweeps only when asked, and has no matches yet."""
    db.run("DELETE FROM matches")
    return idle


def revisions(updates):
    return [update["public"]["revision"] for update in updates]


def outcomes(calls):
    """Makes the calls at once, and gives each one's refusal, or an empty text."""

    def outcome(call):
        try:
            return call[0](*call[1:]) or ""
        except Refused as refusal:
            return str(refusal)

    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(pool.map(outcome, calls))


def test_a_phone_gets_its_own_words_and_hand_and_a_spectator_neither(backend, db, keyed):
    narrate = {"language": "fr", "players": [{"name": "Nour'); --"}, {}, {"language": "ar"}, {}]}
    nudged = backend.nudges("m")
    backend.start("m", "ronda-family", ["north", None, "south", None], narrate)
    while "result" not in (public := db.steps("m")[-1]["update"]["public"]):
        user, seen = USERS[public["awaiting"][0]], public["revision"]
        [update] = backend.feed("m", user, seen - 1)["updates"]
        backend.advance("m", user, update["seat"]["legalMoves"][0], seen)
    north, south = (backend.feed("m", user)["updates"] for user in ("north", "south"))
    assert revisions(north) == list(range(37))
    assert backend.nudges("m") - nudged == 19
    for mine, theirs in zip(north, south, strict=True):
        assert (set(mine), mine["seat"]["seat"]) == ({"public", "seat"}, 0)
        assert mine["seat"]["lines"] != theirs["seat"]["lines"]
        shown = json.dumps(mine | {"public": mine["public"] | {"deck": None}})
        assert [card for card in theirs["seat"]["hand"] if f'"{card}"' in shown] == []
    for stranger in ("west", "", None):
        watched = backend.feed("m", stranger)
        assert set(watched) == {"now", "clock", "updates"}
        assert watched["updates"] == [update | {"seat": None} for update in north]
    start = {"ruleset": "ronda-family", "seatCount": 4, "seed": public["result"]["seed"]}
    same = keyed.post("start", start | {"narrate": narrate}, KEY)[1]
    assert north[0] == {
        "public": same["public"] | {"callerChoseDeal": False},
        "seat": same["seats"][0],
    }


def test_of_many_starts_or_taps_for_one_turn_one_counts(backend, db):
    assert outcomes([(backend.start, "m", "ronda-classic", USERS)] * 4) == [""] * 4
    [dealt] = backend.feed("m", "north")["updates"]
    taps = [(backend.advance, "m", "north", move, 0) for move in dealt["seat"]["legalMoves"]]
    assert outcomes(taps * 2) == ["", *["NOT_YOUR_TURN"] * 5]
    assert len(db.steps("m")) == 2


def test_moves_made_at_once_all_count(backend, db):
    backend.start("m", "kent", USERS)
    passes = [(backend.advance, "m", user, {"passTable": {}}, 0) for user in USERS]
    assert outcomes(passes) == [""] * 4
    assert sorted(step["seat"] for step in db.steps("m")[1:]) == [0, 1, 2, 3]


def test_only_a_seated_user_moves_and_a_leaver_sees_no_more(backend, db):
    backend.start("m", "ronda-classic", ["north", "west", "south", ""])
    backend.advance("m", "north", {"leave": {}})
    before = db.steps("m")
    for user in ("north", "east", "", None):
        with pytest.raises(Refused, match=r"NOT_YOUR_TURN|MALFORMED_REQUEST"):
            backend.advance("m", user, {"resign": {}})
    with pytest.raises(Refused, match="INVALID_MOVE"):
        backend.advance("m", "west", {"timeout": {}}, 2)
    with pytest.raises(Refused, match="no such match"):
        backend.advance("other", "west", {"resign": {}})
    assert db.steps("m") == before
    assert [one["seat"]["hand"] for one in backend.feed("m", "north", 0)["updates"]] == [[], []]


def test_a_move_whose_steps_cannot_be_logged_is_not_stored(backend, db):
    backend.start("m", "battle", USERS[:2])
    before = db.column("SELECT matches FROM matches")
    db.run("INSERT INTO steps VALUES ('m', 1, '{}')")
    with pytest.raises(Refused, match="duplicate key"):
        backend.advance("m", "north", {"flip": {}}, 0)
    assert db.column("SELECT matches FROM matches") == before


def test_a_reply_does_not_bring_back_a_match_that_was_deleted_meanwhile(backend, db):
    backend.start("m", "battle", USERS[:2])
    [sent] = db.column("DELETE FROM matches RETURNING state")
    reply = json.dumps({"state": "next", "steps": []})
    assert db.column("SELECT store('m', '{}', NULL, $1, $2)", sent, reply) == [False]
    assert db.column("SELECT id FROM matches") == []


def test_a_name_that_the_log_could_not_hold_is_refused_before_the_match(backend, db):
    with pytest.raises(Refused, match="Unicode"):
        backend.start("m", "ronda-classic", USERS, {"players": [{}, {"name": "Nour\0"}]})
    assert db.column("SELECT id FROM matches") == []


def test_a_sweep_wakes_what_is_due_and_passes_over_a_broken_match(backend, db):
    for match, seconds in {"broken": 0.001, "due": 0.001, "later": 3600}.items():
        backend.start(match, "ronda-classic", USERS, turnSeconds=seconds)
    db.run("UPDATE matches SET state = 'junk' WHERE id = 'broken'")

    def timed_out():
        backend.sweep(1)
        return len(db.steps("due")) > 1

    wait_until(timed_out, "the clock has run out")
    assert db.steps("due")[1]["move"] == {"timeout": {}}
    assert "broken failed" in backend.errors.read_text()
    later = backend.feed("later", "north")
    assert revisions(later["updates"]) == [0]
    assert 3000 < later["clock"]["deadline"] - later["now"] <= 3600
    db.skip(5)
    assert "broken" in db.column("SELECT due()")
    assert db.column("SELECT due()") == []


@pytest.mark.parametrize("bot", ["", None])
def test_a_wake_up_is_not_taken_for_a_bots_call(backend, db, bot):
    backend.start("m", "ronda-classic", ["north", bot])
    db.skip(30)
    backend.advance("m")
    db.skip(10)
    backend.advance("m")
    assert [step["seat"] for step in db.steps("m")[1:3]] == [0, 1]


def phones(instances, match, users, chance, stop):
    """Plays at random through either instance, sending again what got no answer.

    Gives the moves that were accepted, and what each user was shown.
    """
    accepted, shown = [], {user: [] for user in users if user}
    while not stop.wait(0.02):
        user = chance.choice([*shown])
        updates = shown[user]
        with suppress(OSError):
            updates += chance.choice(instances).feed(match, user, len(updates) - 1)["updates"]
        if not updates or not (legal := updates[-1]["seat"]["legalMoves"]):
            continue
        move, seen = chance.choice(legal), len(updates) - 1
        for instance in chance.sample(instances, 2):
            with suppress(OSError, Refused):
                instance.advance(match, user, move, seen)
                accepted.append((users.index(user), move, seen))
                break
    return accepted, shown


def test_every_match_ends_whole_though_instances_are_killed_and_pushes_fail(launch, keyed):
    chance, stop, tables = random.Random(1), threading.Event(), {}
    with closing(Database(shared_cluster().database())) as db:
        instances = [launch(db, sweeping=True, failing_nudges=0.5) for _ in range(2)]
        for name, ruleset in RULESETS.items():
            tables[name] = ["north", None, "south", None][: min(max(ruleset.seat_counts), 4)]
            control = {"turnSeconds": 1, "botSeconds": 0.01, "leaveSeconds": 1}
            chance.choice(instances).ready().start(name, name, tables[name], **control)
        with ThreadPoolExecutor(len(tables)) as pool:
            played = {
                name: pool.submit(phones, instances, name, users, random.Random(name), stop)
                for name, users in tables.items()
            }
            try:
                for _ in range(6):
                    time.sleep(chance.uniform(0.1, 0.6))
                    for instance in chance.sample(instances, chance.choice([1, 1, 2])):
                        instance.ready().kill()
                        instance.revive()
            finally:
                stop.set()

        # The people have gone, so only the sweeps can end the matches.
        def over():
            db.skip(1)
            return db.column("SELECT id FROM matches WHERE wake_at IS NOT NULL") == []

        wait_until(over, "every match is over", 240)
        for instance in instances:
            instance.kill()
        assert all("the push failed" in one.errors.read_text() for one in instances)
        assert any(one.result()[0] for one in played.values())
        for name, users in tables.items():
            [state] = db.column("SELECT state FROM matches WHERE id = $1", name)
            check_the_log(keyed, db.steps(name), state, users, *played[name].result())


def check_the_log(referee, steps, state, users, accepted, shown):
    updates = [step["update"] for step in steps]
    last = referee.post("view", {"state": state}, KEY)[1]["public"]
    assert revisions(updates) == list(range(last["revision"] + 1))
    assert updates[-1]["public"]["result"] == last["result"]

    record = [{"seat": step["seat"], "move": step["move"]} for step in steps[1:]]
    start = {"ruleset": last["ruleset"], "seatCount": len(users), "seed": last["result"]["seed"]}
    replayed = referee.post("replay", {"start": start, "moves": record}, KEY)[1]
    assert replayed["update"]["public"]["result"] == last["result"]
    events = [update["public"]["events"] for update in updates[1:]]
    assert [step["events"] for step in replayed["steps"]] == events

    unmatched = enumerate(record)
    for seat, move, seen in accepted:
        assert any(at >= seen and one == {"seat": seat, "move": move} for at, one in unmatched)
    for user, got in shown.items():
        seat = users.index(user)
        assert (
            got
            == [{"public": one["public"], "seat": one["seats"][seat]} for one in updates][
                : len(got)
            ]
        )
