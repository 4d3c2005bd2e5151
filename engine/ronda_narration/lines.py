"""Fills a view with words, each made from the part that its reader may see."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ronda_engine import RULESETS, PublicView, SeatView, View
from ronda_engine.views import HiddenSeat, Line
from ronda_narration import common, endings
from ronda_narration.audience import Audience
from ronda_narration.common import line
from ronda_narration.games import WORDS
from ronda_narration.reader import Reader


def narrate(view: View, rules: Any, audience: Audience) -> View:
    """The view with its lines, captions and prompts, and with its rules if it has its terms.

    >>> import ronda_engine as engine
    >>> match, events = engine.start("sotta", seed="tea")
    >>> audience = Audience("en", [("Amal", "es"), ("Badr", "")])
    >>> narrate(engine.view(match, events), match.state.rules, audience).seats[0].prompt
    'Te toca: róbale una carta a Badr.'
    """
    public = view.public
    spectator = reader_of(public, rules, audience)
    words, names = spectator.words, {spectator.language: spectator.names}
    repeats = _repeats(spectator)

    def told(own: SeatView) -> SeatView:
        language = audience.language_for(own.seat)
        if language not in names:
            names[language] = audience.names_in(language, public.seat_count)
        reader = Reader(language, rules, words, names[language], public, own.seat)
        return _for_seat(reader, own, repeats)

    seats = [own if type(own) is HiddenSeat else told(own) for own in view.seats]
    how_to_play = words.how_to_play(spectator, (public.seat_count,)) if public.deck else ()
    lines = _lines(spectator, repeats)
    return View(replace(public, lines=tuple(lines), how_to_play=tuple(how_to_play)), tuple(seats))


def public_lines(public: PublicView, rules: Any, audience: Audience) -> tuple[Line, ...]:
    """What `narrate` gives a spectator, without the work for the seats."""
    spectator = reader_of(public, rules, audience)
    return tuple(_lines(spectator, _repeats(spectator)))


def reader_of(
    public: PublicView, rules: Any, audience: Audience, seat: int | None = None
) -> Reader:
    language, words = audience.language_for(seat), WORDS[RULESETS[public.ruleset].game.name]
    names = audience.names_in(language, public.seat_count)
    return Reader(language, rules, words, names, public, seat)


def _repeats(r: Reader) -> list[bool | None]:
    return [r.words.repeats(r, event) or None for event in r.public.events]


def _lines(r: Reader, repeats: Sequence[bool | None]) -> list[Line]:
    return [
        Line(index, line(r, event), repeats[index]) for index, event in enumerate(r.public.events)
    ]


def _for_seat(r: Reader, own: SeatView, repeats: Sequence[bool | None]) -> SeatView:
    lines = _lines(r, repeats)
    # From the last, so that each index still counts public lines only.
    for told in reversed(own.events):
        lines.insert(told.follows + 1, Line(told.follows, line(r, told.secret)))
    caption = (_caption(r, own) or lines[-1].text) if lines else None
    return replace(own, lines=tuple(lines), prompt=_prompt(r, own), caption=caption)


def _caption(r: Reader, own: SeatView) -> str:
    """Of the kind of event that matters most: the one about this seat, or else the latest."""
    by_kind: dict[type, list[Any]] = {}
    for event in (*r.public.events, *[told.secret for told in own.events]):
        by_kind.setdefault(type(event), []).insert(0, event)
    for captions in (common.CAPTIONS, r.words.captions):
        for kind in filter(by_kind.__contains__, captions):
            for event in sorted(by_kind[kind], key=lambda one: getattr(one, "seat", -1) != r.seat):
                if text := captions[kind](r, event):
                    return text
    return ""


def _prompt(r: Reader, own: SeatView) -> str:
    if r.public.result is not None:
        return endings.outcome(r)
    return common.no_longer_playing(r) or r.words.prompt(r, own, r.public.board)
