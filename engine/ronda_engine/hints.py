"""Hints and reviews for Ronda: what each card is worth, from what one seat may know."""

from collections.abc import Iterable, Iterator
from math import fsum

from ronda_engine.advice import knowledge_of
from ronda_engine.bots.levels import HARD
from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda import choose
from ronda_engine.bots.ronda.reasons import TOLERANCE, Flaw, Outlook, Why, appraise
from ronda_engine.core.cards import NAMES, SPANISH, names
from ronda_engine.core.errors import Refusal
from ronda_engine.core.moves import Move
from ronda_engine.core.records import Record
from ronda_engine.games import ronda
from ronda_engine.games.ronda.moves import Declare, Play
from ronda_engine.match import Match
from ronda_engine.referee import legal_moves, play, require_seat, require_turn
from ronda_engine.setups import check_seed

__all__ = [
    "Candidate",
    "Decision",
    "Flaw",
    "LazyReview",
    "Outlook",
    "Why",
    "candidates",
    "review",
    "total_loss",
]


class Candidate(Record):
    move: Play | Declare
    value: float
    """The points that the seat's side can expect to gain on the others in the rest of the deal."""
    why: Why


class Decision(Record):
    index: int
    """Its place in the record's moves."""
    played: Play
    best: Play
    """The card played, unless another was clearly better."""
    loss: float
    played_why: Why
    best_why: Why
    round: int
    hand: tuple[str, ...]
    """The seat's cards, and below the table's, just before it played."""
    table: tuple[str, ...]


def candidates(match: Match, seat: int, *, seed: str = "") -> list[Candidate]:
    """Every card that `seat` may play, best first. Other games than Ronda have none.

    A declaration that is due comes before them, with the value of the best.

    >>> from ronda_engine import start
    >>> len(candidates(start("ronda-classic", seed="tea").match, 0))
    3
    """
    check_seed(seed)
    require_turn(match, seat)
    if match.game is not ronda.GAME:
        return []
    cards = _cards(match, seat, seed)
    if Declare() in legal_moves(match, seat):
        luck = Luck(seed, (match.revision, seat))
        if choose(knowledge_of(match, seat), HARD, luck) == Declare():
            return [Candidate(Declare(), cards[0].value, Why()), *cards]
    return cards


def _cards(match: Match, seat: int, seed: str) -> list[Candidate]:
    ranked = appraise(knowledge_of(match, seat), Luck(seed, (match.revision, seat)))
    return [Candidate(Play(NAMES[card]), value, why) for card, value, why in ranked]


def review(match: Match, moves: Iterable[tuple[int, Move]], seat: int) -> list[Decision]:
    """Judges each card that `seat` chose in the (seat, move) pairs played from `match`."""
    return list(LazyReview(match, moves, seat))


def total_loss(decisions: Iterable[Decision]) -> float:
    return round(fsum(one.loss for one in decisions), 2)


class LazyReview:
    """A review that knows its length at once, and judges each decision as it is asked for.

    The whole record is refereed first, so a refused move costs no thinking.
    """

    def __init__(self, match: Match, moves: Iterable[tuple[int, Move]], seat: int) -> None:
        require_seat(match, seat)
        self._seat = seat
        self._choices: list[tuple[int, Match, Play]] = []
        for index, (mover, move) in enumerate(moves):
            try:
                following = play(match, mover, move).match
            except Refusal as no:
                raise type(no)(no.reason, f"moves[{index}]: {no.detail}") from None
            if mover == seat and isinstance(move, Play) and len(match.state.hands[seat]) > 1:
                card = SPANISH.card(move.card, "move.play.card")
                self._choices.append((index, match, Play(NAMES[card])))
            match = following

    def __len__(self) -> int:
        return len(self._choices)

    def __iter__(self) -> Iterator[Decision]:
        for index, match, move in self._choices:
            ranked = _cards(match, self._seat, "")
            played = next(one for one in ranked if one.move == move)
            best = ranked[0] if played.why.behind > TOLERANCE[match.seat_count] else played
            assert isinstance(best.move, Play)
            loss = round(best.value - played.value, 2)
            seen = knowledge_of(match, self._seat)
            scene = seen.board.round, names(seen.hand), seen.board.table
            yield Decision(index, move, best.move, loss, played.why, best.why, *scene)
