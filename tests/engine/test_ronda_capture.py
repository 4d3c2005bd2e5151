"""Ronda's captures, missa, darba and counters."""

import pytest

import ronda_engine as engine
from tests.support.matches import Ronda, ranks

CLASSIC, MOROCCO = "ronda-classic", "ronda-morocco-play"


@pytest.mark.parametrize(
    ("table", "card", "taken", "left"),
    [
        pytest.param("1 7", "7", "7", "1", id="a match"),
        pytest.param("1 5 6 7 10 11 12", "5", "5 6 7 10 11 12", "1", id="the whole run above"),
        pytest.param("1 7 10 11", "7", "7 10 11", "1", id="10 follows 7"),
        pytest.param("7 10 11", "10", "10 11", "7", id="nothing below"),
        pytest.param("3 4 6 7", "3", "3 4", "6 7", id="a gap ends the run"),
        pytest.param("6 1 4 5", "4", "4 5 6", "1", id="in order of rank, not of laying"),
        pytest.param("12 1 2", "12", "12", "1 2", id="12 does not wrap to 1"),
    ],
)
def test_a_card_takes_its_match_and_the_run_above(table, card, taken, left):
    game = Ronda.at(CLASSIC, [f"{card} 2", "2"], table).play(card)
    assert ranks(game.event("Captured").cards) == taken
    assert (game.table, game.piles, game.scores) == (left, [1 + len(taken.split()), 0], [0, 0])


def test_a_card_without_a_match_stays_even_below_a_run():
    game = Ronda.at(MOROCCO, ["6 1", "2"], "7 10").play("6")
    assert (game.table, game.told, game.piles) == ("7 10 6", "CardPlayed", [0, 0])


def test_nobody_has_to_choose_a_capturing_card():
    assert Ronda.at(CLASSIC, ["7 1", "2"], "7").play("1").table == "7 1"


def test_partners_share_a_pile():
    game = Ronda.at(CLASSIC, ["1 2", "3", "5", "2"], "1 5 12").play("1 3 5")
    assert game.piles == [4, 0]


def test_the_seat_on_turn_is_told_what_each_card_would_take():
    game = Ronda.at(CLASSIC, ["5 7 1", "5"], "5 6 7")
    assert [ranks(one.takes) for one in game.seat(0).notes.captures] == ["5 6 7", "7", ""]
    assert game.seat(0).legal_moves == tuple(map(engine.Play, game.seat(0).hand))
    assert (game.seat(1).notes, game.seat(1).legal_moves) == (None, ())


def test_only_a_card_in_hand_can_be_played():
    game = Ronda.at(CLASSIC, ["5", "6"], "7")
    for elsewhere in (*game.seat(1).hand, *game.board.table, "12-clubs"):
        assert game.refusal(0, engine.Play(elsewhere)).reason == "CARD_NOT_IN_HAND"


class TestMissa:
    def test_a_five_that_takes_5_6_7_10_and_clears_the_table_scores_one(self):
        game = Ronda.at(MOROCCO, ["5 1", "2"], "5 6 7 10").play("5")
        assert (game.table, game.piles, game.points) == ("", [5, 0], ["side 0 +1 missa"])

    def test_a_twelve_makes_one_like_any_card(self):
        assert Ronda.at(CLASSIC, ["12 1", "2"], "12").play("12").points == ["side 0 +1 missa"]

    def test_the_last_card_of_an_earlier_deal_makes_one(self):
        game = Ronda.at(CLASSIC, ["", "4"], "4", turn=1, then=["1 2 3", "5 6 7"]).play("4")
        assert game.points == ["side 1 +1 missa"]

    @pytest.mark.parametrize(
        ("ruleset", "options", "missa"),
        [
            (CLASSIC, {}, False),
            (CLASSIC, {"last_card_missa": True}, True),
            (MOROCCO, {}, True),
            (MOROCCO, {"last_card_missa": False}, False),
        ],
    )
    def test_the_very_last_card_makes_one_only_by_option(self, ruleset, options, missa):
        game = Ronda.at(ruleset, ["", "4"], "4", piles=[20, 18], turn=1, **options).play("4")
        assert game.all("Captured")
        assert ("side 1 +1 missa" in game.points) == bool(game.all("Missa")) == missa


class TestDarba:
    def test_matching_the_card_just_left_scores_one_and_takes_the_run(self):
        game = Ronda.at(CLASSIC, ["5 1", "5 2"], "6 7 12").play("5 5")
        assert (game.table, game.piles, game.points) == ("12", [0, 4], ["side 1 +1 darba"])
        assert game.event("Darba").victim == 0

    def test_the_board_names_the_card_that_is_open_to_it(self):
        game = Ronda.at(CLASSIC, ["5 1", "12 2"], "12").play("5")
        assert game.board.darba_card == game.event("CardPlayed").card
        assert game.play("12").board.darba_card is None

    def test_taking_that_card_inside_a_run_is_none(self):
        game = Ronda.at(CLASSIC, ["5 1", "4 2"], "4 12").play("5 4")
        assert (game.piles, game.scores) == ([0, 3], [0, 0])

    def test_matching_an_older_card_is_none(self):
        assert Ronda.at(CLASSIC, ["5 5", "1 2"], "12").play("5 1 5").scores == [0, 0]

    def test_repeating_the_rank_of_a_plain_capture_is_none(self):
        game = Ronda.at(CLASSIC, ["5 1", "5 2", "3"], "5 12").play("5 5")
        assert (game.table, game.scores) == ("12 5", [0, 0, 0])

    def test_the_first_card_of_a_deal_captures_but_is_none(self):
        game = Ronda.at(CLASSIC, ["", "5"], "12", turn=1, then=["5 1 2", "3 4 6"]).play("5 5")
        assert (game.piles, game.scores) == ([2, 0], [0, 0])

    def test_it_can_be_a_missa_too(self):
        game = Ronda.at(CLASSIC, ["5 1", "5 2"]).play("5 5")
        assert game.points == ["side 1 +1 darba", "side 1 +1 missa"]


FOUR_FIVES = ["5 1", "5 2", "5 3", "5 1"]


class TestCounters:
    def test_one_five_and_ten_need_no_match_on_the_table(self):
        game = Ronda.at(CLASSIC, FOUR_FIVES, "6 12").play("5 5")
        assert (game.scores, game.piles) == ([0, 1], [0, 3])
        assert (game.play("5").points, game.piles) == (["side 0 +5 khamsa"], [4, 0])
        assert (game.play("5").points, game.piles) == (["side 1 +10 achra"], [0, 5])
        assert (game.scores, game.table, game.board.chain) == ([5, 11], "12", None)

    def test_replaced_points_are_cancelled_by_each_counter(self):
        game = Ronda.at(MOROCCO, FOUR_FIVES, "12").play("5 5 5")
        assert game.points == ["side 1 -1 darba", "side 0 +5 khamsa"]
        assert game.play("5").points == ["side 0 -5 khamsa", "side 1 +10 achra"]
        assert game.scores == [0, 10]

    def test_a_counter_takes_only_the_chain_out_of_the_pile(self):
        game = Ronda.at(CLASSIC, ["1 5", "3 5", "7 5 2"], "3 6 12").play("1 3 7 5 5 5")
        assert ranks(game.event("Countered").cards) == "5 5 6 7"
        assert game.piles == [0, 2, 5]

    def test_two_seats_do_not_counter_in_the_classic_game(self):
        game = Ronda.at(CLASSIC, ["5 5 1", "5 5 2"], "12").play("5 5")
        assert game.board.chain is None
        assert (game.play("5").table, game.scores) == ("12 5", [0, 1])
        assert game.play("5").points == ["side 1 +1 darba"]

    def test_two_seats_counter_by_option(self):
        game = Ronda.at(CLASSIC, ["5 5 1", "5 5 2"], "12", two_seat_counters=True)
        assert game.play("5 5 5 5").scores == [5, 11]

    @pytest.mark.parametrize(
        ("missa", "after_five", "after_ten"),
        [("stays", [0, 2, 5], [10, 2, 5]), ("travels", [0, 1, 6], [11, 1, 5])],
    )
    def test_the_missa_of_a_darba_stays_or_travels(self, missa, after_five, after_ten):
        game = Ronda.at(CLASSIC, ["5 5 1", "5 2", "5 3"], chain_missa=missa).play("5 5")
        assert (game.play("5").scores, game.all("Missa")) == (after_five, [])
        assert (game.play("5").scores, game.all("Missa")) == (after_ten, [])

    def test_a_missa_travels_even_to_the_last_card_of_the_round(self):
        game = Ronda.at(CLASSIC, ["5", "5", "5"], piles=[13, 13, 11], chain_missa="travels")
        assert game.play("5 5 5").points[:3] == [
            "side 2 +5 khamsa",
            "side 1 -1 missa",
            "side 2 +1 missa",
        ]

    def test_a_counter_is_a_capture_and_so_takes_the_leftovers(self):
        game = Ronda.at(CLASSIC, ["5", "5", "5"], "12", piles=[12, 12, 12]).play("5 5 5")
        assert game.event("LeftoversTaken").seat == 2

    def test_any_other_card_closes_the_chain(self):
        game = Ronda.at(CLASSIC, ["5 1", "5 2", "3 1", "5 2"], "12").play("5 5 3")
        assert (game.told, game.board.chain) == ("ChainClosed CardPlayed", None)
        assert (game.play("5").table, game.scores) == ("12 3 5", [0, 1])

    def test_a_chain_does_not_cross_into_the_next_deal(self):
        game = Ronda.at(CLASSIC, ["", "5", "5"], "12", turn=1, then=["5 1 2", "3 4 6", "7 10 11"])
        assert game.play("5 5").board.chain is None
        assert (game.play("5").table, game.scores) == ("12 5", [0, 0, 1])

    def test_declaring_leaves_the_chain_open(self):
        game = Ronda.at(MOROCCO, ["5 5 1 1", "5 2 3 4"], "12").play("5 5 declare")
        assert game.play("5").points == ["side 1 -1 darba", "side 0 +5 khamsa"]

    @pytest.mark.parametrize(
        ("points", "missa", "provisional"),
        [("kept", "stays", 0), ("kept", "travels", 1), ("replaced", "travels", 2)],
    )
    def test_the_board_shows_what_a_counter_would_take(self, points, missa, provisional):
        game = Ronda.at(CLASSIC, FOUR_FIVES, chain_points=points, chain_missa=missa).play("5 5")
        chain = game.board.chain
        assert (chain.rank, chain.holder, chain.length) == ("5", 1, 2)
        assert chain.provisional_points == provisional
        previews = [(ranks(one.takes), one.counters) for one in game.seat(2).notes.captures]
        assert previews == [("5 5", True), ("", False)]

    def test_the_chain_looks_the_same_whether_or_not_the_next_seat_can_counter(self):
        armed = Ronda.at(MOROCCO, ["5 1", "5 2", "5 3", "4 1"], scores=[0, 40]).play("5 5")
        unarmed = Ronda.at(MOROCCO, ["5 1", "5 2", "7 3", "4 1"], scores=[0, 40]).play("5 5")
        assert armed.view.public == unarmed.view.public
