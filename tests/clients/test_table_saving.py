"""A match against the computer is never lost."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.server import Server
from tests.support.table import (
    agree,
    button,
    cards,
    choose,
    deal,
    from_menu,
    hurried,
    kept_open,
    learn,
    my_turn,
    play_card,
    press,
    refereed,
    resign,
    saved,
    sit,
    store,
)

FROZEN = Path(__file__).with_name("frozen")
CONTINUE = re.compile("^Continue")
RONDA = {"ruleset": "ronda-classic"}


@pytest.fixture(scope="module")
def home(browser, server):
    with kept_open(browser, server) as opened:
        yield opened


@pytest.fixture
def page(home):
    return home(PHONE)


def test_a_match_outlasts_the_browser_and_even_the_servers_key(browser, server):
    with hurried(browser, server.url) as page:
        deal(page, "ronda-classic")
        play_card(page)
        before = cards(page, ".cloth"), page.locator(".story").text_content()
        on_disk = page.context.storage_state()
    with Server("--workers", "1", "--drain-seconds", "0", RONDA_STATE_KEYS="22" * 32) as other:
        on_disk["origins"][0]["origin"] = other.url
        with hurried(browser, other.url, storage_state=on_disk) as page:
            expect(page.locator("nav button").first).to_have_accessible_name(CONTINUE)
            page.locator("nav button").first.click()
            assert my_turn(page)
            assert (cards(page, ".cloth"), page.locator(".story").text_content()) == before
            play_card(page)
            assert refereed(page, other)["public"]["revision"] == 4


def test_a_new_match_asks_before_it_replaces_one_and_spares_other_games(page):
    deal(page, "ronda-classic")
    play_card(page)
    begun = saved(page)["id"]
    from_menu(page, "Home")
    deal(page, "battle")
    from_menu(page, "Home")
    expect(button(page, CONTINUE)).to_contain_text("Battle")
    expect(page.locator(".games [data-game=ronda]")).to_contain_text("In play")

    choose(page, "ronda-classic")
    press(button(page, "Deal"))
    press(button(page, "Cancel"))
    press(button(page, CONTINUE))
    assert my_turn(page)
    assert saved(page)["id"] == begun

    from_menu(page, "Home")
    choose(page, "ronda-classic")
    press(button(page, "Deal"))
    agree(page)
    assert my_turn(page)
    assert (saved(page)["id"] == begun, saved(page)["moves"]) == (False, [])
    assert (
        sum(name.startswith("ronda.match.") for name in page.evaluate("({...localStorage})")) == 2
    )


def test_a_second_tab_takes_the_match_and_the_first_lets_go(browser, server):
    with hurried(browser, server.url, PHONE) as page:
        sit(page, server, RONDA)
        play_card(page)
        second = page.context.new_page()
        second.goto(server.url)
        store(second, {"pace": "Instant"})
        press(button(second, CONTINUE))
        expect(page.locator(".alert")).to_have_text("This match is now open in another tab.")
        play_card(second)
        hand = cards(second, ".hand")
        page.bring_to_front()
        press(button(page, CONTINUE))
        assert my_turn(page)
        assert cards(page, ".hand") == hand
        assert len(saved(page)["moves"]) == 4


@pytest.mark.parametrize("way", ["reload", "home"])
def test_a_move_and_a_resignation_made_in_an_outage_are_sent_afterwards(page, server, way):
    sit(page, server, {"ruleset": "battle"})
    assert my_turn(page)
    page.route("**/*:applyMove", lambda route: route.abort())
    press(button(page, "Flip"))
    expect(page.locator(".notice")).to_contain_text("Nothing is lost")
    resign(page)
    page.wait_for_function("() => JSON.stringify(localStorage).includes('resign')")
    if way == "reload":
        page.reload()
    else:
        from_menu(page, "Home")
        press(button(page, CONTINUE))
    expect(page.locator(".notice")).to_contain_text("Nothing is lost")
    page.unroute("**/*:applyMove")
    expect(page.locator(".result h2")).to_have_text("You lost")
    mine = [one["move"] for one in saved(page)["moves"] if one["seat"] == 0]
    assert mine == [{"flip": {}}, {"resign": {}}]


def test_a_reloaded_lesson_is_that_lesson_and_not_the_match(page, server):
    sit(page, server, {"ruleset": "battle"})
    from_menu(page, "Home")
    learn(page, "A missa")
    page.reload()
    expect(page.locator(".task")).to_have_text("Leave the table empty.")


def test_back_closes_a_question_then_the_menu_then_the_match_and_then_leaves(browser, server):
    with hurried(browser, server.url, PHONE) as page:
        deal(page, "ronda-classic")
        from_menu(page, "Resign")
        expect(page.get_by_role("dialog")).to_be_visible()
        page.go_back()
        expect(page.get_by_role("dialog")).to_have_count(0)
        press(button(page, "Menu"))
        page.go_back()
        expect(page.locator("aside")).to_be_hidden()
        assert "result" not in refereed(page, server)["public"]
        page.go_back()
        expect(button(page, CONTINUE)).to_be_visible()
        page.go_back()
        expect(page).to_have_url("about:blank")


def test_a_browser_that_saves_nothing_says_so_and_plays_on(browser, server):
    with hurried(browser, server.url, PHONE) as page:
        page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
        press(page.locator(".play"))
        play_card(page)
        expect(page.locator(".notice")).to_have_text("This browser will not save the match.")


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0", "1.2.0"])
def test_a_match_that_a_release_left_in_the_browser_opens_and_is_kept(page, release):
    frozen = json.loads((FROZEN / f"table-{release}.json").read_text())
    page.wait_for_selector(".home")
    store(page, frozen["tab"], frozen["device"])
    page.reload()
    assert my_turn(page)
    assert cards(page, ".hand") == frozen["hand"]
    assert page.locator(".sheet .points").all_text_contents() == frozen["points"]
    play_card(page)

    page.evaluate("sessionStorage.clear()")
    page.reload()
    press(button(page, CONTINUE))
    assert my_turn(page)
    resign(page)
    expect(page.locator(".check b")).to_have_text("Deal checked")
    press(button(page, "Review"))
    expect(page.get_by_role("dialog")).to_contain_text(f"Cards chosen: {frozen['reviewed']}.")
