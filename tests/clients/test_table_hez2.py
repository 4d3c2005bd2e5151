"""Hez2, and catching in Ronda, at the table."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.table import (
    button,
    card,
    cards,
    kept_open,
    learn,
    my_turn,
    position,
    refereed,
    sent,
    sit,
)


@pytest.fixture(scope="module")
def home(browser, server):
    with kept_open(browser, server) as opened:
        yield opened


def hez2(*hands, **more):
    return position("hez2", *hands, table="5-cups", **more)


def test_a_finger_picks_a_card_that_fits_and_a_7_waits_for_its_suit(home, server):
    page = home(PHONE)
    sit(page, server, hez2("1-cups 3-clubs 7-cups 11-swords", "4-coins 6-coins"))
    moves = sent(page, "applyMove")
    assert my_turn(page)
    assert cards(page, ".hand", ".unfit[aria-disabled]") == ["3-clubs", "11-swords"]
    card(page, "1-cups").tap()
    assert (cards(page, ".hand", ".picked"), moves) == (["1-cups"], [])
    button(page, "Play card").tap()
    expect(page.locator(".discards [data-card='1-cups']")).to_be_visible()
    card(page, "7-cups").tap()
    expect(page.locator(".suits button")).to_have_text(["Coins", "Cups", "Swords", "Clubs"])
    button(page, "Clubs").tap()
    expect(page.locator(".note")).to_have_text("Suit to follow: Clubs")
    assert [one["move"]["discard"] for one in moves] == [
        {"card": "1-cups"},
        {"card": "7-cups", "suit": "clubs"},
    ]


def test_a_penalty_is_shown_and_picked_up(home, server):
    start = hez2("2-cups 3-cups", "2-coins 4-clubs 6-clubs")
    twos = [(seat, {"discard": {"card": one}}) for seat, one in enumerate(["2-cups", "2-coins"])]
    page = home()
    sit(page, server, start, *twos)
    expect(page.locator(".demand")).to_contain_text("+4")
    button(page, "Pick up 4").click()
    expect(page.locator(".hand [data-card]")).to_have_count(5)


def test_each_lesson_can_be_failed_and_passed_and_leads_to_a_match(home, server):
    page = home()

    def attempt(names, verdict):
        for name in names.split():
            (card if "-" in name else button)(page, name).click()
        expect(page.locator(".task")).to_have_text(verdict)
        page.locator(".actions .primary").click()
        expect(button(page, "Try again")).to_have_count(0)

    learn(page, "the 1 and the 2")
    attempt("12-cups", "Not quite.")
    attempt("2-cups 1-cups 12-cups", "Well played!")
    attempt("7-cups Coins", "Not quite.")
    attempt("7-cups Swords", "Well played!")
    expect(page.locator(".task")).to_have_count(0)
    assert refereed(page, server)["public"]["ruleset"] == "hez2"


def test_a_catch_is_offered_alike_whether_or_not_it_would_succeed(home, server):
    offers = []
    page = home(PHONE)
    for second, score in [("4-cups", 6), ("5-cups", 4)]:
        hands = "1-cups 2-cups 10-cups 12-cups", f"4-coins {second} 6-cups 7-cups"
        start = position("ronda-morocco-play", *hands, options={"catching": "true"}, scores=[5, 5])
        played = ["1-cups", "4-coins", "10-cups", second]
        moves = [(turn % 2, {"play": {"card": one}}) for turn, one in enumerate(played)]
        sit(page, server, start, *moves)
        expect(button(page, "Catch")).to_be_enabled()
        offers.append([page.locator(part).inner_html() for part in (".actions", ".prompt")])
        button(page, "Catch").tap()
        expect(page.locator(".caption")).to_contain_text("Caught!" if score > 5 else "accuse")
        expect(button(page, "Catch")).to_be_disabled()
        assert refereed(page, server)["public"]["scores"][0] == score
    assert offers[0] == offers[1]


def test_with_more_seats_the_player_names_an_opponent(home, server):
    start = position("ronda-morocco-play", 4, 4, 4, 4, options={"catching": "true"})
    page = home()
    sit(page, server, start)
    moves = sent(page, "applyMove")
    button(page, "Catch…").click()
    expect(page.locator(".choices button")).to_have_text(["Fes", "Tanger"])
    button(page, "Tanger").click()
    expect(page.locator(".caption")).to_contain_text("You accuse Tanger")
    assert [one["move"] for one in moves] == [{"catchSet": {"seat": 3}}]
