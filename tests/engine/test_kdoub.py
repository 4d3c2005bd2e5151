"""Kdoub: claims, challenges and going out."""

from collections import Counter

import pytest

import ronda_engine as engine
from ronda_engine.core.cards import SPANISH, SPANISH_RANKS
from tests.support.matches import Sitting, dealing_singly, holding, rank, ranks


class Kdoub(Sitting):
    @classmethod
    def at(cls, *hands, **options):
        """Seat 0 leads. Cards that are not named are left out of the test."""
        game = cls("kdoub", len(hands), **options)
        return game.arrange(hands=holding(game, hands)[0])

    def lay(self, text, saying=""):
        return self.send(self.turn, engine.Claim(self.cards(self.turn, text), saying))

    def challenge(self):
        return self.send(self.turn, engine.Challenge())


@pytest.mark.parametrize(
    "sizes", [(20, 20), (14, 13, 13), (10, 10, 10, 10), (8, 8, 8, 8, 8)], ids=str
)
def test_all_forty_cards_are_dealt(sizes):
    game = Kdoub("kdoub", len(sizes))
    assert (game.board.hand_sizes, game.turn) == (sizes, 0)


def test_cards_go_one_at_a_time_from_the_seat_after_the_dealer():
    deck = dealing_singly(SPANISH, ["1 1 1 1", "12 12 12 12", "7 7 7 7"])
    game = Kdoub("kdoub", 3, setup=engine.Setup(dealer=0, deck=deck))
    assert (game.board.hand_sizes, game.turn) == ((13, 14, 13), 1)
    assert set(game.seat(1).hand) == set(deck[::3])


def test_two_sixes_are_announced_and_only_the_claimant_knows_the_cards():
    game = Kdoub.at("6 3 1", "2 4", "5 7").lay("6 3", saying="6")
    claim = game.event("Claimed")
    assert (claim.seat, claim.count, claim.rank, game.board.last_claim) == (0, 2, "6", claim)
    assert [game.secrets(seat) for seat in range(3)] == [["CardsGiven 3 6"], [], []]
    assert [ranks(game.seat(seat).notes.laid) for seat in range(3)] == ["3 6", "", ""]
    assert (game.board.pile_size, game.turn) == (2, 1)


def test_a_lie_and_the_truth_look_the_same():
    truth = Kdoub.at("6 6 3", "2 4").lay("6 6", saying="6")
    lie = Kdoub.at("6 6 3", "2 4").lay("6 3", saying="6")
    assert (truth.view.public, truth.seat(1)) == (lie.view.public, lie.seat(1))


@pytest.mark.parametrize("saying", ["", " ", "6", " 06 "])
def test_the_next_claim_follows_the_rank_of_the_pile(saying):
    game = Kdoub.at("6 1", "2 4").lay("6", saying="6").lay("2", saying)
    assert game.event("Claimed").rank == "6"


def test_a_caught_liar_takes_the_whole_pile_and_the_challenger_leads():
    game = Kdoub.at("2 1", "6 3 4", "5 7").lay("2", saying="6").lay("6 3").challenge()
    shown = game.event("Challenged")
    assert (shown.claimant, ranks(shown.cards), shown.truthful) == (1, "3 6", False)
    assert [game.secrets(seat) for seat in range(3)] == [[], ["CardsReceived 2 3 6"], []]
    assert (game.hand(1), game.turn, game.board.pile_size) == ("2 3 4 6", 2, 0)


def test_a_wrong_challenger_takes_the_whole_pile_and_the_claimant_leads_any_rank():
    game = Kdoub.at("2 1", "6 6 4 3", "5 7").lay("2", saying="6").lay("6 6").challenge()
    assert (game.hand(2), game.turn, game.board.last_claim) == ("2 5 6 6 7", 1, None)
    assert game.lay("4", saying="12").event("Claimed").rank == "12"


def test_only_the_last_claim_is_judged_even_if_that_seat_lied_before():
    game = Kdoub.at("2 6 1", "3 4").lay("2", saying="6").lay("3").lay("6").challenge()
    assert (ranks(game.event("Challenged").cards), game.event("PileTaken").seat) == ("6", 1)


def test_only_the_next_seat_challenges_and_only_a_claim():
    game = Kdoub.at("6 1", "2 4", "5 7")
    assert game.refusal(0, engine.Challenge()).reason == "NOTHING_TO_CHALLENGE"
    assert game.lay("6", saying="6").refusal(2, engine.Challenge()).reason == "NOT_YOUR_TURN"


class TestGoingOut:
    def test_a_last_lie_can_be_challenged(self):
        game = Kdoub.at("3", "2 4").lay("3", saying="6")
        assert (game.outcome, game.board.seats_out) == (None, ())
        assert (game.challenge().hand(0), game.outcome) == ("3", None)

    def test_a_seat_is_out_when_the_next_claims_on_top(self):
        game = Kdoub.at("3", "2 4", "5 7").lay("3", saying="6").lay("2")
        assert (game.told, game.points) == ("Claimed WentOut", ["side 0 +2 went out"])
        assert game.lay("5").turn == 1

    def test_a_seat_is_out_after_a_wrong_challenge_and_its_lead_passes_on(self):
        game = Kdoub.at("6", "2 4", "5 7").lay("6", saying="6").challenge()
        assert (game.board.seats_out, game.turn) == ((0,), 1)

    def test_a_seat_that_is_out_can_neither_move_nor_resign(self):
        game = Kdoub.at("6", "2 4", "5 7").lay("6", saying="6").challenge()
        for move in (engine.Challenge(), engine.Timeout(), engine.Resign()):
            assert game.refusal(0, move).reason == "NOT_YOUR_TURN"

    def test_play_goes_on_for_places_and_the_seats_between_neither_win_nor_lose(self):
        game = Kdoub.at("1", "2", "3", "4 5").lay("1", saying="1").lay("2").lay("3").lay("4")
        assert (game.scores, game.outcome) == ([3, 2, 1, 0], ([0], [3], "one seat left"))

    def test_the_last_seat_loses_even_if_it_empties_its_hand_on_top(self):
        game = Kdoub.at("1", "2").lay("1", saying="1").lay("2")
        assert game.outcome == ([0], [1], "one seat left")

    def test_first_out_ends_it_there(self):
        game = Kdoub.at("1", "2 6", "3", play_for="first-out").lay("1", saying="1").lay("2")
        assert (game.scores, game.outcome) == ([2, 0, 0], ([0], [1, 2], "first out"))

    def test_when_another_resigns_the_seat_that_is_out_wins(self):
        game = Kdoub.at("1", "2 6", "3").lay("1", saying="1").lay("2").send(1, engine.Resign())
        assert game.outcome == ([0], [1], "resignation")


@pytest.mark.parametrize(
    ("cards", "saying", "reason"),
    [
        ("", "1", "INVALID_CLAIM"),
        ("1-coins 2-coins 3-coins 4-coins", "1", "INVALID_CLAIM"),
        ("1-coins", "", "INVALID_CLAIM"),
        ("1-coins", "8", "INVALID_CLAIM"),
        ("1-coins 01_OROS", "1", "INVALID_MOVE"),
        ("1-coins 9-coins", "1", "UNKNOWN_CARD"),
        ("1-coins 5-coins", "1", "CARD_NOT_IN_HAND"),
    ],
)
def test_a_bad_claim_is_refused(cards, saying, reason):
    refusal = Kdoub.at("1 2 3 4", "5").refusal(0, engine.Claim(tuple(cards.split()), saying))
    assert refusal.reason == reason
    assert refusal.detail.startswith("move.claim.")


@pytest.mark.parametrize("saying", ["7", "tea"])
def test_another_rank_than_the_piles_is_refused(saying):
    game = Kdoub.at("6 1", "2 4").lay("6", saying="6")
    assert game.refusal(1, engine.Claim(game.cards(1, "2"), saying)).reason == "INVALID_CLAIM"


def test_a_huge_hand_lists_one_claim():
    game = Kdoub.at("1 1", " ".join(SPANISH_RANKS[1:] * 4)).lay("1", saying="1")
    assert [type(move) for move in game.seat(1).legal_moves] == [engine.Claim, engine.Challenge]


def test_a_timeout_challenges_if_it_can():
    game = Kdoub.at("6 1", "2 4").lay("6", saying="6").send(1, engine.Timeout())
    assert game.told == "TimedOut Challenged PileTaken"


def test_a_timeout_on_an_empty_pile_names_a_rank_that_says_nothing_of_the_hand():
    named, laid = set(), Counter()
    for seed in map(str, range(100)):
        low, high = (
            Kdoub.at(hand, "5", seed=seed).send(0, engine.Timeout()) for hand in ("1 2", "11 12")
        )
        assert low.view.public == high.view.public
        named.add(low.event("Claimed").rank)
        laid.update(map(rank, low.seat(0).notes.laid))
    assert named == set(SPANISH_RANKS)
    assert 35 < laid["1"] == 100 - laid["2"] < 65
