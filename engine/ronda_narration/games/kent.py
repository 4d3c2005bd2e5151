"""Kent in words. A gesture is told by its number, since its look is the front end's."""

from ronda_engine import SeatView
from ronda_engine.core.events import Scored, ScoreReason
from ronda_engine.games.kent.records import (
    GestureSuggested,
    KentBoard,
    KentCalled,
    KentCountered,
    KentNotes,
    Passed,
    Signalled,
    Swapped,
    TableReplaced,
)
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Teller


def _swapped(r: Reader, event: Swapped) -> str:
    named = r.card_list if len(event.gave) == 1 else r.rank_list
    you, other = (
        _("You put down {gave} and take {took}."),
        _("{name} puts down {gave} and takes {took}."),
    )
    return r.about(event.seat, you, other, gave=named(event.gave), took=named(event.took))


def _passed(r: Reader, event: Passed) -> str:
    return r.about(event.seat, _("You pass."), _("{name} passes."))


def _table_replaced(r: Reader, event: TableReplaced) -> str:
    text = (
        _("The discards are shuffled in. New table: {ranks}.")
        if event.reshuffled
        else _("Everyone has passed. New table: {ranks}.")
    )
    return r.say(text, ranks=r.rank_list(event.table))


def _signalled(r: Reader, event: Signalled) -> str:
    you, other = _("You make sign {number}."), _("{name} makes sign {number}.")
    return r.about(event.seat, you, other, number=event.gesture)


def _suggested(r: Reader, secret: GestureSuggested) -> str:
    return r.say(_("Your team's secret sign is number {number}."), number=secret.gesture)


def _called(r: Reader, event: KentCalled) -> str:
    if event.correct:
        texts = (
            _("You called “Kent!” rightly: {other} had four of a rank."),
            _("{name} called “Kent!” rightly: you had four of a rank."),
            _("{name} called “Kent!” rightly: {other} had four of a rank."),
        )
    else:
        texts = (
            _("You called “Kent!” wrongly: {other} did not have four of a rank."),
            _("{name} called “Kent!” wrongly: you did not have four of a rank."),
            _("{name} called “Kent!” wrongly: {other} did not have four of a rank."),
        )
    return r.between(event.seat, event.partner, *texts)


def _countered(r: Reader, event: KentCountered) -> str:
    if event.correct:
        you = _("You countered {team} rightly: one of the two had four of a rank.")
        other = _("{name} countered {team} rightly: one of the two had four of a rank.")
    else:
        you = _("You countered {team} wrongly: neither had four of a rank.")
        other = _("{name} countered {team} wrongly: neither had four of a rank.")
    return r.about(event.seat, you, other, team=r.side_name(event.accused_side))


def final_call(r: Reader, board: KentBoard) -> list[str]:
    """The call that ended the match, unless an older release ended it and kept none."""
    if board.final_call:
        return [_called(r, board.final_call)]
    return [_countered(r, board.final_counter)] if board.final_counter else []


def scored(r: Reader, event: Scored) -> str:
    if event.reason is ScoreReason.DEAL:
        head_start = plural(
            "{count} point for {name}: legs won before the start.",
            "{count} points for {name}: legs won before the start.",
        )
        return r.say(head_start, name=r.side_name(event.side), count=event.points)
    if called := r.last(KentCalled):
        right = _("1 point for {name}: a right call of “Kent!”.")
        text = (
            right if called.correct else _("1 point for {name}: a rival's wrong call of “Kent!”.")
        )
    elif r.cause(KentCountered, event).correct:
        text = _("1 point for {name}: a right counter.")
    else:
        text = _("1 point for {name}: a rival's wrong counter.")
    return r.say(text, name=r.side_name(event.side))


def prompt(r: Reader, own: SeatView, board: KentBoard) -> str:
    assert isinstance(own.notes, KentNotes)
    sign, seats = own.notes.suggested_gesture, len(board.gestures)
    partner = (own.seat + seats // 2) % seats
    if board.gestures[partner] == sign:
        text = _("{name} made your team's sign. Call “Kent!” if you believe it.")
    elif len({card.partition("-")[0] for card in own.hand}) == 1:
        text = _("Four of a rank! Make sign {number}: your partner must call “Kent!”, not you.")
    elif own.seat in board.passed:
        text = _("You have passed, but you may still swap, signal or call.")
    else:
        text = _(
            "Swap cards with the table to collect four of a rank, or pass. There are no turns."
        )
    return r.say(text, name=r.names[partner], number=sign)


TELLERS: dict[type, Teller] = {
    Swapped: _swapped,
    Passed: _passed,
    TableReplaced: _table_replaced,
    Signalled: _signalled,
    GestureSuggested: _suggested,
    KentCalled: _called,
    KentCountered: _countered,
}
