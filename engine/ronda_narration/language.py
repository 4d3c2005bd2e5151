"""The languages. English is written in the code, and each other one is a gettext file."""

import gettext
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeAlias
from unicodedata import bidirectional

import polib
from acceptlang import parse_accept_lang_header

Text: TypeAlias = str | tuple[str, str]
"""An English sentence, or its singular and plural, which the value `count` chooses between."""

_CONTEXT = "\x04"
ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")
LANGUAGES = (ENGLISH, *sorted(file.stem for file in CATALOGUES.glob("*.po")))
RIGHT_TO_LEFT = frozenset({"R", "AL"})
"""The bidirectional classes of such letters."""

_ALIASES = {"ary": "ar", "arb": "ar", "ara": "ar", "eng": "en", "fra": "fr", "spa": "es"}
_SUBTAGS = re.compile(r"[-_][^,;]*")
_I_SOUND = re.compile(r"(h?[iíîï]|y)(?![aeouáéóú])", re.IGNORECASE)


def _(text: str) -> str:
    """Marks a text for the catalogues. It is translated when it is said."""
    return text


def plural(one: str, many: str) -> tuple[str, str]:
    """Marks a text whose form depends on a number."""
    return one, many


def in_context(context: str, text: str) -> str:
    """Marks a text that has another meaning elsewhere."""
    return f"{context}{_CONTEXT}{text}"


class Language:
    """One catalogue as plain dictionaries. What it lacks is said in English."""

    def __init__(
        self, code: str, texts: Mapping[Text, Any], plural_form: Callable[[int], int]
    ) -> None:
        self.code = code
        self._texts = texts
        self._plural_form = plural_form
        self.right_to_left = not RIGHT_TO_LEFT.isdisjoint(map(bidirectional, self.listed(("", ""))))

    def say(self, text: Text, /, **values: Any) -> str:
        return self.fill(text, values)

    def fill(self, text: Text, values: Mapping[str, Any]) -> str:
        # Values are put in once and never read again, so a name's braces stay as they are.
        form = self._texts.get(text)
        if form is None:
            form = (
                text.rpartition(_CONTEXT)[2]
                if isinstance(text, str)
                else text[values["count"] != 1]
            )
        elif type(form) is tuple:
            form = form[self._plural_form(values["count"])]
        said: str = form.format_map(values)
        return said

    def listed(self, items: Sequence[str]) -> str:
        text, *others = items
        for item in others[:-1]:
            # Translators: joins the items of a list that ends with "and".
            text = self.say(in_context("list", "{first}, {next}"), first=text, next=item)
        if not others:
            return text
        if _I_SOUND.match(others[-1]):
            joint = in_context("before the sound /i/", "{first} and {last}")
        else:
            # Translators: joins the last item to a list.
            joint = _("{first} and {last}")
        return self.say(joint, first=text, last=others[-1])

    def joined(self, items: Sequence[str]) -> str:
        """A list without "and", for items that may have one of their own."""
        text = items[0]
        for item in items[1:]:
            # Translators: joins items that may each hold an "and".
            text = self.say(_("{first}, {next}"), first=text, next=item)
        return text


@lru_cache(maxsize=1024)
def code_of(tags: str) -> str | None:
    """The language most wanted by a tag or an Accept-Language value, among those offered.

    >>> code_of("ary_MA"), code_of("zgh, fr-MA;q=0.9, en;q=0.5"), code_of("zgh")
    ('ar', 'fr', None)
    """
    # One by one, or an ill-formed entry would void the others.
    entries = _SUBTAGS.sub("", tags).split(",")
    wanted = [tag for entry in entries for tag in parse_accept_lang_header(entry.strip())]
    wanted.sort(key=lambda tag: -tag.priority)
    codes = (_ALIASES.get(name, name) for name, priority in wanted if priority)
    return next((code for code in codes if code in LANGUAGES), None)


def language_of(tags: str, otherwise: str = "") -> Language:
    return _load(code_of(tags) or code_of(otherwise) or ENGLISH)


@cache
def _load(code: str) -> Language:
    if code == ENGLISH:
        return Language(code, {}, lambda count: count != 1)
    catalogue = polib.pofile(str(CATALOGUES / f"{code}.po"))
    texts: dict[Text, Text | tuple[str, ...]] = {}
    for entry in catalogue.translated_entries():
        if entry.msgid_plural:
            texts[entry.msgid, entry.msgid_plural] = tuple(entry.msgstr_plural.values())
        else:
            key = in_context(entry.msgctxt, entry.msgid) if entry.msgctxt else entry.msgid
            texts[key] = entry.msgstr
    formula = catalogue.metadata["Plural-Forms"].partition(" plural=")[2].rstrip(";")
    return Language(code, texts, gettext.c2py(formula))
