"""The tables in docs/rules say what the catalog says."""

import json
import re
from pathlib import Path

import msgspec
import pytest

import ronda_engine as engine
from ronda_engine.catalog import GAMES
from ronda_engine.core.events import Event, Secret
from ronda_engine.core.moves import kind_name
from ronda_engine.core.options import Choice

DOCS = Path(__file__).parents[2] / "docs"


def table(page, first_heading):
    """The rows of the page's table that starts with that heading, each as a dict."""
    text = (DOCS / "rules" / f"{page}.md").read_text().replace("`", "")
    (block,) = re.findall(rf"(?<=\n\n)\| {first_heading} \|.*\n(?:\|.*\n)+", text)
    headings, _, *rows = (
        [cell.strip() for cell in line[1:-1].split("|")] for line in block.splitlines()
    )
    return [dict(zip(headings, row, strict=True)) for row in rows]


def test_the_list_of_rulesets():
    rows = table("README", "ruleset")
    assert [
        (row["ruleset"].split("#")[0].rstrip(")"), row["other name"], row["seats"]) for row in rows
    ] == [
        (
            f"[{one.name}]({one.game.name}.md",
            ", ".join(one.aliases),
            ", ".join(map(str, one.seat_counts)),
        )
        for one in engine.RULESETS.values()
    ]


@pytest.mark.parametrize("ruleset", engine.RULESETS.values(), ids=engine.RULESETS)
def test_the_options_with_their_values_and_defaults(ruleset):
    def values(option):
        choice = isinstance(option, Choice)
        return ", ".join(option.values) if choice else f"{option.low} to {option.high}"

    defaults = ruleset.describe(ruleset.rules)
    rows = [row for row in table(ruleset.game.name, "option") if row[ruleset.name] != "-"]
    assert {row["option"]: (row["values"], row[ruleset.name]) for row in rows} == {
        option.name: (values(option), defaults[option.name]) for option in ruleset.options
    }


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_moves_and_their_examples(game):
    for row, kind in zip(table(game.name, "move"), game.moves, strict=True):
        ((name, fields),) = json.loads(row["example"]).items()
        assert row["move"] == name == kind_name(kind)
        assert json.loads(msgspec.json.encode(msgspec.convert(fields, kind))) == fields


@pytest.mark.parametrize(
    ("page", "module"), [("README", "core.events"), *((name, f"games.{name}") for name in GAMES)]
)
def test_the_events(page, module):
    kinds = [*Event.__subclasses__(), *Secret.__subclasses__()]
    own = [kind for kind in kinds if kind.__module__.startswith(f"ronda_engine.{module}")]
    section = (DOCS / "rules" / f"{page}.md").read_text().split("\n## Events\n")[1].split("\n#")[0]
    assert set(re.findall(r"`(\w+)`", section)) == set(map(kind_name, own))


def test_every_link_leads_somewhere():
    others = ("adding-a-game", "fairness", "guides/positions")
    for page in (*DOCS.glob("rules/*.md"), *(DOCS / f"{name}.md" for name in others)):
        for target in re.findall(r"\]\(([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
