"""No backend knows which game it runs."""

import re

import pytest

from ronda.v1.match_pb2 import Board
from ronda_engine import RULESETS
from tests.clients.js.running import ROOT, blocks

BACKEND = ROOT / "clients/examples/backend.ts"
GATEWAY, MOBILE = ROOT / "docs/guides/gateway.md", ROOT / "docs/guides/mobile-backend.md"
FILES = [
    BACKEND,
    ROOT / "clients/table/ronda_table/static/solo.js",
    *sorted((ROOT / "clients/rooms").rglob("*.py")),
]
SOURCES = {
    GATEWAY.name: "".join(blocks(GATEWAY, "js")),
    MOBILE.name: "".join(blocks(MOBILE, "sql") + blocks(MOBILE, "python")),
    **{path.name: path.read_text() for path in FILES},
}


def games_named(code):
    """`ronda` is also the product's name, so it counts only as a whole value or as a field."""
    others = {*RULESETS, *Board.DESCRIPTOR.fields_by_name} - {"ronda"}
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", code).lower()
    found = re.findall(rf"(?<![a-z])(?:{'|'.join(others)})(?![a-z])", words)
    program = r"""(with_name|which)\("ronda"\)"""
    return found + re.findall(r"""["'`]ronda["'`]|\w\??\.ronda\b""", re.sub(program, "", code))


@pytest.mark.parametrize("name", SOURCES)
def test_no_backend_names_a_game(name):
    assert games_named(SOURCES[name]) == []


@pytest.mark.parametrize(
    "code",
    ['game in ("kent",)', "isBattle", "KDOUB_PAUSE", "board.ronda", '== "ronda"', "ronda-family"],
)
def test_a_named_game_is_noticed(code):
    assert games_named(code)
