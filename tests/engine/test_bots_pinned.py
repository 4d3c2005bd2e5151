"""Long bot matches, hints and reviews, which must come out the same on every interpreter.

A change to a bot changes these on purpose: `python -m tests.engine.test_bots_pinned` prints them.
"""

import hashlib
from functools import cache, reduce
from math import fsum
from operator import add

import msgspec
import pytest

import ronda_engine as engine

PINNED = {
    ("ronda-classic", (10, 9)): (172, "0e3f211856c9d43b"),
    ("ronda-classic", (10, 7, 10, 2)): (189, "fe1e9479fc5a891b"),
    ("ronda-morocco-play", (10, 6)): (174, "c12a4f13247668e7"),
    ("ronda-family", (10, 8, 1)): (36, "85a4ca3913370720"),
    ("kdoub", (10, 10)): (16, "5f42c5525d8f0b98"),
    ("kdoub", (10, 8, 5, 3, 1)): (61, "cc6255af1c33e96a"),
    ("hez2", (10, 6, 10, 1)): (21, "2af4f0e0adbc9801"),
    ("kent", (10, 7, 10, 3)): (22, "e32775d73e76515b"),
}
"""By ruleset and each seat's level: the number of moves, and a digest of them."""
REVIEWED = "a54fdc47f63bc4a6"


@pytest.fixture(autouse=True)
def exact_sums(monkeypatch):
    """Python 3.12 changed how `sum` rounds. This catches a sum that rounds, on any version."""

    def checked(terms, start=0):
        terms = [start, *terms]
        total = reduce(add, terms)
        assert not isinstance(total, float) or total == fsum(terms), "use math.fsum"
        return total

    monkeypatch.setattr("builtins.sum", checked)


def digest(records):
    return hashlib.sha256(msgspec.json.encode(records)).hexdigest()[:16]


@cache
def played(name, levels):
    start = match = engine.start(name, seed="pinned", seat_count=len(levels)).match
    moves = []
    while not engine.ending(match):
        for step in engine.play_bots(match, dict(enumerate(levels))):
            moves.append((step.seat, step.move))
            match = step.match
    return start, moves


def fingerprint(name, levels):
    _, moves = played(name, levels)
    return len(moves), digest([(seat, type(move).__name__, move) for seat, move in moves])


def reviewed():
    """A review holds the values and the reasons of the hints."""
    two, four = played("ronda-classic", (10, 9)), played("ronda-classic", (10, 7, 10, 2))
    return digest([engine.review(*two, 1), engine.review(four[0], four[1][:48], 3)])


@pytest.mark.parametrize(("name", "levels"), PINNED)
def test_bots_play_the_pinned_match(name, levels):
    assert fingerprint(name, levels) == PINNED[name, levels]


def test_a_review_gives_the_pinned_verdicts():
    assert reviewed() == REVIEWED


if __name__ == "__main__":
    for table in PINNED:
        print(f"    {table}: {fingerprint(*table)},")
    print(f"REVIEWED = {reviewed()!r}")
