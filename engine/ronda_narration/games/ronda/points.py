"""Each point of Ronda: who scored how much, and why. A line stands alone on a score sheet."""

from typing import Any

from ronda_engine.core.events import Scored, ScoreReason
from ronda_engine.games.ronda.events import (
    CardPaid,
    Countered,
    DeclarationsSettled,
    PilesCounted,
    RoundStarted,
)
from ronda_engine.games.ronda.view import RondaBoard
from ronda_narration.common import starting_cards
from ronda_narration.games.ronda import catching
from ronda_narration.games.ronda.lines import BONUSES
from ronda_narration.language import Text, _, plural
from ronda_narration.reader import Reader, Teller


def scored(r: Reader, event: Scored) -> str:
    return REASONS[event.reason](r, event)


def _points(r: Reader, event: Scored, you: Text, other: Text, **values: Any) -> str:
    return r.for_side(event.side, you, other, count=abs(event.points), **values)


def _darba(r: Reader, event: Scored) -> str:
    if event.points > 0:
        you = _("1 point for you: darba on the {rank}.")
        other = _("1 point for {name}: darba on the {rank}.")
    else:
        you = _("1 point less for you: the darba on the {rank} is countered.")
        other = _("1 point less for {name}: the darba on the {rank} is countered.")
    return _points(r, event, you, other, rank=r.ranks[event.rank or ""])


def _khamsa(r: Reader, event: Scored) -> str:
    if event.points > 0:
        you = _("5 points for you: khamsa, with the third {rank}.")
        other = _("5 points for {name}: khamsa, with the third {rank}.")
    else:
        you = _("5 points less for you: the khamsa on the {rank} is countered.")
        other = _("5 points less for {name}: the khamsa on the {rank} is countered.")
    return _points(r, event, you, other, rank=r.ranks[event.rank or ""])


def _achra(r: Reader, event: Scored) -> str:
    you = _("10 points for you: achra, with the fourth {rank}.")
    other = _("10 points for {name}: achra, with the fourth {rank}.")
    return _points(r, event, you, other, rank=r.ranks[event.rank or ""])


def _missa(r: Reader, event: Scored) -> str:
    if event.points < 0:
        you = _("1 point less for you: the missa goes with the counter.")
        other = _("1 point less for {name}: the missa goes with the counter.")
    elif r.last(Countered, event):
        you = _("1 point for you: the missa comes with the counter.")
        other = _("1 point for {name}: the missa comes with the counter.")
    else:
        you = _("1 point for you: missa, for clearing the table.")
        other = _("1 point for {name}: missa, for clearing the table.")
    return _points(r, event, you, other)


def _sets(r: Reader, event: Scored) -> str:
    settled = r.cause(DeclarationsSettled, event)
    if len(settled.best_sides) > 1:
        you = plural(
            "{count} point for you: equal best sets share the points.",
            "{count} points for you: equal best sets share the points.",
        )
        other = plural(
            "{count} point for {name}: equal best sets share the points.",
            "{count} points for {name}: equal best sets share the points.",
        )
    elif len(settled.declarations) > 1:
        you = plural(
            "{count} point for you: the best set, {set}, takes all.",
            "{count} points for you: the best set, {set}, takes all.",
        )
        other = plural(
            "{count} point for {name}: the best set, {set}, takes all.",
            "{count} points for {name}: the best set, {set}, takes all.",
        )
    else:
        you = plural("{count} point for you: {set}.", "{count} points for you: {set}.")
        other = plural("{count} point for {name}: {set}.", "{count} points for {name}: {set}.")
    return _points(r, event, you, other, set=r.say(BONUSES[event.reason]))


def _last_capture(r: Reader, event: Scored) -> str:
    bonus = _points(r, event, _("5 points for you."), _("5 points for {name}."))
    return f"{bonus} {_last_capture_cause(r, event)}"


def _last_capture_cause(r: Reader, event: Scored) -> str:
    capturer = event.capturer
    if capturer is None:
        return r.say(_("The dealer's last card took nothing."))
    rank = "" if event.rank is None else r.ranks[event.rank]
    if capturer % len(r.public.scores) != event.side:
        if event.rank == "1" and capturer == _dealer(r, event):
            you = _("You dealt, and made the last capture with the {rank}.")
            other = _("{name} dealt, and made the last capture with the {rank}.")
        else:
            you = _("You made the last capture in place of your partner, the dealer.")
            other = _("{name}, the dealer's partner, made the last capture.")
    elif rank:
        you = _("You made the last capture, with the {rank}.")
        other = _("{name} made the last capture, with the {rank}.")
    else:
        you, other = _("You made the last capture."), _("{name} made the last capture.")
    return r.about(capturer, you, other, rank=rank)


def _dealer(r: Reader, event: Scored) -> int:
    """Who dealt the round that this event ends. The board may already show a later round."""
    board = r.public.board
    assert isinstance(board, RondaBoard)
    later = sum(isinstance(one, RoundStarted) for one in r.after(event))
    return (board.dealer - later) % len(r.names)


def _card_count(r: Reader, event: Scored) -> str:
    share = r.cause(PilesCounted, event).share
    if share:
        you = plural(
            "{count} point for you: one for each card above {share}.",
            "{count} points for you: one for each card above {share}.",
        )
        other = plural(
            "{count} point for {name}: one for each card above {share}.",
            "{count} points for {name}: one for each card above {share}.",
        )
    else:
        you = plural(
            "{count} point for you: one for each card won.",
            "{count} points for you: one for each card won.",
        )
        other = plural(
            "{count} point for {name}: one for each card won.",
            "{count} points for {name}: one for each card won.",
        )
    return _points(r, event, you, other, share=share)


def _new_leg(r: Reader, event: Scored) -> str:
    you = plural(
        "{count} point less for you: a new leg starts from zero.",
        "{count} points less for you: a new leg starts from zero.",
    )
    other = plural(
        "{count} point less for {name}: a new leg starts from zero.",
        "{count} points less for {name}: a new leg starts from zero.",
    )
    return _points(r, event, you, other)


def _cards(r: Reader, event: Scored) -> str:
    you = plural(
        "{count} card for you, won from the table.", "{count} cards for you, won from the table."
    )
    other = plural(
        "{count} card for {name}, won from the table.",
        "{count} cards for {name}, won from the table.",
    )
    return _points(r, event, you, other)


def _card_paid(r: Reader, event: Scored) -> str:
    if event.points > 0:
        you = _("1 card for you, earned by {bonus}.")
        other = _("1 card for {name}, earned by {bonus}.")
    else:
        you = _("1 card fewer for you, paid for {bonus}.")
        other = _("1 card fewer for {name}, paid for {bonus}.")
    return _points(r, event, you, other, bonus=r.say(BONUSES[r.cause(CardPaid, event).reason]))


REASONS: dict[ScoreReason, Teller] = {
    ScoreReason.DARBA: _darba,
    ScoreReason.KHAMSA: _khamsa,
    ScoreReason.ACHRA: _achra,
    ScoreReason.MISSA: _missa,
    ScoreReason.RONDA: _sets,
    ScoreReason.TRINGA: _sets,
    ScoreReason.CATCH: catching.scored,
    ScoreReason.WRONG_CATCH: catching.penalised,
    ScoreReason.LAST_CAPTURE: _last_capture,
    ScoreReason.CARD_COUNT: _card_count,
    ScoreReason.NEW_LEG: _new_leg,
    ScoreReason.CARDS: _cards,
    ScoreReason.CARD_PAID: _card_paid,
    ScoreReason.DEAL: starting_cards,
}
