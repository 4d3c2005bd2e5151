"""The two kinds of immutable record. They form no cycles, so the collector skips them."""

from typing import Any, dataclass_transform

from msgspec import Struct, field


# Tells type checkers what msgspec does anyway: subclasses stay frozen.
@dataclass_transform(frozen_default=True)
class Record(Struct, frozen=True, rename="camel", omit_defaults=True, gc=False):
    """Something a caller sees. It mirrors the .proto message of the same name.

    Only a field that may be absent has a default, so zeros are always written.
    """


def empty() -> Any:
    """A list's default. Unlike a plain `()`, it is written out in a reply."""
    return field(default_factory=lambda: ())


@dataclass_transform(frozen_default=True)
class Packed(Struct, frozen=True, array_like=True, gc=False):
    """Part of a sealed state, stored by position.

    Released states must keep opening: add fields at the end, with a default. An older
    release drops such a field, so either losing it is harmless or the format must be later.
    """
