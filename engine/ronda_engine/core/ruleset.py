"""A named way to play a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ronda_engine.core.errors import Malformed, Reason, one_of, quoted
from ronda_engine.core.game import Game
from ronda_engine.core.options import Option, field_of
from ronda_engine.core.records import Packed


@dataclass(frozen=True)
class Ruleset:
    name: str
    game: Game[Any, Any]
    seat_counts: tuple[int, ...]
    rules: Packed
    """The preset: the game's rules record with every option at its default."""
    options: tuple[Option, ...]
    aliases: tuple[str, ...] = ()

    def resolve(self, options: Mapping[str, str | int | bool], seat_count: int) -> Packed:
        """The preset with a caller's options applied."""
        if seat_count not in self.seat_counts:
            raise Malformed(
                Reason.INVALID_SEAT_COUNT,
                f"seatCount must be {one_of(self.seat_counts)} for {self.name}",
            )
        changes: dict[str, int] = {}
        # Sorted, because a protobuf map has no order and gRPC and JSON must name the same fault.
        for name, text in sorted(options.items()):
            option = self._option(name)
            value = option.read(str(text))
            if value is None:
                raise _invalid(f"options.{option.name} must be {option.expected}")
            if changes.setdefault(field_of(option), value) != value:
                raise _invalid(f"options.{option.name} is given twice, with different values")
        rules: Packed = self.game.amend(self.rules, **changes)
        self._check_fit(rules, seat_count)
        self.game.check_rules(rules, seat_count)
        return rules

    def describe(self, rules: Packed) -> dict[str, str]:
        """Every option with its value in `rules`."""
        return {
            option.name: option.write(getattr(rules, field_of(option))) for option in self.options
        }

    def _option(self, name: str) -> Option:
        tidy = name.strip().lower().replace("_", "-")
        for option in self.options:
            if option.name == tidy:
                return option
        known = one_of(option.name for option in self.options) if self.options else "none"
        raise _invalid(f"options: {self.name} has no option {quoted(name)}; use {known}")

    def _check_fit(self, rules: Packed, seat_count: int) -> None:
        for option in self.options:
            if option.conflicts:
                chosen = option.write(getattr(rules, field_of(option)))
                if (chosen, seat_count) in option.conflicts:
                    fit = [
                        text for text in option.texts if (text, seat_count) not in option.conflicts
                    ]
                    raise _invalid(
                        f"options.{option.name} cannot be {chosen} with {seat_count} seats; "
                        f"use {one_of(fit)}"
                    )


def _invalid(detail: str) -> Malformed:
    return Malformed(Reason.INVALID_OPTION, detail)
