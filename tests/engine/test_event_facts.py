"""Each point, and each ending, carries the facts that explain it."""

import pytest

import ronda_engine as engine
from ronda_engine.core.events import LapsedDebt, ScoreReason
from tests.support.matches import Ronda, Sitting

CLASSIC, MOROCCO, FAMILY = "ronda-classic", "ronda-morocco-play", "ronda-family"


def test_a_counter_names_the_darba_that_it_cancels():
    game = Ronda.position(MOROCCO, ["5 1", "5 2"], "5 12", darba="5", piles=[2, 0]).play("5 5")
    assert [(one.points, one.seat, one.rank) for one in game.all("Scored")] == [
        (-1, 0, "5"),
        (5, 1, "5"),
    ]


@pytest.mark.parametrize(("card", "side", "seat"), [("12", 1, 1), ("1", 0, None)])
def test_the_last_capture_names_who_made_it_and_with_what(card, side, seat):
    game = Ronda.position(MOROCCO, ["", "7"], "3", piles=[20, 18], last=(1, card)).play("7")
    bonus = game.event("Scored")
    assert (bonus.side, bonus.seat, bonus.capturer, bonus.rank) == (side, seat, 1, card)
    assert game.event("LeftoversTaken").rank == card


@pytest.mark.parametrize(
    ("way", "partner", "earner"),
    [
        ("automatic", "6 6 1", 2),
        ("automatic", "5 5 1", None),
        ("secret", "6 7 1", 0),
        ("secret", "6 6 6", 2),
        pytest.param("secret", "6 6 1", None, id="naming it would betray the higher rank"),
    ],
)
def test_sets_name_the_seat_with_the_best_if_everyone_knows_it(way, partner, earner):
    game = Ronda.dealt(CLASSIC, ["5 5 1", "1 2 3", partner, "2 3 4"], "2 4 7 12", declarations=way)
    assert game.event("Scored").seat == earner


class TestDebts:
    """In a last deal, seat 1 has no pile and comes to owe for a Ronda and then for a missa."""

    @staticmethod
    def owing(hand):
        return Ronda.position(FAMILY, ["5 5 2", hand], "5", piles=[33, 0]).play("5")

    def test_a_card_says_what_it_was_owed_for_however_late_it_is_paid(self):
        paid = self.owing("7 2 11").play("7 2 2").all("CardPaid")
        assert [one.reason for one in paid] == [ScoreReason.RONDA, ScoreReason.MISSA]

    def test_the_end_lists_the_debts_that_lapse(self):
        game = self.owing("7 3 11").play("7 2 3 5 11")
        lapsed = (LapsedDebt(1, 0, ScoreReason.RONDA), LapsedDebt(1, 0, ScoreReason.MISSA))
        assert (game.event("MatchEnded").lapsed_debts, game.board.debts) == (lapsed, ())

    def test_debts_whose_reasons_an_older_release_dropped_are_paid_first(self):
        game = Ronda.position(FAMILY, ["5 5 2", "7 2 11"], "5", piles=[33, 0]).arrange(owed_for=())
        paid = game.play("5 7 2 2").all("CardPaid")
        assert [one.reason for one in paid] == [None, ScoreReason.MISSA]


def test_a_finished_match_still_shows_who_resigned():
    match = Sitting(CLASSIC, 4).send(2, engine.Resign()).match
    assert engine.view(match).public.result.resigned == 2


def test_a_finished_match_of_kent_still_shows_its_last_call():
    called = Sitting("kent").send(1, engine.CallKent())
    assert (called.board.final_call, called.board.final_counter) == (
        called.event("KentCalled"),
        None,
    )
    countered = Sitting("kent").send(1, engine.CounterKent())
    assert countered.board.final_counter == countered.event("KentCountered")
    assert Sitting("kent", race=2).send(1, engine.CallKent()).board.final_call is None
