"""`declare-until` and `catching`. The deals are of four cards onto an empty table."""

import hashlib
import random

import pytest

import ronda_engine as engine
from ronda_engine.core.cards import names
from ronda_engine.games.ronda.view import catch_worth
from tests.conformance.random_play import attempt, play_out
from tests.conformance.secrecy import check_secrecy, redeal
from tests.support.matches import Ronda

MOROCCO = "ronda-morocco-play"
HARMLESS = "1 2 10 12"
"""It takes none of the other hands' cards, so the only points are those of catches."""


def dealt(*hands, scores=(5, 5), **options):
    return Ronda.dealt(MOROCCO, hands, scores=scores, **{"catching": True} | options)


def catch(game, seat):
    """The points of a catch by the seat on turn. Bots must foresee them."""
    foreseen = catch_worth(game.match.game.shown(game.match.state), engine.CatchSet(seat))
    game.send(game.turn, engine.CatchSet(seat))
    assert game.event("CatchCalled").worth == foreseen
    return sum(one.points for one in game.all("Scored") if "CATCH" in one.reason.name)


def timed_out(hands, wanted, **options):
    """A match in which seat 1's first card is of the wanted rank, and was played by a timeout."""
    games = (dealt(*hands, seed=str(seed), **options).play("1") for seed in range(50))
    games = (game.send(1, engine.Timeout()) for game in games)
    return next(game for game in games if game.table.endswith(wanted))


class TestOptions:
    @pytest.mark.parametrize("option", [{"catching": True}, {"declare_until": "first-card"}])
    def test_each_needs_called_declarations_and_the_new_format(self, option):
        with pytest.raises(engine.Malformed, match=r"INVALID_OPTION: .* needs declarations=called"):
            Ronda("ronda-classic", **option)
        assert engine.state_format(Ronda(MOROCCO, **option).match) == 3

    def test_a_match_without_them_is_packed_as_before(self):
        match = Ronda(MOROCCO, catching=False, declare_until="broken").match
        assert match == Ronda(MOROCCO).match
        assert engine.state_format(match) == 1
        # As release 1.1.0 packed it.
        assert hashlib.sha256(engine.pack(match)).hexdigest()[:16] == "20f153e8b3755b01"


class TestFirstCard:
    def test_a_seat_may_declare_only_before_its_first_card(self):
        game = dealt("4 4 6 7", "3 3 5 11", declare_until="first-card").play("6 declare 5")
        assert engine.Declare() not in game.seat(0).legal_moves
        assert game.refusal(0, engine.Declare()).reason == "NOTHING_TO_DECLARE"

    def test_the_refusal_is_the_same_whatever_the_seat_holds(self):
        games = [
            dealt(hand, HARMLESS, declare_until="first-card") for hand in ("4 4 6 7", "3 4 6 7")
        ]
        assert len({str(game.play("6 1").refusal(0, engine.Declare())) for game in games}) == 1

    def test_a_timeout_counts_as_the_first_card(self):
        game = timed_out((HARMLESS, "4 4 6 7"), "6", declare_until="first-card").play("10")
        assert game.refusal(1, engine.Declare()).reason == "NOTHING_TO_DECLARE"

    def test_the_next_deal_opens_it_again(self):
        game = dealt(HARMLESS, "3 4 6 7", then=["5 5 11 1"], declare_until="first-card")
        assert game.play("1 3 2 4 10 6 12 7 declare").told == "Declared"


class TestCatching:
    def test_a_pair_is_caught_once_both_cards_show_and_only_once(self):
        game = dealt(HARMLESS, "4 4 6 7").play("1 4")
        assert catch(game, 1) == -1
        assert catch(game.play("10 4"), 1) == 1
        assert catch(game.play("12 6"), 1) == -1

    def test_a_third_card_is_worth_the_rest_of_five_and_a_fourth_nothing(self):
        game = dealt(HARMLESS, "4 4 4 4", then=["3 5 6 7", "3 5 6 7"]).play("1 4 10 4")
        assert catch(game, 1) == 1
        assert catch(game.play("12 4"), 1) == 4
        assert catch(game.play("2 4"), 1) == -1

    def test_a_declared_set_is_safe(self):
        assert catch(dealt(HARMLESS, "4 4 6 7").play("1 declare 4 10 4"), 1) == -1

    def test_declaring_does_not_save_a_set_that_was_broken_before(self):
        game = dealt(HARMLESS, "4 4 6 6").play("1 4 10 declare 6 12 6")
        assert catch(game, 1) == -1
        assert catch(game.play("2 4"), 1) == 1

    def test_two_hidden_pairs_are_paid_together(self):
        assert catch(dealt(HARMLESS, "4 4 6 6").play("1 4 10 6 12 4 2 6"), 1) == 2

    def test_a_set_that_a_timeout_broke_is_safe(self):
        assert catch(timed_out((HARMLESS, "4 4 4 7"), "4").play("10 4 12 4"), 1) == -1

    @pytest.mark.parametrize(("until", "points"), [("broken", 1), ("first-card", -1)])
    def test_a_timeout_on_another_card_excuses_only_a_seat_that_lost_its_chance(
        self, until, points
    ):
        game = timed_out((HARMLESS, "4 4 6 7"), "6", declare_until=until)
        assert catch(game.play("10 4 12 4"), 1) == points

    def test_a_later_timeout_does_not_excuse_a_seat_that_had_let_its_chance_pass(self):
        game = dealt(HARMLESS, "4 4 4 7", declare_until="first-card").play("1 7 10")
        assert catch(game.send(1, engine.Timeout()).play("12 4"), 1) == 1

    def test_no_set_is_exposed_in_a_deal_that_a_position_entered_midway(self):
        game = Ronda.position(MOROCCO, ["1 10 12", "4 4 6"], piles=(1, 1), catching=True)
        assert catch(game.play("1 4 10 4"), 1) == 0

    def test_the_deal_before_counts_only_on_the_catchers_first_turn(self):
        game = dealt(HARMLESS, "4 4 6 7", then=["1 2 10 12", "3 5 6 7"]).play("1 6 10 7 12 4 2 4")
        match = game.match
        assert catch(game, 1) == 1
        game.match = match
        assert catch(game.play("2 3"), 1) == -1

    def test_the_deal_before_counts_across_a_round_but_not_across_a_leg(self):
        def after_the_round(**options):
            hands = [HARMLESS, "4 4 6 7"]
            game = Ronda.position(MOROCCO, hands, piles=(32, 0), catching=True, race=2, **options)
            game.play("1 6 10 7 12 4 2 4")
            # Seat 1 leads the next round.
            return game.send(1, game.seat(1).legal_moves[0])

        assert after_the_round().send(0, engine.CatchSet(1)).event("CatchCalled").worth == 1
        assert after_the_round(rounds=1).send(0, engine.CatchSet(1)).event("CatchCalled").worth == 0

    def test_a_set_is_paid_once_whichever_side_catches_it(self):
        hands = ["4 4 6", "1 10 12", "1 10 12"]
        game = Ronda.dealt(
            "ronda-classic",
            hands,
            "2 3 7 11",
            scores=(5, 5, 5),
            declarations="called",
            catching=True,
        )
        assert catch(game.play("4 10 12 4"), 0) == 1
        assert catch(game.play("1"), 0) == -1


class TestTheMove:
    def test_it_is_listed_for_each_opponent_after_the_cards_and_once_in_a_turn(self):
        game = dealt("4 4 6 7", HARMLESS, "3 5 6 7", HARMLESS)
        others = (engine.Declare(), engine.CatchSet(1), engine.CatchSet(3))
        assert game.seat(0).legal_moves[4:] == others
        game.send(0, engine.CatchSet(3))
        assert game.seat(0).legal_moves[4:] == (engine.Declare(),)
        assert game.refusal(0, engine.CatchSet(1)).reason == "NOTHING_TO_CATCH"

    @pytest.mark.parametrize("seat", [0, 2, 4, -1])
    def test_it_names_a_seat_of_another_side(self, seat):
        refusal = dealt(*[HARMLESS] * 4).refusal(0, engine.CatchSet(seat))
        assert (refusal.reason, refusal.detail[-6:]) == ("INVALID_MOVE", "1 or 3")

    @pytest.mark.parametrize("until", ["broken", "first-card"])
    def test_it_needs_the_option(self, until):
        game = dealt(HARMLESS, "4 4 6 7", catching=False, declare_until=until)
        assert game.refusal(0, engine.CatchSet(1)).reason == "NOTHING_TO_CATCH"
        assert len(game.seat(0).legal_moves) == 4

    def test_it_keeps_the_turn_the_wait_and_the_chain(self):
        game = dealt("4 4 6 7", "4 2 10 12").play("4 4")
        before = (game.turn, game.seat(0).awaited_since, game.board.chain)
        game.send(0, engine.CatchSet(1))
        assert (game.turn, game.seat(0).awaited_since, game.board.chain) == before
        assert "Countered" in game.play("4").told

    def test_a_wrong_one_takes_no_point_that_is_missing(self):
        assert catch(dealt(HARMLESS, "4 4 6 7", scores=()), 1) == 0

    def test_it_can_reach_the_milestone_and_win_at_once(self):
        game = dealt(HARMLESS, "4 4 6 7", scores=(19, 0)).play("1 4 10 4")
        assert game.send(0, engine.CatchSet(1)).told == "CatchCalled MilestoneReached"
        game = dealt(HARMLESS, "4 4 6 7", scores=(40, 0)).play("1 4 10 4")
        assert game.send(0, engine.CatchSet(1)).outcome == ([0], [1], "race won")

    def test_a_wrong_one_can_hand_over_the_leg_and_the_next_starts_a_new_wait(self):
        game = Ronda.position(
            MOROCCO, [HARMLESS, "3 4 6 7"], scores=(41, 41), catching=True, race=2
        )
        game.send(0, engine.CatchSet(1))
        assert (game.board.legs_won, game.seat(1).awaited_since) == ((0, 1), 1)
        assert engine.CatchSet(0) in game.seat(1).legal_moves


class TestPositions:
    @pytest.mark.parametrize("options", [{}, {"catching": False, "declare_until": "first-card"}])
    def test_there_is_none_in_the_middle_of_a_deal(self, options):
        game = dealt(HARMLESS, "3 4 6 7", **options)
        assert engine.setup_of(game.match)
        assert engine.setup_of(game.play("1").match) is None

    @pytest.mark.parametrize(("hand", "has_one"), [("4 4 6 7", False), ("3 4 6 7", True)])
    def test_there_is_none_while_a_set_can_be_caught(self, hand, has_one):
        game = dealt(HARMLESS, hand, then=["1 2 10 12", "3 5 6 7"])
        game.play(f"1 6 10 7 12 4 2 {hand[0]}")
        assert (engine.setup_of(game.match) is not None) == has_one


@pytest.mark.parametrize("until", ["broken", "first-card"])
@pytest.mark.parametrize("seats", [2, 4])
def test_no_catch_or_refusal_of_one_depends_on_a_card_still_in_a_hand(seats, until):
    """Every hand is dealt again, the catcher's too, and every seat is named at every turn."""
    luck, outcomes = random.Random(seats), set()

    def outcome(match, seat, accused):
        step = attempt(match, seat, engine.CatchSet(accused))
        if isinstance(step, engine.Refusal):
            outcomes.add(step.reason)
            return str(step)
        outcomes.add("right" if step.events.public[0].worth else "wrong")
        return engine.view(*step).public

    for number in range(5):
        options = {"catching": True, "declare-until": until}
        request = {"seed": f"seed {number}", "seat_count": seats, "options": options}
        turns = play_out(MOROCCO, request, luck, most_moves=90)
        for match in (turn.after for turn in turns[:-1]):
            twin, renamed = redeal(match, None, luck)
            assert set(names(b"".join(match.state.hands))) <= set(renamed)
            (seat,) = engine.awaiting(match)
            for accused in range(seats):
                assert outcome(twin, seat, accused) == outcome(match, seat, accused)
        check_secrecy([turn for turn in turns if type(turn.move) is engine.CatchSet][:6], luck)
    assert outcomes == {"right", "wrong", "INVALID_MOVE", "NOTHING_TO_CATCH"}
