"""Hez2's rules. Suits matter here, so cards are written out, and seat 0 is on turn."""

import pytest

import ronda_engine as engine
from ronda_engine.core.cards import SPANISH
from tests.support.matches import Sitting, rank

DECK = SPANISH.deck.cards


class Hez2(Sitting):
    @classmethod
    def at(cls, *hands, top="5-coins", stock="12-clubs", rest_to=None, **options):
        """Cards that are not named lie under the top card, or are in the hand `rest_to`."""
        held = [hand.split() for hand in hands]
        named = {top, *stock.split(), *(card for hand in held for card in hand)}
        rest = [card for card in DECK if card not in named]
        if rest_to is not None:
            held[rest_to], rest = held[rest_to] + rest, []
        position = engine.Position(
            hands=[engine.Holding(hand) for hand in held], table=[*rest, top], stock=stock.split()
        )
        return cls("hez2", len(hands), setup=engine.Setup(position=position), **options)

    def play(self, text):
        """Makes each move for the seat on turn: `5-cups`, `7-coins>cups` or `pick`."""
        for word in text.split():
            self.send(self.turn, move_of(word))
        return self

    def refuses(self, word):
        return self.refusal(self.turn, move_of(word)).reason

    @property
    def held(self):
        return list(self.board.hand_sizes)

    @property
    def skipped(self):
        return [event.seat for event in self.all("TurnLost")]


def move_of(word):
    return engine.PickUp() if word == "pick" else engine.Discard(*word.split(">"))


def deck_from(*top):
    return [*top, *(card for card in DECK if card not in top)]


class TestDealing:
    def test_cards_go_round_one_at_a_time_and_the_next_starts_the_pile(self):
        deck = deck_from(*(f"{n}-{suit}" for n in "345" for suit in ("cups", "clubs")), "6-coins")
        game = Hez2("hez2", 2, setup=engine.Setup(dealer=0, deck=deck), hand=3)
        assert game.seat(1).hand == ("3-cups", "4-cups", "5-cups")
        assert game.seat(0).hand == ("3-clubs", "4-clubs", "5-clubs")
        assert (game.board.top_card, game.board.suit) == ("6-coins", "coins")
        assert (game.board.stock_size, game.turn) == (33, 1)

    def test_the_pile_never_starts_with_a_1_2_or_7(self):
        tops = {rank(Hez2("hez2", 6, seed=str(seed)).board.top_card) for seed in range(80)}
        assert tops == {"3", "4", "5", "6", "10", "11", "12"}

    @pytest.mark.parametrize("card", ["1-cups", "2-cups", "7-cups"])
    def test_a_prepared_deck_that_would_turn_one_is_refused(self, card):
        with pytest.raises(engine.Malformed, match=r"INVALID_SETUP: setup.deck\[8\]"):
            Hez2("hez2", setup=engine.Setup(deck=deck_from(*DECK[-8:], card)))

    @pytest.mark.parametrize(("seats", "most"), [(4, 6), (5, 5), (6, 4)])
    def test_at_most_27_cards_are_dealt(self, seats, most):
        assert Hez2("hez2", seats, hand=most).held == [most] * seats
        with pytest.raises(engine.Malformed, match=f"INVALID_OPTION: options.hand .* or {most}$"):
            Hez2("hez2", seats, hand=most + 1)

    def test_a_match_is_in_a_format_that_earlier_releases_refuse(self):
        assert engine.state_format(Hez2("hez2").match) == 3

    @pytest.mark.parametrize("name", ["hezz2", "hez-jouj", " Hez2"])
    def test_its_other_names(self, name):
        assert Hez2(name).match.ruleset == "hez2"


class TestDiscarding:
    def test_a_card_follows_the_rank_or_the_suit(self):
        game = Hez2.at("5-cups 3-swords 6-coins", "3-cups 4-clubs")
        assert game.refuses("3-swords") == "CARD_DOES_NOT_MATCH"
        game.play("5-cups 3-cups")
        assert (game.turn, game.board.top_card, game.board.suit) == (0, "3-cups", "cups")
        assert game.held == [2, 1]

    def test_a_draw_ends_the_turn_even_if_the_card_fits_and_only_its_seat_sees_it(self):
        game = Hez2.at("3-coins", "4-clubs", stock="11-coins 6-clubs").play("pick")
        assert (game.turn, game.held, game.board.stock_size) == (1, [2, 1], 1)
        assert (game.secrets(0), game.secrets(1)) == (["CardsReceived 11"], [])

    def test_a_7_must_fit_and_name_a_suit_and_another_7_goes_on_it(self):
        game = Hez2.at("7-coins 7-clubs 4-cups", "7-cups 6-coins", "3-swords")
        assert game.refuses("7-clubs>cups") == "CARD_DOES_NOT_MATCH"
        assert game.refuses("7-coins") == "INVALID_MOVE"
        assert game.play("7-coins>swords").event("Discarded").suit == "swords"
        assert game.refuses("6-coins") == "CARD_DOES_NOT_MATCH"
        game.play("7-cups>clubs")
        assert (game.turn, game.board.top_card, game.board.suit) == (2, "7-cups", "clubs")

    def test_a_wild_7_fits_any_suit(self):
        game = Hez2.at("7-clubs 4-cups", "6-coins", sevens="wild").play("7-clubs>cups")
        assert game.board.suit == "cups"

    @pytest.mark.parametrize("suit", ["Oros", " deniers ", "الذهب"])
    def test_a_suit_is_read_as_players_write_it(self, suit):
        game = Hez2.at("7-cups 4-cups", "6-coins", top="5-cups")
        assert game.send(0, engine.Discard("07 Copas", suit)).board.suit == "coins"

    def test_an_empty_suit_is_no_suit(self):
        assert Hez2.at("6-coins 4-cups", "6-cups").play("6-coins>").event("Discarded").suit is None

    def test_the_faults_come_in_order_and_a_suit_fault_does_not_tell_the_card(self):
        game = Hez2.at("4-cups", "6-coins")
        suits = [game.refusal(0, move_of(one)) for one in ("6-cups>cups", "7-cups", "7-cups>tea")]
        assert {(one.reason, one.detail) for one in suits} == {("INVALID_MOVE", suits[0].detail)}
        assert game.refuses("6-cups") == "CARD_NOT_IN_HAND"

    def test_the_legal_moves_have_a_7_for_each_suit_and_end_with_picking_up(self):
        moves = Hez2.at("7-coins 5-cups 4-cups", "6-coins").seat(0).legal_moves
        listed = "5-cups 7-coins>coins 7-coins>cups 7-coins>swords 7-coins>clubs pick"
        assert moves == tuple(map(move_of, listed.split()))

    def test_a_timeout_picks_up_even_with_a_card_that_fits(self):
        game = Hez2.at("3-coins", "4-clubs").send(0, engine.Timeout())
        assert (game.told, game.held) == ("TimedOut PickedUp", [2, 1])


class TestTwos:
    def test_they_add_up_until_a_seat_takes_them_all(self):
        hands = "2-coins 3-coins", "2-cups 3-cups", "3-swords 4-swords"
        game = Hez2.at(*hands, stock="3-clubs 4-clubs 5-clubs 6-clubs").play("2-coins 2-cups")
        assert (game.turn, game.board.penalty) == (2, 4)
        game.play("pick")
        assert (game.turn, game.held, game.board.penalty) == (0, [1, 1, 6], 0)
        assert (game.told, game.board.stock_size) == ("PickedUp", 0)

    def test_nothing_but_a_2_answers_one_and_it_need_not(self):
        hands = "2-coins 3-cups", "2-cups 7-coins 4-coins"
        game = Hez2.at(*hands, stock="5-clubs 6-clubs", sevens="wild").play("2-coins")
        assert game.refuses("7-coins>cups") == game.refuses("4-coins") == "CARD_DOES_NOT_MATCH"
        assert (game.play("pick").turn, game.held) == (0, [1, 5])

    def test_a_2_that_has_been_paid_is_matched_like_any_card(self):
        game = Hez2.at("2-coins 3-coins 4-cups", "4-clubs").play("2-coins pick 3-coins")
        assert (game.board.top_card, game.board.penalty) == ("3-coins", 0)


class TestOnes:
    def test_with_two_seats_its_player_moves_again(self):
        game = Hez2.at("1-coins 6-coins", "1-cups 4-clubs").play("1-coins")
        assert (game.skipped, game.turn, game.seat(0).awaited_since) == ([1], 0, 1)
        game.play("6-coins")
        assert (game.outcome, game.scores) == (([0], [1], "first out"), [1, 0])

    def test_answered_1s_skip_as_many_seats(self):
        hands = "1-coins 3-coins", "1-cups 3-cups", "1-swords 3-swords", "4-clubs"
        game = Hez2.at(*hands, ones="answered").play("1-coins")
        assert game.refuses("3-cups") == "CARD_DOES_NOT_MATCH"
        assert game.play("1-cups").board.ones == 2
        game.play("pick")
        assert (game.skipped, game.turn, game.board.ones) == ([2, 3], 0, 0)
        assert (game.held, game.board.stock_size) == ([1, 1, 2, 1], 1)

    def test_they_never_skip_the_seat_that_laid_the_last(self):
        game = Hez2.at("1-coins 3-coins", "1-cups 3-cups", ones="answered")
        assert (game.play("1-coins 1-cups pick").skipped, game.turn) == ([0], 1)

    def test_a_seat_with_no_1_is_still_asked(self):
        game = Hez2.at("1-coins 3-coins", "4-coins", ones="answered").play("1-coins")
        assert (game.turn, game.seat(1).legal_moves) == (1, (engine.PickUp(),))


class TestTheStock:
    def test_the_pile_becomes_the_stock_only_when_a_card_is_wanted(self):
        game = Hez2.at("2-cups", "4-clubs").play("pick")
        assert (game.told, game.board.stock_size) == ("PickedUp", 0)
        game.play("pick")
        assert (game.told, game.event("StockRemade").stock_size) == ("StockRemade PickedUp", 36)
        assert (game.board.top_card, game.board.pile_size, game.held) == ("5-coins", 1, [2, 2])

    def test_a_penalty_takes_the_old_stock_first(self):
        game = Hez2.at("2-coins 3-cups", "4-clubs").play("2-coins pick")
        assert "12-clubs" in game.seat(1).hand
        assert game.held == [1, 3]

    def test_a_short_penalty_lapses_and_passes_all_round_block_the_match(self):
        game = Hez2.at("2-coins 3-cups", "", stock="", rest_to=1).play("2-coins pick")
        assert (game.event("PickedUp").count, game.board.penalty) == (1, 0)
        assert game.play("pick").outcome is None
        game.play("pick")
        assert (game.outcome, game.held) == (([0], [1], "blocked"), [1, 38])
        assert game.points == ["side 0 +1 fewer cards"]

    def test_a_discard_starts_the_passes_again(self):
        game = Hez2.at("3-cups 4-cups", "", stock="", rest_to=1).play("pick 6-coins pick pick")
        assert game.outcome is None

    def test_passes_before_a_seat_goes_out_do_not_block_those_still_in(self):
        game = Hez2.at("3-cups", "", "6-coins", stock="", rest_to=1, play_for="places")
        assert game.play("pick pick 6-coins").outcome is None


class TestEnding:
    def test_the_first_out_wins_and_its_card_has_no_effect(self):
        game = Hez2.at("2-coins", "4-cups", "7-coins").play("2-coins")
        assert (game.outcome, game.scores) == (([0], [1, 2], "first out"), [2, 0, 0])
        assert game.board.penalty == 0

    def test_for_places_a_last_2_still_bites(self):
        game = Hez2.at("2-coins", "4-cups", "7-coins", stock="3-clubs 6-clubs", play_for="places")
        game.play("2-coins pick 7-coins>cups")
        assert (game.outcome, game.scores) == (([0], [1], "one seat left"), [2, 0, 1])
        assert game.held == [0, 3, 0]

    def test_for_places_a_last_1_still_skips(self):
        game = Hez2.at("1-coins", "4-coins", "3-coins", play_for="places").play("1-coins")
        assert (game.skipped, game.turn) == ([1], 2)
        assert game.play("3-coins").scores == [2, 0, 1]

    def test_a_1_skips_the_next_seat_that_is_still_in(self):
        hands = "3-coins", "4-cups", "6-cups", "1-coins 4-clubs"
        game = Hez2.at(*hands, play_for="places").play("3-coins pick pick 1-coins")
        assert (game.skipped, game.turn) == ([1], 2)

    @pytest.mark.parametrize(
        ("hands", "play_for", "scores", "winners", "losers"),
        [
            (["", "4-cups", "4-clubs 6-clubs"], "first-out", [2, 1, 0], [0], [1, 2]),
            (["", "4-cups", "4-clubs 6-clubs"], "places", [2, 1, 0], [0], [2]),
            (["", "", "4-clubs"], "first-out", [1, 1, 0], [0, 1], [2]),
            (["", "", ""], "first-out", [0, 0, 0], [0, 1, 2], []),
            (["", "", ""], "places", [0, 0, 0], [0, 1, 2], []),
        ],
    )
    def test_the_thousandth_move_stops_the_match(self, hands, play_for, scores, winners, losers):
        first, second, third = hands
        game = Hez2.at(
            f"3-coins 3-cups {first}", f"3-swords {second}", f"3-clubs {third}", play_for=play_for
        )
        game.arrange(turns=999).play("3-coins")
        assert (game.scores, game.outcome) == (scores, (winners, losers, "turn limit"))

    def test_a_seat_that_is_out_wins_a_stopped_match_alone(self):
        game = Hez2.at("3-coins", "4-cups", "4-clubs", "6-cups 6-clubs", play_for="places")
        game.arrange(turns=998).play("3-coins")
        assert game.outcome is None
        game.play("pick")
        assert (game.scores, game.outcome) == ([3, 0, 2, 0], ([0], [1, 3], "turn limit"))


class TestPositions:
    @pytest.mark.parametrize("top", ["1-coins", "2-coins", "7-coins"])
    def test_the_top_card_has_no_effect(self, top):
        game = Hez2.at("3-coins 4-cups", "4-clubs", top=top, ones="answered")
        assert game.play("3-coins").turn == 1

    def test_it_needs_a_pile(self):
        position = engine.Position(hands=[engine.Holding(count=2)] * 2)
        with pytest.raises(engine.Malformed, match=r"setup\.position\.table must hold the pile"):
            Hez2("hez2", setup=engine.Setup(position=position))

    @pytest.mark.parametrize(
        ("move", "has_one"),
        [
            ("3-coins", True),
            ("7-coins>coins", True),
            ("7-coins>cups", False),
            ("2-coins", False),
            ("1-coins", False),
            ("pick", False),
        ],
    )
    def test_there_is_none_while_anything_is_pending(self, move, has_one):
        game = Hez2.at("1-coins 2-coins 3-coins 7-coins", "", stock="", rest_to=1, ones="answered")
        assert (engine.setup_of(game.play(move).match) is not None) == has_one
