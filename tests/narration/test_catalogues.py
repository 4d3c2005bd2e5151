"""Every English text has a whole, well-formed translation, and nothing else has one."""

import ast
import gettext
import re
import shutil
from functools import cache
from string import Formatter

import pytest
from babel import Locale
from babel.messages import Catalog

from ronda_engine.core.cards import FRENCH, SPANISH
from ronda_narration import language
from ronda_narration.cards import card_names
from ronda_narration.language import CATALOGUES, LANGUAGES, language_of
from tests.narration import catalogues

TRANSLATED = LANGUAGES[1:]
template = cache(catalogues.template)
CHANGED_BY_THE_NEXT_WORD = {
    # d'Amal and du 7; e Imane and del 7.
    "fr": r"\b(de|que) {(names?|other|team)}|\b(de|à) {cards?}",
    "es": r"\b[yo] {(names?|other|team)}|\b(de|a) {cards?}",
}


def fields(text):
    return {(name, spec, how) for _, name, spec, how in Formatter().parse(text) if name is not None}


def forms(value):
    return (value,) if isinstance(value, str) else tuple(value)


def faults(catalogue):
    wanted = {(one.context, one.id) for one in template() if one.id}
    have = {(one.context, one.id): one for one in catalogue if one.id}
    yield from (f"missing: {text}" for _, text in wanted - set(have))
    yield from (f"stale: {text}" for _, text in set(have) - wanted)
    for one in have.values():
        if fault := _fault(catalogue, one):
            yield f"{fault}: {one.id}"


def _fault(catalogue, message):
    texts = forms(message.string)
    if message.fuzzy:
        return "stale"
    if len(texts) != (catalogue.num_plurals if message.pluralizable else 1) or not all(texts):
        return "missing"
    wanted, form_of = fields(forms(message.id)[-1]), gettext.c2py(catalogue.plural_expr)
    for form, text in enumerate(texts):
        try:
            found = fields(text)
        except ValueError:
            return "ill-formed"
        # A form that serves one number only, such as the Arabic dual, may spell it out.
        if message.pluralizable and sum(form_of(count) == form for count in range(1, 200)) == 1:
            found |= wanted & {("count", "", None)}
        if found != wanted:
            return "ill-formed"
        if str(catalogue.locale) == "ar" and re.search("[A-Za-z]", re.sub(r"{\w+}", "", text)):
            return "Latin letters"
        if re.search(CHANGED_BY_THE_NEXT_WORD.get(str(catalogue.locale), "$^"), text):
            return "depends on the next word"
    return None


def test_the_four_languages_are_there():
    assert {"en", "fr", "ar", "es"} <= set(LANGUAGES)


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_is_complete_and_well_formed(code):
    found = list(faults(catalogues.read(code)))
    assert not found, "run `python -m tests.narration.catalogues`, then mend these"


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda po: po.delete("You pass."), "missing"),
        (lambda po: setattr(po["You pass."], "string", ""), "missing"),
        (lambda po: po.add("You yawn.", "تثاؤب"), "stale"),
        (lambda po: po["You pass."].flags.add("fuzzy"), "stale"),
        (lambda po: setattr(po["{name} passes."], "string", "تمرير"), "ill-formed"),
        (lambda po: setattr(po["{name} passes."], "string", "{nom}"), "ill-formed"),
        (lambda po: setattr(po["{name} passes."], "string", "{name"), "ill-formed"),
        (lambda po: setattr(po["{name} passes."], "string", "{name!r}"), "ill-formed"),
        (lambda po: setattr(po["It takes {count} card."], "string", ("ورقة",) * 6), "ill-formed"),
        (lambda po: setattr(po["It takes {count} card."], "string", ("{count}",) * 2), "missing"),
        (lambda po: setattr(po["You pass."], "string", "pass"), "Latin letters"),
    ],
)
def test_each_kind_of_fault_is_caught(spoil, fault):
    catalogue = catalogues.read("ar")
    spoil(catalogue)
    assert [found.partition(":")[0] for found in faults(catalogue)] == [fault]


@pytest.mark.parametrize(
    ("code", "text"), [("fr", "Passe de {name}."), ("es", "Y pasa, y {name}.")]
)
def test_a_word_that_a_name_would_change_is_caught(code, text):
    catalogue = catalogues.read(code)
    catalogue["{name} passes."].string = text
    assert list(faults(catalogue)) == ["depends on the next word: {name} passes."]


def test_babel_finds_every_marked_text():
    """It misses a marker inside an f-string, and that text would stay English."""
    known = {text for one in template() for text in forms(one.id)}
    for file in CATALOGUES.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "plural"):
                assert {argument.value for argument in node.args} <= known, file


@pytest.mark.parametrize("code", TRANSLATED)
def test_plural_rules_are_those_of_the_language(code):
    ours, theirs = gettext.c2py(catalogues.read(code).plural_expr), Locale(code).plural_form
    pairs = {(ours(count), theirs(count)) for count in range(250)}
    assert len(pairs) == len(dict(pairs)) == len({category for _, category in pairs})


def test_arabic_counts_have_their_forms():
    text = ("It takes {count} card.", "It takes {count} cards.")
    assert [language_of("ar").say(text, count=count) for count in (1, 2, 3, 11)] == [
        "تأكل ورقة واحدة.",
        "تأكل ورقتين.",
        "تأكل 3 أوراق.",
        "تأكل 11 ورقة.",
    ]


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        *[(tag, "ar") for tag in ("ar_MA", "ary-MA", "arb", "ARA", "zgh-Tfng-MA, ar;q=0.5")],
        *[(tag, "fr") for tag in ("fr-MA", "fra", "fr,en;q=0.9", "en;q=0.8, fr", "fr_FR.UTF-8")],
        *[(tag, "es") for tag in (" ES ", "spa", "es-419", "fr;q=0, es;q=0.1", "de,es,fr")],
        *[(tag, "fr") for tag in ("fr, *; q=.2", "fr,,en", "fr,en-US;q=0.9;q=0.8")],
        *[(tag, "en") for tag in ("", "de", "*", "fr;q=0", "../fr", "french", "en-FR")],
    ],
)
def test_a_tag_picks_its_language(tag, code):
    assert language_of(tag).code == code


@pytest.mark.parametrize(
    ("name", "joint"),
    [("Imane", "e"), ("Hiba", "e"), ("Íñigo", "e"), ("Yves", "e"), ("Yasmine", "y"), ("Ian", "y")],
)
def test_spanish_says_e_before_the_sound_i(name, joint):
    assert language_of("es").listed(["Omar", name]) == f"Omar {joint} {name}"


@pytest.mark.parametrize(("code", "right_to_left"), [("en", False), ("fr", False), ("ar", True)])
def test_a_language_knows_its_direction(code, right_to_left):
    assert language_of(code).right_to_left is right_to_left


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("pack", [SPANISH, FRENCH], ids=["spanish", "french"])
def test_the_engine_reads_back_every_card_and_rank(code, pack):
    names = card_names(language_of(code), pack is FRENCH)
    assert {card: pack.card(name, "card") for card, name in names.cards.items()} == pack.by_name
    assert {rank: pack.rank(name) for rank, name in names.ranks.items()} == pack.ranks


def test_a_new_language_needs_one_file_and_speaks_english_until_it_is_done(tmp_path, monkeypatch):
    shutil.copy(CATALOGUES / "fr.po", tmp_path)
    texts = template()
    monkeypatch.setattr(catalogues, "template", lambda: texts)
    for module in (catalogues, language):
        monkeypatch.setattr(module, "CATALOGUES", tmp_path)
    catalogues.update(["nl"])
    assert (tmp_path / "fr.po").read_bytes() == (CATALOGUES / "fr.po").read_bytes()
    dutch = catalogues.read("nl")
    assert dutch.plural_forms == Catalog(locale="nl").plural_forms
    dutch["You pass."].string = "Je past."
    dutch["You lose."].string = "Je wint."
    dutch["You lose."].flags.add("fuzzy")
    catalogues.write("nl", dutch)
    spoken = language._load.__wrapped__("nl")
    assert [spoken.say("You pass."), spoken.say("You lose.")] == ["Je past.", "You lose."]
    assert spoken.say(("It takes {count} card.", "It takes {count} cards."), count=2).endswith("s.")
