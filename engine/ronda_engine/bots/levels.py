"""How well a computer player plays: from 1 to 10, three of which have names."""

from ronda_engine.core.errors import Malformed, Reason

EASY, MEDIUM, HARD = 1, 5, 10
LEVELS = range(EASY, HARD + 1)
_NAMES = {EASY: "easy", MEDIUM: "medium", HARD: "hard"}
_SPELLINGS = {
    "": MEDIUM,
    **{name: level for level, name in _NAMES.items()},
    **{str(level): level for level in LEVELS},
}


def read_level(level: str | int) -> int:
    """A level's number.

    >>> read_level(" Hard "), read_level("7"), read_level(7), read_level("")
    (10, 7, 7, 5)
    """
    try:
        return _SPELLINGS[str(level).strip().lower()]
    except KeyError:
        raise Malformed(
            Reason.MALFORMED_REQUEST, "level must be easy, medium or hard, or from 1 to 10"
        ) from None


def level_name(level: int) -> str:
    """
    >>> level_name(10), level_name(7)
    ('hard', '7')
    """
    return _NAMES.get(level, str(level))


def graded(level: int, easy: float, medium: float, hard: float) -> float:
    """A trait of the three named levels, in even steps for those between.

    >>> graded(3, 1.0, 0.5, 0.0), graded(10, 1.0, 0.5, 0.0)
    (0.75, 0.0)
    """
    if level < MEDIUM:
        return easy + (medium - easy) * (level - EASY) / (MEDIUM - EASY)
    return medium + (hard - medium) * (level - MEDIUM) / (HARD - MEDIUM)
