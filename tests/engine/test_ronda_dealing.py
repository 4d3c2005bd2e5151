"""Ronda's deals, its opening table and its later rounds."""

import pytest

import ronda_engine as engine
from ronda_engine.core.cards import SPANISH, SPANISH_RANKS, names
from ronda_engine.core.chance import Chance
from tests.support.matches import Ronda, rank, ranks

CLASSIC, MOROCCO, FAMILY = "ronda-classic", "ronda-morocco-play", "ronda-family"


def play_a_round(game):
    """Plays until the next round or the end, and gives the `Dealt` events on the way."""
    deals, number = game.all("Dealt"), game.board.round
    while True:
        game.play(game.hand(game.turn).split()[0])
        if game.outcome or game.board.round != number:
            return deals
        deals += game.all("Dealt")


def is_a_row(cards):
    places = sorted(SPANISH_RANKS.index(rank(card)) for card in cards)
    return places == list(range(places[0], places[0] + 4))


def test_each_seat_takes_its_whole_batch_then_four_go_to_the_table():
    game = Ronda.dealt(CLASSIC, ["1 2 3", "4 5 6"], "7 10 12 1")
    assert (game.hand(0), game.hand(1), game.table) == ("1 2 3", "4 5 6", "7 10 12 1")
    assert (game.board.dealer, game.turn, game.board.stock_size) == (1, 0, 30)
    assert game.secrets(1) == ["CardsReceived 4 5 6"]


def test_the_seat_after_the_dealer_is_dealt_first_and_leads():
    game = Ronda.dealt(CLASSIC, ["1 2 3", "4 5 6", "7 10 11"], "1 3 5 7", dealer=0)
    assert [game.hand(seat) for seat in (1, 2, 0)] == ["1 2 3", "4 5 6", "7 10 11"]
    assert game.turn == 1


@pytest.mark.parametrize(
    ("ruleset", "seats", "batches", "table"),
    [
        (CLASSIC, 2, [3, 3, 3, 3, 3, 3], 4),
        (CLASSIC, 3, [3, 3, 3, 3], 4),
        (CLASSIC, 4, [3, 3, 3], 4),
        (MOROCCO, 2, [4, 4, 4, 4, 4], 0),
        (MOROCCO, 4, [4, 3, 3], 0),
    ],
)
def test_a_round_deals_all_forty_cards_and_announces_its_last_deal(ruleset, seats, batches, table):
    deals = play_a_round(Ronda(ruleset, seats, target=1000))
    later = len(batches) - 1
    assert [deal.counts for deal in deals] == [(size,) * seats for size in batches]
    assert [len(deal.table) for deal in deals] == [table] + [0] * later
    assert [deal.last_deal for deal in deals] == [False] * later + [True]
    assert deals[-1].stock_size == 0


def test_the_table_stays_between_deals():
    game = Ronda.at(CLASSIC, ["1", "3"], "7 12", then=["2 4 5", "6 10 11"]).play("1 3")
    assert (game.table, game.hand(0), game.hand(1)) == ("7 12 1 3", "2 4 5", "6 10 11")
    assert game.turn == 0


@pytest.mark.parametrize("table", ["5 5 1 12", "1 7 3 1", "2 3 4 5", "5 2 4 3", "6 7 10 11"])
def test_a_prepared_table_with_a_pair_or_a_row_is_refused(table):
    with pytest.raises(engine.Malformed, match=r"INVALID_SETUP: setup.deck\[6\] to \[9\]"):
        Ronda.dealt(CLASSIC, ["1 2 3", "4 5 6"], table)


@pytest.mark.parametrize("table", ["1 2 5 7", "2 3 4 6", "11 12 1 2"])
def test_a_table_with_a_gap_is_no_row(table):
    assert Ronda.dealt(CLASSIC, ["1 2 3", "4 5 6"], table).table == table


def test_the_family_game_allows_a_row_but_no_pair():
    assert Ronda.dealt(FAMILY, ["1 2 3", "4 5 6"], "2 3 4 5").table == "2 3 4 5"
    with pytest.raises(engine.Malformed, match="INVALID_SETUP"):
        Ronda.dealt(FAMILY, ["1 2 3", "4 5 6"], "2 3 3 5")


def test_a_shuffled_table_is_redealt_card_by_card_until_it_is_valid():
    pairs = rows = 0
    for seed in map(str, range(600)):
        deck = names(Chance(seed, 0).deck(SPANISH.cards, 1))
        turned, game = deck[6:10], Ronda(CLASSIC, seed=seed)
        table = game.board.table
        assert len(set(game.table.split())) == 4
        assert not is_a_row(table)
        assert game.seat(0).hand + game.seat(1).hand == deck[:6]
        first_of_each_rank = tuple({rank(card): card for card in reversed(turned)}.values())
        if is_a_row(turned):
            rows += 1
            assert table[:3] == turned[:3]
            assert Ronda(FAMILY, seed=seed).board.table == turned
        else:
            pairs += len(first_of_each_rank) < 4
            assert set(first_of_each_rank) <= set(table)
    assert pairs > 200
    assert rows > 5


def test_the_next_seat_deals_the_next_round_from_a_fresh_deck():
    game = Ronda(CLASSIC, 3, target=1000)
    for number, dealer in [(2, 0), (3, 1), (4, 2)]:
        before = game.scores
        play_a_round(game)
        started = game.event("RoundStarted")
        assert (started.leg, started.round, started.dealer) == (1, number, dealer)
        assert (game.piles, game.board.last_capturer) == ([0, 0, 0], None)
        assert game.turn == (dealer + 1) % 3
        assert game.hand(game.turn) == ranks(
            names(Chance("tea", 0).deck(SPANISH.cards, number)[:3])
        )
        assert sum(game.scores) > sum(before)


def test_no_choice_of_moves_changes_a_later_deal():
    first, second = Ronda(CLASSIC, target=1000), Ronda(CLASSIC, target=1000)
    play_a_round(first)
    while second.board.round == 1:
        second.send(second.turn, engine.Timeout())
    assert (first.seat(0).hand, first.board.table) == (second.seat(0).hand, second.board.table)


@pytest.mark.parametrize(
    ("ruleset", "seats", "sides"),
    [
        (CLASSIC, 3, [0, 1, 2]),
        (CLASSIC, 4, [0, 1, 0, 1]),
        (MOROCCO, 4, [0, 1, 0, 1]),
        (FAMILY, 4, [0, 1, 2, 3]),
    ],
)
def test_partners_sit_opposite_except_in_the_family_game(ruleset, seats, sides):
    assert [seat.side for seat in Ronda(ruleset, seats).view.seats] == sides
