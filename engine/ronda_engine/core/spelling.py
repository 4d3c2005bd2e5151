"""Reads cards and their parts as written in English, French, Spanish, Darija or Arabic."""

import re
import unicodedata

# Each line is a proper name, then the others. One word may mean two things in the two decks.
_NUMBERS = """
    2 two deux dos جوج
    3 three trois tres tris تلاتة ثلاثة
    4 four quatre cuatro ربعة أربعة
    5 five cinq cinco خمسة
    6 six seis ستة
    7 seven sept siete سبعة
    10 ten dix diez عشرة
"""
_RANKS = {
    "spanish": """
        1 ace as اللاص
        10 j jack valet sota souta الصوطة الصوطا
        11 q knight cavalier caballo kabal الكابال الكبال الفارس
        12 k king roi rey الري الراي
    """,
    "french": """
        8 eight huit ocho تمنية ثمانية
        9 nine neuf nueve تسعود تسعة
        j jack valet jota الولد
        q queen dame reina الملكة
        k king roi rey الملك
        a ace as اللاص
    """,
}
_SUITS = {
    "spanish": """
        coins deniers or ors oro oros dhab d'hab dheb dihab dinar الذهب أوروس
        cups coupes copa copas tbaye9 jben kobus الكؤوس الكاس الكوبا كوباس الطبايع
        swords épées espada espadas chbada shibdah syouf السيوف شباضة
        clubs bâtons basto bastos khal k7el zrawet zrawéte العصي الزراوط باسطوس
    """,
    "french": """
        hearts cœur cœurs corazones القلوب
        diamonds carreau carreaux diamantes الديناري
        spades pique piques picas البستوني
        clubs trèfle trèfles tréboles السباتي
    """,
}
_LINKS = frozenset(["the", "of", "le", "la", "l", "el", "de", "d", "dyal", "ديال"])
_BREAK = re.compile(r"\s*[-_'\u2019]\s*|\s+")
_NUMBER_SHOWN = re.compile(r"\(\s*(\d+)\s*\)")
_LETTERS = str.maketrans({"œ": "oe", "\u0629": "\u0647", "\u0649": "\u064a", "\u0640": None})
"""Spellings that keyboards vary: the ligature, ta marbuta, alef maqsura and the tatweel."""
_ARABIC_ARTICLE = "\u0627\u0644"
_LONGEST = 64


def _words(text: str) -> list[str]:
    """Without case, accents, direction marks, articles or leading zeros, and in ASCII digits."""
    plain = "".join(
        str(unicodedata.decimal(letter, letter))
        for letter in unicodedata.normalize("NFKD", text.casefold())
        if unicodedata.category(letter) not in ("Mn", "Cf")
    )
    words = _BREAK.split(plain.translate(_LETTERS).strip())
    return [word.removeprefix(_ARABIC_ARTICLE).lstrip("0") for word in words if word not in _LINKS]


def _table(lines: str) -> dict[str, str]:
    rows = [line.split() for line in lines.splitlines()]
    return {_words(name)[0]: row[0] for row in rows for name in row}


_RANK_BY_WORD = {deck: _table(_NUMBERS + lines) for deck, lines in _RANKS.items()}
_SUIT_BY_WORD = {deck: _table(lines) for deck, lines in _SUITS.items()}


def _read(text: str) -> list[str]:
    text = " ".join(text.split())
    return _words(_NUMBER_SHOWN.sub(" ", text)) if len(text) <= _LONGEST else []


def _agrees(text: str, rank: str) -> bool:
    """A name may come with the number that the card shows: "cavalier (11)"."""
    return all(str(int(number)) == rank for number in _NUMBER_SHOWN.findall(text))


def proper_card(text: str, deck: str) -> str | None:
    """The proper name of the card meant.

    >>> proper_card(" 07 Oros ", "spanish"), proper_card("le roi de trèfle", "french")
    ('7-coins', 'k-clubs')
    """
    match _read(text):
        case [rank, suit] if rank in _RANK_BY_WORD[deck] and suit in _SUIT_BY_WORD[deck]:
            rank = _RANK_BY_WORD[deck][rank]
            return f"{rank}-{_SUIT_BY_WORD[deck][suit]}" if _agrees(text, rank) else None
    return None


def proper_suit(text: str, deck: str) -> str | None:
    """The proper name of the suit meant.

    >>> proper_suit("Épées", "spanish")
    'swords'
    """
    match _read(text):
        case [word]:
            return _SUIT_BY_WORD[deck].get(word)
    return None


def proper_rank(text: str, deck: str) -> str | None:
    """The proper name of the rank meant, which may be in the plural.

    >>> proper_rank("sota", "spanish"), proper_rank("7s", "spanish")
    ('10', '7')
    >>> proper_rank("cavalier (11)", "spanish"), proper_rank("cavalier (12)", "spanish")
    ('11', None)
    """
    ranks = _RANK_BY_WORD[deck]
    match _read(text):
        case [word]:
            forms = word, word.removesuffix("s"), word.removesuffix("es")
            rank = next((ranks[form] for form in forms if form in ranks), None)
            return rank if rank and _agrees(text, rank) else None
    return None
