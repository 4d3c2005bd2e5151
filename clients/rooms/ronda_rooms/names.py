"""Players' names: any script and any markup, but never two that read as one."""

import re
import unicodedata

from ronda_rooms.errors import require

MAX_NAME = 24
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Spaces, fillers, variation selectors, and Arabic's vowel marks and stretching stroke.
_UNSEEN = re.compile(r"[\s\u034f\u115f\u1160\u2800\ufe00-\ufe0f\u064b-\u0652\u0640]")
_LOOKALIKES = str.maketrans("авекмнорстухіјѕαβεικορτυχیکأإ", "abekmhopctyxijsabeikoptyxيكاا")  # noqa: RUF001
# What the page and the referee call the reader and the bots.
_RESERVED = re.compile(r"you|vous|toi|t[uú]|usted|انت|bot\d+")


def tidy_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    looks = look_of(name) if len(name) <= MAX_NAME else ""
    require(looks, "INVALID_NAME", f"A name has 1 to {MAX_NAME} characters.", 400)
    controls = any(unicodedata.category(letter) == "Cc" for letter in name)
    controls |= bool(_DIRECTION_CONTROLS & set(map(unicodedata.bidirectional, name)))
    require(not controls, "INVALID_NAME", "A name cannot hold control characters.", 400)
    require(not _RESERVED.fullmatch(looks), "NAME_TAKEN", "The table uses that name itself.")
    return name


def look_of(name: str) -> str:
    """What is left of a name without the differences that a reader would miss."""
    plain = _UNSEEN.sub("", unicodedata.normalize("NFKC", name).casefold())
    return "".join(one for one in plain if unicodedata.category(one) != "Cf").translate(_LOOKALIKES)
