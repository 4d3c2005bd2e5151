"""Catching in words. Nothing here tells whether a catch would succeed."""

from ronda_engine import CatchSet, Move
from ronda_engine.core.events import Scored
from ronda_engine.games.ronda.events import CatchCalled
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader

HOW_TO_PLAY = _(
    "If an opponent plays a set without declaring it, catch them on your turn, before you play, "
    "and its points are yours. Only cards that have been played count. A wrong catch costs 1 "
    "point."
)


def called(r: Reader, event: CatchCalled) -> str:
    if event.worth:
        texts = (
            _("Caught! You spot the set that {other} did not declare."),
            _("Caught! {name} spots the set that you did not declare."),
            _("Caught! {name} spots the set that {other} did not declare."),
        )
    else:
        texts = (
            _("You accuse {other}, but there is no set to catch."),
            _("{name} accuses you, but there is no set to catch."),
            _("{name} accuses {other}, but there is no set to catch."),
        )
    return r.between(event.seat, event.accused, *texts)


def scored(r: Reader, event: Scored) -> str:
    you = plural(
        "{count} point for you: catching an undeclared set.",
        "{count} points for you: catching an undeclared set.",
    )
    other = plural(
        "{count} point for {name}: catching an undeclared set.",
        "{count} points for {name}: catching an undeclared set.",
    )
    return r.for_side(event.side, you, other, count=event.points)


def penalised(r: Reader, event: Scored) -> str:
    you = _("1 point less for you: a wrong catch.")
    return r.for_side(event.side, you, _("1 point less for {name}: a wrong catch."))


def nothing_to_catch(r: Reader, _move: Move) -> str:
    if r.rules.catching:
        return r.say(_("You may catch only once in a turn. Play a card."))
    return r.say(_("This match is played without catching. Play a card."))


def invalid_move(r: Reader, move: Move) -> str:
    return r.say(_("You can only catch an opponent.")) if isinstance(move, CatchSet) else ""
