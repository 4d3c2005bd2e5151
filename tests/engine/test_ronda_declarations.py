"""Rondas and Tringas, in the three ways of declaring."""

from itertools import permutations

import pytest

import ronda_engine as engine
from tests.support.matches import Ronda

CLASSIC, MOROCCO = "ronda-classic", "ronda-morocco-play"
TABLE = "1 2 4 12"


def sets(game):
    """The declarations on the board, or those just settled."""
    shown = game.all("DeclarationsSettled") or [game.board]
    return [
        f"seat {one.seat} {one.kind.name.lower()} of {one.rank or '?'}"
        for one in shown[0].declarations
    ]


@pytest.mark.parametrize(
    ("hands", "scores"),
    [
        pytest.param(["3 5 7", "6 10 11"], [0, 0], id="no set"),
        pytest.param(["3 3 7", "6 10 11"], [1, 0], id="a ronda is 1"),
        pytest.param(["3 5 7", "6 6 6"], [0, 5], id="a tringa is 5"),
        pytest.param(["7 7 3", "10 10 3"], [0, 2], id="the higher ronda takes both"),
        pytest.param(["3 3 3", "11 11 5"], [6, 0], id="any tringa beats any ronda"),
        pytest.param(["3 3 3", "6 6 6"], [0, 10], id="the higher tringa takes both"),
        pytest.param(["7 7 3", "7 7 5"], [1, 1], id="equal rondas share"),
        pytest.param(["7 7 3", "7 7 5", "6 6 5"], [1, 1, 0], id="a share is rounded down"),
        pytest.param(["7 7 3", "5 6 10", "7 7 5", "6 6 5"], [3, 0], id="partners do not share"),
        pytest.param(["3 3 5", "7 7 5", "11 11 5", "6 6 5"], [4, 0], id="partners do not compete"),
    ],
)
def test_the_best_set_takes_the_value_of_all(hands, scores):
    assert Ronda.dealt(CLASSIC, hands, TABLE).scores == scores


def test_a_contest_does_not_depend_on_who_sits_where():
    for hands in permutations(["3 3 5", "7 7 5", "6 6 6"]):
        scores = Ronda.dealt(CLASSIC, hands, TABLE).scores
        assert scores == [7 if hand == "6 6 6" else 0 for hand in hands]


def test_a_shared_pot_is_added_to_the_scores():
    assert Ronda.dealt(CLASSIC, ["7 7 3", "7 7 5"], TABLE, scores=[12, 30]).scores == [13, 31]


def test_the_lowest_tringa_wins_by_option_but_rondas_still_rank_highest_first():
    assert Ronda.dealt(CLASSIC, ["3 3 3", "6 6 6"], TABLE, best_tringa="lowest").scores == [10, 0]
    assert Ronda.dealt(CLASSIC, ["3 3 5", "6 6 5"], TABLE, best_tringa="lowest").scores == [0, 2]


@pytest.mark.parametrize(
    ("hands", "four", "scores"),
    [
        (["3 3 7 7", "6 6 1 2"], "two-rondas", [3, 0]),
        (["3 3 3 3", "6 6 1 2"], "two-rondas", [0, 3]),
        (["3 3 3 3", "6 6 1 2"], "tringa", [6, 0]),
    ],
)
def test_hands_of_four(hands, four, scores):
    assert Ronda.dealt(CLASSIC, hands, deal="fours", four_of_a_kind=four).scores == scores


def test_every_deal_has_its_own_declarations():
    game = Ronda.at(CLASSIC, ["1", "3"], then=["2 4 5", "6 6 11"]).play("1 3")
    assert game.points == ["side 1 +1 ronda"]


class TestAutomatic:
    def test_one_seat_keeps_its_rank_secret(self):
        game = Ronda.dealt(CLASSIC, ["3 3 7", "6 10 11"], TABLE)
        assert sets(game) == sets(game.play("7")) == ["seat 0 ronda of ?"]

    def test_two_seats_show_their_ranks(self):
        game = Ronda.dealt(CLASSIC, ["3 3 7", "6 6 6"], TABLE)
        assert sets(game) == ["seat 0 ronda of 3", "seat 1 tringa of 6"]

    def test_there_is_nothing_to_call(self):
        game = Ronda.dealt(CLASSIC, ["3 3 7", "6 10 11"], TABLE)
        assert engine.Declare() not in game.seat(0).legal_moves
        assert game.refusal(0, engine.Declare()).reason == "NOTHING_TO_DECLARE"


class TestSecret:
    def test_one_side_is_paid_at_once_and_shows_nothing(self):
        hands = ["3 3 7", "5 6 10", "11 11 7", "5 6 10"]
        game = Ronda.dealt(CLASSIC, hands, TABLE, declarations="secret")
        assert (game.scores, sets(game)) == ([2, 0], ["seat 0 ronda of ?", "seat 2 ronda of ?"])

    def test_a_contest_is_paid_when_the_deal_has_been_played_out(self):
        game = Ronda.dealt(
            CLASSIC, ["6 6 3", "10 10 5"], TABLE, then=["1 2 3", "4 5 7"], declarations="secret"
        )
        game.play("6 10 6 10 3")
        assert (game.scores, sets(game)) == ([0, 0], ["seat 0 ronda of ?", "seat 1 ronda of ?"])
        assert game.board.declarations_waiting
        assert game.play("5").points == ["side 1 +2 ronda"]
        assert sets(game) == ["seat 0 ronda of 6", "seat 1 ronda of 10"]


class TestCalled:
    def test_a_seat_declares_keeps_the_turn_and_is_paid_after_the_deal(self):
        game = Ronda.dealt(MOROCCO, ["3 3 5 7", "1 10 11 12"])
        assert engine.Declare() in game.seat(0).legal_moves
        game.play("declare")
        assert (game.turn, game.scores, sets(game)) == (0, [0, 0], ["seat 0 ronda of ?"])
        assert game.play("3 1 3 10 5 11 7 12").points == ["side 0 +1 ronda"]
        assert sets(game) == ["seat 0 ronda of 3"]

    def test_a_tringa_against_one_ronda_pays_six(self):
        game = Ronda.dealt(MOROCCO, ["3 3 3 1", "12 12 5 7"])
        assert game.play("declare 1 declare 12 3 12 3 5 3 7").points == ["side 0 +6 tringa"]

    def test_the_lowest_tringa_takes_ten(self):
        game = Ronda.dealt(MOROCCO, ["3 3 3 1", "12 12 12 7"])
        assert game.play("declare 1 declare 12 3 12 3 12 3 7").points == ["side 0 +10 tringa"]

    def test_a_set_that_is_never_called_counts_for_nothing(self):
        game = Ronda.dealt(MOROCCO, ["3 3 5 1", "12 12 12 7"])
        assert game.play("declare 1 12 3 12 3 12 5 7").points == ["side 0 +1 ronda"]

    def test_one_call_declares_both_pairs_and_a_second_is_refused(self):
        game = Ronda.dealt(MOROCCO, ["3 3 5 5", "1 10 11 12"]).play("declare")
        assert game.told == "Declared Declared"
        assert game.refusal(0, engine.Declare()).reason == "NOTHING_TO_DECLARE"

    def test_a_whole_set_can_still_be_called_on_a_later_turn(self):
        game = Ronda.dealt(MOROCCO, ["3 3 5 5", "1 10 11 12"]).play("3 1 declare")
        assert game.told == "Declared"
        game.play("5 10 3 11 5 12")
        assert sets(game) == ["seat 0 ronda of 5"]

    @pytest.mark.parametrize("hand", ["3 5 6 7", "3 3 5 7", "3 3 3 7", "3 3 3 3"])
    def test_playing_a_card_expires_the_sets_of_its_rank(self, hand):
        game = Ronda.dealt(MOROCCO, [hand, "1 10 11 12"]).play("3 1")
        assert engine.Declare() not in game.seat(0).legal_moves
        assert game.refusal(0, engine.Declare()).reason == "NOTHING_TO_DECLARE"

    def test_a_seat_declares_only_on_its_turn(self):
        game = Ronda.dealt(MOROCCO, ["1 10 11 12", "3 3 5 7"])
        assert game.refusal(1, engine.Declare()).reason == "NOT_YOUR_TURN"

    def test_a_timeout_plays_a_card_and_declares_nothing(self):
        game = Ronda.dealt(MOROCCO, ["3 3 5 5", "1 10 11 12"]).send(0, engine.Timeout())
        assert game.told == "TimedOut CardPlayed"
