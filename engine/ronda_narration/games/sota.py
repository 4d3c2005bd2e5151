"""Sota in words."""

from ronda_engine import Draw, Move, SeatView
from ronda_engine.core.cards import NAMES
from ronda_engine.core.events import CardsGiven, CardsReceived, Dealt, EndReason, Scored, TimedOut
from ronda_engine.games.sota import CardDrawn, SetShed, Shed, SotaBoard, TurnedToPairs
from ronda_narration import common, endings
from ronda_narration.common import line
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Voice
from ronda_narration.words import GameWords, Heading, OptionWords

_SHEDDING = {
    Shed.PAIRS: (_("Two cards of a rank are shed at once."),),
    Shed.FOURS: (
        _("Four cards of a rank are shed at once."),
        plural(
            "After {count} draw without a set, pairs are shed instead.",
            "After {count} draws in a row without a set, pairs are shed instead.",
        ),
    ),
}


def _how_to_play(v: Voice, _seats: tuple[int, ...]) -> list[str]:
    safe = _("With no cards left, you are safe.")
    odd = _("One card has no match: {card}. Whoever is left with it loses, and the others win.")
    return [
        v.say(_("On your turn, draw a card from the next player's hand, without seeing it.")),
        v.paragraph(*_SHEDDING[v.rules.shed], safe, count=v.rules.patience),
        v.say(odd, card=v.cards[NAMES[v.rules.odd_card]]),
    ]


def _drawn(r: Reader, event: CardDrawn) -> str:
    return r.between(
        event.seat,
        event.giver,
        _("You draw a card from {other}."),
        _("{name} draws a card from you."),
        _("{name} draws a card from {other}."),
    )


def _received(r: Reader, secret: CardsReceived) -> str:
    return _which(r, secret) if r.last(CardDrawn) else common.received(r, secret)


def _which(r: Reader, secret: CardsGiven | CardsReceived) -> str:
    # Translators: follows "You draw a card from Badr."
    return r.say(_("It is {card}."), card=r.cards[secret.cards[0]])


def _draw_in_full(r: Reader, secret: CardsGiven | CardsReceived) -> str:
    if (draw := r.last(CardDrawn)) is None:
        return ""
    you, other = _("You draw {card} from {other}."), _("{name} draws {card} from you.")
    return r.about(draw.seat, you, other, other=r.names[draw.giver], card=r.cards[secret.cards[0]])


def _shed(r: Reader, event: SetShed) -> str:
    you, other = _("You shed {ranks}."), _("{name} sheds {ranks}.")
    return r.about(event.seat, you, other, ranks=r.rank_list(event.cards))


def _turned_to_pairs(r: Reader, _event: TurnedToPairs) -> str:
    return r.say(_("Too many draws without a set: pairs are shed from now on."))


def _prompt(r: Reader, own: SeatView, board: SotaBoard) -> str:
    assert board.giver is not None
    if own.legal_moves:
        return r.say(_("Your turn: draw a card from {name}."), name=r.names[board.giver])
    if (odd := NAMES[r.rules.odd_card]) in own.hand:
        return r.say(_("You hold {card}. Whoever keeps it to the end loses."), card=r.cards[odd])
    return common.waiting(r)


def _left_with_odd_card(r: Reader, board: SotaBoard) -> str:
    you, other = _("You were left with {card}."), _("{name} was left with {card}.")
    return r.about(endings.last_in(r, board), you, other, card=r.cards[NAMES[r.rules.odd_card]])


def _invalid_move(r: Reader, move: Move) -> str:
    text = _("Draw one of the cards that are held out to you.")
    return r.say(text) if isinstance(move, Draw) else ""


WORDS = GameWords(
    rulesets={
        "sota-messkhota": Heading(
            _("Sota Messkhota"),
            _("Draw blind and shed fours; whoever keeps the 11 of coins loses."),
        ),
        "sotta": Heading(
            _("Sotta"), _("Draw blind and shed pairs; whoever keeps the 10 of coins loses.")
        ),
    },
    options={
        "odd-card": OptionWords(
            _("Odd card"),
            _("The card without partners, which loses the match."),
            {"11-coins": _("11 of coins"), "10-coins": _("10 of coins")},
        ),
        "shed": OptionWords(
            _("Sets to shed"),
            _("How many cards of a rank make a set."),
            {"fours": _("Fours"), "pairs": _("Pairs")},
        ),
        "patience": OptionWords(
            _("Draws before pairs"),
            _("Draws in a row without a shed after which fours turn to pairs."),
        ),
    },
    counts={"draws": _("Cards drawn"), "setsShed": _("Sets shed")},
    how_to_play=_how_to_play,
    lines={
        CardDrawn: _drawn,
        CardsReceived: _received,
        CardsGiven: _which,
        SetShed: _shed,
        TurnedToPairs: _turned_to_pairs,
        Scored: common.scored_for_going_out,
    },
    captions={
        Dealt: line,
        TurnedToPairs: line,
        CardsGiven: _draw_in_full,
        SetShed: line,
        TimedOut: common.own_line,
        CardsReceived: _draw_in_full,
        CardDrawn: line,
    },
    prompt=_prompt,
    endings={EndReason.ONE_SEAT_LEFT: _left_with_odd_card},
    refusals={"INVALID_MOVE": _invalid_move},
)
