"""Small pieces of English."""

import json
from collections.abc import Iterable, Sequence


def listed(items: Iterable[object]) -> str:
    *first, last = [*map(str, items)] or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def named(noun: str, numbers: Sequence[int]) -> str:
    """`seat 1`, or `seats 0 and 2`."""
    return f"{noun}{'' if len(numbers) == 1 else 's'} {listed(numbers)}"


def quoted(value: object) -> str:
    """A caller's data as JSON, with nothing that a terminal would obey or hide."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)
