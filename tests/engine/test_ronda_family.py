"""Family Ronda: one round, with bonuses paid in cards."""

from tests.support.matches import Ronda

FAMILY = "ronda-family"
TABLE = "1 2 4 12"


def debts(game):
    return [f"{debt.debtor} owes {debt.creditor}: {debt.count}" for debt in game.board.debts]


def test_a_seven_takes_7_10_11_and_the_score_is_the_pile():
    game = Ronda.at(FAMILY, ["7 1", "2"], "7 10 11 3").play("7")
    assert game.scores == game.piles == [4, 0]


def test_there_is_no_darba_and_so_no_counter():
    game = Ronda.at(FAMILY, ["5 1", "5 2", "5 3"], "12").play("5")
    assert game.board.darba_card is None
    assert game.play("5").told == "CardPlayed Captured"
    assert (game.play("5").table, game.scores) == ("12 5", [0, 2, 0])


def test_a_missa_takes_one_card_from_the_next_seat():
    game = Ronda.at(FAMILY, ["5 1", "2", "3"], "5", piles=[10, 10, 15]).play("5")
    assert game.told == "CardPlayed Captured Missa CardOwed CardPaid"
    assert game.scores == game.piles == [13, 9, 15]


def test_a_lone_ronda_is_a_debt_until_the_next_seat_has_a_card():
    game = Ronda.dealt(FAMILY, ["7 7 3", "12 5 10"], TABLE)
    assert debts(game) == ["1 owes 0: 1"]
    assert (game.play("7 12").scores, debts(game)) == ([1, 1], [])


def test_a_contest_waits_for_the_end_of_the_deal_and_the_highest_ronda_takes_one_card():
    game = Ronda.dealt(FAMILY, ["6 6 3", "10 10 5"], TABLE, then=["1 2 3", "4 5 7"])
    assert (game.play("6 10 6 10 3").scores, debts(game)) == ([2, 2], [])
    assert game.play("5").scores == [1, 3]


def test_a_tringa_beats_a_ronda_and_is_still_one_card():
    game = Ronda.dealt(FAMILY, ["11 11 5", "3 3 3", "6 6 5"], TABLE, declarations="automatic")
    assert debts(game) == ["2 owes 1: 1"]


def test_equal_best_sets_take_nothing():
    game = Ronda.dealt(FAMILY, ["7 7 3", "7 7 5", "6 6 5"], TABLE, declarations="automatic")
    assert (game.all("CardOwed"), debts(game)) == ([], [])


def test_two_rondas_in_one_hand_take_one_card():
    assert debts(Ronda.dealt(FAMILY, ["7 7 7 7", "1 2 3 4"], deal="fours")) == ["1 owes 0: 1"]


def test_debts_add_up():
    game = Ronda.dealt(FAMILY, ["2 7 7", "1 10 11"], "2 3 4 5").play("2")
    assert debts(game) == ["1 owes 0: 2"]


def test_a_paid_card_is_passed_on_by_a_seat_that_owes():
    game = Ronda.at(FAMILY, ["1", "2", "5 3"], "5 12", turn=2).arrange(debts=(0, 1, 1)).play("5")
    assert (game.scores, debts(game)) == ([1, 0, 1], [])


def test_leftovers_are_counted_and_the_largest_pile_wins_the_only_round():
    game = Ronda.at(FAMILY, ["3", "7"], "3 12", piles=[17, 19]).play("3 7")
    assert (game.scores, game.outcome) == ([21, 19], ([0], [1], "piles counted"))


def test_leftovers_pay_a_debt():
    game = Ronda.at(FAMILY, ["3", "7"], "3 12", piles=[0, 36]).arrange(debts=(3, 0)).play("3 7")
    assert game.told == "CardPlayed LeftoversTaken CardPaid MatchEnded"
    assert game.scores == [1, 39]


def test_the_last_card_makes_a_missa_and_a_debt_unpaid_at_the_end_lapses():
    game = Ronda.at(FAMILY, ["", "4"], "4", piles=[0, 38], turn=1).play("4")
    assert game.told == "CardPlayed Captured Missa CardOwed MatchEnded"
    assert (game.scores, debts(game)) == ([0, 40], [])


def test_equal_piles_share_the_win():
    game = Ronda.at(FAMILY, ["3", "7", "1"], "3 12", piles=[10, 15, 10]).play("3 7 1")
    assert game.outcome == ([0, 1], [2], "piles counted")
    game = Ronda.at(FAMILY, ["3", "7"], "3 12", piles=[16, 20]).play("3 7")
    assert game.outcome == ([0, 1], [], "piles counted")
