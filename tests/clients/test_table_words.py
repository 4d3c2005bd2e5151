"""The table speaks the player's language, and teaches."""

import json
import re

import pytest
from playwright.sync_api import expect

from ronda_table import asset
from tests.support.browser import DESKTOP, PHONE, assert_translated
from tests.support.table import (
    SlowLine,
    button,
    card,
    cards,
    deal,
    from_menu,
    hurried,
    kept_open,
    learn,
    my_turn,
    position,
    refereed,
    sent,
    sit,
)

PAGE = asset("index.html").parent


@pytest.fixture(scope="module")
def home(browser, server):
    with kept_open(browser, server) as opened:
        yield opened


def test_every_label_is_translated():
    assert_translated(PAGE.rglob("*.js"), PAGE.glob("labels/*.json"))


@pytest.mark.parametrize(
    ("locale", "language", "label"),
    [("fr-MA", "fr", "Jouer"), ("ar-MA", "ar", "بدء اللعب"), ("de-DE", "en", "Play")],
)
def test_the_browser_chooses_the_language_and_no_other_is_loaded(
    browser, server, locale, language, label
):
    ruleset = json.loads(server.fetch(f"/v1/rulesets?language={language}")[2])["rulesets"][0]
    with hurried(browser, server.url, PHONE, locale=locale) as page:
        expect(page.locator(".play b")).to_have_text(label)
        assert page.evaluate("document.dir") == ("rtl" if language == "ar" else "ltr")
        loaded = page.evaluate("performance.getEntriesByType('resource').map(one => one.name)")
        assert re.findall(r"labels/(\w+)", " ".join(loaded)) == [language] * (language != "en")
        page.locator(".games button").first.tap()
        page.locator(".about button").tap()
        expect(page.get_by_role("dialog").locator("p")).to_have_text(ruleset["howToPlay"])


def test_a_match_changes_language_with_its_story_and_still_runs_anticlockwise(home, server):
    page = home(DESKTOP)

    def places():
        return [round(seat.bounding_box()["x"] / 300) for seat in seats.all()]

    seats = page.locator(".seats .seat")
    deal(page, "ronda-family", seats=4)
    for _ in range(2):
        assert my_turn(page)
        page.locator(".hand .card").first.click()
    assert my_turn(page)
    told, before = page.locator(".story li").count(), places()
    assert before == sorted(before)

    page.get_by_label("Language").select_option("ar")
    # All but the deal that began the match, which no call can repeat.
    expect(page.locator(".story li")).to_have_count(told - 1)
    expect(page.locator(".story")).not_to_contain_text(re.compile("[A-Za-z]"))
    prompt = refereed(page, server, narrate={"language": "ar"})["seats"][0]["prompt"]
    expect(page.locator(".prompt")).to_have_text(prompt)
    page.locator("[name=language]").evaluate("picker => picker.hidden = true")
    assert re.findall("[A-Za-z]+", page.inner_text("header")) == []
    assert re.findall("[A-Za-z]+", page.inner_text("aside") + page.inner_text(".felt")) == []
    assert places() == sorted(set(places()))
    expect(seats.last).to_contain_text("فاس")

    page.reload()
    expect(page.locator(".prompt")).to_have_text(prompt)
    page.get_by_role("button", name="طريقة اللعب").click()
    expect(page.get_by_role("dialog")).to_contain_text(page.inner_text("h1"))


def test_labels_that_do_not_come_leave_the_language_as_it_was(browser, server):
    with hurried(browser, server.url) as page:
        page.route("**/fr.json", lambda route: route.abort(), times=1)
        page.get_by_label("Language").select_option("fr")
        expect(page.get_by_label("Language")).to_have_value("en")
        page.get_by_label("Language").select_option("fr")
        expect(page.locator(".play b")).to_have_text("Jouer")


def test_each_lesson_can_be_failed_and_passed_and_leaves_the_match_alone(home):
    lessons = [
        ("2-cups", "6-cups"),
        ("12-swords", "3-cups"),
        ("4-clubs", "3-cups"),
        ("3-cups", "7-swords"),
        ("10-coins", "6-cups"),
        ("2-cups", "7-swords"),
    ]
    page = home()

    def attempt(name):
        card(page, name).click()
        while my_turn(page) and not button(page, "Try again").count():
            page.locator(".hand .card").first.click()

    deal(page, "kdoub")
    hand = cards(page, ".hand")
    from_menu(page, "Home")
    learn(page, "A run")
    for wrong, right in lessons:
        attempt(wrong)
        expect(page.locator(".task")).to_contain_text("Not quite")
        button(page, "Try again").click()
        expect(page.locator(".task")).not_to_contain_text("Not quite")
        attempt(right)
        expect(page.locator(".task")).to_have_text("Well played!")
        page.locator(".actions .primary").click()
        expect(page.locator(".task.passed")).to_have_count(0)
    expect(page.locator("h1")).to_have_text("Ronda")
    from_menu(page, "Home")
    page.locator(".games [data-game=kdoub]").click()
    button(page, re.compile("Continue Kdoub")).click()
    assert my_turn(page)
    assert cards(page, ".hand") == hand


def test_a_hint_says_why_and_plays_nothing(home, server):
    page = home(PHONE)
    moves = sent(page, "applyMove")
    learn(page, "A missa")
    with page.expect_response("**/*suggestMove") as reply:
        button(page, "Hint").tap()
    expect(page.locator(".prompt")).to_have_text(reply.value.json()["candidates"][0]["text"])
    assert cards(page, ".hand", ".hinted") == ["3-cups"]
    card(page, "3-cups").tap()
    expect(page.locator(".preview")).to_contain_text("Missa!")
    assert moves == []
    pair = position("ronda-morocco-play", "6-cups 6-coins 1-cups 2-cups", 4)
    sit(page, server, pair)
    button(page, "Hint").tap()
    expect(page.locator(".hinted")).to_have_text("Declare")
    button(page, "Declare").tap()
    expect(page.locator(".mine .call")).to_contain_text("Ronda!")


def test_a_hint_that_comes_after_the_move_is_not_shown(home):
    page = home()
    deal(page, "ronda-classic")
    line = SlowLine(page, "suggestMove")
    button(page, "Hint").click()
    page.locator(".hand .card").first.click()
    expect(page.locator(".table")).to_have_attribute("data-revision", "2")
    line.release()
    expect(button(page, "Hint")).to_be_enabled()
    assert not page.locator(".hinted, .prompt.hint").count()
