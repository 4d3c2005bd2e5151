"""The end of a Ronda round, and how legs and matches are won."""

from collections import Counter

import pytest

import ronda_engine as engine
from tests.support.matches import Ronda, rank, ranks

CLASSIC, MOROCCO = "ronda-classic", "ronda-morocco-play"


class TestEndOfRound:
    def test_the_last_seat_to_capture_takes_the_leftovers(self):
        game = Ronda.position(CLASSIC, ["3", "7"], "3 12", piles=[18, 18]).play("3 7")
        taken = game.event("LeftoversTaken")
        assert (taken.seat, ranks(taken.cards)) == (0, "12 7")
        assert game.event("PilesCounted").pile_sizes == (22, 18)

    @pytest.mark.parametrize(
        ("hands", "piles", "points"),
        [
            (["3", "7"], [23, 13], ["side 0 +7 card count"]),
            (["3", "7"], [16, 20], []),
            (["3", "7"], [10, 26], ["side 1 +6 card count"]),
            (["3", "7", "1"], [10, 15, 10], ["side 0 +2 card count", "side 1 +2 card count"]),
        ],
    )
    def test_each_card_above_20_or_13_with_three_seats_scores_one(self, hands, piles, points):
        game = Ronda.position(CLASSIC, hands, "3 12", piles=piles).play(" ".join(hands))
        assert [line for line in game.points if "card count" in line] == points

    @pytest.mark.parametrize(
        ("seat", "card", "capturer", "against_dealer"),
        [
            pytest.param(3, "12", 1, 1, id="the dealer with a 12"),
            pytest.param(3, "1", 0, 0, id="the dealer with a 1"),
            pytest.param(3, "5", None, None, id="the dealer with another rank"),
            pytest.param(0, "1", 0, 0, id="an opponent"),
            pytest.param(2, "12", 0, 0, id="the other opponent"),
            pytest.param(1, "12", 1, 0, id="the dealer's partner"),
        ],
    )
    def test_the_last_capture_is_worth_five(self, seat, card, capturer, against_dealer):
        hands = ["3", "4", "7", "10"]
        hands[seat] = card
        sides = {"off": None, "capturer": capturer, "against-dealer": against_dealer}
        for rule, side in sides.items():
            game = Ronda.position(MOROCCO, hands, card, piles=[18, 17], last_capture=rule)
            bonus = [line for line in game.play(" ".join(hands)).points if "last capture" in line]
            assert bonus == ([] if side is None else [f"side {side} +5 last capture"])

    def test_the_card_the_dealer_plays_decides_and_not_the_end_of_its_run(self):
        game = Ronda.position(MOROCCO, ["3", "11"], "11 12", piles=[19, 17]).play("3 11")
        assert game.points == ["side 1 +1 card count"]


class TestWinningALeg:
    def test_41_wins_in_the_middle_of_a_deal(self):
        game = Ronda.at(CLASSIC, ["5 1", "2 3"], "5", scores=[40, 12]).play("5")
        assert game.told == "CardPlayed Captured Missa LegEnded MatchEnded"
        assert (game.outcome, game.awaiting) == (([0], [1], "race won"), [])
        assert (game.hand(1), game.board.leg, game.board.legs_won) == ("2 3", 1, (1, 0))

    def test_a_declaration_can_win_before_a_card_is_played(self):
        game = Ronda.dealt(CLASSIC, ["3 5 7", "6 6 6"], "1 2 4 12", scores=[40, 36])
        assert game.outcome == ([1], [0], "race won")

    def test_level_sides_at_the_target_play_on_until_one_leads(self):
        game = Ronda.dealt(CLASSIC, ["7 7 3", "7 7 5"], "1 2 4 12", scores=[40, 40])
        assert (game.scores, game.outcome) == ([41, 41], None)
        assert game.play("7 7").outcome == ([1], [0], "race won")

    def test_points_that_no_counter_can_take_win_at_once(self):
        game = Ronda.at(CLASSIC, ["5 1", "5 2", "5 3"], "12", scores=[0, 40, 40]).play("5 5")
        assert game.outcome == ([1], [0, 2], "race won")
        assert game.board.chain is None

    def test_a_provisional_win_waits_and_a_counter_undoes_it(self):
        game = Ronda.at(MOROCCO, ["5 5 1", "5 2 3"], "12", scores=[0, 40]).play("5 5")
        assert (game.scores, game.outcome) == ([0, 41], None)
        assert (game.play("5").scores, game.outcome) == ([5, 40], None)

    def test_it_stands_when_another_card_is_offered_and_that_card_has_no_effect(self):
        game = Ronda.at(MOROCCO, ["5 12 1", "5 2 3"], "12", scores=[40, 40]).play("5 5 12")
        assert game.told == "ChainClosed LegEnded MatchEnded"
        assert (game.outcome[0], game.hand(0), game.table) == ([1], "12 1", "12")

    def test_a_card_that_is_not_in_hand_is_refused_and_does_not_end_the_leg(self):
        game = Ronda.at(MOROCCO, ["5 5 1", "5 2 3"], "12", scores=[0, 40]).play("5 5")
        assert game.refusal(0, engine.Play("7-cups")).reason == "CARD_NOT_IN_HAND"

    def test_a_darba_with_the_last_card_of_a_deal_is_never_provisional(self):
        game = Ronda.at(MOROCCO, ["5", "5"], "12", scores=[0, 40]).play("5 5")
        assert (game.outcome[0], game.all("Dealt")) == ([1], [])

    def test_the_last_card_comes_before_waiting_declarations(self):
        game = Ronda.at(MOROCCO, ["3 3 3 5", "1 7 10 5"], scores=[40, 40])
        game.play("declare 3 1 3 7 3 10 5 5")
        assert (game.scores, game.outcome[0]) == ([40, 41], [1])

    def test_waiting_declarations_come_before_the_last_capture(self):
        game = Ronda.at(MOROCCO, ["3 3", "1 12"], "12", piles=[17, 18], scores=[40, 40])
        game.play("declare 3 1 3 12")
        assert (game.scores, game.all("LeftoversTaken")) == ([41, 40], [])

    def test_the_last_capture_comes_before_the_count(self):
        game = Ronda.at(MOROCCO, ["3", "7"], "3 12", piles=[6, 30], scores=[36, 40]).play("3 7")
        assert (game.scores, game.outcome[0], game.all("PilesCounted")) == ([41, 40], [0], [])

    def test_the_count_comes_before_the_next_round(self):
        game = Ronda.at(CLASSIC, ["3", "7"], "3 12", piles=[6, 30], scores=[40, 35]).play("3 7")
        assert (game.scores, game.outcome[0], game.all("Dealt")) == ([40, 45], [1], [])

    def test_the_count_is_one_step_so_the_higher_of_two_past_the_target_wins(self):
        game = Ronda.at(CLASSIC, ["3", "7", "1"], "3 12", piles=[10, 17, 8], scores=[40, 40, 0])
        assert (game.play("3 7 1").scores, game.outcome[0]) == ([42, 44, 0], [1])

    def test_the_target_is_an_option(self):
        game = Ronda.at(CLASSIC, ["5 1", "2 3"], "5", scores=[20, 0], target=21).play("5")
        assert game.outcome[0] == [0]


class TestRace:
    def test_a_won_leg_resets_the_scores_and_the_next_seat_deals(self):
        game = Ronda.at(MOROCCO, ["5 1", "2 3"], "5", scores=[40, 12], race=2).play("5")
        assert game.points == ["side 0 +1 missa", "side 0 -41 new leg", "side 1 -12 new leg"]
        assert game.told.endswith("LegEnded RoundStarted Dealt")
        board = game.board
        assert (board.leg, board.legs_won, board.dealer, game.turn) == (2, (1, 0), 0, 1)
        assert (game.scores, game.piles, game.outcome) == ([0, 0], [0, 0], None)

    def test_sets_that_wait_and_the_card_that_closed_the_chain_go_with_the_leg(self):
        game = Ronda.at(MOROCCO, ["5 1 1", "5 2 3"], "12", scores=[0, 40], race=2)
        game.play("declare 5 5 1")
        assert game.told == "ChainClosed LegEnded RoundStarted Dealt"
        assert (game.board.declarations, game.board.declarations_waiting) == ((), False)

    @pytest.mark.parametrize("seed", ["mint", "sage", "rose"])
    def test_the_first_side_to_win_enough_legs_wins_the_match(self, seed):
        game = Ronda(CLASSIC, 3, seed=seed, target=1, race=4)
        legs = game.all("LegEnded")
        while not game.outcome:
            legs += game.send(game.turn, engine.Timeout()).all("LegEnded")
        assert [one.leg for one in legs] == list(range(1, len(legs) + 1))
        won = Counter(one.winners[0] for one in legs)
        assert [side for side, count in won.items() if count >= 4] == game.outcome[0]
        assert game.board.legs_won == (won[0], won[1], won[2])
        assert max(won.values()) == 4


class TestMilestone:
    def test_df3_sghir_is_announced_once_at_20_and_scores_nothing(self):
        game = Ronda.at(MOROCCO, ["5 1 2", "1 3 4"], "5", scores=[19, 0]).play("5")
        assert (game.event("MilestoneReached").side, game.scores) == (0, [20, 0])
        assert game.play("1 1 3").scores == [22, 0]
        assert (game.all("MilestoneReached"), game.board.milestone_sides) == ([], (0,))

    def test_provisional_points_do_not_reach_it(self):
        game = Ronda.at(MOROCCO, ["5 1", "5 2"], "12", scores=[0, 19]).play("5 5")
        assert (game.scores, game.board.milestone_sides) == ([0, 20], ())
        assert game.play("1").told == "ChainClosed MilestoneReached CardPlayed"

    def test_points_made_final_by_the_end_of_the_leg_reach_it(self):
        game = Ronda.at(MOROCCO, ["5 1", "5 2"], scores=[0, 40], milestone=42).play("5 5")
        assert game.told.endswith("ChainClosed MilestoneReached LegEnded MatchEnded")

    def test_each_leg_has_its_own(self):
        game = Ronda.at(MOROCCO, ["5 1", "2 3"], "5", scores=[40, 0], race=2).play("5")
        assert (game.event("MilestoneReached").side, game.board.milestone_sides) == (0, ())

    def test_a_starting_score_past_it_raises_no_event(self):
        game = Ronda.dealt(MOROCCO, ["1 2 3 4", "5 6 7 10"], scores=[25, 0])
        assert (game.all("MilestoneReached"), game.board.milestone_sides) == ([], (0,))

    def test_the_classic_game_has_none(self):
        game = Ronda.at(CLASSIC, ["5 1", "2 3"], "5", scores=[19, 0]).play("5")
        assert game.all("MilestoneReached") == []


def test_a_timeout_plays_any_card_alike_and_does_not_prefer_a_capture():
    played = Counter()
    for seed in map(str, range(300)):
        game = Ronda.at(CLASSIC, ["5 1 12", "2"], "5", seed=seed).send(0, engine.Timeout())
        played[rank(game.event("CardPlayed").card)] += 1
    assert all(75 < played[card] < 125 for card in ("5", "1", "12"))


class TestResigning:
    def test_a_seat_resigns_for_its_team_even_out_of_turn_and_ahead(self):
        game = Ronda.at(CLASSIC, ["1", "2", "3", "4"], scores=[3, 40]).send(3, engine.Resign())
        assert (game.told, game.outcome) == ("Resigned MatchEnded", ([0], [1], "resignation"))

    @pytest.mark.parametrize(
        ("legs", "scores", "winners"),
        [((0, 0, 0), [9, 3, 7], [2]), ((0, 1, 0), [9, 3, 7], [1]), ((1, 0, 0), [9, 7, 7], [1, 2])],
    )
    def test_the_best_of_the_others_win_by_legs_then_score(self, legs, scores, winners):
        game = Ronda.at(CLASSIC, ["1", "2", "3"], scores=scores, race=3).arrange(legs_won=legs)
        assert game.send(0, engine.Resign()).outcome == (winners, [0], "resignation")
