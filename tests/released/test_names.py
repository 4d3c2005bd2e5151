"""Every public name of a release is still there, and is used in the same way."""

import pytest

from tests.released import names, pins


@pytest.mark.parametrize("kind", names.LISTS)
def test_no_name_has_gone(kind):
    pinned = {name for release in pins.RELEASES for name in pins.read(release, "names.json")[kind]}
    assert pinned
    assert sorted(pinned - names.LISTS[kind]()) == []


def test_python_names_take_the_same_arguments(release):
    pinned, today = pins.read(release, "python.json"), names.python()
    assert sorted(pinned.keys() - today.keys()) == []
    for name, then in pinned.items():
        now = names.describe(today[name])
        assert set(now.get("bases", ())) >= set(then.get("bases", ())), name
        if "positional" in then:
            assert now["positional"][: len(then["positional"])] == then["positional"], name
            assert set(now["keywords"]) >= set(then["keywords"]), name
            assert set(now["required"]) <= set(then["required"]), name
