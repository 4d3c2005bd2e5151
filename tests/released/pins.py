"""Finds what each release wrote, and reads today's replies as a program of that release would."""

import json
import re
from pathlib import Path

FOLDER = Path(__file__).with_name("frozen")
RELEASES = sorted(path.name for path in FOLDER.glob("*"))
WORDS = {"lines", "startLines", "prompt", "message", "text", "title", "summary", "howToPlay"}


def read(release, name):
    text = (FOLDER / release / name).read_text(encoding="utf-8")
    return list(map(json.loads, text.splitlines())) if name.endswith("l") else json.loads(text)


def json_lines(entries):
    lines = (json.dumps(entry, ensure_ascii=False, separators=(",", ":")) for entry in entries)
    return "".join(f"{line}\n" for line in lines)


def known(value, message, contract):
    """`value` without the fields that `message` has gained since `contract`.

    A field that the release knew and left out stays, so a stray `result` is a difference.
    """
    if message is None:
        return value
    if isinstance(value, list):
        return [known(item, message, contract) for item in value]
    fields = contract[message]
    return {key: known(item, fields[key], contract) for key, item in value.items() if key in fields}


def script(words):
    """All that is promised of words for players: that they are there, in the reader's letters."""
    if not words:
        return None
    return "Arabic" if re.search("[\u0621-\u064a]", str(words)) else "Latin"


def unworded(value):
    """`value` with the script of its words in their place, since they may be reworded."""
    if isinstance(value, list):
        return list(map(unworded, value))
    if isinstance(value, dict):
        return {key: (script if key in WORDS else unworded)(one) for key, one in value.items()}
    return value


def assert_same(now, then, where="reply"):
    """Equality that tells 1 from true, and names the first place that differs."""
    assert type(now) is type(then), f"{where} was {then!r} and is {now!r}"
    if isinstance(then, dict):
        if where.endswith(".options"):
            now = {name: now[name] for name in then if name in now}
        assert now.keys() == then.keys(), f"{where} had {sorted(then)} and has {sorted(now)}"
        for key in then:
            assert_same(now[key], then[key], f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), f"{where} was {then!r} and is {now!r}"
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_same(*pair, f"{where}[{index}]")
    else:
        assert now == then, f"{where} was {then!r} and is {now!r}"


def assert_same_rulesets(now, then):
    """Rulesets, options, values and aliases may be added, and the prose may be reworded."""
    for old, new in _by_name(then["rulesets"], now["rulesets"]):
        prose = ["title", "summary", "howToPlay"]
        _assert_kept(new, old, ["game"], ["seatCounts", "aliases"], prose)
        for was, option in _by_name(old["options"], new["options"]):
            growing, prose = ["values", "valueTitles"], ["meaning", "title"]
            _assert_kept(option, was, ["defaultValue", "range"], growing, prose)
            # A choice that the release took must not have become a conflict.
            conflicts = [
                {"choice": one["choice"], "seatCount": one["seatCount"]}
                for one in option["conflicts"]
                if one["seatCount"] in old["seatCounts"]
                and (one["choice"] in was["values"] or "range" in was)
            ]
            assert_same(conflicts, was["conflicts"], f"{old['name']}.{was['name']}.conflicts")


def _by_name(then, now):
    named = {entry["name"]: entry for entry in now}
    return [(entry, named[entry["name"]]) for entry in then]


def _assert_kept(now, then, same, growing, prose):
    for key in same:
        assert_same(now.get(key), then.get(key), f"{then['name']}.{key}")
    for key in growing:
        assert set(now[key]) >= set(then.get(key, ())), f"{then['name']}.{key}"
    for key in then.keys() & prose:
        assert script(now[key]) == script(then[key]), f"{then['name']}.{key}"


def as_it_was(now, then):
    """`now` with only the fields of `then`, for JSON that the contract does not describe."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_it_was(now[key], value) for key, value in then.items() if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(as_it_was, now, then))
    return now
