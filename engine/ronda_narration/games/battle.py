"""Battle in words."""

from ronda_engine import SeatView
from ronda_engine.core.cards import DeckName
from ronda_engine.core.events import Scored, ScoreReason
from ronda_engine.games.battle import BattleBoard, Flipped, Ranking, RanShort, Tied, TurnWon
from ronda_narration.common import waiting
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Teller

_FLIP = {
    (DeckName.FRENCH, Ranking.QUEEN_HIGH): _(
        "Flip a card. From high to low: queen, king, jack, 10 to 2, ace."
    ),
    (DeckName.FRENCH, Ranking.ACE_HIGH): _(
        "Flip a card. From high to low: ace, king, queen, jack, 10 to 2."
    ),
    (DeckName.SPANISH, Ranking.QUEEN_HIGH): _("Flip a card. From high to low: 10, 12, 11, 7 to 1."),
    (DeckName.SPANISH, Ranking.ACE_HIGH): _(
        "Flip a card. From high to low: 1, 12, 11, 10, 7 to 2."
    ),
}


def _flipped(r: Reader, event: Flipped) -> str:
    if event.face_down:
        you = _("You lay a card face down and flip {card}.")
        other = _("{name} lays a card face down and flips {card}.")
    else:
        you, other = _("You flip {card}."), _("{name} flips {card}.")
    return r.about(event.seat, you, other, card=r.cards[event.card])


def _tied(r: Reader, _event: Tied) -> str:
    return r.say(_("Equal ranks: battle!"))


def _turn_won(r: Reader, event: TurnWon) -> str:
    you = plural(
        "You win the turn and pick up {count} card.", "You win the turn and pick up {count} cards."
    )
    other = plural(
        "{name} wins the turn and picks up {count} card.",
        "{name} wins the turn and picks up {count} cards.",
    )
    return r.about(event.seat, you, other, count=event.count)


def _ran_short(r: Reader, event: RanShort) -> str:
    you = _("You have too few cards for the battle, and lose them all.")
    other = _("{name} has too few cards for the battle, and loses them all.")
    return r.about(event.seat, you, other)


def scored(r: Reader, event: Scored) -> str:
    if event.reason is ScoreReason.DEAL:
        you = plural("{count} card for you at the start.", "{count} cards for you at the start.")
        other = plural(
            "{count} card for {name} at the start.", "{count} cards for {name} at the start."
        )
    elif event.points > 0:
        you = plural(
            "{count} card more for you: the turn is won.",
            "{count} cards more for you: the turn is won.",
        )
        other = plural(
            "{count} card more for {name}: the turn is won.",
            "{count} cards more for {name}: the turn is won.",
        )
    else:
        you = plural(
            "{count} card fewer for you: the turn is lost.",
            "{count} cards fewer for you: the turn is lost.",
        )
        other = plural(
            "{count} card fewer for {name}: the turn is lost.",
            "{count} cards fewer for {name}: the turn is lost.",
        )
    return r.for_side(event.side, you, other, count=abs(event.points))


def prompt(r: Reader, own: SeatView, board: BattleBoard) -> str:
    if not own.legal_moves:
        return waiting(r)
    if board.ties:
        return r.say(_("Battle! Flip again: one card goes face down, and the next decides."))
    return r.say(_FLIP[r.rules.deck, r.rules.ranking])


TELLERS: dict[type, Teller] = {
    Flipped: _flipped,
    Tied: _tied,
    TurnWon: _turn_won,
    RanShort: _ran_short,
}
