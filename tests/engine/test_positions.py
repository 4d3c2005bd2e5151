"""Starting in the middle of play: what each game takes, and what it refuses."""

import msgspec
import pytest

import ronda_engine as engine
from ronda_engine import Holding, Position, Setup
from ronda_engine.advice import knowledge_of
from ronda_engine.core.cards import names
from tests.support.matches import Ronda, Sitting, ranks

CLASSIC, MOROCCO, FAMILY = "ronda-classic", "ronda-morocco-play", "ronda-family"
TABLE = ["5-coins", "6-coins", "7-coins", "10-coins"]


def counts(*sizes):
    return [{"count": size} for size in sizes]


def started(ruleset, position, scores=(), **options):
    setup = Setup(scores=scores, position=msgspec.convert(position, Position))
    return Sitting(ruleset, len(position["hands"]), setup=setup, **options)


class TestRonda:
    def test_a_5_takes_the_row_5_6_7_10(self):
        game = Ronda.position(CLASSIC, ["5 1 2", "3 4 11"], "5 6 7 10")
        assert game.told == "RoundStarted Dealt"
        assert ranks(game.play("5").event("Captured").cards) == "5 6 7 10"
        assert game.points == ["side 0 +1 missa"]

    def test_the_hand_sizes_fix_the_turn_and_the_card_just_left_is_a_darba(self):
        game = Ronda.position(CLASSIC, ["1 2", "5 3 4"], "5 7", darba="5", piles=[3, 0])
        assert game.play("5").points == ["side 1 +1 darba"]

    def test_a_fresh_deal_has_its_sets_and_a_later_moment_has_none(self):
        assert Ronda.position(CLASSIC, ["5 5 1", "2 3 4"], "7 10 11 12").scores == [1, 0]
        assert Ronda.position(MOROCCO, ["5 5 1 2", "2 3 4 6"]).play("declare").told == "Declared"
        midway = Ronda.position(MOROCCO, ["5 5 1", "2 3 4"], "7 12")
        assert "entered midway" in midway.refusal(0, engine.Declare()).detail

    def test_sets_count_again_in_the_next_deal(self):
        stock = ["5-coins", "5-cups", "1-coins", "2-coins"]
        position = {"hands": counts(0, 1), "piles": counts(7, 0), "stock": stock}
        game = started(MOROCCO, position).send(1, engine.Timeout())
        assert engine.Declare() in game.seat(0).legal_moves

    def test_without_a_capture_the_dealer_takes_the_leftovers_and_no_bonus_is_paid(self):
        game = Ronda.position(MOROCCO, ["", "7"], "3", piles=[20, 18]).play("7")
        assert (game.event("LeftoversTaken").seat, game.points) == (1, [])

    def test_a_last_capture_without_a_rank_was_neither_a_1_nor_a_12(self):
        game = Ronda.position(MOROCCO, ["", "7"], "3", piles=[20, 18], last=(1, None))
        assert engine.setup_of(game.match).position.last_capture == engine.LastCapture(1)
        assert game.play("7").points == []

    def test_sides_may_be_level_above_the_target(self):
        game = Ronda.position(CLASSIC, ["5", "2"], "5", piles=[7, 0], scores=[43, 43])
        assert game.play("5").outcome == ([0], [1], "race won")

    def test_legs_already_won_count(self):
        position = {"hands": counts(0, 1), "piles": counts(39, 0), "legsWon": [1, 0]}
        game = started(CLASSIC, position, [30, 0], race=2)
        assert (game.board.leg, game.board.round) == (2, 1)
        assert game.send(1, engine.Timeout()).outcome == ([0], [1], "race won")

    def test_no_one_has_seen_the_cards_that_fill_a_pile_even_when_one_is_paid(self):
        hands = [{"cards": ["5-cups"]}, {"cards": ["2-cups"]}]
        piles = [{"cards": ["1-cups"], "count": 20}, {"count": 17}]
        game = started(FAMILY, {"hands": hands, "piles": piles, "table": ["5-coins"]})
        assert game.send(0, engine.Play("5-cups")).scores == [23, 16]
        seen = ("1-cups", "5-cups", "5-coins")
        assert names(knowledge_of(game.match, 1).shown.gone) == seen
        assert engine.setup_of(game.match).position.piles == (Holding(seen, 23), Holding((), 16))

    def test_some_moments_have_no_position(self):
        moments = {
            "an open chain": Ronda.position(
                MOROCCO, ["5", "2"], "5 7", darba="5", piles=[4, 0]
            ).play("5"),
            "a debt": Ronda.position(FAMILY, ["5", "2"], "5", piles=[7, 0]).play("5"),
            "a waiting set": Ronda.dealt(MOROCCO, ["5 5 1 2", "2 3 4 6"]).play("declare 1"),
            "a callable set": Ronda.dealt(MOROCCO, ["5 5 1 2", "2 3 4 6"]).play("1"),
            "a fresh deal with a set": Ronda.dealt(CLASSIC, ["5 5 1", "2 3 4"], "2 4 7 12"),
        }
        assert [name for name, game in moments.items() if engine.setup_of(game.match)] == []
        assert engine.setup_of(moments["a callable set"].play("3 5").match)
        assert engine.setup_of(moments["a fresh deal with a set"].play("1").match)


def test_in_sota_the_missing_cards_were_shed_and_a_set_in_hand_is_shed_at_once():
    hands = [["1-coins", "1-cups", "2-coins"], ["2-cups"], ["10-coins"]]
    game = started("sotta", {"hands": [{"cards": cards} for cards in hands], "turn": 2})
    assert (game.told, game.awaiting) == ("Dealt SetShed", [2])
    assert (game.board.hand_sizes, len(game.board.shed)) == ((1, 1, 1), 34)


def test_in_kent_the_named_stock_is_turned_next():
    stock = ["1-cups", "2-cups", "3-cups", "4-cups"]
    position = {"hands": counts(4, 4, 4, 4), "table": TABLE, "stock": stock, "legsWon": [0, 2]}
    game = started("kent", position, race=3)
    for seat in range(4):
        game.send(seat, engine.PassTable())
    assert (list(game.board.table), game.scores) == (stock, [0, 2])


def test_in_battle_the_named_cards_are_on_top():
    game = started("battle", {"hands": [{"cards": ["q-clubs"], "count": 51}, {"count": 1}]})
    assert game.send(0, engine.Flip()).send(1, engine.Flip()).scores == [52, 0]


@pytest.mark.parametrize(
    ("name", "later"), [(CLASSIC, 2), ("kdoub", 1), ("sotta", 1), ("kent", 1), ("battle", 1)]
)
def test_only_ronda_from_a_position_needs_format_2(name, later):
    plain = Sitting(name).match
    copy = Sitting(name, setup=engine.setup_of(plain)).match
    assert (engine.state_format(plain), engine.state_format(copy)) == (1, later)


FRESH = {"hands": counts(3, 3), "table": TABLE}
MIDWAY = {"hands": counts(2, 3), "table": TABLE, "piles": counts(1, 0)}
ODD = {"cards": ["10-coins"]}


@pytest.mark.parametrize(
    ("ruleset", "position", "detail"),
    [
        (
            CLASSIC,
            FRESH | {"hands": counts(3, 2)},
            "hands hold [3, 2] cards, but seat 0 plays first "
            "and each seat is dealt 3: [3, 3] or [2, 3] would fit",
        ),
        (CLASSIC, FRESH | {"hands": counts(1, 3)}, "hands hold [1, 3] cards"),
        (CLASSIC, FRESH | {"hands": counts(0, 0)}, "hands hold [0, 0] cards"),
        (MOROCCO, {"hands": counts(4, 4, 4, 4), "piles": counts(12, 0)}, "hands hold [4, 4, 4, 4]"),
        (
            CLASSIC,
            FRESH | {"table": TABLE[:3]},
            "stock would hold 31 cards, but whole deals take 0, 6, 12, 18, 24 or 30: "
            "put 1 more in the piles or on the table",
        ),
        (CLASSIC, {"hands": counts(2, 2)}, "stock would hold 36 cards"),
        (CLASSIC, FRESH | {"table": ["5-cups", *TABLE[:3]]}, "table[1] has the rank of table[0]"),
        (CLASSIC, FRESH | {"stock": ["5 de oros"]}, "stock[0] repeats table[0]"),
        (CLASSIC, FRESH | {"hands": counts(3, 34)}, "hands[1].count must be from 0 to 33"),
        (CLASSIC, FRESH | {"piles": counts(0)}, "piles must hold 2 piles"),
        (CLASSIC, FRESH | {"turn": 1}, "turn must be 0"),
        (CLASSIC, FRESH | {"legsWon": [1, 0]}, "legsWon[0] must be from 0 to 0"),
        (CLASSIC, FRESH | {"darbaCard": "5-coins"}, "darbaCard must be left out"),
        (CLASSIC, MIDWAY | {"darbaCard": "5-cups"}, "darbaCard must be one of the table's"),
        (CLASSIC, MIDWAY | {"lastCapture": {}}, "lastCapture.seat must be a seat from 0 to 1"),
        (CLASSIC, MIDWAY | {"lastCapture": {"seat": 0, "rank": "9"}}, "lastCapture.rank must be"),
        (FAMILY, MIDWAY | {"darbaCard": "5-coins"}, "darbaCard must be left out"),
        (FAMILY, MIDWAY | {"legsWon": [0, 0]}, "legsWon must be left out"),
        ("kdoub", {"hands": counts(20, 19)}, "hands must hold all 40 cards, not 39"),
        ("kdoub", {"hands": counts(40, 0)}, "hands[1] must hold at least 1 card"),
        ("kdoub", {"hands": counts(20, 20), "turn": 2}, "turn must be a seat from 0 to 1"),
        ("kdoub", {"hands": counts(18, 18), "table": TABLE}, "table must be left out"),
        ("sotta", {"hands": [ODD, *counts(2, 2)]}, "hands must hold all 37 cards, not 5"),
        ("sotta", {"hands": [{"cards": [card]} for card in TABLE[:3]]}, "hands must hold the odd"),
        (
            "sotta",
            {"hands": [{"cards": [card]} for card in TABLE]},
            "hands hold 1 of rank 5, but only whole sets are shed: give them 0, 2 or 4",
        ),
        ("kent", {"hands": counts(4, 4, 4, 3), "table": TABLE}, "hands[3] must hold 4 cards"),
        ("kent", {"hands": counts(4, 4, 4, 4)}, "table must hold 4 cards"),
        ("kent", {"hands": counts(4, 4, 4, 4), "turn": 0}, "turn must be left out"),
        ("battle", {"hands": counts(26, 26), "turn": 0}, "turn must be left out"),
    ],
)
def test_a_position_that_play_cannot_go_on_from_is_refused(ruleset, position, detail):
    with pytest.raises(engine.Malformed) as caught:
        started(ruleset, position)
    assert str(caught.value).startswith(f"INVALID_SETUP: setup.position.{detail}")


@pytest.mark.parametrize(
    ("setup", "detail"),
    [
        ({"scores": [41, 40]}, "setup.scores has a winner already"),
        ({"scores": [2**31 - 1] * 2}, "setup.scores[0] must be from 0 to 9999"),
        ({"deck": TABLE}, "setup.deck must be left out"),
        ({"position": Position()}, "setup.position.hands must hold 2 hands"),
    ],
)
def test_the_rest_of_the_setup_must_fit_it(setup, detail):
    with pytest.raises(engine.Malformed) as caught:
        Sitting(CLASSIC, setup=Setup(**{"position": msgspec.convert(FRESH, Position)} | setup))
    assert str(caught.value).startswith(f"INVALID_SETUP: {detail}")
