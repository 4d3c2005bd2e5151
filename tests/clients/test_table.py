"""The table as a player meets it: a real browser on a real server."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.programs import program
from tests.support.server import Server
from tests.support.table import (
    SlowLine,
    button,
    card,
    cards,
    choose,
    deal,
    from_menu,
    hurried,
    kept_open,
    my_turn,
    play_card,
    position,
    press,
    refereed,
    resign,
    sent,
    sit,
)


@pytest.fixture(scope="module")
def home(browser, server):
    with kept_open(browser, server) as opened:
        yield opened


def assert_ended(page, server, *, deal_seen=True):
    expect(page.locator(".check b")).to_have_text("Deal checked" if deal_seen else "Deal check")
    public = refereed(page, server)["public"]
    result = public["result"]
    assert result["reason"] != "END_REASON_RESIGNATION"
    heading = page.locator(".result h2").inner_text()
    assert (heading == "You lost") == (0 in result["losers"])
    assert (heading in ("You won", "A draw")) == (0 in result["winners"])
    assert page.locator(".ending").inner_text()
    assert page.locator(".scores b").all_text_contents() == [str(n) for n in public["scores"]]
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


# Whichever of the first three cards is drawn, the match is over within a lap or two.
SOTA_ENDING = position("sotta", "1-cups 2-cups", "1-coins 10-coins", "2-coins", turn=0)
# The last cards, of which the computer's take nothing.
RONDA_ENDING = position(
    "ronda-classic",
    "6-cups 6-swords",
    "1-clubs 3-clubs",
    table="6-coins 7-coins 10-coins 12-coins",
    piles=[{"count": 22}, {"count": 10}],
    scores=[39, 0],
)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_ronda_shows_each_capture_before_it_is_made(home, server, device):
    page = home(device)
    sit(page, server, RONDA_ENDING)
    for name, wanted in [("6-cups", ["6-coins", "7-coins", "10-coins"]), ("6-swords", [])]:
        assert my_turn(page)
        held = card(page, name)
        held.tap() if device is PHONE else held.hover()
        expect(page.locator(".preview")).to_contain_text(re.compile("taken|stays"))
        marked = cards(page, ".spread", ".taken")
        with page.expect_response("**/*applyMove") as reply:
            press(button(page, "Play card") if device is PHONE else held)
        events = reply.value.json()["public"]["events"]
        taken = [one for event in events for one in event.get("captured", {}).get("cards", [])]
        assert marked == taken == wanted
    assert_ended(page, server, deal_seen=False)


def test_kdoub_by_touch_takes_no_fourth_card(home, server):
    page = home(PHONE)
    moves = sent(page, "applyMove")
    sit(page, server, position("kdoub", 4, 36, options={"play-for": "first-out"}, turn=0))
    hand = cards(page, ".hand")
    for index in range(4):
        page.locator(".hand .card").nth(index).tap(force=True)
    assert cards(page, ".hand", ".picked") == hand[:3]
    expect(page.locator(".hand .card").last).to_be_disabled()
    press(button(page, "12"))
    press(button(page, "Claim 3 × 12"))  # noqa: RUF001
    expect(page.locator(".story")).to_contain_text("You lay")
    assert moves[0]["move"] == {"claim": {"cards": hand[:3], "rank": "12"}}

    last = position("kdoub", "5-cups", 39, options={"play-for": "first-out"}, turn=0)
    sit(page, server, last)
    press(page.locator(".hand .card"))
    press(button(page, "Claim 1 × 5"))  # noqa: RUF001
    assert_ended(page, server, deal_seen=False)


def test_sota_by_touch(home, server):
    page = home(PHONE)
    sit(page, server, SOTA_ENDING)
    while my_turn(page):
        press(page.locator(".offer button").last)
    assert_ended(page, server, deal_seen=False)


def test_battle_by_touch_then_by_itself(home, server):
    page = home(PHONE)
    deal(page, "battle", max_turns=4, pace="Normal")
    press(button(page, "Menu"))
    expect(page.get_by_role("region", name="Score sheet")).to_contain_text("26")
    page.get_by_label("Pace").select_option("Fast")
    press(button(page, "Menu"))
    press(button(page, "Flip"))
    expect(page.locator(".note")).to_have_text("Turn 2 of 4")
    press(button(page, "Flip for me"))
    assert_ended(page, server)


def test_kent_by_touch(home, server):
    page = home(PHONE)
    SlowLine(page, "playBots")
    deal(page, "kent", deck="french", race=1)
    assert my_turn(page)
    wanted = cards(page, ".spread")[:2]
    for place in (".hand", ".spread"):
        for index in range(2):
            press(page.locator(f"{place} .card").nth(index))
    press(button(page, "Swap"))
    expect(page.locator(f".hand [data-card='{wanted[0]}']")).to_be_visible()
    assert set(wanted) <= set(cards(page, ".hand"))
    press(button(page, "Pass"))
    expect(page.locator(".mine")).to_contain_text("Passed")
    press(button(page, "Kent!"))
    assert_ended(page, server)


def sit_at_kent(page, server, seats):
    """The computer's seats have all passed, and none holds a pair."""
    hands = [
        " ".join(f"{rank}-{suit}" for rank in ranks)
        for ranks in ((1, 2, 3, 4), (5, 6, 7, 10))
        for suit in ("coins", "cups", "swords", "clubs")
    ]
    start = position("kent", *hands[:seats], table=hands[-1])
    sit(page, server, start, *((seat, {"passTable": {}}) for seat in range(1, seats)))
    assert my_turn(page)


def test_kent_bots_that_passed_answer_their_own_sign(home, server):
    page = home()
    with page.expect_response("**/*playBots"):
        sit_at_kent(page, server, 4)
    ours = refereed(page, server)["seats"][0]["notes"]["kent"]["suggestedGesture"]
    button(page, "Other sign…").click()
    with page.expect_response("**/*playBots") as reply:
        page.get_by_role("group", name="Signs").get_by_role("button").nth(ours % 16).click()
    assert reply.value.json()["steps"] == []
    with page.expect_response("**/*playBots") as reply:
        button(page, "Signal").click()
    assert [(one["seat"], *one["move"]) for one in reply.value.json()["steps"]] == [(2, "callKent")]
    assert_ended(page, server, deal_seen=False)


def tab_to(page, name):
    for _ in range(20):
        page.keyboard.press("Tab")
        if button(page, re.compile(f"^{name}")).and_(page.locator(":focus")).count():
            return
    pytest.fail(f"Tab never reaches {name}")


def test_a_match_is_chosen_and_played_by_keyboard_alone(browser, server):
    with hurried(browser, server.url) as page:
        page.wait_for_selector(".home")
        tab_to(page, "Ronda")
        page.keyboard.press("Enter")
        page.wait_for_selector(".setup")
        for key in ("Tab", "ArrowRight", "ArrowRight"):
            page.keyboard.press(key)
        tab_to(page, "Deal")
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("Family Ronda")
        assert my_turn(page)
        page.keyboard.press("ArrowLeft")
        last = page.get_by_role("group", name="Your hand").get_by_role("button").last
        expect(last).to_be_focused()
        expect(last).to_have_accessible_name(re.compile(r" of \w+.*, (takes: |stays on)"))
        expect(page.locator(".preview")).to_contain_text(re.compile("taken|stays"))
        page.keyboard.press("Enter")
        expect(page.get_by_role("log")).to_contain_text(re.compile("You play.*Fes play"))
        assert my_turn(page)
        expect(page.locator(".hand .card").first).to_be_focused()


@pytest.mark.parametrize(
    "start",
    [
        position("ronda-family", 1, 1, piles=[{"count": 19}] * 2),
        SOTA_ENDING,
        {"ruleset": "battle", "options": {"max-turns": "2"}},
    ],
    ids=lambda start: start["ruleset"],
)
def test_enter_alone_plays_to_the_end(home, server, start):
    page = home()
    sit(page, server, start)
    while my_turn(page):
        expect(page.locator(".card:focus, .primary:focus")).to_be_enabled()
        page.keyboard.press("Enter")
    assert_ended(page, server, deal_seen=False)
    expect(page.get_by_role("region", name="Result")).to_be_focused()


def test_kdoub_and_kent_by_keyboard(home, server):
    page = home()
    moves = sent(page, "applyMove")
    sit(page, server, {"ruleset": "kdoub"})
    assert my_turn(page)
    second = cards(page, ".hand")[1]
    expect(page.locator(".hand .card").first).to_be_focused()
    # The ranks appear above the hand, and Claim lies below it.
    for key in ("ArrowRight", "Space", "Shift+Tab", "End", "Space", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.locator(".primary:focus")).to_be_enabled()
    page.keyboard.press("Enter")
    expect(page.locator(".story")).to_contain_text("You lay")
    assert moves[0]["move"] == {"claim": {"cards": [second], "rank": "12"}}

    sit_at_kent(page, server, 6)
    tab_to(page, "Counter")
    for key in ("Enter", "Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".story")).to_contain_text(re.compile("You.*Rabat.*Safi"))


def test_a_reload_resumes_the_match_with_its_sheet_and_its_deals(home):
    page = home()
    deal(page, "ronda-classic", seats=4)
    play_card(page)
    before = cards(page, ".cloth"), page.locator("aside").text_content()
    page.reload()
    assert my_turn(page)
    assert (cards(page, ".cloth"), page.locator("aside").text_content()) == before
    from_menu(page, "Home")
    button(page, re.compile("Continue")).click()
    for _ in range(2):
        play_card(page)
    resign(page)
    expect(page.locator(".check")).to_contain_text("every deal you saw (2)")
    assert "brought forward" not in page.locator(".sheet").text_content()


def test_a_lost_connection_is_explained_and_loses_no_move(browser):
    small = ("--workers", "1", "--drain-seconds", "0")
    with Server(*small) as first, hurried(browser, first.url) as page:
        deal(page, "battle")
        assert my_turn(page)
        first.stop()
        button(page, "Flip").click()
        expect(page.locator(".notice")).to_contain_text("cannot be reached. Nothing is lost")

        with Server(*small, RONDA_HTTP_PORT=first.http_port, RONDA_API_KEYS="k" * 32):
            page.get_by_label("API key", exact=True).fill("wrong")
            page.keyboard.press("Enter")
            expect(page.get_by_role("dialog")).to_contain_text("not accepted")
            page.get_by_label("API key", exact=True).fill("k" * 32)
            page.keyboard.press("Enter")
            expect(page.locator(".table")).to_have_attribute("data-revision", "2")
            expect(page.locator(".notice")).to_be_empty()

            button(page, "Requests").click()
            page.locator(".drawer summary").first.click()
            expect(page.locator(".drawer pre").first).to_contain_text("Bearer $API_KEY")
            assert "k" * 32 not in page.content()


def test_a_lost_match_is_explained_in_sight_until_it_is_put_right(home):
    page = home(PHONE)
    page.wait_for_selector(".home")
    page.evaluate("""sessionStorage.setItem('ronda.match', '{"state": "AQ"}')""")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("This match cannot go on")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="API reference").scroll_into_view_if_needed()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    deal(page, "battle")
    assert my_turn(page)
    expect(page.locator(".alert")).to_be_empty()


def test_copy_as_curl_repeats_the_request_and_text_stays_text(browser, server):
    seed = "<img src=x> '$(echo)' \"\\"
    curl = program("curl")
    with hurried(browser, server.url, permissions=["clipboard-read", "clipboard-write"]) as page:
        deal(page, "ronda-classic", seed=seed, pace="Normal")
        button(page, "Requests").click()
        page.locator(".drawer summary", has_text="matches:start").click()
        button(page, "Copy as curl").click()
        expect(page.locator(".drawer [role=status]")).to_have_text("Copied.")
        command = page.evaluate("navigator.clipboard.readText()")
        assert command.startswith("curl ")
        again = subprocess.check_output(["/bin/sh", "-c", curl + command[4:]], env={}, timeout=30)
        assert json.loads(again) == json.loads(page.locator(".drawer pre").last.text_content())
        button(page, "Close").click()
        resign(page)
        assert page.locator(".seed code").text_content() == seed
        assert not page.locator("img").count()


def test_the_form_offers_what_the_referee_lists_and_keeps_what_still_applies(home, server):
    rulesets = json.loads(server.fetch("/v1/rulesets")[2])["rulesets"]
    page = home()

    def control(name):
        return page.locator(f"[name={name}]")

    games = {one["game"]: None for one in rulesets}
    expect(page.locator(".games button")).to_have_count(len(games))
    choose(page, "ronda-classic", deal="fours", seats=3)
    ronda = [one["title"] for one in rulesets if one["game"] == "ronda"]
    expect(page.locator(".ruleset label")).to_have_text(ronda)
    expect(control("deal")).to_have_value("threes")

    page.get_by_role("radio", name="4").check()
    control("race").fill("3")
    page.locator("[value=ronda-morocco-play]").check()
    expect(page.get_by_role("radio", name="4")).to_be_checked()
    assert [control(name).input_value() for name in ("race", "declarations")] == ["3", "called"]

    control("teams").select_option("false")
    button(page, "Deal").click()
    expect(page.locator(".problem")).to_contain_text("does not fit your other choices")
    control("last-capture").select_option("off")
    expect(page.locator(".problem")).to_have_count(0)
    control("seed").fill("ب" * 33)
    button(page, "Deal").click()
    expect(page.locator(".problem")).to_have_text("This seed is too long.")
    control("seed").fill("ب" * 32)
    button(page, "Deal").click()
    expect(page.locator(".table h1")).to_have_text(ronda[1])


def test_a_race_shows_its_legs_and_is_played_again_without_its_seed(home, server):
    page = home()
    starts = sent(page, "start")
    deal(page, "ronda-classic", seats=3, race=2, level=10)
    resign(page)
    with page.expect_request("**/*playBots") as bots:
        button(page, "Play again").click()
    first, again = starts
    assert first["seed"] == "mint" != again["seed"]
    assert (again["seatCount"], again["options"]["race"]) == (3, "2")
    assert {bot["level"] for bot in bots.value.post_data_json["bots"]} == {"hard"}

    race = position("ronda-classic", 3, 3, table="1-cups 3-cups 5-cups 7-cups", legsWon=[1, 2])
    sit(page, server, race | {"options": {"race": "3"}}, (0, {"resign": {}}))
    expect(page.locator(".result [title=Legs]")).to_have_text(["2", "1"])
