"""Has a release of rooms write a database, and walks through its routes."""

import json
import sqlite3
import subprocess
import time
from contextlib import closing

from ronda_client import commitment_of
from tests.released import names, pins
from tests.support.rooms import COMMAND, Player, environment

TURN_SECONDS = 600
DATES = {"due", "expires", "bots_due", "leaves_at", "host_seen"}
BY_CHANCE = {"code", "version", "dealer", "nextCode", "shuffle"}


def flags(folder):
    command = [*COMMAND, "--help"]
    return names.flags(subprocess.check_output(command, env=environment(folder), text=True))


def awaited(players):
    """Lets the bots play, then gives a person whose turn it is, or None if the match is over."""
    first, by_seat = players[0], {player.room["seat"]: player for player in players}
    first.until(lambda: "result" in first.public or by_seat.keys() & set(first.public["awaiting"]))
    for player in players:
        player.reach(first.public["revision"])
    return next((by_seat[seat] for seat in first.public["awaiting"] if seat in by_seat), None)


def play(players, limit):
    """Makes up to `limit` moves for the people, and gives the last of them."""
    last = None
    for _ in range(limit):
        if not (player := awaited(players)):
            break
        move, revision = player.seat["legalMoves"][0], player.public["revision"]
        body = {"move": move, "revision": revision, "requestId": f"at {revision}"}
        reply = player.do("moves", **body)
        players[0].reach(reply["revision"])
        last = {"token": player.token, "body": body, "reply": reply}
    awaited(players)
    return last


def populate(rooms):
    """Opens a room in each phase, and gives what its players were told."""
    lobby = rooms.lobby("kdoub", 1, seatCount=4, level="easy", turnSeconds=0)
    lobby.append(Player(rooms, lobby[0].code))
    lobby[1].do("join", name="سعاد Zoé")
    lobby[1].do("sit", seat=2)
    told = {"lobby": _told(lobby)}
    for name, ruleset, people, moves, settings in [
        ("running", "ronda-classic", 2, 3, {"seatCount": 4, "options": {"target": "11"}}),
        ("kent", "kent", 4, 2, {}),
        ("finished", "ronda-classic", 1, 500, {"options": {"target": "11"}}),
    ]:
        players = rooms.match(ruleset, people, turnSeconds=TURN_SECONDS, **settings)
        last = play(players, moves)
        told[name] = _told(players) | {"lastMove": last}
    told["finished"]["record"] = players[0].get("/record")[1]
    return {"writtenAt": time.time(), "rooms": told}


def _told(players):
    seats = [{"token": player.token, "reads": {"": player.get()[1]}} for player in players]
    # The host also catches up, on moves that come from the database and not from the referee.
    behind = f"?after={max(0, seats[0]['reads']['']['room']['version'] - 4)}"
    seats[0]["reads"][behind] = players[0].get(behind)[1]
    return {"code": players[0].code, "players": seats}


def restore(release, database):
    """Copies a release's database with its deadlines moved, as if it were written just now."""
    database.parent.mkdir(parents=True)
    database.write_bytes((pins.FOLDER / release / "rooms.db").read_bytes())
    age = time.time() - pins.read(release, "rooms.json")["writtenAt"]

    def moved(record):
        return record | {name: record[name] + age for name in DATES & record.keys() if record[name]}

    with closing(sqlite3.connect(database)) as copy, copy:
        for code, stored in copy.execute("SELECT code, room FROM rooms").fetchall():
            room = json.loads(stored, object_hook=moved)
            copy.execute(
                "UPDATE rooms SET room = ?, due = due + ?, expires = expires + ? WHERE code = ?",
                (json.dumps(room).encode(), age, age, code),
            )


def walk(rooms):
    """What each route answers in one room's life, without what chance or the clock decides."""
    host, guest, stranger = (Player(rooms) for _ in range(3))
    answers = {}

    def note(step, answer, with_room=True):
        status, reply = answer
        kept = {key: type(value).__name__ for key, value in reply.items()}
        kept |= {key: reply[key] for key in ("status", "reason") if key in reply}
        if with_room and (room := reply.get("room")):
            kept["room"] = room | {key: type(room[key]).__name__ for key in BY_CHANCE & room.keys()}
        answers[step] = {"status": status, "reply": kept}
        return reply

    create = {
        "name": "Amina",
        "settings": {"ruleset": "ronda-classic", "seatCount": 3, "turnSeconds": 0},
    }
    resign = {"move": {"resign": {}}, "revision": 0, "requestId": "once"}
    note("rulesets", host.call("/api/rulesets"))
    note("no token", host.call("/api/rooms", create, {}))
    note("no body", host.call("/api/rooms", b"{"))
    note("large body", host.call("/api/rooms", b" " * 100_000))
    note("no name", host.call("/api/rooms", create | {"name": " "}))
    note("no ruleset", host.call("/api/rooms", create | {"settings": {"ruleset": "poker"}}))
    note("no room", host.call("/api/rooms/AAAAAA"))
    note("no path", host.call("/api/nothing"))
    note("wrong method", host.call("/api/rulesets", {}))
    host.code = guest.code = stranger.code = note("create", host.call("/api/rooms", create))[
        "room"
    ]["code"]
    note("purse", host.call("/api/purse"))
    note("preview", host.call(f"/api/rooms/{host.code}/preview", headers={}))
    note("name taken", guest.post("join", name="amina"))
    note("join", guest.post("join", name="Driss"))
    note("not seated", stranger.get())
    note("third joins", stranger.post("join", name="Salma"))
    note("full", Player(rooms, host.code).post("join", name="Omar"))
    note("leave", stranger.post("leave"))
    note("seat taken", guest.post("sit", seat=0))
    note("no seat", guest.post("sit", seat=7))
    note("sit", guest.post("sit", seat=2))
    note("not host", guest.post("start"))
    note("seats empty", host.post("start"))
    note("not started", host.post("moves", **resign))
    note("fill", host.post("fill", bots=True))
    note("lobby", guest.get("?after=0"))
    note("start", host.post("start"))
    note("already started", stranger.post("join", name="Salma"))
    note("not over", host.get("/record"))
    note("here", guest.post("here", language="ar"))
    note("timeout", host.post("moves", **resign | {"move": {"timeout": {}}}))
    note("stale", host.post("moves", **resign | {"move": {"declare": {}}, "revision": 999}))
    note("move", host.post("moves", **resign))
    note("id reused", host.post("moves", **resign | {"move": {"declare": {}}}))
    note("over", guest.get())
    note("record", guest.get("/record"))
    note("story", guest.call(f"/api/rooms/{host.code}/story?language=fr", headers={}))
    note("again", guest.post("again"), with_room=False)

    giver, share = Player(rooms), "a1" * 32
    giver.code = giver.call("/api/rooms", create | {"givesShare": True})[1]["room"]["code"]
    giver.do("fill", bots=True)
    shuffle = giver.do("start")["room"]["shuffle"]
    assert shuffle["missing"] == [0]
    attempt = shuffle["attempt"]
    note("stale share", giver.post("share", attempt=attempt + 1, commitment=commitment_of(share)))
    note("commit", giver.post("share", attempt=attempt, commitment=commitment_of(share)), False)
    note("share", giver.post("share", attempt=attempt, share=share), with_room=False)
    return answers
