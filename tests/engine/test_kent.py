"""Kent: swaps, passes and calls, and the races between them."""

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine import CallKent, CounterKent, PassTable, Signal, Swap
from ronda_engine.core.cards import SPANISH, names
from ronda_service.sealing import Keyring
from tests.support.matches import Box, Sitting, pick, ranks

NO_FOUR = ["1 1 1 2", "3 3 4 4", "5 5 5 6", "7 7 10 10"]
SEAT_2_HAS_FOUR = ["1 1 1 2", "3 3 4 4", "5 5 5 5", "7 7 10 10"]
THREE_TEAMS = ["1 1 1 2", "3 3 4 4", "5 5 5 6", "7 7 10 10", "12 12 12 12", "2 2 6 6"]


class Kent(Sitting):
    @classmethod
    def dealt(cls, hands, table="1 3 7 11", then="", **options):
        box = Box(SPANISH)
        deck = b"".join(map(box.take, (*hands, table, then))) + box.any()
        return cls("kent", len(hands), setup=engine.Setup(deck=names(deck)), **options)

    def offer(self, seat, give, take):
        """The swap that a seat would send, looking at the table as it is now."""
        return Swap(self.cards(seat, give), pick(self.board.table, take))

    def swap(self, seat, give, take):
        return self.send(seat, self.offer(seat, give, take))

    def all_pass(self):
        for seat in self.awaiting:
            self.send(seat, PassTable())
        return self


@pytest.mark.parametrize(
    ("seats", "deck", "stock"), [(4, "spanish", 20), (8, "spanish", 4), (6, "french", 24)]
)
def test_four_cards_each_and_four_on_the_table(seats, deck, stock):
    game = Kent("kent", seats, deck=deck)
    board = game.board
    assert (board.hand_sizes, len(board.table), board.stock_size) == ((4,) * seats, 4, stock)
    assert game.awaiting == list(range(seats))
    assert [seat.side for seat in game.view.seats] == list(range(seats // 2)) * 2


class TestSwaps:
    def test_any_seat_swaps_at_any_time_and_everyone_sees_both_cards(self):
        game = Kent.dealt(NO_FOUR).swap(3, "10 10", "7 11")
        seen = game.event("Swapped")
        assert (seen.seat, ranks(seen.gave), ranks(seen.took)) == (3, "10 10", "7 11")
        assert (game.hand(3), game.table, game.board.table_version) == ("7 7 7 11", "1 3 10 10", 2)

    def test_a_seat_may_take_anothers_card_or_its_own_back(self):
        game = Kent.dealt(NO_FOUR).swap(0, "2", "1").swap(1, "4", "2").swap(1, "2", "4")
        assert (game.hand(0), game.hand(1), game.table) == ("1 1 1 1", "3 3 4 4", "2 3 7 11")

    def test_all_four_cards_can_go_at_once(self):
        assert Kent.dealt(NO_FOUR).swap(0, "1 1 1 2", "1 3 7 11").table == "1 1 1 2"

    @pytest.mark.parametrize(
        ("give", "take", "reason"),
        [
            ("", "", "INVALID_MOVE"),
            ("1-coins 1-cups", "11-coins", "INVALID_MOVE"),
            ("1-coins " * 5, "11-coins " * 5, "INVALID_MOVE"),
            ("1-coins 1-coins", "11-coins 1-clubs", "INVALID_MOVE"),
            ("1-coins 1-cups", "11-coins 11_dhab", "INVALID_MOVE"),
            ("q-hearts", "11-coins", "UNKNOWN_CARD"),
            ("3-coins", "11-coins", "CARD_NOT_IN_HAND"),
            ("11-coins", "11-coins", "CARD_NOT_IN_HAND"),
            ("1-coins", "1-cups", "CARD_NOT_ON_TABLE"),
            ("1-coins", "3-coins", "CARD_NOT_ON_TABLE"),
        ],
    )
    def test_a_bad_swap_is_refused(self, give, take, reason):
        move = Swap(tuple(give.split()), tuple(take.split()))
        assert Kent.dealt(NO_FOUR).refusal(0, move).reason == reason


class TestPasses:
    def test_when_all_have_passed_four_new_cards_are_turned(self):
        game = Kent.dealt(NO_FOUR, then="12 12 2 4").send(2, PassTable())
        assert (game.awaiting, game.board.passed) == ([0, 1, 3], (2,))
        assert game.all_pass().told == "Passed TableReplaced"
        assert (game.table, game.board.discard_size) == ("12 12 2 4", 4)
        assert (game.awaiting, game.board.table_version) == ([0, 1, 2, 3], 2)

    def test_a_second_pass_changes_nothing_but_the_revision(self):
        game = Kent.dealt(NO_FOUR).send(2, PassTable())
        before = game.board
        assert (game.send(2, PassTable()).told, game.board, game.match.revision) == ("", before, 2)

    def test_a_seat_that_passed_may_still_swap_and_that_cancels_every_pass(self):
        game = Kent.dealt(NO_FOUR).send(0, PassTable()).send(1, PassTable())
        assert game.seat(0).legal_moves
        assert game.swap(0, "2", "1").awaiting == [0, 1, 2, 3]

    def test_a_spent_stock_is_refilled_from_the_discards(self):
        game = Kent("kent", 8)
        seen = {*game.board.table, *game.all_pass().board.table}
        assert (game.board.stock_size, game.event("TableReplaced").reshuffled) == (0, False)
        assert game.all_pass().event("TableReplaced").reshuffled
        assert set(game.board.table) < seen
        assert (game.board.stock_size, game.board.discard_size, game.board.leg) == (4, 0, 1)

    def test_or_the_leg_is_drawn_and_the_next_seat_deals_another(self):
        game = Kent("kent", 8, empty_stock="draw").all_pass().all_pass()
        assert (game.told, game.event("LegEnded").winners) == ("Passed LegEnded Dealt", ())
        assert (game.scores, game.board.leg, game.board.dealer) == ([0, 0, 0, 0], 2, 0)

    def test_a_timeout_passes_for_a_seat_that_has_not(self):
        game = Kent.dealt(NO_FOUR).send(1, engine.Timeout())
        assert (game.told, game.awaiting) == ("TimedOut Passed", [0, 2, 3])
        assert game.refusal(1, engine.Timeout()).reason == "NOT_YOUR_TURN"


class TestSignals:
    def test_the_board_shows_each_seats_last_gesture_and_passes_stand(self):
        game = Kent.dealt(NO_FOUR).send(0, PassTable()).send(2, Signal(1)).send(2, Signal(16))
        board = game.board
        assert (board.gestures, board.passed, board.table_version) == ((0, 0, 16, 0), (0,), 1)

    @pytest.mark.parametrize("gesture", [0, 17, -1])
    def test_gestures_run_from_1_to_16(self, gesture):
        assert Kent.dealt(NO_FOUR).refusal(0, Signal(gesture)).reason == "INVALID_MOVE"

    def test_each_team_is_given_a_gesture_of_its_own_in_every_leg(self):
        game, first_teams = Kent("kent", 8, race=99), set()
        for _ in range(20):
            given = [seat.notes.suggested_gesture for seat in game.view.seats]
            assert given == [seat.events[-1].secret.gesture for seat in game.view.seats]
            assert given[:4] == given[4:]
            assert len(set(given) & set(range(1, 17))) == 4
            first_teams.add(given[0])
            assert not any(game.send(0, Signal(3)).send(0, CallKent()).board.gestures)
        assert len(first_teams) > 5


class TestCalls:
    def test_kent_wins_if_the_partner_holds_four_and_shows_no_card(self):
        game = Kent.dealt(SEAT_2_HAS_FOUR).send(0, CallKent())
        assert (game.told, game.points) == ("KentCalled LegEnded MatchEnded", ["side 0 +1 leg won"])
        assert game.outcome == ([0], [1], "race won")

    def test_the_callers_own_four_does_not_count(self):
        assert Kent.dealt(SEAT_2_HAS_FOUR).send(2, CallKent()).scores == [0, 1]

    def test_a_wrong_kent_gives_the_leg_to_every_other_team_and_they_share_the_match(self):
        game = Kent.dealt(THREE_TEAMS).send(0, CallKent())
        assert (game.scores, game.outcome) == ([0, 1, 1], ([1, 2], [0], "race won"))

    @pytest.mark.parametrize("accused", [None, 0, 2])
    def test_a_counter_wins_if_either_of_the_accused_team_holds_four(self, accused):
        assert Kent.dealt(SEAT_2_HAS_FOUR).send(1, CounterKent(accused)).scores == [0, 1]

    def test_a_wrong_counter_gives_the_leg_to_the_accused_team_alone(self):
        assert Kent.dealt(NO_FOUR).send(1, CounterKent()).scores == [1, 0]
        assert Kent.dealt(THREE_TEAMS).send(0, CounterKent(2)).scores == [0, 0, 1]
        assert Kent.dealt(THREE_TEAMS).send(0, CounterKent(1)).scores == [1, 0, 0]

    @pytest.mark.parametrize("accused", [None, 0, 3, 6, -1])
    def test_with_three_teams_a_counter_must_name_an_opponent(self, accused):
        refusal = Kent.dealt(THREE_TEAMS).refusal(0, CounterKent(accused))
        assert str(refusal) == (
            "INVALID_MOVE: move.counterKent.seat must be an opposing seat: 1, 2, 4 or 5"
        )

    def test_nothing_that_others_see_betrays_a_four(self):
        four, none = Kent.dealt(SEAT_2_HAS_FOUR), Kent.dealt(NO_FOUR)
        assert four.view.public == none.view.public
        assert [four.seat(seat) for seat in (0, 1, 3)] == [none.seat(seat) for seat in (0, 1, 3)]

    def test_a_race_goes_on_with_the_next_dealer(self):
        game = Kent.dealt(SEAT_2_HAS_FOUR, race=2).send(0, CallKent())
        assert (game.outcome, game.scores, game.board.leg, game.board.dealer) == (
            None,
            [1, 0],
            2,
            0,
        )
        assert game.send(1, CallKent()).outcome == ([0], [1], "race won")

    def test_when_a_team_resigns_the_others_with_most_legs_win(self):
        game = Kent.dealt(THREE_TEAMS, race=3).send(1, CallKent()).send(5, PassTable())
        assert game.send(5, engine.Resign()).outcome == ([1], [2], "resignation")


def test_the_fullest_table_with_the_largest_counters_seals_within_512_characters():
    game, most = Kent("kent", 8, seed="s" * 64, deck="french", race=99), 2**31 - 1
    for seat in range(8):
        game.swap(seat, game.hand(seat), game.table).send(seat, Signal(16))
    game.all_pass().arrange(passed=tuple(range(7)), scores=(98,) * 4, leg=most, table_version=most)
    assert len(game.match.state.taken_openly) == 32
    assert len(Keyring([bytes(32)]).seal(replace(game.match, revision=most, resigned=7))) <= 512


class TestRaces:
    """Both moves are made from one state. The first is stored; the second is sent again."""

    @pytest.mark.parametrize(("fast", "slow"), [(0, 1), (1, 0)])
    def test_two_seats_reach_for_one_card(self, fast, slow):
        game = Kent.dealt(NO_FOUR)
        moves = [game.offer(0, "2", "11"), game.offer(1, "4 4", "3 11")]
        assert "11-coins" in engine.play(game.match, slow, moves[slow]).events.public[0].took
        game.send(fast, moves[fast])
        assert game.refusal(slow, moves[slow]).reason == "CARD_NOT_ON_TABLE"
        assert game.hand(slow) == NO_FOUR[slow]

    def test_two_seats_reach_for_different_cards_and_both_get_them(self):
        game = Kent.dealt(NO_FOUR)
        first, second = game.offer(0, "2", "1"), game.offer(1, "4", "3")
        assert game.send(0, first).send(1, second).table == "2 4 7 11"

    def test_passes_do_not_race_with_each_other(self):
        game = Kent.dealt(NO_FOUR)
        for seat in range(4):
            game.send(seat, PassTable(1))
        assert game.board.table_version == 2

    @pytest.mark.parametrize(
        "overtake",
        [
            pytest.param(lambda game: game.swap(0, "2", "1"), id="a swap"),
            pytest.param(Kent.all_pass, id="a new table"),
            pytest.param(lambda game: game.send(0, CallKent()), id="a new leg"),
        ],
    )
    def test_a_late_pass_cannot_land_on_another_table(self, overtake):
        game = Kent.dealt(NO_FOUR, race=2)
        (late,) = [move for move in game.seat(1).legal_moves if isinstance(move, PassTable)]
        assert overtake(game).refusal(1, late).reason == "STALE_MOVE"

    def test_no_late_move_can_land_on_the_next_leg(self):
        game = Kent.dealt(SEAT_2_HAS_FOUR, race=2)
        late = game.seat(1).legal_moves
        game.send(0, CallKent(1))
        assert [game.refusal(1, move).reason for move in late] == ["STALE_MOVE"] * 6

    def test_a_call_is_not_made_late_by_a_swap(self):
        game = Kent.dealt(SEAT_2_HAS_FOUR).swap(1, "4", "3")
        assert game.send(0, CallKent(1)).scores == [1, 0]

    def test_a_table_or_leg_still_to_come_is_refused_too(self):
        for move in (PassTable(2), PassTable(0), CallKent(2), CounterKent(leg=0)):
            assert Kent.dealt(NO_FOUR).refusal(1, move).reason == "STALE_MOVE"
