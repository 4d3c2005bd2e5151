"""Sota: shedding, drawing blind, and always coming to an end."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine.core.cards import names
from tests.support.matches import Sitting, dealing_singly, holding, rank, ranks

FOURS, PAIRS = "sota-messkhota", "sotta"


class Sota(Sitting):
    @classmethod
    def at(cls, ruleset, *hands, **options):
        """Seat 0 draws from seat 1. Cards that are not named are left out of the test."""
        game = cls(ruleset, len(hands), **options)
        scores = (0,) * len(hands)
        held = holding(game, hands)[0]
        return game.arrange(hands=held, turn=0, shed=b"", out=(), scores=scores)

    @classmethod
    def dealt(cls, ruleset, *hands, **options):
        preset = engine.RULESETS[ruleset]
        deck = dealing_singly(preset.game.pack(preset.rules), hands)
        return cls(ruleset, len(hands), setup=engine.Setup(deck=deck), **options)

    def draw(self, wanted):
        """Draws at a position where that rank happens to lie."""
        seat, before = self.turn, self.match
        for move in self.seat(seat).legal_moves:
            self.match = before
            if self.send(seat, move).secrets(seat) == [f"CardsReceived {wanted}"]:
                return self
        raise AssertionError(f"no {wanted} to draw")

    @property
    def shed(self):
        return [f"seat {one.seat}: {ranks(one.cards)}" for one in self.all("SetShed")]


@pytest.mark.parametrize(
    ("ruleset", "options", "odd"),
    [
        (FOURS, {}, "11-coins"),
        (PAIRS, {}, "10-coins"),
        (FOURS, {"odd_card": "10 oros"}, "10-coins"),
    ],
)
def test_37_cards_are_dealt_with_one_left_of_the_odd_rank(ruleset, options, odd):
    game = Sota(ruleset, 5, **options)
    assert game.event("Dealt").counts == (8, 8, 7, 7, 7)
    assert [card for card in game.view.public.deck.cards if rank(card) == rank(odd)] == [odd]


def test_four_kings_are_shed_after_the_deal_but_three_sevens_are_kept():
    game = Sota.dealt(FOURS, "12 12 12 12", "7 7 7 1", "7 2 3 4", "1 2 3 4", "1 2 3 4", "5 5 6 6")
    assert game.shed == ["seat 0: 12 12 12 12"]
    assert "7 7 7" in game.hand(1)


def test_with_pairs_three_shed_two_and_four_shed_two_pairs():
    hands = ["1 1 1 2 2 2 2", "3 4 5 6 7 11", "3 4 5 6 7 11", "3 4 5 6 7 12", "3 4 5 6 11 12"]
    game = Sota.dealt(PAIRS, *hands, "1 7 10 11 12 12")
    assert game.shed == ["seat 0: 1 1", "seat 0: 2 2", "seat 0: 2 2", "seat 5: 12 12"]
    assert game.hand(0) == "1"


def test_which_two_of_three_are_shed_says_nothing_of_the_third():
    hands = ["1 1 1", "1 2 3", "2 3 4", "2 3 4", "2 3 4", "4 5 6"]
    kept = {Sota.dealt(PAIRS, *hands, seed=str(seed)).cards(0, "1") for seed in range(30)}
    assert len(kept) == 3


def test_a_hand_emptied_by_the_deal_is_out_before_the_first_draw():
    hands = ["1 1 2 2 3 3 4 4", "5 6 7 11 12 1 10 2", "5 6 7 11 12 1 3", "5 6 7 11 12 2 4"]
    game = Sota.dealt(PAIRS, *hands, "5 6 7 11 12 3 4")
    assert (game.points, game.turn, game.board.giver) == (["side 0 +4 went out"], 1, 2)


def test_a_seat_draws_from_the_next_and_only_those_two_learn_the_card():
    game = Sota.at(PAIRS, "1 2", "3 4 10", "1 2 3 4").draw("10")
    assert [game.secrets(seat) for seat in range(3)] == [
        ["CardsReceived 10"],
        ["CardsGiven 10"],
        [],
    ]
    assert (game.told, game.hand(0), game.turn, game.board.giver) == ("CardDrawn", "1 2 10", 1, 2)


def test_position_betrays_nothing():
    drawn = {position: Counter() for position in range(3)}
    for seed in map(str, range(300)):
        game = Sota.at(PAIRS, "1 2", "3 4 10", "1 2 3 4", seed=seed)
        for position, counts in drawn.items():
            (_, received) = engine.play(game.match, 0, engine.Draw(position)).events.private
            counts[rank(*received.secret.cards)] += 1
    assert all(70 < counts[card] < 130 for counts in drawn.values() for card in ("3", "4", "10"))


def test_a_hand_is_shuffled_anew_before_each_draw():
    game = Sota.at(PAIRS, "1 2", "3 4 10", "1 2 3 4")
    start, places = game.match, set()
    for revision in range(20):
        game.match = replace(start, revision=revision)
        places.add(game.draw("10").event("CardDrawn").position)
    assert places == {0, 1, 2}


def test_every_position_is_listed_and_no_other_is_accepted():
    game = Sota.at(PAIRS, "1 2", "3 4 10", "1 2 3 4")
    assert game.seat(0).legal_moves == (engine.Draw(0), engine.Draw(1), engine.Draw(2))
    for position in (-1, 3):
        refusal = game.refusal(0, engine.Draw(position))
        assert str(refusal) == "INVALID_MOVE: move.draw.position must be from 0 to 2"


def test_a_set_completed_by_a_draw_is_shed_at_once():
    game = Sota.at(FOURS, "5 5 5 1", "5 11", "1 1 1").draw("5")
    assert (game.shed, ranks(game.board.shed)) == (["seat 0: 5 5 5 5"], "5 5 5 5")


def test_a_seat_whose_last_card_is_drawn_is_out_and_is_skipped():
    game = Sota.at(PAIRS, "1 2", "3", "1 2", "3 10").draw("3")
    assert (game.points, game.turn) == (["side 1 +3 went out"], 2)
    assert game.draw("10").draw("1").board.giver == 2
    assert game.refusal(1, engine.Resign()).reason == "NOT_YOUR_TURN"


def test_seats_that_go_out_in_one_step_score_alike():
    game = Sota.at(PAIRS, "1", "1", "2 10", "2").draw("1")
    assert (game.scores, game.turn) == ([2, 2, 0, 0], 2)


def test_the_seat_left_with_the_odd_card_alone_loses():
    game = Sota.at(PAIRS, "1", "1 2", "2 10").draw("1").draw("2")
    assert (game.scores, game.outcome) == ([2, 1, 0], ([0, 1], [2], "one seat left"))
    assert (game.hand(2), game.board.giver) == ("10", None)


def test_fours_turn_to_pairs_when_patience_runs_out_and_every_hand_sheds():
    game = Sota.at(FOURS, "1 1 2", "2 2 11", "1 1 2", patience=2).draw("11")
    assert (game.board.set_size, game.board.dry_draws) == (4, 1)
    game.draw("1")
    assert game.told.startswith("CardDrawn TurnedToPairs")
    assert (game.shed, game.board.set_size) == (["seat 0: 1 1", "seat 1: 2 2"], 2)
    assert game.draw("2").shed == ["seat 2: 2 2"]


def test_a_shed_renews_patience():
    game = Sota.at(FOURS, "1 2", "5 5 5 2 11", "5 1 1 1 2 2", patience=2).draw("11").draw("5")
    assert (game.board.set_size, game.board.dry_draws) == (4, 0)


def test_a_timeout_draws():
    game = Sota.at(PAIRS, "1 2", "3 4 10", "1 2 3 4").send(0, engine.Timeout())
    assert game.told == "TimedOut CardDrawn"


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
@pytest.mark.parametrize("ruleset", [FOURS, PAIRS])
def test_every_match_ends_with_the_odd_card_alone(ruleset, seats):
    """Two thousand matches in all."""
    luck = random.Random(seats)
    for number in range(250):
        match, _ = engine.start(ruleset, seed=f"{ruleset} {seats} {number}", seat_count=seats)
        while (ended := engine.ending(match)) is None:
            assert match.revision < 1000
            state = match.state
            move = engine.Draw(luck.randrange(len(state.hands[state.giver])))
            match, _ = engine.play(match, state.turn, move)
        (loser,) = ended.losers
        odd = "11-coins" if ruleset == FOURS else "10-coins"
        assert names(b"".join(match.state.hands)) == engine.view(match).seats[loser].hand == (odd,)
