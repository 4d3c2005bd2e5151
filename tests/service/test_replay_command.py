import enum
import json
import random
import re
import subprocess
import typing
from pathlib import Path

import msgspec
import pytest

import ronda_engine as engine
from ronda.v1 import match_pb2
from ronda_engine.core.events import EndReason, Event, MatchEnded, Scored, ScoreReason, Secret
from ronda_engine.core.moves import kind_name
from ronda_engine.games import battle, kdoub
from ronda_engine.games.kent import records as kent
from ronda_engine.games.ronda import events as ronda
from ronda_service.cli import main
from ronda_service.narration.sentences import sentence
from tests.support.server import RONDA

PAGE = (Path(__file__).parents[2] / "docs/support.md").read_text(encoding="utf-8")
EXAMPLE = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.S)[1])
CARD = re.compile(r"\b(?:\d+|[jqka])-(?:coins|cups|swords|clubs|hearts|diamonds|spades)\b")
KINDS = {kind.__name__: kind for kind in (*Event.__subclasses__(), *Secret.__subclasses__())}
IN_CONTRACT = [
    field.message_type.name
    for message in (match_pb2.Event, match_pb2.PrivateEvent)
    for field in message.DESCRIPTOR.oneofs_by_name["kind"].fields
]


@pytest.fixture
def replay(tmp_path, capsys):
    def run(record, *flags):
        path = tmp_path / "record.json"
        path.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        return main(["replay", str(path), *flags]), *capsys.readouterr()

    return run


def sample(kind, fresh):
    """A value of this type, in which every number and text is different."""
    if kind is bool:
        return True
    if kind in (int, str):
        return kind(next(fresh))
    if arguments := typing.get_args(kind):
        one = sample(arguments[0], fresh)
        return (one, sample(arguments[0], fresh)) if typing.get_origin(kind) is tuple else one
    if issubclass(kind, enum.Enum):
        return next(iter(kind))
    return kind(*(sample(field.type, fresh) for field in msgspec.structs.fields(kind)))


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


@pytest.mark.parametrize("name", sorted({*KINDS, *IN_CONTRACT}))
def test_every_event_has_a_sentence_that_leaves_no_number_or_card_out(name):
    event = sample(KINDS[name], iter(range(100, 200)))
    text = sentence(event, "team")
    assert re.fullmatch(r"[A-Z].+\.", text)
    facts = set(re.findall(r"\d{3}", repr(event)))
    if name == "Countered":
        facts.remove(str(event.length))  # It is told as the counter's name.
    assert set(re.findall(r"\d{3}", text)) == facts


def test_every_reason_has_words_of_its_own():
    scored = {sentence(Scored(0, 1, reason), "seat") for reason in ScoreReason}
    ended = {sentence(MatchEnded((0,), (1,), reason), "seat") for reason in EndReason}
    assert (len(scored), len(ended)) == (len(ScoreReason), len(EndReason))


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (Scored(1, 5, ScoreReason.KHAMSA), "Team 1 scores 5 for the khamsa."),
        (Scored(0, -1, ScoreReason.DARBA), "Team 0 is countered, and loses the 1 it scored for"),
        (Scored(0, -3, ScoreReason.CARDS), "Team 0 loses 3 for"),
        (MatchEnded((0, 2), (1,), EndReason.RACE_WON), "Won by teams 0 and 2; lost by team 1."),
        (MatchEnded((0, 1), (), EndReason.TURN_LIMIT), "It is a draw."),
        (ronda.Countered(2, 1, "7-cups", ("7-coins",), 3), "Khamsa: seat 2 counters with 7-cups"),
        (ronda.Countered(2, 1, "7-cups", ("7-coins",), 4), "Achra"),
        (kdoub.Challenged(1, 0, "7", ("7-cups",), True), "so it was true"),
        (kdoub.Challenged(1, 0, "7", ("6-cups",), False), "so it was a lie"),
        (kent.KentCalled(0, 2, True), "rightly: seat 2 holds"),
        (kent.KentCalled(0, 2, False), "wrongly: seat 2 does not hold"),
        (kent.KentCountered(0, 1, True), "rightly: one of them"),
        (kent.KentCountered(0, 1, False), "wrongly: neither of them"),
        (battle.Flipped(0, "q-hearts", 0), "Seat 0 flips q-hearts."),
    ],
)
def test_a_sentence_takes_the_right_branch(event, words):
    assert words in sentence(event, "team")


@pytest.mark.parametrize("ruleset", engine.RULESETS)
def test_the_story_has_every_card_and_point_and_marks_what_was_private(replay, ruleset):
    record, steps = played(ruleset)
    status, story, _ = replay(record)
    assert status == 0
    assert f"The match ended after {len(record['moves'])} moves." in story
    chapters = re.split(r"^(?:Start|Move \d+)\n", story, flags=re.M)[1:]
    for chapter, (_, events) in zip(chapters, steps, strict=True):
        secrets = re.findall(r"^  \[private to seat (\d)\] (.*)", chapter, re.M)
        assert [(int(seat), CARD.findall(text)) for seat, text in secrets] == [
            (told.seat, CARD.findall(repr(told.secret))) for told in events.private
        ]
        public = re.sub(r"^  (\[private|Table:).*", "", chapter, flags=re.M)
        assert set(CARD.findall(public)) == set(CARD.findall(repr(events.public)))
    totals = [0] * len(engine.scores(steps[-1].match))
    change = r"(?:Seat|Team) (\d) (?:is countered, and )?(scores|loses) (?:the )?(\d+)"
    for side, verb, points in re.findall(change, story):
        totals[int(side)] += int(points) if verb == "scores" else -int(points)
    assert tuple(totals) == engine.scores(steps[-1].match)
    assert list(map(int, re.findall(r"has (\d+)", story.splitlines()[-1]))) == totals
    open_lines = [line for line in story.splitlines() if not re.match(r"  \[private|Seed:", line)]
    assert replay(record, "--public")[1].splitlines() == open_lines


def test_the_documented_record_gives_the_documented_story_from_stdin():
    shown = re.search(r"\$ ronda replay record.json\n(.*?)```", PAGE, re.S)[1]
    done = subprocess.run(
        [RONDA, "replay", "-"], input=json.dumps(EXAMPLE), capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (1, shown, "")


def test_the_service_refuses_the_same_move(server, replay):
    refused = server.post("replay", EXAMPLE)[1]["refused"]
    _, story, _ = replay(EXAMPLE | {"moves": EXAMPLE["moves"] * 2})
    assert f"Move {refused['index']}, by seat 0, is REFUSED\n" in story
    assert f"{refused['reason']}: {refused['detail']}\n" in story
    assert f"has {len(EXAMPLE['moves'])} more moves, not tried" in story
    assert "is REFUSED\n\nAfter 2 moves" in replay(EXAMPLE, "--public")[1]


def test_inspecting_a_match_gives_the_seed_that_replays_it(server, replay):
    _, update = server.post("start", {"ruleset": "kdoub"})
    _, inside = server.post("inspect", {"state": update["state"]})
    section = PAGE.partition("## Look inside")[2]
    assert set(re.findall(r"^\| `(\w+)`", section, re.M)) == set(inside)
    _, story, _ = replay({"start": {"ruleset": "kdoub", "seed": inside["seed"]}})
    assert CARD.findall(story) == [card for seat in update["seats"] for card in seat["hand"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_on_windows_tells_the_same_story(replay, encoding):
    saved = json.dumps(EXAMPLE, indent=2).replace("\n", "\r\n").encode(encoding)
    assert replay(saved) == replay(EXAMPLE)


def test_a_players_text_cannot_forge_a_line_or_steer_the_terminal(replay):
    text = "أتاي\nMove 9\x1b[2J\x9b\u202e"
    start = {"ruleset": "ronda-classic", "seed": text}
    status, story, _ = replay(
        {"start": start, "moves": [{"seat": 9, "move": {"play": {"card": text}}}]}
    )
    assert status == 1
    assert story.count(r'"أتاي\nMove 9\u001b[2J\u009b\u202e"') == 2
    assert story.replace("\n", "").isprintable()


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
        pytest.param(b" " * (17 << 20), "over 16 MiB", id="huge"),
    ],
)
def test_a_bad_record_gets_one_line_and_no_story(replay, record, cause):
    status, story, error = replay(record)
    assert (status, story, error.count("\n")) == (2, "", 1)
    assert cause in error


@pytest.mark.parametrize("seed", ["TEA", " tea ", "tea."])
def test_the_commitment_catches_a_miscopied_seed(replay, seed):
    flags = "--commitment", re.search("Commitment: (.*)", PAGE)[1].upper()
    assert replay(EXAMPLE, *flags) == replay(EXAMPLE)
    status, story, error = replay(EXAMPLE | {"start": EXAMPLE["start"] | {"seed": seed}}, *flags)
    assert (status, story) == (2, "")
    assert "start.seed does not match --commitment" in error


def test_a_miscopied_commitment_is_not_blamed_on_the_seed(replay):
    assert "--commitment must be 64 hex digits" in replay(EXAMPLE, "--commitment", "abc")[2]


def test_a_file_that_cannot_be_read_is_named(tmp_path, capsys):
    for path, cause in [(tmp_path / "gone.json", "No such file"), (tmp_path, "Is a directory")]:
        assert main(["replay", str(path)]) == 2
        assert f"cannot read '{path}': {cause}" in capsys.readouterr().err
