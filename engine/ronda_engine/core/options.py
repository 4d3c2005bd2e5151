"""The options of a ruleset. Each sets the field of the same name in its rules record."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TypeAlias

from ronda_engine.core.errors import one_of
from ronda_engine.core.spelling import proper_card

_NUMBER = re.compile(r"\d{1,9}")


@dataclass(frozen=True)
class Choice:
    name: str
    values: Mapping[str, int]
    conflicts: tuple[tuple[str, int], ...] = field(default=(), kw_only=True)
    """Pairs of a value and a seat count that cannot be played together."""

    @property
    def texts(self) -> Iterable[str]:
        return self.values

    @property
    def expected(self) -> str:
        return one_of(self.values)

    def read(self, text: str) -> int | None:
        tidy = text.strip().lower()
        return self.values.get(tidy if tidy in self.values else proper_card(tidy, "spanish") or "")

    def write(self, value: int) -> str:
        return next(text for text, known in self.values.items() if known == value)


@dataclass(frozen=True)
class Number:
    name: str
    low: int
    high: int
    conflicts: tuple[tuple[str, int], ...] = field(default=(), kw_only=True)

    @property
    def texts(self) -> Iterable[str]:
        return map(str, range(self.low, self.high + 1))

    @property
    def expected(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def read(self, text: str) -> int | None:
        tidy = text.strip()
        if _NUMBER.fullmatch(tidy) and self.low <= int(tidy) <= self.high:
            return int(tidy)
        return None

    def write(self, value: int) -> str:
        return str(value)


Option: TypeAlias = Choice | Number

TRUE_OR_FALSE = {"true": True, "false": False}


def spelled(choices: type[IntEnum]) -> dict[str, int]:
    """An enum's members by the names callers use: `AGAINST_DEALER` is `against-dealer`."""
    return {choice.name.lower().replace("_", "-"): choice for choice in choices}


def field_of(option: Option) -> str:
    return option.name.replace("-", "_")
