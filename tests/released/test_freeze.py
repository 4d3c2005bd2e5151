"""The command that freezes states writes what the first frozen file holds, and only once."""

import json

import pytest

from tests.released import pins
from tests.released.freeze import FROZEN, freeze
from tests.support.callers import Http

SAMPLES = list(map(json.loads, (FROZEN / "format-1.jsonl").read_text().splitlines()))[:2]
MATCHES = [{key: one[key] for key in ("name", "start", "earlier", "later")} for one in SAMPLES]


@pytest.fixture
def http(server):
    with Http(server) as opened:
        yield opened


def test_it_writes_a_file_and_never_overwrites_it(http, tmp_path):
    path = freeze(http, MATCHES, tmp_path)
    assert path == tmp_path / "format-1.jsonl"
    written = path.read_text()
    for line, then in zip(written.splitlines(), SAMPLES, strict=True):
        now = json.loads(line)
        view = http.call("InspectMatch", {"state": now["state"]})
        assert pins.as_it_was(view, then["holds"]) == then["holds"]
        assert pins.as_it_was(now, then) == then | {"state": now["state"]}
    with pytest.raises(FileExistsError):
        freeze(http, MATCHES[:1], tmp_path)
    assert path.read_text() == written


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"later": [{"seat": 9, "move": {"resign": {}}}]}, "second leg: INVALID_SEAT"),
        ({"start": {"ruleset": "kent"}}, "second leg: start needs a seed"),
        ({"name": MATCHES[0]["name"]}, "a name of its own"),
    ],
)
def test_a_faulty_match_is_named_and_nothing_is_written(http, tmp_path, change, complaint):
    with pytest.raises(ValueError, match=complaint):
        freeze(http, [MATCHES[0], MATCHES[1] | change], tmp_path)
    assert not list(tmp_path.iterdir())
