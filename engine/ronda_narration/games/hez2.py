"""Hez2 in words."""

from ronda_engine import Discard, Move, SeatView
from ronda_engine.core.events import CardsReceived, Dealt, EndReason, Scored, ScoreReason, TimedOut
from ronda_engine.games.hez2.records import (
    MOST_TURNS,
    Discarded,
    Hez2Board,
    Ones,
    PickedUp,
    Sevens,
    StockRemade,
    TurnLost,
)
from ronda_narration import common, endings
from ronda_narration.common import line
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Voice, rank_of
from ronda_narration.words import GameWords, Heading, OptionWords

_SUITS = {"coins": _("coins"), "cups": _("cups"), "swords": _("swords"), "clubs": _("clubs")}
_ONES = {
    Ones.SKIP: _("A 1 makes the next player lose a turn."),
    Ones.ANSWERED: _(
        "A 1 makes the next player lose a turn, unless they answer with another 1. Then each 1 "
        "skips one of the players who follow."
    ),
}
_SEVENS = {
    Sevens.MATCH: _("A 7 must match like any card, and lets you name the suit to follow."),
    Sevens.WILD: _(
        "A 7 fits any suit, and lets you name the suit to follow. It never answers a 1 or a 2."
    ),
}


def _how_to_play(v: Voice, _seats: tuple[int, ...]) -> list[str]:
    dealt = plural("Each player is dealt {count} card.", "Each player is dealt {count} cards.")
    turn = _(
        "On your turn, play one card of the same rank or suit as the top of the pile. Or pick up "
        "a card, which ends your turn."
    )
    twos = _(
        "A 2 makes the next player pick up two cards, unless they answer with another 2. The "
        "cards add up until someone takes them all."
    )
    stop = _(
        "Play also stops if everyone passes with nothing to pick up, or after {limit} moves. If "
        "no one is out, the smallest hand wins."
    )
    return [
        v.paragraph(_("Be the first to get rid of your cards."), dealt, turn, count=v.rules.hand),
        v.say(twos),
        v.paragraph(_ONES[v.rules.ones], _SEVENS[v.rules.sevens]),
        v.paragraph(common.GOALS[v.rules.play_for.name], stop, limit=MOST_TURNS),
    ]


def _dealt(r: Reader, event: Dealt) -> str:
    you = _("You deal. The pile starts with {card}.")
    other = _("{name} deals. The pile starts with {card}.")
    return r.about(event.dealer, you, other, card=r.cards[event.table[-1]])


def _discarded(r: Reader, event: Discarded) -> str:
    card = r.cards[event.card]
    if event.suit is None:
        return r.about(event.seat, _("You play {card}."), _("{name} plays {card}."), card=card)
    you = _("You play {card} and ask for {suit}.")
    other = _("{name} plays {card} and asks for {suit}.")
    return r.about(event.seat, you, other, card=card, suit=r.say(_SUITS[event.suit]))


def _picked_up(r: Reader, event: PickedUp) -> str:
    if not event.count:
        you = _("Nothing is left to pick up: you pass.")
        return r.about(event.seat, you, _("Nothing is left to pick up: {name} passes."))
    you_draw = plural("You pick up {count} card.", "You pick up {count} cards.")
    other = plural("{name} picks up {count} card.", "{name} picks up {count} cards.")
    return r.about(event.seat, you_draw, other, count=event.count)


def _turn_lost(r: Reader, event: TurnLost) -> str:
    return r.about(event.seat, _("You lose your turn."), _("{name} loses a turn."))


def _stock_remade(r: Reader, _event: StockRemade) -> str:
    return r.say(_("The pile is shuffled into a new stock."))


def _scored(r: Reader, event: Scored) -> str:
    if event.reason is ScoreReason.WENT_OUT:
        return common.scored_for_going_out(r, event)
    you = plural(
        "{count} point for you: one for each player with more cards.",
        "{count} points for you: one for each player with more cards.",
    )
    other = plural(
        "{count} point for {name}: one for each player with more cards.",
        "{count} points for {name}: one for each player with more cards.",
    )
    return r.for_side(event.side, you, other, count=event.points)


def _discard_caption(r: Reader, event: Discarded) -> str:
    board = _board(r)
    if board.penalty:
        you = plural(
            "Hez! You must pick up {count} card, or play a 2.",
            "Hez! You must pick up {count} cards, or play a 2.",
        )
        other = plural(
            "Hez! {name} must pick up {count} card, or play a 2.",
            "Hez! {name} must pick up {count} cards, or play a 2.",
        )
        return r.about(r.public.awaiting[0], you, other, count=board.penalty)
    return _discarded(r, event)


def _own_draw(r: Reader, secret: CardsReceived) -> str:
    one_card = r.last(PickedUp) and len(secret.cards) == 1
    return line(r, secret) if one_card else ""


def _prompt(r: Reader, own: SeatView, board: Hez2Board) -> str:
    if not own.legal_moves:
        return common.waiting(r)
    can_discard = isinstance(own.legal_moves[0], Discard)
    if board.penalty:
        answer = plural(
            "Your turn: answer with a 2, or pick up {count} card.",
            "Your turn: answer with a 2, or pick up {count} cards.",
        )
        take = plural(
            "You have no 2, so pick up {count} card.", "You have no 2, so pick up {count} cards."
        )
        return r.say(answer if can_discard else take, count=board.penalty)
    if board.ones:
        either = _("Your turn: answer with a 1, or give up your turn.")
        return r.say(either if can_discard else _("You have no 1, so give up your turn."))
    if not can_discard:
        return r.say(_("Your turn: no card fits, so pick up."))
    return _to_follow(r, _("Your turn: play {suit} or {rank}, or pick up."))


def _to_follow(r: Reader, text: str) -> str:
    board = _board(r)
    return r.say(text, suit=r.say(_SUITS[board.suit]), rank=r.counted[rank_of(board.top_card)][0])


def _does_not_match(r: Reader, _move: Move) -> str:
    board = _board(r)
    if board.penalty:
        return r.say(_("Only a 2 answers a 2."))
    if board.ones:
        return r.say(_("Only a 1 answers a 1."))
    return _to_follow(r, _("That card does not fit. Play {suit} or {rank}, or pick up."))


def _invalid_move(r: Reader, move: Move) -> str:
    text = _("Name a suit with a 7, and with no other card.")
    return r.say(text) if isinstance(move, Discard) else ""


def _blocked(r: Reader, board: Hez2Board) -> str:
    return _stopped(r, board, _("Everyone passed, with nothing left to pick up."))


def _move_limit(r: Reader, board: Hez2Board) -> str:
    return _stopped(r, board, _("Play stopped after {limit} moves."))


def _stopped(r: Reader, board: Hez2Board, why: str) -> str:
    held = _("Cards in hand: {tally}.")
    return r.paragraph(why, held, limit=MOST_TURNS, tally=r.tally(board.hand_sizes))


def _board(r: Reader) -> Hez2Board:
    assert isinstance(r.public.board, Hez2Board)
    return r.public.board


WORDS = GameWords(
    rulesets={
        "hez2": Heading(
            _("Hez2"), _("Shed your cards by suit or rank; a 2 makes the next player pick up.")
        )
    },
    options={
        "hand": OptionWords(_("Cards in a hand"), _("How many cards each seat is dealt.")),
        "sevens": OptionWords(
            _("Playing a 7"),
            _("Whether a 7 must match like any card, or fits any suit."),
            {"match": _("It must match"), "wild": _("On any suit")},
        ),
        "ones": OptionWords(
            _("Playing a 1"),
            _("Whether a 1 skips the next seat at once, or can be answered with another 1."),
            {"skip": _("Skips at once"), "answered": _("Can be answered")},
        ),
        "play-for": common.PLAY_FOR,
    },
    counts={"cardsDrawn": _("Cards picked up"), "twos": _("2s played")},
    how_to_play=_how_to_play,
    lines={
        Dealt: _dealt,
        Discarded: _discarded,
        PickedUp: _picked_up,
        TurnLost: _turn_lost,
        StockRemade: _stock_remade,
        Scored: _scored,
    },
    captions={
        TimedOut: common.own_line,
        TurnLost: line,
        Discarded: _discard_caption,
        CardsReceived: _own_draw,
        PickedUp: line,
        Dealt: line,
    },
    prompt=_prompt,
    endings={
        EndReason.FIRST_OUT: endings.first_out,
        EndReason.ONE_SEAT_LEFT: endings.first_and_last,
        EndReason.BLOCKED: _blocked,
        EndReason.TURN_LIMIT: _move_limit,
    },
    refusals={"CARD_DOES_NOT_MATCH": _does_not_match, "INVALID_MOVE": _invalid_move},
)
