"""The options that no ruleset turns on by default."""

import pytest

import ronda_engine as engine
from tests.support.matches import Ronda, Sitting

CLASSIC, MOROCCO = "ronda-classic", "ronda-morocco-play"


class TestLastCard:
    @pytest.mark.parametrize(
        ("card", "bonus"),
        [
            pytest.param("12", ["side 1 +5 last capture"], id="takes with a 12"),
            pytest.param("1", ["side 0 +5 last capture"], id="takes with a 1"),
            pytest.param("5", [], id="takes with another rank"),
            pytest.param("7", ["side 0 +5 last capture"], id="takes nothing"),
        ],
    )
    def test_only_the_dealers_last_card_counts(self, card, bonus):
        game = Ronda.position(
            CLASSIC, ["", card], "1 5 12", piles=[18, 18], last=(0, "3"), last_capture="last-card"
        )
        assert [line for line in game.play(card).points if "last capture" in line] == bonus

    def test_an_earlier_capture_with_a_12_does_not_save_the_dealer(self):
        game = Ronda.position(
            CLASSIC, ["", "12"], "5", piles=[20, 18], last=(1, "12"), last_capture="last-card"
        )
        bonus = game.play("12").event("Scored")
        assert (bonus.side, bonus.points, bonus.capturer, bonus.rank) == (0, 5, None, None)

    def test_a_counter_with_a_12_is_a_capture(self):
        game = Ronda.position(
            MOROCCO, ["12", "12"], "3 12", darba="12", piles=[20, 16], last_capture="last-card"
        )
        assert "side 1 +5 last capture" in game.play("12 12").points


class TestWithoutTeams:
    def test_each_of_four_seats_scores_its_cards_above_10(self):
        game = Ronda.position(CLASSIC, ["", "", "", "3"], "3 7", piles=[13, 10, 5, 9], teams=False)
        assert game.play("3").event("PilesCounted").share == 10
        assert game.points[:2] == ["side 0 +3 card count", "side 3 +2 card count"]

    def test_opposite_seats_compete_for_the_sets(self):
        game = Ronda.dealt(CLASSIC, ["5 5 1", "1 2 3", "6 6 1", "2 3 4"], "2 4 7 12", teams=False)
        assert game.scores == [0, 0, 2, 0]

    def test_it_changes_nothing_with_fewer_seats(self):
        assert Sitting(MOROCCO, 2, teams=False).board == Sitting(MOROCCO, 2).board

    def test_a_last_capture_bonus_needs_two_sides(self):
        with pytest.raises(engine.Malformed, match=r"INVALID_OPTION: options\.last-capture needs"):
            Sitting(MOROCCO, 4, teams=False)
        with pytest.raises(engine.Malformed, match="cannot be last-card with 3 seats; use off"):
            Sitting(CLASSIC, 3, last_capture="last-card")
        assert Sitting(MOROCCO, 4, teams=False, last_capture="off").scores == [0] * 4


class TestTiedSets:
    @pytest.mark.parametrize(("rule", "scores"), [("shared", [1, 1]), ("unpaid", [0, 0])])
    def test_equal_best_sets_of_two_sides(self, rule, scores):
        game = Ronda.dealt(CLASSIC, ["5 5 1", "5 5 2"], "2 4 7 12", tied_sets=rule)
        assert (game.scores, game.event("DeclarationsSettled").best_sides) == (scores, (0, 1))

    def test_partners_with_equal_sets_are_paid_all_the_same(self):
        hands = ["5 5 1", "2 2 3", "5 5 1", "1 3 4"]
        assert Ronda.dealt(CLASSIC, hands, "2 4 7 12", tied_sets="unpaid").scores == [3, 0]


def test_every_card_may_score():
    game = Ronda.position(CLASSIC, ["", "3"], "3 7", piles=[23, 14], card_points="every-card")
    assert game.play("3").points[:2] == ["side 0 +23 card count", "side 1 +17 card count"]


class TestRounds:
    @staticmethod
    def counted(scores, **options):
        """The round ends with one point for side 1."""
        game = Ronda.position(
            CLASSIC,
            ["", "3"],
            "3 7",
            piles=[19, 18],
            scores=scores,
            declarations="called",
            **options,
        )
        return game.play("3")

    def test_the_leader_wins_after_the_last_count(self):
        assert self.counted([2, 0], rounds=1).outcome == ([0], [1], "race won")

    def test_no_one_wins_before_it(self):
        game = self.counted([30, 0], rounds=2)
        assert (game.outcome, game.board.rounds_left) == (None, 1)

    def test_a_shared_lead_is_played_off_over_a_whole_round(self):
        game = self.counted([1, 0], rounds=1)
        assert (game.scores, game.board.rounds_left) == ([1, 1], 1)
        while not game.outcome:
            game.send(game.turn, engine.Timeout())
        assert game.told.endswith("PilesCounted LegEnded MatchEnded")
        assert max(game.scores) < 41

    def test_each_leg_has_its_own_rounds(self):
        game = self.counted([2, 0], rounds=2, race=2)
        while game.board.leg == 1:
            game.send(game.turn, engine.Timeout())
        assert (game.board.round, game.board.rounds_left) == (3, 2)

    def test_the_target_still_wins_earlier(self):
        game = Ronda.position(CLASSIC, ["5 1", "2 3"], "5", piles=[5, 0], scores=[40, 0], rounds=3)
        assert game.play("5").outcome == ([0], [1], "race won")


@pytest.mark.parametrize(
    ("options", "state_format"),
    [
        ({"last_capture": "last-card"}, 2),
        ({"teams": False}, 2),
        ({"tied_sets": "unpaid"}, 2),
        ({"card_points": "every-card"}, 2),
        ({"rounds": 1}, 2),
        ({"teams": True, "tied_sets": "shared", "card_points": "above-share", "rounds": 0}, 1),
        ({"last_capture": "against-dealer"}, 1),
    ],
)
def test_only_a_rule_that_format_1_readers_lack_needs_format_2(options, state_format):
    game = Sitting(CLASSIC, 4, **options).send(0, engine.Timeout())
    assert engine.state_format(game.match) == state_format


def test_options_that_conflict_are_both_named_with_the_ways_out():
    def start(**options):
        return engine.start("ronda-morocco-play", seed="tea", seat_count=4, options=options)

    with pytest.raises(engine.Malformed) as refused:
        start(teams="false")
    assert refused.value.detail == (
        "options.last-capture needs two sides, and teams=false makes four: "
        "set last-capture=off, or teams=true"
    )
    assert len(engine.scores(start(teams="false", last_capture="off").match)) == 4
    assert len(engine.scores(start(teams="true").match)) == 2
