import json
import os
import pty
import random
import re
import subprocess
import termios
from pathlib import Path

import msgspec
import pytest

import ronda_engine as engine
from ronda_engine.core.moves import kind_name
from ronda_engine.fairness import commitment, seed_of_shares
from ronda_narration import Audience, public_lines
from ronda_narration.language import LANGUAGES
from ronda_service.cli import main
from tests.support.server import RONDA

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "support.md").read_text(encoding="utf-8")
EXAMPLE = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.S)[1])
CARD = re.compile(r"the (\w)(\d?)\w* of (coins|cups|swords|clubs|hearts|diamonds|spades)")


def cards_in(text):
    return [f"{first}{second}-{suit}" for first, second, suit in CARD.findall(text)]


@pytest.fixture
def replay(tmp_path, capsys):
    def run(record, *flags):
        path = tmp_path / "record.json"
        path.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        return main(["replay", str(path), *flags]), *capsys.readouterr()

    return run


def played(ruleset):
    """The record of a seeded random match, and its steps."""
    seats, luck = engine.RULESETS[ruleset].seat_counts[-1], random.Random(ruleset)
    options = {"battle": {"max-turns": 60}, "kent": {"race": 9}}.get(ruleset, {})
    steps, moves = [engine.start(ruleset, seed="tea", seat_count=seats, options=options)], []
    while awaited := engine.awaiting(match := steps[-1].match):
        seat = luck.choice(awaited)
        move = luck.choice([*engine.legal_moves(match, seat), engine.Timeout()])
        move = move if len(moves) < 400 else engine.Resign()
        moves.append({"seat": seat, "move": {kind_name(type(move)): msgspec.to_builtins(move)}})
        steps.append(engine.play(match, seat, move))
    start = {"ruleset": ruleset, "seed": "tea", "seatCount": seats, "options": options}
    return {"start": start, "moves": moves}, steps


@pytest.mark.parametrize("ruleset", engine.RULESETS)
def test_the_story_is_the_spectators_lines_with_each_private_card_marked(replay, ruleset):
    record, steps = played(ruleset)
    status, story, _ = replay(record)
    assert status == 0
    assert f"The match ended after {len(record['moves'])} moves." in story
    seats = Audience("en", [(f"Seat {seat}", "") for seat in range(8)])
    chapters = re.split(r"^(?:Start|Move \d+)\n", story, flags=re.M)[1:]
    for chapter, (match, events) in zip(chapters, steps, strict=True):
        secrets = re.findall(r"^  \[private to seat (\d)\] (.*)", chapter, re.M)
        assert sorted((int(seat), cards_in(text)) for seat, text in secrets) == sorted(
            (told.seat, list(getattr(told.secret, "cards", ()))) for told in events.private
        )
        lines = public_lines(engine.view(match, events).public, match.state.rules, seats)
        public = re.findall(r"^  (?!\[private)(.*)", chapter, re.M)
        told = [line.text for line in lines if not line.repeats]
        assert public[: len(told)] == told
    scores = re.findall(r"(\d+) for Seat", story.splitlines()[-1])
    assert tuple(map(int, scores)) == engine.scores(steps[-1].match)
    open_lines = [line for line in story.splitlines() if not re.match(r"  \[private|Seed:", line)]
    assert replay(record, "--public")[1].splitlines() == open_lines


def test_the_language_is_the_flags_or_else_the_records(replay):
    players = [{"name": "Amal", "language": "es"}, {"name": "Badr"}]
    record = EXAMPLE | {"narrate": {"language": "fr-MA", "players": players}}
    story = replay(record)[1]
    assert "  Amal joue le valet (10) de deniers.\n" in story
    assert "] Vous recevez " in story
    assert "  Amal juega la sota (10) de oros.\n" in replay(record, "--language", "es")[1]
    assert len({replay(record, "--language", code)[1] for code in LANGUAGES}) == len(LANGUAGES)
    status, story, warning = replay(record, "--language", "de")
    assert (status, story) == replay(record, "--language", "en")[:2]
    assert "--language is none of en, ar, es, fr" in warning


def test_arabic_is_written_as_utf_8_whatever_the_locale():
    done = subprocess.run(
        [RONDA, "replay", "-", "--language", "ar"],
        input=json.dumps(EXAMPLE).encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert (done.returncode, done.stderr) == (1, b"")
    assert "صوطة الذهب" in done.stdout.decode()


def test_a_review_is_the_services_and_follows_each_judged_move(server, replay):
    record, _ = played("ronda-family")
    record["moves"] = record["moves"][:12]
    reviewed = server.post("review", record | {"seat": 1, "narrate": {}})[1]
    refused = {"seat": 1, "move": {"flip": {}}}
    status, story, error = replay(record | {"moves": [*record["moves"], refused]}, "--review", "1")
    assert (status, error) == (1, "")
    judged = re.findall(r"^Move (\d+)\n(?:  .*\n)*  \[review of seat 1\] (.*)", story, re.M)
    assert judged == [(str(one["index"]), one["text"]) for one in reviewed["decisions"]] != []
    assert story.endswith(f"Points lost: {reviewed['totalLoss']:.1f}.\n")


def test_a_review_in_parts_is_the_whole_one(replay, monkeypatch):
    record, _ = played("ronda-family")
    record["moves"] = record["moves"][:14]
    whole = replay(record, "--review", "0")
    monkeypatch.setattr("ronda_service.cli.commands.replay.MAX_REVIEW_MOVES", 3)
    assert replay(record, "--review", "0") == whole
    assert whole[1].count("[review of seat 0]") > 1


def test_a_public_review_waits_for_the_end_of_the_match(replay):
    resign = {"seat": 1, "move": {"resign": {}}}
    first, refused = EXAMPLE["moves"]
    for moves in [first], [first, refused, resign]:
        status, story, error = replay(EXAMPLE | {"moves": moves}, "--public", "--review", "0")
        assert (status, story, "needs a finished match" in error) == (2, "", True)
    status, story, _ = replay(EXAMPLE | {"moves": [first, resign]}, "--public", "--review", "0")
    assert (status, "[review of seat 0]" in story) == (0, True)


def test_a_review_shows_its_progress_on_a_terminal():
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with os.fdopen(ours, "rb", buffering=0) as screen, os.fdopen(theirs, "wb") as terminal:
        done = subprocess.run(
            [RONDA, "replay", "-", "--review", "0"],
            input=json.dumps(EXAMPLE).encode(),
            stdout=subprocess.PIPE,
            stderr=terminal,
        )
        os.write(theirs, b"\n")  # So that there is something to read even without a bar.
        assert b"0/1" in screen.read(4096)
    assert b"[review of seat 0] Well played: the 10 of coins." in done.stdout


@pytest.mark.parametrize(
    ("ruleset", "seat", "cause"),
    [("kent", "0", "only Ronda"), ("ronda-classic", "2", "0 to 1"), ("ronda-classic", "x", "int")],
)
def test_a_review_that_cannot_be_made_says_why(replay, ruleset, seat, cause):
    status, story, error = replay({"start": {"ruleset": ruleset, "seed": "tea"}}, "--review", seat)
    assert (status, story) == (2, "")
    assert cause in error


def test_a_start_may_have_seed_shares_and_a_position(replay):
    shares = ["a" * 64, "b" * 64]
    position = {"table": ["5-coins"], "hands": [{"cards": ["5-cups"], "count": 3}, {"count": 3}]}
    position["piles"] = [{"count": 1}, {"count": 2}]
    start = {"ruleset": "ronda-classic", "seedShares": shares, "setup": {"position": position}}
    record = {"start": start, "moves": [{"seat": 0, "move": {"play": {"card": "5-cups"}}}]}
    flags = "--commitment", commitment(seed_of_shares(shares))
    status, story, _ = replay(record, *flags)
    assert (status, "Missa! Seat 0 clears the table." in story) == (0, True)
    status, _, error = replay(record | {"start": start | {"seedShares": shares[::-1]}}, *flags)
    assert (status, "their order counts" in error) == (2, True)


def test_a_record_may_be_longer_than_the_service_takes(replay):
    moves = [{"seat": 0, "move": {"passTable": {}}}] * 10_001
    record = json.dumps({"start": {"ruleset": "kent", "seed": "tea"}, "moves": moves})
    status, story, _ = replay(record.encode() + b" " * (17 << 20))
    assert (status, "After 10001 moves" in story) == (0, True)


def test_the_documented_record_gives_the_documented_story_from_stdin():
    shown = re.search(r"\$ ronda replay record.json\n(.*?)```", PAGE, re.S)[1]
    done = subprocess.run(
        [RONDA, "replay", "-"], input=json.dumps(EXAMPLE), capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (1, "")
    assert re.fullmatch(".*".join(map(re.escape, shown.split("...\n"))), done.stdout, re.S)


def test_the_page_on_languages_quotes_what_the_service_says(server):
    page = (DOCS / "languages.md").read_text(encoding="utf-8")
    _, update = server.post("start", json.loads(re.search(r"```json\n(.*?)```", page, re.S)[1]))
    assert f"`{update['public']['lines'][0]['text']}`" in page
    assert f"`{update['seats'][0]['prompt']}`" in page


def test_the_service_refuses_the_same_move(server, replay):
    refused = server.post("replay", EXAMPLE)[1]["refused"]
    _, story, _ = replay(EXAMPLE | {"moves": EXAMPLE["moves"] * 2})
    assert f"Move {refused['index']}, by seat 1, is REFUSED\n" in story
    assert f"{refused['reason']}: {refused['detail']}\n" in story
    assert f"has {len(EXAMPLE['moves'])} more moves, not tried" in story
    assert "is REFUSED\n\nAfter 1 move " in replay(EXAMPLE, "--public")[1]


def test_inspecting_a_match_gives_the_seed_that_replays_it(server, replay):
    _, update = server.post("start", {"ruleset": "kdoub"})
    _, inside = server.post("inspect", {"state": update["state"]})
    section = PAGE.partition("## Look inside")[2]
    assert set(re.findall(r"^\| `(\w+)`", section, re.M)) == set(inside)
    _, story, _ = replay({"start": {"ruleset": "kdoub", "seed": inside["seed"]}})
    assert cards_in(story) == [card for seat in update["seats"] for card in seat["hand"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_on_windows_tells_the_same_story(replay, encoding):
    saved = json.dumps(EXAMPLE, indent=2).replace("\n", "\r\n").encode(encoding)
    assert replay(saved) == replay(EXAMPLE)


def test_a_players_text_cannot_forge_a_line_or_steer_the_terminal(replay):
    text = "أتاي\nMove 9\x1b[2J\x9b\u202e"
    start = {"ruleset": "ronda-classic", "seed": text}
    moves = [{"seat": 9, "move": {"play": {"card": text}}}]
    narrate = {"players": [{"name": text}]}
    status, story, _ = replay({"start": start, "moves": moves, "narrate": narrate})
    assert status == 1
    assert story.count(r'"أتاي\nMove 9\u001b[2J\u009b\u202e"') == 2
    assert "Seat 0: \u2068" + r"أتاي\nMove 9\u001b" in story
    assert re.sub("[\n\u2068\u2069]", "", story).isprintable()


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (b"", "must be a JSON object"),
        (b'{\n"start": }', "line 2"),
        ({"moves": []}, "start is required"),
        ({"start": {"seed": "tea"}}, "start.ruleset is required"),
        ({"start": {"ruleset": "kent"}}, "start.seed is required"),
        ({"start": {"ruleset": "poker", "seed": "tea"}}, "UNKNOWN_RULESET"),
        (EXAMPLE | {"move": []}, "no field 'move'"),
        (EXAMPLE | {"moves": [{"move": {"flip": {}}}]}, "moves[0].seat is required"),
        (EXAMPLE | {"moves": [{"seat": 0, "move": {}}]}, "moves[0].move is empty"),
        ({"state": "abc"}, "only a server can open"),
    ],
)
def test_a_bad_record_gets_one_line_and_no_story(replay, record, cause):
    status, story, error = replay(record)
    assert (status, story, error.count("\n")) == (2, "", 1)
    assert cause in error


@pytest.mark.parametrize("seed", ["TEA", " tea ", "tea."])
def test_the_commitment_catches_a_miscopied_seed(replay, seed):
    flags = "--commitment", commitment(EXAMPLE["start"]["seed"]).upper()
    assert replay(EXAMPLE, *flags) == replay(EXAMPLE)
    status, story, error = replay(EXAMPLE | {"start": EXAMPLE["start"] | {"seed": seed}}, *flags)
    assert (status, story) == (2, "")
    assert "start.seed does not match --commitment" in error


@pytest.mark.parametrize("seed", ["tea ", "tea\r", "a" * 64 + "\r"])
@pytest.mark.parametrize("committed", [False, True])
def test_a_space_after_the_seed_is_named_as_the_cause(replay, seed, committed):
    flags = ("--commitment", commitment(seed.strip())) * committed
    status, story, error = replay(EXAMPLE | {"start": EXAMPLE["start"] | {"seed": seed}}, *flags)
    assert (status, story) == (2, "")
    assert "start.seed" in error
    assert "remove the space or line break around it" in error


def test_a_seed_that_really_ends_in_a_space_is_not_blamed(replay):
    move = engine.suggest(engine.start("ronda-family", seed="tea ").match, 0)
    moves = [{"seat": 0, "move": {"play": {"card": move.card}}}] * 2
    status, story, _ = replay({"start": EXAMPLE["start"] | {"seed": "tea "}, "moves": moves})
    assert (status, "Move 1, by seat 0, is REFUSED" in story) == (1, True)


def test_a_miscopied_commitment_is_not_blamed_on_the_seed(replay):
    assert "--commitment must be 64 hex digits" in replay(EXAMPLE, "--commitment", "abc")[2]


def test_a_file_that_cannot_be_read_is_named(tmp_path, capsys):
    for path, cause in [(tmp_path / "gone.json", "No such file"), (tmp_path, "Is a directory")]:
        assert main(["replay", str(path)]) == 2
        assert f"cannot read '{path}': {cause}" in capsys.readouterr().err
