"""The languages. English is written in the code, and each other one is a gettext file."""

import gettext
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

Text: TypeAlias = str | tuple[str, str]
"""An English sentence, or its singular and plural, which the value `count` chooses between."""

_CONTEXT = "\x04"
ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")
LANGUAGES = (ENGLISH, *sorted(file.stem for file in CATALOGUES.glob("*.po")))


def _(text: str) -> str:
    """Marks a text for the catalogues. It is translated when it is said."""
    return text


def plural(one: str, many: str) -> tuple[str, str]:
    """Marks a text whose form depends on a number."""
    return one, many


def in_context(context: str, text: str) -> str:
    """Marks a text that has another meaning elsewhere."""
    return f"{context}{_CONTEXT}{text}"


def has_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)


class Language:
    """One catalogue as plain dictionaries. What it lacks is said in English."""

    def __init__(
        self, code: str, texts: Mapping[Text, Any], plural_form: Callable[[int], int]
    ) -> None:
        self.code = code
        self._texts = texts
        self._plural_form = plural_form
        self.right_to_left = has_right_to_left("".join(map(str, texts.values())))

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
        if len(items) == 1:
            return items[0]
        # Translators: joins the last item to a list.
        return self.say(_("{first} and {last}"), first=self.joined(items[:-1]), last=items[-1])

    def joined(self, items: Sequence[str]) -> str:
        """A list without "and", for items that may have one of their own."""
        text = items[0]
        for item in items[1:]:
            # Translators: joins the items of a list.
            text = self.say(_("{first}, {next}"), first=text, next=item)
        return text


def code_of(tag: str) -> str | None:
    """The language that a tag such as `fr-MA` or `ar_MA` picks, if there is a catalogue for it."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    return code if code in LANGUAGES else None


def language_of(tag: str) -> Language:
    return _load(tag if tag in LANGUAGES else code_of(tag) or ENGLISH)


@cache
def _load(code: str) -> Language:
    if code == ENGLISH:
        return Language(code, {}, lambda count: count != 1)
    # Imported here, so that a worker that is never asked for a translation never loads Babel.
    from babel.messages.pofile import read_po

    with (CATALOGUES / f"{code}.po").open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    texts: dict[Any, Any] = {
        in_context(message.context, str(message.id))
        if message.context
        else message.id: message.string
        for message in catalogue
        if message.id and message.string and all(message.string) and not message.fuzzy
    }
    return Language(code, texts, gettext.c2py(catalogue.plural_expr))
