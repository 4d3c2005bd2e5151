"""A released seed and its moves must keep giving the same match. Only its words may change."""

import pytest

import ronda_engine as engine
from tests.conformance.playthrough import FOLDER, replayed


@pytest.mark.parametrize("name", engine.RULESETS)
def test_the_playthrough_replays_line_for_line_to_its_end(name):
    text = (FOLDER / f"{name}.txt").read_text()
    assert text.startswith(f"start {name} ")
    assert "matchEnded" in text
    assert replayed(text).splitlines() == text.splitlines()
