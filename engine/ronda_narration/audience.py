"""Who is spoken to: each reader's language, and the players' names."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import bidirectional

from ronda_narration.language import RIGHT_TO_LEFT, Language, _, language_of

_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_ISOLATES = ("\u2066", "\u2067", _ISOLATE)
_CONTROLS = frozenset({"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"})
_AGAINST_LEFT_TO_RIGHT, _AGAINST_RIGHT_TO_LEFT = _CONTROLS | RIGHT_TO_LEFT, _CONTROLS | {"L"}


class Audience(NamedTuple):
    language: str = ""
    """A language tag for spectators, and for each seat that has none that is offered."""
    players: Sequence[tuple[str, str]] = ()
    """Per seat, a name and a language tag. Either may be empty, and seats may be missing."""

    def language_for(self, seat: int | None) -> Language:
        own = self.players[seat][1] if seat is not None and 0 <= seat < len(self.players) else ""
        return language_of(own, self.language)

    def names_in(self, language: Language, seat_count: int) -> list[str]:
        """Each seat's name, ready to stand in a sentence of that language."""
        given = [name for name, _tag in self.players[:seat_count]]
        given += [""] * (seat_count - len(given))
        return [
            isolated(name, language)
            if name.strip()
            else language.say(_("Player {number}"), number=seat + 1)
            for seat, name in enumerate(given)
        ]


def isolated(name: str, language: Language) -> str:
    """The name, fenced off if it runs against its sentence. Some screens draw the fence."""
    against = _AGAINST_RIGHT_TO_LEFT if language.right_to_left else _AGAINST_LEFT_TO_RIGHT
    if against.isdisjoint(map(bidirectional, name)):
        return name
    # The name may hold such marks itself. Each gets a partner, so that the fence holds.
    opened, closed = sum(map(name.count, _ISOLATES)), name.count(_END_ISOLATE)
    return _ISOLATE * (1 + closed) + name + _END_ISOLATE * (1 + opened)
