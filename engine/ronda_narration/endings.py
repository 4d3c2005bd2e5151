"""How a match ended: who won, and the real cause."""

from collections.abc import Callable
from typing import Any

from ronda_engine.core.cards import NAMES
from ronda_engine.core.events import EndReason, MatchEnded
from ronda_engine.core.game import best_sides
from ronda_engine.games.kent.records import KentBoard
from ronda_engine.games.sota import SotaBoard
from ronda_engine.views import Result
from ronda_narration.games import kent, ronda
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Teller


def outcome(r: Reader, ended: Result) -> str:
    """Whole sentences: the verdict for this reader, then its cause."""
    sentences = [_verdict(r, ended), *CAUSES[ended.reason](r, ended, r.public.board)]
    if (deserters := _deserters(r)) and ended.reason is not EndReason.DESERTION:
        others = plural("{name} left, and so could not win.", "{name} left, and so could not win.")
        sentences.append(r.about_sides(deserters, _("You left, and so could not win."), others))
    return " ".join(sentences)


def _match_ended(r: Reader, event: MatchEnded) -> str:
    assert r.public.result is not None
    lapsed = [ronda.lapsed(r, debt) for debt in dict.fromkeys(event.lapsed_debts)]
    return " ".join([outcome(r, r.public.result), *lapsed])


def _verdict(r: Reader, ended: Result) -> str:
    winners = ended.winners
    if not ended.losers:
        return r.say(_("It is a draw."))
    if r.side in ended.losers:
        return r.say(_("You lose."))
    # In Sota all but one win, which nobody calls sharing.
    if len(winners) > 1 and not isinstance(r.public.board, SotaBoard):
        others = plural("{name} shares the win.", "{name} share the win.")
        return r.about_sides(winners, _("You share the win."), others)
    return r.about_sides(winners, _("You win!"), plural("{name} wins.", "{name} win."))


def _deserters(r: Reader) -> list[int]:
    public, sides = r.public, len(r.public.scores)
    return [
        side
        for side in range(sides)
        if all(seat in public.seats_left for seat in range(side, public.seat_count, sides))
    ]


def _race_won(r: Reader, _ended: Result, board: Any) -> list[str]:
    legs = _("Legs won: {tally}.")
    if isinstance(board, KentBoard):
        call = kent.final_call(r, board)
        if call and r.rules.race == 1:
            return call
        return [*call, r.say(legs, tally=r.tally(r.public.scores))]
    if r.rules.race > 1:
        return [r.say(legs, tally=r.tally(board.legs_won))]
    target, leader = r.rules.target, best_sides(board.legs_won)
    reached = [side for side, score in enumerate(r.public.scores) if score >= target]
    if reached == list(leader):
        others = plural("{name} reached {target} first.", "{name} reached {target} first.")
        return [r.about_sides(leader, _("You reached {target} first."), others, target=target)]
    text = (
        _("The higher score past {target} decides: {tally}.")
        if reached
        else _("Points after the last round: {tally}.")
    )
    return [r.say(text, target=target, tally=r.tally(r.public.scores))]


def _piles_counted(r: Reader, _ended: Result, _board: Any) -> list[str]:
    return [r.say(_("Cards won: {tally}."), tally=r.tally(r.public.scores))]


def _first_out(r: Reader, _ended: Result, board: Any) -> list[str]:
    you = _("You got rid of your cards first.")
    return [r.about(board.seats_out[0], you, _("{name} ran out of cards first."))]


def _one_seat_left(r: Reader, ended: Result, board: Any) -> list[str]:
    last = next(seat for seat in range(len(r.names)) if seat not in board.seats_out)
    if isinstance(board, SotaBoard):
        you, other = _("You were left with {card}."), _("{name} was left with {card}.")
        return [r.about(last, you, other, card=r.cards[NAMES[r.rules.odd_card]])]
    if len(r.names) == 2:
        return _first_out(r, ended, board)
    you, other = _("You were left holding cards."), _("{name} was left holding cards.")
    return [*_first_out(r, ended, board), r.about(last, you, other)]


def _all_cards(r: Reader, _ended: Result, _board: Any) -> list[str]:
    (taker,) = best_sides(r.public.scores)
    return [r.about(taker, _("You took every card."), _("{name} took every card."))]


def _turn_limit(r: Reader, _ended: Result, _board: Any) -> list[str]:
    return [r.say(_("Cards held at the turn limit: {tally}."), tally=r.tally(r.public.scores))]


def _both_short(r: Reader, _ended: Result, _board: Any) -> list[str]:
    return [r.say(_("Both players are equally short of cards for the battle."))]


def _resignation(r: Reader, ended: Result, _board: Any) -> list[str]:
    assert ended.resigned is not None
    return [r.about(ended.resigned, _("You resigned."), _("{name} resigned."))]


def _desertion(r: Reader, _ended: Result, _board: Any) -> list[str]:
    others = plural("{name} left the match.", "{name} left the match.")
    return [r.about_sides(_deserters(r), _("You left the match."), others)]


CAUSES: dict[EndReason, Callable[[Reader, Result, Any], list[str]]] = {
    EndReason.RACE_WON: _race_won,
    EndReason.PILES_COUNTED: _piles_counted,
    EndReason.FIRST_OUT: _first_out,
    EndReason.ONE_SEAT_LEFT: _one_seat_left,
    EndReason.ALL_CARDS: _all_cards,
    EndReason.TURN_LIMIT: _turn_limit,
    EndReason.BOTH_SHORT: _both_short,
    EndReason.RESIGNATION: _resignation,
    EndReason.DESERTION: _desertion,
}
TELLERS: dict[type, Teller] = {MatchEnded: _match_ended}
