"""Brings the catalogues up to date with the English texts, or starts one for a new language.

Run it as `python -m tests.narration.catalogues [LANGUAGE]`.
"""

import io
import sys

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from ronda_narration.language import CATALOGUES

_MARKERS = {"_": None, "plural": (1, 2), "in_context": ((1, "c"), 2)}


def template():
    """Every English text, file by file. No line is named, so that moving code changes nothing."""
    texts = Catalog()
    found = extract_from_dir(
        CATALOGUES.parent, keywords=_MARKERS, comment_tags=["Translators:"], strip_comment_tags=True
    )
    for file, _line, text, comments, context in found:
        texts.add(text, locations=[(file, None)], auto_comments=comments, context=context)
    return texts


def read(code):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(code, catalogue):
    """With a short header: Babel's own has dates and placeholders for people."""
    body = io.BytesIO()
    write_po(body, catalogue, width=100, omit_header=True, ignore_obsolete=True)
    header = {
        "Language": code,
        "Plural-Forms": catalogue.plural_forms,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": "8bit",
    }
    fields = "".join(f'"{name}: {value}\\n"\n' for name, value in header.items())
    text = f'msgid ""\nmsgstr ""\n{fields}\n{body.getvalue().decode().rstrip()}\n'
    (CATALOGUES / f"{code}.po").write_text(text, encoding="utf-8")


def update(new_codes):
    for code in {*new_codes, *(file.stem for file in CATALOGUES.glob("*.po"))}:
        catalogue = read(code) if (CATALOGUES / f"{code}.po").exists() else Catalog(locale=code)
        catalogue.update(template())
        write(code, catalogue)


if __name__ == "__main__":
    update(sys.argv[1:])
