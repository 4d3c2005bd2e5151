"""Two people in one room, each in a browser of their own."""

import json
import signal

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, visit
from tests.support.rooms import Rooms, assert_no_secrets

MARKUP = "<img src=x onerror=a()>"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def rooms(server, tmp_path_factory):
    with Rooms(tmp_path_factory.mktemp("rooms"), "--referee", server.target) as running:
        yield running


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def overhear(page):
    """Collects the text of every reply that the page is given, and every URL it asks for."""
    replies, urls = [], []
    page.on("request", lambda request: urls.append(request.url))
    page.expose_function("overheard", lambda text: replies.append(text))
    page.add_init_script("""{
      const real = fetch;
      window.fetch = async (...request) => {
        const reply = await real(...request);
        if (!reply.url.endsWith("/rulesets")) await overheard(await reply.clone().text());
        return reply;
      };
    }""")
    page.reload()
    return replies, urls


def at(page, revision):
    page.locator(f'.table[data-revision="{revision}"][data-busy="false"]').wait_for()


def hand(page):
    return page.locator('[data-key="hand"] [data-card]')


def test_two_browsers_play_through_a_reload_and_a_restart(browser, rooms, server):
    with visit(browser, rooms.url) as host, visit(browser, rooms.url) as guest:
        pages = host, guest
        heard = [overhear(page) for page in pages]
        host.get_by_label("Your name").fill(MARKUP)
        host.get_by_text("House rules").click()
        host.get_by_label("Target", exact=True).fill("99")
        host.get_by_label("Time for a move").select_option("3 minutes")
        press(host, "Create room")
        expect(host.get_by_text("1 of 2 players")).to_be_visible()
        guest.get_by_label("Your name").fill("Guest")
        guest.get_by_label("Room code").fill(f" {host.locator('.code').inner_text().lower()}")
        press(guest, "Join")
        expect(host.get_by_text("2 of 2 players")).to_be_visible()
        expect(guest.locator(".places bdi")).to_have_text([MARKUP, "Guest"])
        assert guest.locator(".lobby img").count() == 0
        press(host, "Start")

        for revision in range(8):
            page = pages[revision % 2]
            at(page, revision)
            expect(page.get_by_role("timer")).to_contain_text(" s")
            if revision == 2:
                guest.goto("about:blank")
            if revision == 4:
                rooms.stop(signal.SIGKILL)
                expect(guest.locator(".notice")).to_contain_text("Reconnecting")
                rooms.start()
                expect(guest.locator(".notice")).to_be_empty()
            if revision == 5:
                cards = hand(page).evaluate_all("cards => cards.map(card => card.dataset.card)")
                page.reload()
                at(page, revision)
                expect(hand(page)).to_have_attribute("data-card", cards[0])
            hand(page).first.click()
            at(page, revision + 1)
            if revision == 2:
                guest.go_back()
        host.once("dialog", lambda dialog: dialog.accept())
        press(host, "Resign")

        for page in pages:
            expect(page.locator(".check")).to_have_attribute("data-fair", "true")
        expect(guest.locator(".result li span", has_text=MARKUP)).to_be_visible()
        assert guest.locator("img[src=x]").count() == 0
        with guest.expect_download() as download:
            press(guest, "Download record")
        record = json.loads(download.value.path().read_text())
        scores = server.post("replay", record)[1]["update"]["public"]["scores"]
        for seat, (page, (replies, urls)) in enumerate(zip(pages, heard, strict=True)):
            expect(page.locator(".scores b")).to_have_text([str(score) for score in scores])
            expect(page.locator(".story li")).to_have_count(len(record["moves"]) + 1)
            assert_no_secrets(server, record, seat, replies)
            token = page.evaluate("JSON.parse(sessionStorage['ronda.seat']).token")
            assert token not in " ".join([*urls, page.url, rooms.log_text()])
        press(guest, "New room")
        expect(guest.locator("[name=name]")).to_have_value("Guest")


def test_a_phone_joins_by_link_leaves_and_comes_back_after_its_tab_is_closed(browser, rooms):
    [host] = rooms.lobby("kent", 1)
    with visit(browser, f"{rooms.url}/#{host.code}", PHONE) as page:
        page.get_by_label("Your name").fill("player 0")
        press(page, "Join")
        expect(page.get_by_role("alert")).to_contain_text("has that name")
        page.get_by_label("Your name").fill("W" * 24)
        press(page, "Join")
        press(page, "Leave")
        expect(page.get_by_label("Room code")).to_be_empty()
        assert host.get()[1]["room"]["names"] == ["Player 0", None, None, None]
        page.get_by_label("Your name").fill("W" * 24)
        page.get_by_label("Room code").fill(host.code)
        press(page, "Join")
        press(page, "Sit in seat 3")
        expect(page.locator(".places li").nth(2)).to_contain_text("you")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        host.do("leave")
        press(page, "Fill with bots")
        expect(page.locator(".places bdi").first).to_have_text("Bot 1")
        press(page, "Start")
        expect(hand(page)).to_have_count(4)

        tab = page.context.new_page()
        page.close()
        tab.goto(rooms.url)
        press(tab, f"Back to room {host.code}")
        expect(hand(tab)).to_have_count(4)
        rooms.sql("UPDATE rooms SET expires = 1 WHERE code = ?", host.code)
        tab.reload()
        expect(tab.get_by_role("alert")).to_contain_text("No room has that code")
