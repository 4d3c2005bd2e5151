"""Arguments that several commands take."""

import re

from ronda_service.usage import UsageError


def rule_options(texts: list[str] | None) -> dict[str, str]:
    """Reads each `--option NAME=VALUE`."""
    options: dict[str, str] = {}
    for text in texts or ():
        name, equals, value = text.partition("=")
        if not equals:
            raise UsageError("--option must be NAME=VALUE, such as target=21")
        if options.setdefault(name, value) != value:
            raise UsageError(f"--option {name!r} is given twice, with two different values")
    return options


def commitment_of(text: str) -> str:
    """Reads `--commitment`."""
    tidy = text.strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", tidy):
        raise UsageError("--commitment must be 64 hex digits")
    return tidy
