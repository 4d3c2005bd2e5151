"""How a match ended: who won, and the real cause."""

from typing import Any

from ronda_engine import RULESETS
from ronda_engine.core.events import EndReason
from ronda_engine.views import Result
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Teller


def outcome(r: Reader) -> str:
    """Whole sentences: the verdict for this reader, then its cause."""
    reason = _result(r).reason
    cause = CAUSES.get(reason) or r.words.endings[reason]
    sentences = [verdict(r), cause(r, r.public.board)]
    if (deserters := _deserters(r)) and reason is not EndReason.DESERTION:
        others = plural("{name} left, and so could not win.", "{name} left, and so could not win.")
        sentences.append(r.about_sides(deserters, _("You left, and so could not win."), others))
    return " ".join(sentences)


def verdict(r: Reader) -> str:
    ended = _result(r)
    winners = ended.winners
    if not ended.losers:
        return r.say(_("It is a draw."))
    if r.side in ended.losers:
        return r.say(_("You lose."))
    # Where all but one win, nobody calls it sharing.
    if len(winners) > 1 and not RULESETS[r.public.ruleset].game.single_loser:
        others = plural("{name} shares the win.", "{name} share the win.")
        return r.about_sides(winners, _("You share the win."), others)
    return r.about_sides(winners, _("You win!"), plural("{name} wins.", "{name} win."))


def legs_won(r: Reader, legs: tuple[int, ...]) -> str:
    return r.say(_("Legs won: {tally}."), tally=r.tally(legs))


def first_out(r: Reader, board: Any) -> str:
    you = _("You got rid of your cards first.")
    return r.about(board.seats_out[0], you, _("{name} ran out of cards first."))


def first_and_last(r: Reader, board: Any) -> str:
    if len(r.names) == 2:
        return first_out(r, board)
    you, other = _("You were left holding cards."), _("{name} was left holding cards.")
    return f"{first_out(r, board)} {r.about(last_in(r, board), you, other)}"


def last_in(r: Reader, board: Any) -> int:
    return next(seat for seat in range(len(r.names)) if seat not in board.seats_out)


def _result(r: Reader) -> Result:
    assert r.public.result is not None
    return r.public.result


def _deserters(r: Reader) -> list[int]:
    public, sides = r.public, len(r.public.scores)
    return [
        side
        for side in range(sides)
        if all(seat in public.seats_left for seat in range(side, public.seat_count, sides))
    ]


def _resignation(r: Reader, _board: Any) -> str:
    seat = _result(r).resigned
    assert seat is not None
    return r.about(seat, _("You resigned."), _("{name} resigned."))


def _desertion(r: Reader, _board: Any) -> str:
    others = plural("{name} left the match.", "{name} left the match.")
    return r.about_sides(_deserters(r), _("You left the match."), others)


CAUSES: dict[EndReason, Teller] = {
    EndReason.RESIGNATION: _resignation,
    EndReason.DESERTION: _desertion,
}
"""Those that any game can end by."""
