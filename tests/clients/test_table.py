"""The table as a player meets it: a real browser on a real server."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, visit
from tests.support.programs import program
from tests.support.server import Server

expect.set_options(timeout=30_000)

USABLE = "button:not([aria-disabled])"
MY_TURN = f"[data-busy=false] :is(.check b, .offer button, .hand {USABLE}, {USABLE}.primary)"


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def press(target):
    """By finger on a phone, by mouse elsewhere."""
    if target.page.viewport_size == PHONE["viewport"]:
        target.tap()
    else:
        target.click()


def deal(page, ruleset, seed="mint", pace="Instant", **choices):
    page.locator(f"[name=ruleset][value={ruleset}]").check()
    page.locator("summary", has_text="House rules").click()
    for name, value in (choices | {"seed": seed}).items():
        control = page.locator(f"[name={name.replace('_', '-')}]")
        if control.locator("option").count():
            control.select_option(str(value))
        else:
            control.fill(str(value))
    page.evaluate("pace => sessionStorage.setItem('ronda.pace', JSON.stringify(pace))", pace)
    press(button(page, "Deal"))
    page.wait_for_selector(".table")


def my_turn(page):
    """Waits until the player can act. False if the match ended first."""
    page.wait_for_selector(MY_TURN)
    return not page.locator(".result").count()


def cards(page, where, which=""):
    found = page.locator(f"{where} [data-card]{which}")
    return found.evaluate_all("all => all.map(card => card.dataset.card)")


def refereed(page, server):
    """The match as the referee sees the state that the page has kept."""
    kept = json.loads(page.evaluate("sessionStorage.getItem('ronda.match')"))
    return server.post("view", {"state": kept["state"]})[1]


def sent(page, verb):
    """A list that grows with each request for `verb`."""
    bodies = []
    page.on("request", lambda one: one.url.endswith(verb) and bodies.append(one.post_data_json))
    return bodies


def assert_ended(page, server):
    expect(page.locator(".check")).to_contain_text("Deal checked")
    expect(page.locator(".check")).to_contain_text("you saw")
    public = refereed(page, server)["public"]
    result = public["result"]
    assert result["reason"] != "END_REASON_RESIGNATION"
    heading = page.locator(".result h2").inner_text()
    assert (heading == "You lost") == (0 in result["losers"])
    assert (heading in ("You won", "A draw")) == (0 in result["winners"])
    assert page.locator(".scores b").all_text_contents() == [str(n) for n in public["scores"]]
    assert "brought forward" not in page.locator(".sheet").text_content()
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def resign(page):
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Resign").click()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_ronda_shows_each_capture_before_it_is_made(browser, server, device):
    with visit(browser, server.url, device) as page:
        deal(page, "ronda-morocco-play", target=3, level="easy")
        captures = 0
        while my_turn(page):
            if button(page, "Declare").count():
                press(button(page, "Declare"))
                continue
            card = page.locator(".hand .takes").or_(page.locator(".hand:not(:has(.takes)) .card"))
            card = card.first
            card.tap() if device is PHONE else card.hover()
            expect(page.locator(".prompt")).to_contain_text(re.compile("takes|stays"))
            marked = cards(page, ".spread", ".taken")
            with page.expect_response("**/*applyMove") as reply:
                press(button(page, "Play card") if device is PHONE else card)
            events = reply.value.json()["public"]["events"]
            taken = [one for event in events for one in event.get("captured", {}).get("cards", [])]
            assert sorted(marked) == sorted(taken)
            captures += bool(taken)
        assert captures
        assert_ended(page, server)


def test_kdoub_by_touch(browser, server):
    with visit(browser, server.url, PHONE) as page:
        moves = sent(page, "applyMove")
        deal(page, "kdoub", seats=5, play_for="first-out", level="easy")
        assert my_turn(page)
        hand = cards(page, ".hand")
        for index in range(4):
            press(page.locator(".hand .card").nth(index))
        press(button(page, "12"))
        press(button(page, "Claim 4 × 12"))  # noqa: RUF001
        expect(page.get_by_role("alert")).to_contain_text("Refused")
        # The refusal kept the choice, so one tap mends it.
        press(page.locator(".hand .card").nth(3))
        press(button(page, re.compile("Claim 3")))
        while my_turn(page):
            if page.get_by_role("group", name="Rank to claim").count():
                press(page.locator(".hand .card").first)
                press(button(page, re.compile("Claim 1")))
            else:
                press(button(page, re.compile("challenge")))
        assert moves[1]["move"] == {"claim": {"cards": hand[:3], "rank": "12"}}
        assert_ended(page, server)


def test_sota_by_touch(browser, server):
    with visit(browser, server.url, PHONE) as page:
        deal(page, "sotta")
        while my_turn(page):
            press(page.locator(".offer button").last)
        assert_ended(page, server)


def test_battle_by_touch_then_by_itself(browser, server):
    with visit(browser, server.url, PHONE) as page:
        deal(page, "battle", max_turns=20, pace="Normal")
        press(button(page, "Menu"))
        expect(page.get_by_role("region", name="Score sheet")).to_contain_text("the cards dealt")
        page.get_by_label("Pace").select_option("Fast")
        press(button(page, "Menu"))
        press(button(page, "Flip"))
        expect(page.locator(".laid .past")).to_have_count(2)
        press(button(page, "Flip for me"))
        assert_ended(page, server)


def await_kent_bots(page):
    """Waits until all three have passed. False if the match ended first."""
    page.wait_for_selector(".result, [data-busy=false] .seats:not(:has(.awaited))")
    return not page.locator(".result").count()


def test_kent_by_touch(browser, server):
    with visit(browser, server.url, PHONE) as page:
        deal(page, "kent", deck="french", level="easy")
        assert await_kent_bots(page)
        wanted = cards(page, ".spread")[:2]
        for place in (".hand", ".spread"):
            for index in range(2):
                press(page.locator(f"{place} .card").nth(index))
        press(button(page, "Swap"))
        expect(page.locator(f".hand [data-card='{wanted[0]}']")).to_be_visible()
        assert set(wanted) <= set(cards(page, ".hand"))
        if await_kent_bots(page):
            press(button(page, "Pass"))
        if await_kent_bots(page):
            press(button(page, "Kent!"))
        assert_ended(page, server)


def test_kent_bots_that_passed_answer_a_sign_and_never_pass_twice(browser, server):
    with visit(browser, server.url) as page:
        deal(page, "kent", level="easy")
        assert await_kent_bots(page)
        moves, asked = sent(page, "applyMove"), sent(page, "suggestMove")
        ours = refereed(page, server)["seats"][0]["notes"]["kent"]["suggestedGesture"]
        button(page, "Other sign…").click()
        page.get_by_role("group", name="Signs").get_by_role("button").nth(ours % 16).click()
        while len(asked) < 3:
            page.wait_for_timeout(20)
        button(page, "Signal").click()
        assert_ended(page, server)
        assert [(one["seat"], *one["move"]) for one in moves] == [
            (0, "signal"),
            (0, "signal"),
            (2, "callKent"),
        ]


def tab_to(page, name):
    for _ in range(20):
        if page.evaluate("document.activeElement.textContent").startswith(name):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {name}")


def test_a_match_is_chosen_and_played_by_keyboard_alone(browser, server):
    with visit(browser, server.url) as page:
        page.wait_for_selector(".setup")
        for key in ("Tab", "ArrowRight", "ArrowRight"):
            page.keyboard.press(key)
        tab_to(page, "Deal")
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("Ronda family")
        assert my_turn(page)
        page.keyboard.press("ArrowLeft")
        last = page.get_by_role("group", name="Your hand").get_by_role("button").last
        expect(last).to_be_focused()
        expect(last).to_have_accessible_name(re.compile(r" of \w+, (takes the|stays on)"))
        expect(page.locator(".prompt")).to_contain_text(re.compile("takes|stays"))
        page.keyboard.press("Enter")
        expect(page.get_by_role("log")).to_contain_text(re.compile("You played.*Fes played"))
        assert my_turn(page)
        expect(page.locator(".hand .card").first).to_be_focused()


@pytest.mark.parametrize(
    ("ruleset", "choices"),
    [("ronda-classic", {"target": 3}), ("sotta", {}), ("battle", {"max_turns": 5})],
)
def test_enter_alone_plays_to_the_end(browser, server, ruleset, choices):
    with visit(browser, server.url) as page:
        deal(page, ruleset, **choices)
        while my_turn(page):
            expect(page.locator(".card:focus, .primary:focus")).to_be_enabled()
            page.keyboard.press("Enter")
        assert_ended(page, server)
        expect(page.get_by_role("region", name="Result")).to_be_focused()


def test_kdoub_and_kent_by_keyboard(browser, server):
    with visit(browser, server.url) as page:
        moves = sent(page, "applyMove")
        deal(page, "kdoub", pace="Normal")
        assert my_turn(page)
        second = cards(page, ".hand")[1]
        for key in ("ArrowRight", "Space", "Tab", "End", "Space", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(page.locator(".story")).to_contain_text("You claimed")
        assert moves[0]["move"] == {"claim": {"cards": [second], "rank": "12"}}

        button(page, "New match").click()
        page.locator("summary", has_text="House rules").click()
        deal(page, "kent", seats=6, pace="Normal")
        page.wait_for_selector(f".hand {USABLE}")
        tab_to(page, "Counter")
        for key in ("Enter", "Tab", "ArrowRight", "Enter"):
            page.keyboard.press(key)
        expect(page.locator(".story")).to_contain_text("You accused Rabat & Safi")


def test_a_reload_resumes_the_match_with_its_sheet_and_its_deals(browser, server):
    with visit(browser, server.url) as page:
        deal(page, "ronda-classic", seats=4, target=4)
        assert my_turn(page)
        page.keyboard.press("Enter")
        assert my_turn(page)
        before = cards(page, ".cloth"), page.locator("aside").text_content()
        page.reload()
        assert my_turn(page)
        assert (cards(page, ".cloth"), page.locator("aside").text_content()) == before
        button(page, "New match").click()
        button(page, "Back to the match").click()
        while my_turn(page):
            page.locator(".hand .card").first.click()
        assert_ended(page, server)


def test_a_lost_connection_is_explained_and_loses_no_move(browser):
    with Server("--workers", "1") as first, visit(browser, first.url) as page:
        deal(page, "battle")
        first.stop()
        button(page, "Flip").click()
        expect(page.locator(".notice")).to_contain_text("cannot be reached. Nothing is lost")

        with Server("--workers", "1", RONDA_HTTP_PORT=first.http_port, RONDA_API_KEYS="k" * 32):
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


def test_a_state_that_the_server_cannot_open_is_explained(browser, server):
    with visit(browser, server.url) as page:
        page.evaluate("""sessionStorage.setItem('ronda.match', '{"state": "AQ"}')""")
        page.reload()
        expect(page.get_by_role("alert")).to_contain_text("This match cannot go on")
        deal(page, "battle")
        assert my_turn(page)


def test_copy_as_curl_repeats_the_request_and_text_stays_text(browser, server):
    seed = "<img src=x> '$(echo)' \"\\"
    curl = program("curl")
    with visit(browser, server.url, permissions=["clipboard-read", "clipboard-write"]) as page:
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


def test_the_form_offers_what_the_referee_lists(browser, server):
    rulesets = json.loads(server.fetch("/v1/rulesets")[2])["rulesets"]
    with visit(browser, server.url) as page:
        expect(page.locator(".ruleset b")).to_have_text([one["title"] for one in rulesets])
        page.locator("summary", has_text="House rules").click()
        page.get_by_label("Deal", exact=True).select_option("fours")
        page.get_by_label("Seats", exact=True).select_option("3")
        expect(page.get_by_label("Deal", exact=True)).to_have_value("threes")
        page.get_by_label("Seed").fill("s" * 65)
        button(page, "Deal").click()
        expect(page.get_by_role("alert")).to_contain_text("64")


@pytest.mark.parametrize(
    ("width", "height"), [(667, 375), (1366, 657)], ids=["phone on its side", "small laptop"]
)
def test_every_game_fits_a_short_screen(browser, server, width, height):
    games = {"ronda-classic": 4, "kdoub": 2, "sotta": 3, "kent": 4, "battle": 2}
    for ruleset, seats in games.items():
        with visit(browser, server.url, {"viewport": {"width": width, "height": height}}) as page:
            deal(page, ruleset, seats=seats)
            page.wait_for_selector(".mine")
            size = page.locator("html").evaluate("it => [it.scrollWidth, it.scrollHeight]")
            assert size == [width, height], ruleset
