"""The tables of docs/operations.md are true to the code."""

import re
from dataclasses import fields

import yaml
from prometheus_client.parser import text_string_to_metric_families

from ronda_service.config.settings import Settings
from ronda_service.runtime.inbox import terms
from tests.deploy.parts import DEPLOY, ROOT

PAGE = (ROOT / "docs/operations.md").read_text()


def table(heading):
    """Each row of the table with that first heading, as the `code` in each of its cells."""
    rows = re.search(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.M)[1].splitlines()
    return [[re.findall(r"`(.*?)`", cell) for cell in row.split("|")[1:-1]] for row in rows]


def test_every_setting_is_listed_with_its_default():
    actual = {
        f"RONDA_{setting.name.upper()}": [str(setting.default).lower()]
        if isinstance(setting.default, str | int | float)
        else []
        for setting in fields(Settings)
    }
    assert {name: default for [name], default, _ in table("variable")} == actual


def test_every_variable_that_is_named_exists():
    known = {f"RONDA_{setting.name.upper()}" for setting in fields(Settings)}
    known |= {"RONDA_STATE_KEYS_FILE", "RONDA_API_KEYS_FILE", "RONDA_API_KEY"}  # Rooms reads it.
    files = [path for path in DEPLOY.rglob("*") if path.is_file()]
    text = PAGE + "".join(path.read_text(errors="replace") for path in files)
    assert set(re.findall(r"RONDA_\w+", text)) == known


def test_every_metric_is_listed_with_its_labels(server):
    state = server.post("start", {"ruleset": "battle"})[1]["state"]
    assert server.post("suggestMove", {"state": state, "seat": 0})[0] == 200
    actual = {}
    for family in text_string_to_metric_families(server.fetch("/metrics")[2].decode()):
        name = family.name + "_total" * (family.type == "counter")
        actual[name] = {label for sample in family.samples for label in sample.labels} - {"le"}
    assert {name: set(labels) for names, labels in table("metrics") for name in names} == actual


def test_every_queue_is_listed_with_its_places_and_time_limit():
    rows = re.findall(r"^\| `(\w+)` \|.*\| (\d+) \| (\d+) s \|$", PAGE, re.M)
    assert rows == [
        (name, str(one.calls), str(one.patience)) for name, one in terms(Settings()).items()
    ]


def test_every_event_is_listed_with_its_level():
    source = "".join(path.read_text() for path in (ROOT / "service/ronda_service").rglob("*.py"))
    logged = re.findall(r'log[(,]\s*"(\w+)",\s*"([a-z ]+)"', source)
    assert {(level, name) for names, [level], _ in table("event") for name in names} == {*logged}


def test_every_alert_has_advice():
    [group] = yaml.safe_load((DEPLOY / "prometheus/alerts.yml").read_text())["groups"]
    advised = [name for names, _ in table("alert") for name in names]
    assert sorted(advised) == sorted(rule["alert"] for rule in group["rules"])
