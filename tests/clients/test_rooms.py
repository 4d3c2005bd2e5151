"""The rooms backend over HTTP, with a real referee behind it."""

import codecs
import gzip
import json
import subprocess

import pytest

from tests.support import inputs
from tests.support.rooms import Player, assert_no_secrets, at_once, in_turn, refusal, shared
from tests.support.server import RONDA

rooms = shared("--bot-seconds=0")


def test_a_room_fills_and_starts(rooms):
    host, guest = rooms.lobby("ronda-classic", 2, seatCount=4)
    guest.follow()
    assert (guest.room["names"], guest.updates) == (["Player 0", "Player 1", None, None], [])
    assert guest.do("sit", seat=2)["room"]["names"] == ["Player 0", None, "Player 1", None]
    assert refusal(guest.post("sit", seat=0)) == (409, "SEAT_TAKEN")
    assert refusal(guest.post("sit", seat=-1)) == (400, "INVALID_SEAT")
    assert refusal(guest.post("fill", bots=True)) == (403, "NOT_HOST")
    assert refusal(guest.post("start")) == (403, "NOT_HOST")
    assert refusal(host.post("start")) == (409, "SEATS_EMPTY")
    assert refusal(host.send({"resign": {}}, revision=0)) == (409, "NOT_STARTED")
    host.do("fill", bots=True)
    assert host.do("start")["room"]["version"] == host.do("start")["room"]["version"]
    deal = guest.follow()[0]
    assert (deal["seat"]["seat"], len(deal["seat"]["hand"])) == (2, 3)
    assert guest.events("dealt")
    assert not deal["public"]["callerChoseDeal"]
    assert refusal(guest.post("sit", seat=1)) == (409, "ALREADY_STARTED")
    assert refusal(Player(rooms, host.code).post("join", name="Late")) == (409, "ALREADY_STARTED")


def test_the_last_seat_goes_to_one_of_many(rooms):
    [host] = rooms.lobby("battle", 1)
    joins = [lambda n=n: Player(rooms, host.code).post("join", name=f"G{n}") for n in range(8)]
    assert sorted(map(refusal, at_once(*joins))) == [(200, None)] + [(409, "ROOM_FULL")] * 7


def test_a_repeated_create_or_join_counts_once(rooms):
    host, guest = rooms.lobby("kdoub", 2, seatCount=4)
    again = host.call("/api/rooms", {"name": "Player 0", "settings": {"ruleset": "kdoub"}})
    assert again[1]["room"]["code"] == host.code
    assert guest.do("join", name="Player 1")["room"]["names"].count(None) == 2


def test_the_next_player_hosts_when_the_host_leaves(rooms):
    host, guest = rooms.lobby("battle", 2)
    host.do("leave")
    assert refusal(host.get()) == (403, "NOT_SEATED")
    assert guest.get()[1]["room"]["host"] == 1
    guest.do("leave")
    assert refusal(guest.post("join", name="Back")) == (404, "NO_SUCH_ROOM")


def test_only_a_seats_token_opens_the_room(rooms):
    host, _ = rooms.match("ronda-classic", 2)
    stranger = Player(rooms, host.code)
    for answer in stranger.get(), stranger.get("/record"), stranger.send({"resign": {}}, "a", 0):
        assert refusal(answer) == (403, "NOT_SEATED")
    for headers in {}, {"Authorization": "Bearer short"}:
        answer = host.call(f"/api/rooms/{host.code}?token={host.token}", headers=headers)
        assert refusal(answer) == (401, "UNAUTHENTICATED")
    assert refusal(host.get("/record")) == (409, "NOT_OVER")
    assert refusal(stranger.get("/log")) == (403, "NOT_SEATED")
    assert host.token not in str(rooms.sql("SELECT * FROM rooms"))
    for path in rooms.database.parent.glob("rooms.db*"):
        assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "settings", "reason", "named"),
    [
        ("A", {"seed": "mine"}, "MALFORMED_REQUEST", "seed"),
        ("A", {"setup": {"deck": []}}, "MALFORMED_REQUEST", "setup"),
        ("A", {"level": "perfect"}, "MALFORMED_REQUEST", "level"),
        ("A", {"level": 11}, "MALFORMED_REQUEST", "level"),
        ("A", {"turnSeconds": -1}, "MALFORMED_REQUEST", "turnSeconds"),
        ("A", {"seatCount": 2**40}, "MALFORMED_REQUEST", "seatCount"),
        ("A", {"entryCost": -1}, "MALFORMED_REQUEST", "entryCost"),
        ("A", {"seatCount": 2.5}, "MALFORMED_REQUEST", "seatCount"),
        ("A", {"seatCount": True}, "MALFORMED_REQUEST", "seatCount"),
        ("A", {"seatCount": 2, "seat_count": 2}, "MALFORMED_REQUEST", "twice"),
        ("A", {"seatCount": 5}, "INVALID_SEAT_COUNT", "seatCount"),
        ("A", {"ruleset": "poker"}, "UNKNOWN_RULESET", "ruleset"),
        ("A", {"options": {"target": "0"}}, "INVALID_OPTION", "target"),
        ("\ud800", {}, "MALFORMED_REQUEST", "surrogate"),
        (" \u200b ", {}, "INVALID_NAME", "1 to 24"),
        ("\u3164", {}, "INVALID_NAME", "1 to 24"),
        ("x" * 25, {}, "INVALID_NAME", "1 to 24"),
        ("a\u202eb", {}, "INVALID_NAME", "control"),
        ("a\x00b", {}, "INVALID_NAME", "control"),
    ],
)
def test_a_bad_room_is_refused_by_name(rooms, name, settings, reason, named):
    body = {"name": name, "settings": {"ruleset": "ronda-classic", **settings}}
    status, reply = Player(rooms).call("/api/rooms", body)
    assert (status, reply["reason"]) == (400, reason)
    assert named in reply["detail"]


def test_names_are_kept_as_written(rooms):
    [host] = rooms.lobby("kent", 1)
    names = ["'); DROP TABLE rooms;--", "ياسمين", "👩‍👩‍👧"]
    for name in names:
        assert refusal(Player(rooms, host.code).post("join", name="player  0"))[1] == "NAME_TAKEN"
        Player(rooms, host.code).do("join", name=name)
    assert host.get()[1]["room"]["names"][1:] == names


def test_no_two_players_seem_to_have_one_name(rooms):
    [host] = rooms.lobby("kent", 1)
    Player(rooms, host.code).do("join", name="أمينة")
    twins = ["Pl\u0430yer 0", "Player\u200b 0", "\uff30layer0", "امـينة"]
    for name in [*twins, "You", "y\u043eu", "VOUS", "Tú", "أنتَ", "Bot 3", "bot٣"]:
        assert refusal(Player(rooms, host.code).post("join", name=name)) == (409, "NAME_TAKEN")
    Player(rooms, host.code).do("join", name="Youssef")


def test_bodies_are_read_as_the_gateway_reads_them(rooms):
    [host] = rooms.lobby(
        "ronda-classic", 1, options=None, seat_count=4.0, turnSeconds="60", level=7
    )
    settings = host.look()["settings"]
    assert (settings["seatCount"], settings["turnSeconds"], settings["level"]) == (4, 60, "7")
    [host] = rooms.lobby("ronda-classic", 1, options={"two_seat_counters": True, "race": None})
    assert host.look()["settings"]["options"]["two-seat-counters"] == "true"

    first, second = rooms.match("battle", 2)
    assert first.send({"flip": [], "resign": None}, revision=0.0) == (200, {"revision": 1})
    path, body = (
        f"/api/rooms/{first.code}/moves",
        b'{"move":{"flip":{}},"revision":0,"request_id":"a"}',
    )
    headers = {"Authorization": f"Bearer {second.token}", "Content-Encoding": "gzip"}
    status, reply = second.call(path, gzip.compress(body), headers)
    assert (status, reply["reason"]) == (415, "UNSUPPORTED_ENCODING")
    assert "gzip" in reply["detail"]
    assert second.call(path, codecs.BOM_UTF8 + body) == (200, {"revision": 2})

    leader, _ = in_turn(rooms.match("kdoub", 2, seatCount=2))
    assert leader.send({"claim": {"cards": leader.seat["hand"][:1], "rank": 7}})[0] == 200


def test_options_mean_what_they_mean_to_the_gateway(rooms):
    usual = rooms.lobby("ronda-classic", 1)[0].look()["settings"]["options"]
    for given, meaning in inputs.OPTIONS:
        body = {"name": "A", "settings": {"ruleset": "ronda-classic", "options": given}}
        answer = Player(rooms).call("/api/rooms", body)
        if meaning is None:
            assert refusal(answer) == (400, "MALFORMED_REQUEST"), given
        else:
            assert answer[1]["room"]["settings"]["options"] == usual | meaning


def test_moves_mean_what_they_mean_to_the_gateway(rooms, server):
    for ruleset, given, meaning in inputs.MOVES:
        player, *_ = rooms.match(ruleset, 4 if ruleset == "kent" else 2)
        start = server.post("start", {"ruleset": ruleset, "seed": "tea"})[1]
        rooms.overwrite(rooms.stored(player.code) | {"state": start["state"], "revision": 0})
        rooms.sql("DELETE FROM steps WHERE code = $1 AND revision > 0", player.code)
        answer = player.send(given, "one", 0)
        if meaning is None:
            assert refusal(answer) == (400, "MALFORMED_REQUEST"), given
        else:  # Another move under the same id would be refused.
            assert answer == player.send(meaning, "one", 0) == (200, {"revision": 1}), given


def test_bad_requests_change_nothing(rooms):
    first, second = in_turn(rooms.match("ronda-classic", 2))
    moves = f"/api/rooms/{first.code}/moves"
    for body in b"", b"[]", b"\xff", b'{"move":' + b"[" * 4000:
        assert refusal(first.call(moves, body)) == (400, "MALFORMED_REQUEST")
    for move in {"plya": {}}, 7, None, {"play": {"card": 7}}, {"draw": {"position": 2**40}}:
        assert refusal(first.send(move))[0] == 400
    for body in b" " * 5000, iter([b" " * 5000]):
        assert refusal(first.call(moves, body)) == (413, "REQUEST_TOO_LARGE")
    assert refusal(first.send({"timeout": {}})) == (400, "INVALID_MOVE")
    assert refusal(first.send({"play": {"card": second.seat["hand"][0]}}))[1] == "CARD_NOT_IN_HAND"
    assert refusal(second.send({"play": {"card": second.seat["hand"][0]}}))[1] == "NOT_YOUR_TURN"
    for ahead in 9, 2**31 - 1:
        assert refusal(first.send(first.seat["legalMoves"][0], None, ahead))[1] == "STALE_REVISION"
    assert refusal(first.get("?after=x")) == (400, "MALFORMED_REQUEST")
    assert refusal(first.call("/api/rooms/%00%00%00%00%00%00")) == (404, "NO_SUCH_ROOM")
    assert refusal(first.call("/assets/../store.py")) == (404, "NOT_FOUND")
    assert first.get()[1]["room"]["version"] == first.room["version"]


def test_of_many_requests_for_one_turn_exactly_one_counts(rooms):
    players = in_turn(rooms.match("ronda-classic", 2))
    for revision in range(8):
        player = players[revision % 2]
        player.reach(revision)
        moves = (player.seat["legalMoves"] * 12)[:12]
        answers = at_once(*[lambda move=move, who=player: who.send(move) for move in moves])
        assert sorted(map(refusal, answers)) == [(200, None)] + [(409, "STALE_REVISION")] * 11
        player.reach(revision + 1)
        assert player.public["revision"] == revision + 1
        winner = moves[answers.index((200, {"revision": revision + 1}))]
        assert player.events("cardPlayed")[-1]["card"] == winner["play"]["card"]


def test_a_repeated_move_counts_once_even_where_it_would_be_legal_twice(rooms):
    player, other, *_ = rooms.match("kent", 4)
    wink = {"signal": {"gesture": 3}}
    assert at_once(*[lambda: player.send(wink, "one")] * 10) == [(200, {"revision": 1})] * 10
    assert other.send(wink, "one") == (200, {"revision": 2})
    assert player.send(wink, "one") == (200, {"revision": 1})
    assert refusal(player.send({"signal": {"gesture": 4}}, "one")) == (409, "REQUEST_ID_REUSED")
    player.reach(2)
    assert [event["seat"] for event in player.events("signalled")] == [0, 1]
    assert player.send(wink, "\x00é") == player.send(wink, "\x00é") == (200, {"revision": 3})


def swap(player, place):
    table = player.public["board"]["kent"]["table"]
    move = {"swap": {"give": player.seat["hand"][:1], "take": [table[place]]}}
    return lambda: player.send(move)


def test_in_a_kent_race_one_seat_gets_the_card(rooms):
    players = rooms.match("kent", 8, seatCount=8)
    answers = at_once(*[swap(player, 0) for player in players])
    assert sorted(map(refusal, answers)) == [(200, None)] + [(422, "CARD_NOT_ON_TABLE")] * 7
    late_pass = next(move for move in players[0].seat["legalMoves"] if "passTable" in move)
    assert refusal(players[0].send(late_pass)) == (409, "STALE_MOVE")


def test_kent_moves_that_do_not_clash_are_retried_on_the_newer_state(rooms):
    players = rooms.match("kent", 4)
    for done in range(4, 20, 4):
        given = [player.seat["hand"][0] for player in players]
        answers = at_once(*[swap(player, place) for place, player in enumerate(players)])
        assert sorted(reply["revision"] for _, reply in answers) == [*range(done - 3, done + 1)]
        for player in players:
            player.reach(done)
            assert player.public["board"]["kent"]["table"] == given


def test_both_seats_of_battle_flip_at_once_and_neither_twice(rooms):
    players = rooms.match("battle", 2)
    flips = [lambda who=player: who.send({"flip": {}}) for player in players for _ in range(4)]
    statuses = [status for status, _ in at_once(*flips)]
    assert sorted(statuses[:4]) == sorted(statuses[4:]) == [200, 409, 409, 409]


def test_a_player_far_behind_is_sent_the_table_as_it_stands(rooms):
    busy, away, *_ = rooms.match("kent", 4)
    for _ in range(101):
        busy.send({"signal": {"gesture": 1}})
    [update] = away.follow()
    assert (update["public"]["revision"], update["public"]["events"]) == (101, [])
    assert update["public"]["deck"]["name"] == "spanish"
    assert update["seat"]["hand"] == away.updates[0]["seat"]["hand"]
    first, rest = (away.get(f"/log?from={at}")[1]["updates"] for at in (0, 100))
    assert first[0] == away.updates[0]
    assert [one["public"]["revision"] for one in first + rest] == [*range(102)]


def test_a_spectator_needs_no_token_and_is_sent_no_hand(rooms):
    host, guest = players = rooms.lobby("ronda-classic", 2, {"language": "fr"})
    lobby = host.anyone("watch")[1]
    assert (lobby["room"]["phase"], lobby["updates"]) == ("lobby", [])
    waiting = f"watch?after={lobby['room']['version']}"
    (_, dealt), _ = at_once(lambda: host.anyone(waiting), lambda: host.do("start"))
    for player in players:
        player.look()
    leader, _ = in_turn(players)
    leader.send(leader.seat["legalMoves"][0])
    moved = host.anyone(f"watch?after={dealt['room']['version']}")[1]
    updates = dealt["updates"] + moved["updates"]
    assert updates == [{"public": one["public"]} for one in guest.get("/log")[1]["updates"]]
    assert updates == host.anyone("log")[1]["updates"]
    assert " joue " in updates[1]["public"]["lines"][0]["text"], "in the host's language"
    assert not moved["room"].keys() & {"seat", "balance", "short", "shuffle", "dealer"}
    quiet = host.anyone(f"watch?after={moved['room']['version']}&wait=0")[1]
    assert (quiet["room"]["version"], quiet["updates"]) == (moved["room"]["version"], [])


def test_bots_answer_with_the_move_that_gave_them_the_turn(rooms):
    [player] = rooms.match("ronda-classic", 1, seatCount=4, level=3)
    made = player.send(player.seat["legalMoves"][0])[1]["revision"]
    assert [update["public"]["revision"] for update in player.follow()] == [*range(made, made + 4)]
    assert player.public["awaiting"] == [0]


def test_a_match_that_ends_at_its_deal_is_settled_and_told(rooms, server):
    for _ in range(60):  # In most deals a seat holds a pair, which scores at once.
        players = rooms.match("ronda-classic", 4, seatCount=4, options={"target": 1}, entryCost=10)
        if (host := players[0]).room["phase"] == "over":
            break
    assert host.public["revision"] == 0
    assert sum(player.balance() for player in players) == 4000
    assert host.anyone("preview")[1]["room"]["result"]["seed"] == host.public["result"]["seed"]
    for _, record in host.get("/record"), host.anyone("story"):
        assert (
            server.post("replay", record)[1]["update"]["public"]["scores"] == host.public["scores"]
        )


@pytest.mark.parametrize(
    ("ruleset", "settings"),
    [
        ("ronda-family", {"seatCount": 3}),
        ("kdoub", {"seatCount": 3, "options": {"play-for": "first-out"}}),
        ("sotta", {"seatCount": 3}),
        ("kent", {"seatCount": 4}),
        ("battle", {"options": {"max-turns": "5"}}),
        ("hez2", {"seatCount": 3}),
        ("ronda-morocco-play", {"seatCount": 4, "options": {"catching": "true", "target": "9"}}),
    ],
)
def test_a_match_with_bots_keeps_its_secrets_and_replays(
    rooms, server, tmp_path, ruleset, settings
):
    [player] = rooms.match(ruleset, 1, level="easy", **settings)
    while True:
        player.until(lambda: 0 in player.public["awaiting"] or "result" in player.public)
        if "result" in player.public:
            break
        moves = player.seat["legalMoves"]
        move = next((move for move in moves if "passTable" in move), moves[0])
        status, reply = player.send({"resign": {}} if player.public["revision"] > 60 else move)
        assert status == 200 or reply["reason"] in ("STALE_MOVE", "STALE_REVISION", "MATCH_OVER")
        player.reach(reply.get("revision", player.public["revision"] + 1))
    status, record = player.get("/record")
    revisions = assert_no_secrets(server, record, 0, player.received)
    assert revisions == [*range(len(record["moves"]) + 1)]
    assert all(update["public"]["events"] for update in player.updates), "a move did nothing"
    assert {move["seat"] for move in record["moves"]} - {0}, "no bot moved"
    replayed = server.post("replay", record)[1]
    assert "refused" not in replayed
    for field in "result", "scores", "board", "seedCommitment":
        assert replayed["update"]["public"][field] == player.public[field]
    if ruleset == "ronda-family":
        (tmp_path / "record.json").write_text(json.dumps(record))
        run = subprocess.run([RONDA, "replay", tmp_path / "record.json"], capture_output=True)
        assert (run.returncode, run.stderr) == (0, b"")
        assert record["start"]["seed"] in run.stdout.decode()
