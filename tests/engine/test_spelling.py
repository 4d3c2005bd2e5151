"""Cards, ranks and numbers are read as players write them."""

import pytest

import ronda_engine as engine
from ronda_engine.core.cards import FRENCH, NAMES, RANK_NAMES, SPANISH
from tests.support.matches import Sitting

SUITS = {
    "coins": "dhab dinar dheb d'hab dihab الذهب ذهب أوروس oros oro or deniers ors",
    "cups": "tbaye9 jben kobus كوباس الكوبا الطبايع الكؤوس الكاس copas copa coupes",
    "swords": "chbada syouf shibdah السيوف شباضة espadas espada épées",
    "clubs": "khal k7el zrawet zrawéte الزراوط باسطوس العصي bastos basto bâtons",
}
RANKS = {
    "1": "اللاص لاص as",
    "3": "تلاتة tris trois tres",
    "10": "الصوطة الصوطا sota souta J valet",
    "11": "الكابال الكبال الفارس kabal Q cavalier caballo",
    "12": "الري الراي rey K roi",
}


def card(text, pack=SPANISH):
    return NAMES[pack.card(text, "card")]


def test_every_rank_and_suit_that_players_use():
    for rank, rank_names in RANKS.items():
        for rank_name in rank_names.split():
            assert RANK_NAMES[SPANISH.rank(rank_name)] == rank
            for suit, suit_names in SUITS.items():
                cards = {card(f"{rank_name} {name}") for name in suit_names.split()}
                assert cards == {f"{rank}-{suit}"}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("7 of coins", "7-coins"),
        ("7 de oros", "7-coins"),
        ("7-dheb", "7-coins"),
        ("roi de coupes", "12-cups"),
        ("L\u2019as d\u2019épées", "1-swords"),
        ("l'as d'epees", "1-swords"),
        ("le 7 d'or", "7-coins"),
        ("لاص الذهب", "1-coins"),
        ("\u0661-swords", "1-swords"),
        ("\u06f1\u06f2-cups", "12-cups"),
        ("\u0967\u0966-clubs", "10-clubs"),
        ("\u200f7\u00a0" + "الكُؤوس" + "\u200f", "7-cups"),
        ("7 de e\u0301pe\u0301es", "7-swords"),
    ],
    ids=ascii,
)
def test_whole_names_in_any_digits(text, meant):
    assert card(text) == meant


def test_a_word_means_the_card_of_the_deck_in_use():
    for text, spanish, french in [
        ("king of clubs", "12-clubs", "k-clubs"),
        ("valet-clubs", "10-clubs", "j-clubs"),
        ("as clubs", "1-clubs", "a-clubs"),
    ]:
        assert (card(text), card(text, FRENCH)) == (spanish, french)
    assert card("la dame de cœur", FRENCH) == card("dame de coeur", FRENCH) == "q-hearts"


@pytest.mark.parametrize(
    "text", ["roi", "de oros", "roi de cœur", "7 7 oros", "oros 7", "\ud800"], ids=ascii
)
def test_what_names_no_card_of_the_deck_is_unknown(text):
    with pytest.raises(engine.Malformed, match="UNKNOWN_CARD"):
        card(text)


@pytest.mark.parametrize("typed", ["sota", " La Sota ", "10s", "\u0661\u0660", "010"], ids=ascii)
def test_a_kdoub_claim_may_name_its_rank_in_words(typed):
    game = Sitting("kdoub")
    assert game.send(0, engine.Claim(game.seat(0).hand[:1], typed)).event("Claimed").rank == "10"


def test_options_take_any_digits_and_any_name_of_a_card():
    game = Sitting("sotta", patience="\u0662\u0661", odd_card="caballo de oros")
    assert game.view.public.options == {"odd-card": "11-coins", "shed": "pairs", "patience": "21"}
