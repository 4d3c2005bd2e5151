"""What a game gives the narration. `games/NAME.py` holds it as `WORDS`, and is found by name."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ronda_engine import SeatView
from ronda_engine.core.events import EndReason
from ronda_narration.reader import Reader, Teller, Voice


class Heading(NamedTuple):
    title: str
    summary: str


class OptionWords(NamedTuple):
    title: str
    meaning: str
    values: Mapping[str, str] = {}


@dataclass(frozen=True, kw_only=True)
class GameWords:
    """A plain text here is English, marked with `_`. A function returns what is ready to read."""

    rulesets: Mapping[str, Heading]
    options: Mapping[str, OptionWords]
    counts: Mapping[str, str]
    """The title of each count in the standings."""
    how_to_play: Callable[[Voice, tuple[int, ...]], Iterable[str]]
    """Paragraphs that are true of the voice's rules, at each of these seat counts."""
    lines: Mapping[type, Teller]
    """By kind of event, public or private, beyond those of `common.LINES` or in their place.
    The line of a `Scored` stands alone on a score sheet."""
    repeats: Callable[[Reader, Any], bool] = lambda _reader, _event: False
    """Whether another line of the same update tells what this public event does."""
    captions: Mapping[type, Teller]
    """What matters most comes first, after `common.CAPTIONS`. An empty text gives way."""
    prompt: Callable[[Reader, SeatView, Any], str]
    """For a seat that is still playing, with the board."""
    endings: Mapping[EndReason, Teller]
    """Why the match ended, from the board."""
    refusals: Mapping[str, str | Teller] = field(default_factory=dict)
    """By reason: a text, or a function of the refused move."""
