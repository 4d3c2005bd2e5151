"""Fills a view with lines and prompts, each made from the part that its reader may see."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from ronda_engine import RULESETS, PublicView, SeatView, View
from ronda_engine.core.cards import DeckName
from ronda_engine.core.events import Scored
from ronda_engine.views import HiddenSeat, Line
from ronda_narration import common, endings
from ronda_narration.audience import Audience
from ronda_narration.cards import CardNames, card_names
from ronda_narration.games import battle, kdoub, kent, ronda, ronda_points, sota
from ronda_narration.language import Language, _
from ronda_narration.reader import Reader, Teller

TELLERS: dict[type, Teller] = {
    kind: teller
    for module in (common, endings, ronda, kdoub, sota, kent, battle)
    for kind, teller in module.TELLERS.items()
}
"""By kind of event, public or private."""
_POINTS: dict[str, Callable[[Reader, Scored], str]] = {
    "ronda": ronda_points.scored,
    "kdoub": common.scored_for_going_out,
    "sota": common.scored_for_going_out,
    "kent": kent.scored,
    "battle": battle.scored,
}
_PROMPTS: dict[str, Callable[[Reader, SeatView, Any], str]] = {
    "ronda": ronda.prompt,
    "kdoub": kdoub.prompt,
    "sota": sota.prompt,
    "kent": kent.prompt,
    "battle": battle.prompt,
}
TELLERS[Scored] = lambda reader, event: _POINTS[_game(reader.public)](reader, event)


def narrate(view: View, rules: Any, audience: Audience) -> View:
    """The view with its lines and prompts.

    >>> import ronda_engine as engine
    >>> match, events = engine.start("sotta", seed="tea")
    >>> audience = Audience("en", [("Amal", "es"), ("Badr", "")])
    >>> narrate(engine.view(match, events), match.state.rules, audience).seats[0].prompt
    'Te toca: róbale una carta a Badr.'
    """
    public = view.public
    voices: dict[Language, tuple[Language, Sequence[str], CardNames]] = {}

    def reader(own: SeatView | None) -> Reader:
        language = audience.language_for(None if own is None else own.seat)
        voice = voices.get(language)
        if voice is None:
            voice = voices[language] = _voice(language, audience, public, rules)
        return Reader(*voice, public, rules, own)

    seats = [own if type(own) is HiddenSeat else _for_seat(reader(own), own) for own in view.seats]
    return View(replace(public, lines=tuple(_lines(reader(None)))), tuple(seats))


def public_lines(public: PublicView, rules: Any, audience: Audience) -> tuple[Line, ...]:
    """What `narrate` gives a spectator, without the work for the seats."""
    return tuple(_lines(reader_of(public, rules, audience)))


def reader_of(
    public: PublicView, rules: Any, audience: Audience, own: SeatView | None = None
) -> Reader:
    language = audience.language_for(None if own is None else own.seat)
    return Reader(*_voice(language, audience, public, rules), public, rules, own)


def _voice(
    language: Language, audience: Audience, public: PublicView, rules: Any
) -> tuple[Language, Sequence[str], CardNames]:
    french = getattr(rules, "deck", None) is DeckName.FRENCH
    return language, audience.names_in(language, public.seat_count), card_names(language, french)


def _lines(reader: Reader) -> list[Line]:
    return [
        Line(index, TELLERS[type(event)](reader, event))
        for index, event in enumerate(reader.public.events)
    ]


def _for_seat(reader: Reader, own: SeatView) -> SeatView:
    lines = _lines(reader)
    # From the last, so that each index still counts public lines only.
    for told in reversed(own.events):
        text = TELLERS[type(told.secret)](reader, told.secret)
        lines.insert(told.follows + 1, Line(told.follows, text))
    return replace(own, lines=tuple(lines), prompt=_prompt(reader, own))


def _prompt(reader: Reader, own: SeatView) -> str:
    public = reader.public
    if public.result is not None:
        return endings.outcome(reader, public.result)
    if own.seat in public.seats_left:
        return reader.say(_("You have left the match. It goes on without you."))
    return _PROMPTS[_game(public)](reader, own, public.board)


def _game(public: PublicView) -> str:
    return RULESETS[public.ruleset].game.name
