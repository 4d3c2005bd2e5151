"""Kdoub in words."""

from ronda_engine import Claim, Move, SeatView
from ronda_engine.core.events import CardsGiven, CardsReceived, Dealt, EndReason, Scored, TimedOut
from ronda_engine.games.kdoub import (
    MOST_IN_A_CLAIM,
    Challenged,
    Claimed,
    KdoubBoard,
    PileTaken,
)
from ronda_narration import common, endings
from ronda_narration.common import line
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Voice
from ronda_narration.words import GameWords, Heading


def _how_to_play(v: Voice, _seats: tuple[int, ...]) -> list[str]:
    claim = _(
        "Be the first to get rid of your cards. Lay one to three face down and name a rank, "
        "true or not. The next players must name the same rank."
    )
    challenge = _(
        "Instead of laying cards, the next player may call “Kdoub!”, which means “Liar!”. The "
        "last cards are shown. A liar picks up the whole pile; if it was the truth, the "
        "caller does."
    )
    out = _("You are out once you have laid your last cards without being caught in a lie.")
    return [v.say(claim), v.say(challenge), v.paragraph(out, common.GOALS[v.rules.play_for.name])]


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
    return r.between(event.seat, event.claimant, *texts, cards=r.rank_list(event.cards))


def _pile_taken(r: Reader, event: PileTaken) -> str:
    you = plural("You pick up the pile: {count} card.", "You pick up the pile: {count} cards.")
    other = plural(
        "{name} picks up the pile: {count} card.", "{name} picks up the pile: {count} cards."
    )
    return r.about(event.seat, you, other, count=event.count)


def _laid(r: Reader, secret: CardsGiven) -> str:
    return r.say(_("You really laid {cards}."), cards=r.card_list(secret.cards))


def _received(r: Reader, secret: CardsReceived) -> str:
    if len(secret.cards) > common.MOST_CARDS_NAMED and r.last(PileTaken):
        return r.say(_("In the pile: {ranks}."), ranks=r.rank_list(secret.cards))
    return common.received(r, secret)


def _challenge_lost(r: Reader, event: PileTaken) -> str:
    truthful = r.cause(Challenged, event).truthful
    found = _("It was the truth!") if truthful else _("It was a lie!")
    return f"{r.say(found)} {_pile_taken(r, event)}"


def _prompt(r: Reader, own: SeatView, board: KdoubBoard) -> str:
    claim = board.last_claim
    if not own.legal_moves:
        return common.waiting(r)
    if claim is None:
        return r.say(_("Your turn: lay 1 to 3 cards face down and name a rank, true or not."))
    if not board.hand_sizes[claim.seat]:
        text = _("{name} has no cards left, and is out unless you call “Kdoub!” and catch a lie.")
        return r.say(text, name=r.names[claim.seat])
    text = _("Your turn: lay 1 to 3 cards and say “{rank}”, true or not, or call “Kdoub!”.")
    return r.say(text, rank=r.ranks[claim.rank])


def _invalid_claim(r: Reader, move: Claim) -> str:
    board = r.public.board
    assert isinstance(board, KdoubBoard)
    if not 1 <= len(move.cards) <= MOST_IN_A_CLAIM:
        return r.say(_("Lay one, two or three cards."))
    if board.last_claim is None:
        return r.say(_("Name a rank: 1 to 7, 10, 11 or 12."))
    rank = r.ranks[board.last_claim.rank]
    return r.say(_("You must say “{rank}”, the rank of this pile."), rank=rank)


def _invalid_move(r: Reader, move: Move) -> str:
    return r.say(_("You chose the same card twice.")) if isinstance(move, Claim) else ""


WORDS = GameWords(
    rulesets={
        "kdoub": Heading(
            _("Kdoub"), _("Lay cards face down, name a rank and dare the next seat to doubt you.")
        )
    },
    options={"play-for": common.PLAY_FOR},
    counts={
        "claims": _("Claims"),
        "liesShown": _("Lies found out"),
        "rightChallenges": _("Right calls of “Kdoub!”"),
        "wrongChallenges": _("Wrong calls of “Kdoub!”"),
    },
    how_to_play=_how_to_play,
    lines={
        Claimed: _claimed,
        Challenged: _challenged,
        PileTaken: _pile_taken,
        CardsGiven: _laid,
        CardsReceived: _received,
        Scored: common.scored_for_going_out,
    },
    captions={PileTaken: _challenge_lost, TimedOut: common.own_line, Claimed: line, Dealt: line},
    prompt=_prompt,
    endings={
        EndReason.FIRST_OUT: endings.first_out,
        EndReason.ONE_SEAT_LEFT: endings.first_and_last,
    },
    refusals={
        "INVALID_CLAIM": _invalid_claim,
        "INVALID_MOVE": _invalid_move,
        "NOTHING_TO_CHALLENGE": _("The pile is empty, so there is no claim to doubt. Lay cards."),
    },
)
