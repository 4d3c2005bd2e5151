"""Kdoub in words."""

from ronda_engine import SeatView
from ronda_engine.games.kdoub import Challenged, Claimed, KdoubBoard, PileTaken
from ronda_narration.common import waiting
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Teller


def _claimed(r: Reader, event: Claimed) -> str:
    you = plural(
        "You lay {count} card and say “{rank}”.", "You lay {count} cards and say “{rank}”."
    )
    other = plural(
        "{name} lays {count} card and says “{rank}”.",
        "{name} lays {count} cards and says “{rank}”.",
    )
    return r.about(event.seat, you, other, count=event.count, rank=r.ranks[event.rank])


def _challenged(r: Reader, event: Challenged) -> str:
    if event.truthful:
        texts = (
            _("You call “Kdoub!”, but {other} told the truth: {cards}."),
            _("{name} calls “Kdoub!”, but you told the truth: {cards}."),
            _("{name} calls “Kdoub!”, but {other} told the truth: {cards}."),
        )
    else:
        texts = (
            _("You call “Kdoub!”, and {other} lied: {cards}."),
            _("{name} calls “Kdoub!”, and you lied: {cards}."),
            _("{name} calls “Kdoub!”, and {other} lied: {cards}."),
        )
    return r.between(event.seat, event.claimant, *texts, cards=r.card_list(event.cards))


def _pile_taken(r: Reader, event: PileTaken) -> str:
    you = plural("You pick up the pile: {count} card.", "You pick up the pile: {count} cards.")
    other = plural(
        "{name} picks up the pile: {count} card.", "{name} picks up the pile: {count} cards."
    )
    return r.about(event.seat, you, other, count=event.count)


def prompt(r: Reader, own: SeatView, board: KdoubBoard) -> str:
    claim = board.last_claim
    if not own.legal_moves:
        return waiting(r, board.seats_out)
    if claim is None:
        return r.say(_("Your turn: lay 1 to 3 cards face down and name a rank, true or not."))
    if not board.hand_sizes[claim.seat]:
        text = _("{name} has no cards left, and is out unless you call “Kdoub!” and catch a lie.")
        return r.say(text, name=r.names[claim.seat])
    text = _("Your turn: lay 1 to 3 cards and say “{rank}”, true or not, or call “Kdoub!”.")
    return r.say(text, rank=r.ranks[claim.rank])


TELLERS: dict[type, Teller] = {Claimed: _claimed, Challenged: _challenged, PileTaken: _pile_taken}
