import json
import re
import shlex
import subprocess
from hashlib import sha256
from pathlib import Path

import pytest

from ronda_service.cli import main
from tests.support.server import RONDA

DOCS = Path(__file__).parents[2] / "docs"
VECTORS = json.loads((DOCS / "fairness-vectors.json").read_text(encoding="utf-8"))
COMMITMENTS = {case["seed"]: case["commitment"] for case in VECTORS["commitments"]}
TEA = ["--seed", "tea", "--commitment", COMMITMENTS["tea"]]
SHARED = json.loads((DOCS / "fairness-shares.json").read_text(encoding="utf-8"))["shares"][3]


def share_flags(shares=SHARED["shares"], commitments=SHARED["commitments"]):
    return [f"--share={one}" for one in shares] + [
        f"--share-commitment={one}" for one in commitments
    ]


@pytest.fixture
def verify(capsys):
    return lambda *arguments: (main(["verify", *map(str, arguments)]), *capsys.readouterr())


def test_the_documented_command_prints_what_the_page_shows():
    page = (DOCS / "fairness.md").read_text(encoding="utf-8")
    command, shown = re.search(r"```console\n\$ ronda (.*?)\n(.*?)\.\.\.\n", page, re.S).groups()
    done = subprocess.run([RONDA, *shlex.split(command)], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(shown)


def test_a_match_with_a_random_seed_verifies(server, verify):
    _, first = server.post("start", {"ruleset": "kent", "seatCount": 6, "setup": {"dealer": 0}})
    _, last = server.post("applyMove", {"state": first["state"], "seat": 0, "move": {"resign": {}}})
    status, out, _ = verify(
        *("--seed", last["public"]["result"]["seed"]),
        *("--commitment", first["public"]["seedCommitment"]),
        *("--ruleset", "kent", "--seat-count", 6, "--dealer", 0),
    )
    assert status == 0
    for seat in first["seats"]:
        assert f"    seat {seat['seat']}: {' '.join(seat['hand'])}\n" in out
    assert f"    table:  {' '.join(first['public']['board']['kent']['table'])}\n" in out
    assert len(out.partition("Stock, top first:")[2].split()) == 12


@pytest.mark.parametrize("note", ["a later round", "a later leg, French deck", "threes"])
def test_json_gives_the_frozen_deals(verify, note):
    case = next(case for case in VECTORS["deals"] if case["note"] == note)
    status, out, _ = verify(
        *("--json", "--seed", case["seed"], "--commitment", COMMITMENTS[case["seed"]]),
        *("--ruleset", case["ruleset"], "--seat-count", case["seatCount"]),
        *("--rounds", case["round"]),
        *("--dealer", (case["dealer"] - case["round"] + 1) % case["seatCount"]),
        *(f"--option={name}={value}" for name, value in case["options"].items()),
    )
    report = json.loads(out)
    last = report["rounds"][-1]
    assert (status, report["matches"], last["number"]) == (0, True, case["round"])
    assert [deal | {"dealer": last["dealer"]} for deal in last["deals"]] == case["deals"]
    assert sorted(last["deck"]) == sorted(case["deck"])


def test_a_pasted_commitment_may_have_capitals_and_spaces(verify):
    pasted = f" {COMMITMENTS['tea'].upper()}\n"
    expected = (0, "The seed matches the commitment.\n", "")
    assert verify("--seed", "tea", "--commitment", pasted) == expected


def test_a_mismatch_fails_and_shows_no_deals(verify):
    wrong = [*TEA, "--seed", "Tea", "--ruleset", "battle"]
    said = f"The seed does NOT match the commitment: its SHA-256 is {COMMITMENTS['Tea']}.\n"
    assert verify(*wrong) == (1, said, "")
    status, out, _ = verify(*wrong, "--json")
    assert status == 1
    assert json.loads(out) == {"matches": False, "commitment": COMMITMENTS["Tea"], "rounds": []}


def test_a_slip_in_copying_is_pointed_out_but_still_fails(verify):
    seed, commitment = list(COMMITMENTS.items())[-1]
    for given, hint in [
        ((" tea ", TEA[3]), "without the spaces"),
        (("a" * 64 + "\r", sha256(b"a" * 64).hexdigest()), "or line break"),
        ((commitment, seed), "exchanged"),
    ]:
        status, out, _ = verify("--seed", given[0], "--commitment", given[1])
        assert status == 1
        assert hint in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--commitment a9f7", "--commitment must be 64 hex digits"),
        ("--seed " + "x" * 65, "at most 64 bytes"),
        ("--seed \udcff", "UTF-8"),
        ("--share 12ab", "each --share must be 64 hex digits"),
        ("--share-commitment 12ab", "each --share-commitment must be 64 hex digits"),
        (" ".join(share_flags(commitments=[])), "--share-commitment as often"),
        (" ".join(share_flags()[::5]), "from 2 to 16 times"),
        ("--dealer 0", "--dealer needs --ruleset"),
        ("--ruleset poker", "UNKNOWN_RULESET"),
        ("--ruleset kent --seat-count 5", "must be 4, 6 or 8"),
        ("--ruleset kent --dealer 4", "dealer must be a seat from 0 to 3"),
        ("--ruleset kent --option french", "NAME=VALUE"),
        ("--ruleset kent --option deck=tarot", "options.deck must be"),
        ("--ruleset kent --option race=2 --option race=3", "given twice"),
        ("--ruleset kent --rounds 0", "rounds must be from 1"),
        ("--ruleset kdoub --rounds 2", "kdoub has only one"),
    ],
)
def test_a_bad_argument_gets_one_line(verify, arguments, cause):
    status, out, error = verify(*TEA, *arguments.split())
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_a_seed_alone_is_not_checked_against_nothing(verify):
    status, out, error = verify("--seed", "tea")
    assert (status, out) == (2, "")
    assert "give --seed and --commitment" in error


def test_a_match_dealt_from_shares_verifies(server, verify):
    _, first = server.post("start", {"ruleset": "kdoub", "seedShares": SHARED["shares"]})
    flags = [*share_flags(), "--commitment", first["public"]["seedCommitment"], "--ruleset=kdoub"]
    status, out, _ = verify(*flags)
    assert status == 0
    assert f"They give the seed {SHARED['seed']}.\n" in out
    assert f"    seat 0: {' '.join(first['seats'][0]['hand'])}\n" in out
    report = json.loads(verify(*flags, "--json", "--seed", SHARED["seed"])[1])
    assert (report["matches"], report["seed"]) == (True, SHARED["seed"])


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (share_flags(["0" * 64, *SHARED["shares"][1:]]), "Share 1 does NOT match"),
        (share_flags(SHARED["shares"][::-1]), "in another order"),
        ([*share_flags(), *TEA[:2]], "The seed is NOT the one that the shares give"),
        ([*share_flags(), *TEA[2:]], "The commitment is NOT"),
    ],
    ids=["share", "order", "seed", "commitment"],
)
def test_a_house_that_changed_anything_is_caught(verify, flags, said):
    status, out, _ = verify(*flags, "--ruleset", "kdoub")
    assert status == 1
    assert said in out
    assert "Round" not in out
