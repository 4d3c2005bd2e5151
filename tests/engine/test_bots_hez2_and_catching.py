"""How the bots choose in Hez2, and how they declare and catch in Ronda."""

from collections import Counter
from itertools import islice

import pytest

import ronda_engine as engine
from ronda_engine.games.ronda.events import CatchCalled
from tests.engine.test_hez2 import Hez2, move_of
from tests.engine.test_ronda_catching import HARMLESS, MOROCCO, dealt


def choices(game, level, tries=20):
    return Counter(
        engine.suggest(game.match, game.turn, level=level, seed=str(seed)) for seed in range(tries)
    )


class TestHez2:
    def test_easy_discards_any_card_that_fits_and_picks_up_only_without_one(self):
        game = Hez2.at("2-coins 5-cups 7-coins 4-clubs", "6-cups")
        assert {move.card for move in choices(game, "easy")} == {"2-coins", "5-cups", "7-coins"}
        assert set(choices(Hez2.at("4-clubs", "6-cups"), "easy")) == {engine.PickUp()}

    @pytest.mark.parametrize(
        ("hand", "rival", "move"),
        [
            ("3-coins 7-coins 4-clubs", "6-cups 10-cups 11-cups", "3-coins"),
            ("7-coins 4-clubs 6-clubs", "6-cups 10-cups 11-cups", "7-coins>clubs"),
            ("2-coins 3-coins 4-clubs", "6-cups", "2-coins"),
        ],
        ids=["keeps its 7", "names its own suit", "attacks a short hand"],
    )
    def test_hard(self, hand, rival, move):
        game = Hez2.at(hand, rival, stock="6-coins 10-coins 10-clubs 11-clubs")
        assert set(choices(game, "hard")) == {move_of(move)}

    @pytest.mark.parametrize(("unseen", "move"), [("coins", "5-cups"), ("cups", "3-coins")])
    def test_hard_leads_to_the_suit_that_it_has_seen_run_out(self, unseen, move):
        game = Hez2.at("3-coins 5-cups", "4-clubs", stock=f"6-{unseen} 10-{unseen}")
        assert set(choices(game, "hard")) == {move_of(move)}

    def test_hard_beats_easy(self):
        won = 0
        for number in range(400):
            match, seat = engine.start("hez2", seed=str(number // 2)).match, number % 2
            *_, last = engine.play_bots(match, {seat: "hard", 1 - seat: "easy"})
            won += engine.ending(last.match).winners == (seat,)
        assert won > 0.56 * 400


class TestCatching:
    def test_a_higher_level_catches_more_often_and_hard_always(self):
        # With one card left there is nothing else to think about.
        game = dealt(HARMLESS, "4 4 6 7").play("1 6 10 4 12 4")
        caught = [choices(game, level, 100)[engine.CatchSet(1)] for level in (1, 3, 5, 8, 10)]
        assert 0 < caught[0] < caught[1] < caught[2] < caught[3] < caught[4] == 100

    @pytest.mark.parametrize("until", ["broken", "first-card"])
    def test_bots_expose_no_set_and_catch_only_one_that_is_exposed(self, until):
        """Seat 0 never declares, and the bots face it and each other."""
        options, catches = {"catching": True, "declare-until": until, "target": 1000}, []
        match = engine.start(MOROCCO, seed="tea", seat_count=4, options=options).match
        while match.revision < 400:
            if engine.awaiting(match) == (0,):
                match = engine.play(match, 0, engine.legal_moves(match, 0)[0]).match
            for step in engine.play_bots(match, {1: 5, 2: 1, 3: 4}):
                match = step.match
                catches += [one for one in step.events.public if isinstance(one, CatchCalled)]
        assert {(one.accused, one.worth > 0) for one in catches} == {(0, True)}

    @pytest.mark.parametrize("level", range(1, 11))
    def test_every_level_declares_even_a_set_that_will_lose(self, level):
        game = dealt("12 12 12 7", "1 1 3 5").play("declare 7")
        (step,) = islice(engine.play_bots(game.match, {1: level}), 1)
        assert step.move == engine.Declare()

    def test_a_review_passes_over_catches(self):
        game = dealt(HARMLESS, "4 4 6 7").play("1 4 10 4")
        moves = [(0, engine.CatchSet(1)), (0, game.seat(0).legal_moves[0])]
        assert [one.index for one in engine.review(game.match, moves, 0)] == [1]
