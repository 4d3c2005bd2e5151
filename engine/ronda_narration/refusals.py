"""What to tell a player whose move was refused. The refusal's `detail` is for the developer."""

from typing import NamedTuple

from ronda_engine import Claim, CounterKent, Draw, Move, PublicView, Signal, Swap
from ronda_engine.games.kdoub import MOST_IN_A_CLAIM, KdoubBoard
from ronda_engine.games.kent.records import KentBoard
from ronda_narration.audience import Audience
from ronda_narration.cards import card_names
from ronda_narration.language import Language, _

_MOVED_ON = _("The game has moved on. Look at the table and try again.")
_BUSY = _("The server is busy. Try again in a moment.")
_NOT_PLAYED = _("Something went wrong, and your move was not played.")
BY_REASON = {
    "NOT_YOUR_TURN": _("It is not your turn."),
    "CARD_NOT_IN_HAND": _("You do not hold that card."),
    "CARD_NOT_ON_TABLE": _("That card is not on the table. Someone may have been quicker."),
    "NOTHING_TO_DECLARE": _("You have no Ronda or Tringa left to declare."),
    "NOTHING_TO_CHALLENGE": _("The pile is empty, so there is no claim to doubt. Lay cards."),
    "INVALID_CLAIM": _("Name a rank: 1 to 7, 10, 11 or 12."),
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
"""No player can cause any other reason, so the others share one apology."""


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
    if reason == "INVALID_CLAIM":
        return Message(language.code, _claim(language, move, public))
    text = BY_REASON.get(reason, _NOT_PLAYED)
    if reason == "INVALID_MOVE":
        text = _invalid(move) or text
    elif reason == "NOT_YOUR_TURN" and public is not None:
        text = _not_awaited(seat, public) or text
    elif reason == "NOTHING_TO_DECLARE" and public and public.options["declarations"] != "called":
        text = _("Sets are declared for you in this match. Play a card.")
    return Message(language.code, language.say(text))


def _claim(language: Language, move: Move | None, public: PublicView | None) -> str:
    if not isinstance(move, Claim) or not 1 <= len(move.cards) <= MOST_IN_A_CLAIM:
        return language.say(_("Lay one, two or three cards."))
    if public and isinstance(public.board, KdoubBoard) and public.board.last_claim:
        rank = card_names(language).ranks[public.board.last_claim.rank]
        return language.say(_("You must say “{rank}”, the rank of this pile."), rank=rank)
    return language.say(BY_REASON["INVALID_CLAIM"])


def _invalid(move: Move | None) -> str | None:
    match move:
        case Swap(give, take) if not 1 <= len(give) == len(take) <= 4:
            return _("Take as many cards as you put down, from one to four.")
        case Swap() | Claim():
            return _("You chose the same card twice.")
        case Draw():
            return _("Draw one of the cards that are held out to you.")
        case Signal():
            return _("Choose a sign from 1 to 16.")
        case CounterKent():
            return _("Choose an opponent to counter.")
    return None


def _not_awaited(seat: int | None, public: PublicView) -> str | None:
    if seat in public.seats_left:
        return _("You have left the match. It goes on without you.")
    if seat in getattr(public.board, "seats_out", ()):
        return _("You are out. The others play on.")
    return _("You have already passed.") if isinstance(public.board, KentBoard) else None
