"""Sota in words."""

from ronda_engine import SeatView
from ronda_engine.core.cards import NAMES
from ronda_engine.games.sota import CardDrawn, SetShed, SotaBoard, TurnedToPairs
from ronda_narration.common import waiting
from ronda_narration.language import _
from ronda_narration.reader import Reader, Teller


def _drawn(r: Reader, event: CardDrawn) -> str:
    return r.between(
        event.seat,
        event.giver,
        _("You draw a card from {other}."),
        _("{name} draws a card from you."),
        _("{name} draws a card from {other}."),
    )


def _shed(r: Reader, event: SetShed) -> str:
    if len(event.cards) == 2:
        you, other = _("You shed a pair of {rank}s."), _("{name} sheds a pair of {rank}s.")
    else:
        you, other = _("You shed four {rank}s."), _("{name} sheds four {rank}s.")
    return r.about(event.seat, you, other, rank=r.rank_of(event.cards[0]))


def _turned_to_pairs(r: Reader, _event: TurnedToPairs) -> str:
    return r.say(_("Too many draws without a set: pairs are shed from now on."))


def prompt(r: Reader, own: SeatView, board: SotaBoard) -> str:
    assert board.giver is not None
    if own.legal_moves:
        return r.say(_("Your turn: draw a card from {name}."), name=r.names[board.giver])
    if (odd := NAMES[r.rules.odd_card]) in own.hand:
        return r.say(_("You hold {card}. Whoever keeps it to the end loses."), card=r.cards[odd])
    return waiting(r, board.seats_out)


TELLERS: dict[type, Teller] = {CardDrawn: _drawn, SetShed: _shed, TurnedToPairs: _turned_to_pairs}
