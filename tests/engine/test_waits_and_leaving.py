"""What each game's moves answer, and how matches end when seats leave."""

import pytest

import ronda_engine as engine
from ronda_engine import CallKent, Flip, Leave, PassTable, Resign, Signal, Swap, Timeout
from tests.support.matches import Ronda, Sitting

CLASSIC, MOROCCO, FAMILY = "ronda-classic", "ronda-morocco-play", "ronda-family"


def waits(game):
    return [seat.awaited_since for seat in game.view.seats]


def leave(game, *seats):
    for seat in seats:
        game.send(seat, Leave())
    return game


class TestWaits:
    def test_declaring_and_leaving_buy_no_time(self):
        game = Ronda.dealt(MOROCCO, ["1 2 3 4", "5 5 6 7", "1 2 3 4", "1 2 3 4"]).play("1 declare")
        assert waits(leave(game, 0)) == [None, 1, None, None]
        engine.play(game.match, 1, Timeout(), seen_revision=1)
        assert game.refusal(1, Timeout(), seen_revision=0).reason == "STALE_MOVE"

    def test_a_seat_that_moves_twice_running_gets_a_new_wait(self):
        game = Ronda.position(CLASSIC, ["", "3"], "3 7", piles=[19, 18]).play("3")
        assert waits(game) == [None, 1]
        assert game.refusal(1, Timeout(), seen_revision=0).reason == "STALE_MOVE"

    def test_both_flips_answer_one_wait(self):
        game = Sitting("battle").send(1, Flip())
        assert waits(game) == [0, None]
        assert waits(game.send(0, Flip())) == [2, 2]

    def test_in_kent_a_pass_answers_the_table_and_other_moves_the_leg(self):
        game = Sitting("kent", race=2).send(0, PassTable()).send(1, Signal(3))
        assert waits(game) == [None, 0, 0, 0]
        game.send(1, Swap(game.seat(1).hand[:1], game.board.table[:1]))
        assert waits(game) == [3, 3, 3, 3]
        for move in (PassTable(), Timeout()):
            assert game.refusal(2, move, seen_revision=2).reason == "STALE_MOVE"
        swap = Swap(game.seat(2).hand[:1], game.board.table[1:2])
        lasting = (swap, Signal(1), CallKent(), engine.CounterKent())
        for move in lasting:
            engine.play(game.match, 2, move, seen_revision=0)
        game.send(3, CallKent())
        for move in lasting:
            assert game.refusal(2, move, seen_revision=3).reason == "STALE_MOVE"

    def test_the_order_of_refusals(self):
        game = Sitting(CLASSIC).send(0, Timeout())
        assert game.refusal(0, Timeout(), seen_revision=2).reason == "STALE_REVISION"
        assert game.refusal(0, Timeout(), seen_revision=0).reason == "NOT_YOUR_TURN"
        assert game.refusal(1, engine.Play("tea"), seen_revision=0).reason == "STALE_MOVE"
        game.send(0, Resign())
        assert game.refusal(1, Timeout(), seen_revision=3).reason == "STALE_REVISION"
        assert game.refusal(0, Timeout(), seen_revision=0).reason == "MATCH_OVER"

    @pytest.mark.parametrize("move", [Resign(), Leave()])
    @pytest.mark.parametrize("seen", [0, 9])
    def test_resigning_and_leaving_ignore_what_was_seen(self, move, seen):
        game = Sitting(CLASSIC).send(0, Timeout())
        assert engine.play(game.match, 1, move, seen_revision=seen).match.revision == 2
        assert game.refusal(1, move, expected_revision=seen).reason == "STALE_REVISION"


class TestLeaving:
    def test_a_team_deserts_only_when_both_partners_have_left(self):
        game = leave(Sitting(CLASSIC, 4), 0, 1)
        assert (game.outcome, game.awaiting) == (None, [0])
        assert leave(game.send(0, Timeout()), 3).outcome == ([0], [1], "desertion")

    def test_a_deserter_that_reaches_the_target_hands_the_match_to_the_best_of_the_others(self):
        game = Ronda.position(
            CLASSIC, ["5", "2", "3"], "5", piles=[0, 0, 9], scores=[40, 3, 8], declarations="called"
        )
        assert leave(game, 0).play("5").outcome == ([2], [0, 1], "race won")

    def test_a_deserter_does_not_share_a_win(self):
        game = Ronda.position(FAMILY, ["", "", "3"], "7", piles=[18, 18, 2], last=(2, "4"))
        assert leave(game, 0).play("3").outcome == ([1], [0, 2], "piles counted")

    def test_a_deserter_loses_with_a_side_that_resigns(self):
        game = Ronda.position(CLASSIC, ["5", "2", "3"], "5", piles=[0, 0, 9], scores=[40, 3, 8])
        assert leave(game, 0).send(2, Resign()).outcome == ([1], [0, 2], "resignation")

    def test_in_kent_legs_decide_among_those_who_stayed(self):
        game = leave(Sitting("kent", 6, race=3).send(1, CallKent()), 0, 3)
        assert leave(game, 2, 5).outcome == ([1], [0, 2], "desertion")

    def test_in_sota_everyone_who_stayed_wins(self):
        hands = [["1-coins"], ["1-cups"], ["2-coins", "10-coins"], ["2-cups"]]
        position = engine.Position([engine.Holding(cards) for cards in hands])
        game = leave(Sitting("sotta", 4, setup=engine.Setup(position=position)), 3)
        assert game.send(0, engine.Draw(0)).outcome == ([0, 1, 2], [3], "desertion")

    def test_in_kdoub_the_first_out_still_wins_and_the_seats_between_do_not_lose(self):
        hands = [engine.Holding(count=count) for count in (1, 13, 13, 13)]
        game = Sitting("kdoub", 4, setup=engine.Setup(position=engine.Position(hands)))
        for seat in (0, 1):
            game.send(seat, game.seat(seat).legal_moves[0])
        assert game.refusal(0, Leave()).reason == "NOT_YOUR_TURN"
        assert leave(game, 1).outcome is None
        assert leave(game, 3).outcome == ([0], [1, 3], "desertion")
