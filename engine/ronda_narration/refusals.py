"""What to tell a player whose move was refused. The refusal's `detail` is for the developer."""

from typing import NamedTuple

from ronda_engine import RULESETS, Move, PublicView
from ronda_narration import common
from ronda_narration.audience import Audience
from ronda_narration.language import _
from ronda_narration.lines import reader_of

_MOVED_ON = _("The game has moved on. Look at the table and try again.")
_BUSY = _("The server is busy. Try again in a moment.")
_NOT_PLAYED = _("Something went wrong, and your move was not played.")
BY_REASON = {
    "NOT_YOUR_TURN": _("It is not your turn."),
    "CARD_NOT_IN_HAND": _("You do not hold that card."),
    "INVALID_MOVE": _("That move is not allowed."),
    "INVALID_SEAT": _("You have no seat in this match."),
    "UNKNOWN_CARD": _("That is not a card of this game."),
    "MOVE_NOT_IN_GAME": _("That move belongs to another game."),
    "MATCH_OVER": _("The match is over."),
    "STALE_REVISION": _MOVED_ON,
    "STALE_MOVE": _MOVED_ON,
    "OVERLOADED": _BUSY,
    "SHUTTING_DOWN": _BUSY,
    "STATE_TOO_NEW": _BUSY,
}
"""For any game. No player can cause a reason that has no words, so those share one apology."""


class Message(NamedTuple):
    locale: str
    text: str


def refusal_message(
    reason: str,
    audience: Audience,
    seat: int | None = None,
    move: Move | None = None,
    public: PublicView | None = None,
) -> Message:
    """A sentence in the seat's language. The move and the view with its terms make it exact.

    >>> refusal_message("NOT_YOUR_TURN", Audience("es-MA"))
    Message(locale='es', text='No es tu turno.')
    """
    language = audience.language_for(seat)
    exact = public and _in_match(reason, audience, seat, move, public)
    return Message(language.code, exact or language.say(BY_REASON.get(reason, _NOT_PLAYED)))


def _in_match(
    reason: str, audience: Audience, seat: int | None, move: Move | None, public: PublicView
) -> str:
    rules = RULESETS[public.ruleset].resolve(public.options, public.seat_count)
    r = reader_of(public, rules, audience, seat)
    if reason == "NOT_YOUR_TURN" and (gone := common.no_longer_playing(r)):
        return gone
    own = r.words.refusals.get(reason, "")
    return r.say(own) if isinstance(own, str) else own(r, move)
