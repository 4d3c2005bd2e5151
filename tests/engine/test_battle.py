"""Battle: flips, ties and short stacks. A stack is written top first."""

from itertools import pairwise

import pytest

import ronda_engine as engine
from ronda_engine.core.cards import FRENCH, names
from tests.support.matches import Sitting, dealing_singly, holding, ranks


class Battle(Sitting):
    @classmethod
    def at(cls, *stacks, **options):
        """Cards that are not named are left out of the test."""
        game = cls("battle", **options)
        return game.arrange(stacks=holding(game, stacks, sort=False)[0])

    def flip(self, times=1):
        for seat in (0, 1) * times:
            self.send(seat, engine.Flip())
        return self

    @property
    def stacks(self):
        return [ranks(names(stack)) for stack in self.match.state.stacks]


@pytest.mark.parametrize(("options", "half"), [({}, 26), ({"deck": "spanish"}, 20)])
def test_each_seat_gets_half_the_deck_and_sees_none_of_it(options, half):
    game = Battle("battle", **options)
    assert (game.scores, game.board.stack_sizes) == ([half, half], (half, half))
    assert [(seat.hand, seat.events) for seat in game.view.seats] == [((), ())] * 2


def test_the_first_card_dealt_is_the_top_of_the_stack():
    game = Battle("battle", setup=engine.Setup(deck=dealing_singly(FRENCH, ["2 3", "4 5"])))
    assert [stack[:3] for stack in game.stacks] == ["2 3", "4 5"]


@pytest.mark.parametrize("first", [0, 1])
def test_either_seat_flips_first_and_its_card_shows_at_once(first):
    game = Battle.at("9 2", "4 3").send(first, engine.Flip())
    assert ranks(game.board.laid[first].face_up) == "94"[first]
    assert (game.awaiting, game.scores) == ([1 - first], [2, 2])
    assert game.refusal(first, engine.Flip()).reason == "NOT_YOUR_TURN"
    assert game.send(1 - first, engine.Flip()).stacks == ["2 9 4", "3"]
    assert (game.points, game.board.turns) == (["side 1 -1 cards", "side 0 +1 cards"], 1)


@pytest.mark.parametrize(
    ("deck", "ranking", "high_to_low"),
    [
        ("french", "queen-high", "q k j 10 9 8 7 6 5 4 3 2 a"),
        ("french", "ace-high", "a k q j 10 9 8 7 6 5 4 3 2"),
        ("spanish", "queen-high", "10 12 11 7 6 5 4 3 2 1"),
        ("spanish", "ace-high", "1 12 11 10 7 6 5 4 3 2"),
    ],
)
def test_the_order_of_ranks(deck, ranking, high_to_low):
    for high, low in pairwise(high_to_low.split()):
        assert Battle.at(high, low, deck=deck, ranking=ranking).flip().scores == [2, 0]
        assert Battle.at(low, high, deck=deck, ranking=ranking).flip().scores == [0, 2]


def test_after_a_tie_one_card_goes_face_down_and_the_next_decides():
    game = Battle.at("7 q 2 5", "7 3 9 6").flip()
    assert (game.told, game.awaiting, game.board.turns) == ("Flipped Tied", [0, 1], 0)
    laid = game.send(0, engine.Flip()).board.laid[0]
    assert (ranks(laid.face_up), laid.face_down, game.event("Flipped").face_down) == ("7 2", 1, 1)
    game.send(1, engine.Flip())
    assert (game.stacks, game.board.turns) == (["5", "6 7 3 9 7 q 2"], 1)


def test_ties_repeat_and_are_all_one_turn():
    game = Battle.at("7 2 8 3 9 4 k", "7 5 8 6 9 10 j 5").flip(3)
    assert (game.board.ties, game.scores) == (3, [7, 8])
    assert (game.flip().event("TurnWon").count, game.board.turns, game.board.ties) == (14, 1, 0)
    assert game.stacks == ["7 2 8 3 9 4 k 7 5 8 6 9 10 j", "5"]


def test_face_down_cards_are_never_shown():
    one, other = Battle.at("7 q 2 5", "7 3 9 6"), Battle.at("7 4 2 5", "7 k 9 6")
    for seat in (0, 1, 0, 1):
        assert one.send(seat, engine.Flip()).view == other.send(seat, engine.Flip()).view


@pytest.mark.parametrize(
    ("stacks", "short"),
    [
        pytest.param(["7", "7 2 3"], 0, id="no card left"),
        pytest.param(["7 2 3", "7 q"], 1, id="one card left"),
        pytest.param(["7 2", "7"], 1, id="both short, so the shorter"),
    ],
)
def test_a_seat_too_short_for_a_tie_gives_up_all_its_cards(stacks, short):
    game = Battle.at(*stacks).flip()
    assert game.told == "Flipped Tied RanShort TurnWon MatchEnded"
    assert (game.scores[short], game.outcome) == (0, ([1 - short], [short], "all cards"))


def test_two_cards_are_enough_for_a_tie():
    assert Battle.at("7 2 q", "7 3 4 5").flip(2).scores == [6, 1]


def test_stacks_that_tie_to_the_last_card_are_a_draw():
    same = " ".join([*FRENCH.ranks] * 2)
    game = Battle("battle", setup=engine.Setup(deck=dealing_singly(FRENCH, [same, same]))).flip(13)
    assert (game.scores, game.outcome) == ([26, 26], ([0, 1], [], "both short"))


def test_a_last_card_on_the_table_has_not_lost_yet():
    game = Battle.at("q", "2 3").send(0, engine.Flip())
    assert (game.scores, game.outcome) == ([1, 2], None)
    assert game.send(1, engine.Flip()).flip().outcome == ([0], [1], "all cards")


def test_at_the_turn_limit_more_cards_win_or_it_is_a_draw():
    assert Battle.at("9 9 2", "4 4 3", max_turns=2).flip(2).outcome == ([0], [1], "turn limit")
    assert Battle.at("9 2 2", "4 4 3", max_turns=2).flip(2).outcome == ([0, 1], [], "turn limit")


def test_the_turn_limit_ends_play_that_would_cycle_for_ever():
    game = Battle.at("2 5", "6 3 4")
    positions = {tuple(game.flip().stacks) for _ in range(2000)}
    assert len(positions) < 50
    assert game.outcome[2] == "turn limit"


def test_a_timeout_flips():
    assert Battle.at("9 2", "4 3").send(1, engine.Timeout()).told == "TimedOut Flipped"
