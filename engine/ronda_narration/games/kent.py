"""Kent in words. A gesture is told by its number, since its look is the front end's."""

from ronda_engine import CounterKent, Move, SeatView, Signal, Swap
from ronda_engine.core.cards import DeckName
from ronda_engine.core.events import EndReason, MatchEnded, Scored, ScoreReason, TimedOut
from ronda_engine.games.kent.records import (
    HAND_SIZE,
    EmptyStock,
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
from ronda_narration import common, endings
from ronda_narration.common import line
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Voice, rank_of
from ronda_narration.words import GameWords, Heading, OptionWords

_DECKS = {
    DeckName.SPANISH: _("The deck is the Spanish one, of 40 cards."),
    DeckName.FRENCH: _("The deck is the French one, of 52 cards."),
}
_LEG = _("Each call or counter decides one leg.")
_EMPTY_STOCK = {
    EmptyStock.RESHUFFLE: _("When the stock runs out, the discards are shuffled in."),
    EmptyStock.DRAW: _("When the stock runs out, nobody wins and the cards are dealt again."),
}


def _how_to_play(v: Voice, _seats: tuple[int, ...]) -> list[str]:
    swap = _(
        "You play with the partner opposite you, and everyone plays at once. Swap cards with the "
        "table to collect four of a rank. When everyone passes, four new cards are turned."
    )
    call = _(
        "With four of a rank, make your team's secret sign. Your partner then calls “Kent!” "
        "to win. A wrong call loses."
    )
    counter = _(
        "If you think that an opponent holds four, counter. You win if you are right, and "
        "lose if you are wrong."
    )
    return [
        v.say(swap),
        v.say(call),
        v.say(counter),
        v.paragraph(_DECKS[v.rules.deck], _EMPTY_STOCK[v.rules.empty_stock]),
        *([f"{v.say(_LEG)} {common.race(v)}"] if v.rules.race > 1 else []),
    ]


def _swapped(r: Reader, event: Swapped) -> str:
    named = r.card_list if len(event.gave) == 1 else r.rank_list
    you, other = (
        _("You put down {gave} and take {took}."),
        _("{name} puts down {gave} and takes {took}."),
    )
    return r.about(event.seat, you, other, gave=named(event.gave), took=named(event.took))


def _swap_in_short(r: Reader, event: Swapped) -> str:
    if len(event.took) == 1:
        return _swapped(r, event)
    you, other = _("You swap for {took}."), _("{name} swaps for {took}.")
    return r.about(event.seat, you, other, took=r.rank_list(event.took))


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


def _race_won(r: Reader, board: KentBoard) -> str:
    """The call that ended the match, unless an older release ended it and kept none."""
    call, legs = board.final_call or board.final_counter, endings.legs_won(r, r.public.scores)
    if call is None:
        return legs
    return line(r, call) if r.rules.race == 1 else f"{line(r, call)} {legs}"


def _match_ended(r: Reader, event: MatchEnded) -> str:
    """The deciding call has a line of its own, just before."""
    if event.reason is not EndReason.RACE_WON or r.public.seats_left:
        return endings.outcome(r)
    legs = f" {endings.legs_won(r, r.public.scores)}" if r.rules.race > 1 else ""
    return endings.verdict(r) + legs


def _repeats(r: Reader, event: object) -> bool:
    if isinstance(event, Scored):
        return event.reason is ScoreReason.LEG_WON
    return common.is_only_leg(r, event)


def _scored(r: Reader, event: Scored) -> str:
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


def _prompt(r: Reader, own: SeatView, board: KentBoard) -> str:
    assert isinstance(own.notes, KentNotes)
    sign, seats = own.notes.suggested_gesture, len(board.gestures)
    partner = (own.seat + seats // 2) % seats
    if board.gestures[partner] == sign:
        text = _("{name} made your team's sign. Call “Kent!” if you believe it.")
    elif len(set(map(rank_of, own.hand))) == 1:
        text = _("Four of a rank! Make sign {number}: your partner must call “Kent!”, not you.")
    elif own.seat in board.passed:
        text = _("You have passed, but you may still swap, signal or call “Kent!”.")
    else:
        text = _("Everyone plays at once: swap with the table for four of a rank, or pass.")
    return r.say(text, name=r.names[partner], number=sign)


def _invalid_move(r: Reader, move: Move) -> str:
    match move:
        case Swap(give, take) if not 1 <= len(give) == len(take) <= HAND_SIZE:
            return r.say(_("Take as many cards as you put down, from one to four."))
        case Swap():
            return r.say(_("You chose the same card twice."))
        case Signal():
            return r.say(_("Choose a sign from 1 to 16."))
        case CounterKent():
            return r.say(_("Choose an opponent to counter."))
    return ""


WORDS = GameWords(
    rulesets={
        "kent": Heading(
            _("Kent"),
            _("Swap with the table, all at once, then signal four of a rank to your partner."),
        )
    },
    options={
        "deck": common.DECK,
        "race": common.RACE,
        "empty-stock": OptionWords(
            _("When the stock runs out"),
            _(
                "Whether a spent stock is refilled from the discards, or the leg is drawn and "
                "dealt again."
            ),
            {"reshuffle": _("Shuffle the discards in"), "draw": _("Deal the leg again")},
        ),
    },
    counts={"swaps": _("Swaps"), "rightCalls": _("Right calls"), "wrongCalls": _("Wrong calls")},
    how_to_play=_how_to_play,
    lines={
        Swapped: _swapped,
        Passed: _passed,
        TableReplaced: _table_replaced,
        Signalled: _signalled,
        GestureSuggested: _suggested,
        KentCalled: _called,
        KentCountered: _countered,
        Scored: _scored,
        MatchEnded: _match_ended,
    },
    repeats=_repeats,
    captions={
        GestureSuggested: line,
        TableReplaced: lambda r, _event: r.say(_("Everyone has passed: four new cards.")),
        Swapped: _swap_in_short,
        Signalled: line,
        TimedOut: common.own_line,
        Passed: line,
    },
    prompt=_prompt,
    endings={EndReason.RACE_WON: _race_won},
    refusals={
        "INVALID_MOVE": _invalid_move,
        "NOT_YOUR_TURN": _("You have already passed."),
        "CARD_NOT_ON_TABLE": _("That card is not on the table. Someone may have been quicker."),
    },
)
