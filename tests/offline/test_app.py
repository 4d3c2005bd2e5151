"""The folder as an app, in a real browser, on a static host that goes away."""

import base64
import hashlib
import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from ronda_engine import RULESETS
from tests.support.browser import PHONE, chromium, visit, with_profile
from tests.support.static_host import hosting
from tests.support.table import button, cards, deal, hurried, learn, my_turn, press, resign, saved
from tests.support.waiting import wait_until

STARTING = 120_000
GAMES = {ruleset.game.name: name for name, ruleset in reversed(RULESETS.items())}


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def host(folder):
    with hosting(folder) as serving:
        yield serving


@contextmanager
def installed(browser, host):
    with hurried(browser, host.url, PHONE) as page:
        page.context.set_default_timeout(STARTING)
        page.get_by_text("You can now play without a connection.").wait_for()
        yield page


def play_a_card(page):
    assert my_turn(page)
    before = len(saved(page)["moves"])
    press(page.locator(".hand .card").first)
    press(button(page, "Play card"))
    wait_until(lambda: len(saved(page)["moves"]) > before, "the card is played")


def go_home(page):
    page.go_back()
    page.wait_for_selector(".home")


def test_after_one_visit_all_works_with_the_host_stopped(browser, host, server, tmp_path):
    phone = with_profile(browser, tmp_path)
    with installed(phone, host) as page:
        assert host.asked.count("referee/pyodide.asm.wasm") == 1
        asked = page.context.new_cdp_session(page).send
        assert asked("Page.getInstallabilityErrors")["installabilityErrors"] == []
        asked("Network.clearBrowserCache")
    host.stop()
    with hurried(phone, f"{host.url}?from=home-screen", PHONE) as page:
        page.context.set_default_timeout(STARTING)
        deal(page, "ronda-classic", level=10)
        assert my_turn(page)
        press(button(page, "Hint"))
        page.wait_for_selector(".hand .hinted")
        for _ in range(3):
            play_a_card(page)
        resign(page)
        page.get_by_text("Deal checked").wait_for(state="attached")
        press(button(page, re.compile("^Review")))
        page.wait_for_selector(".review")
        match = saved(page)
        record = {"start": match["start"], "moves": match["moves"]}
        assert server.post("replay", record)[1]["update"]["public"]["scores"] == match["scores"]
        assert server.post("review", record | {"seat": 0})[1]["decisions"]
        page.keyboard.press("Escape")

        for game, ruleset in GAMES.items():
            if game != "ronda":
                go_home(page)
                deal(page, ruleset)
                assert saved(page)["state"].startswith("device.")
        go_home(page)
        learn(page, "A missa")
        go_home(page)
        page.locator("select").select_option("ar")
        page.get_by_text("كدوب").first.wait_for()


def release(host, mark):
    """Serves a version whose page is marked, as a new build would be."""
    name, worker = "assets/page.css", "service-worker.js"
    style = (host.folder / name).read_bytes() + f":root {{ --mark: {mark}; }}".encode()
    digest = base64.b64encode(hashlib.sha256(style).digest()).decode()
    listed = re.sub(f'"{name}":"[^"]+"', f'"{name}":"{digest}"', (host.folder / worker).read_text())
    host.changed |= {name: style, worker: listed.encode()}


def mark_of(page):
    return page.evaluate("getComputedStyle(document.documentElement).getPropertyValue('--mark')")


def look_for_update(page):
    """Whether a new version was installed."""
    return page.evaluate("""async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      while (registration.installing) await new Promise((done) => setTimeout(done, 50));
      return Boolean(registration.waiting);
    }""")


def test_a_new_version_waits_for_the_home_screen_and_keeps_the_match(browser, host):
    with installed(browser, host) as page:
        deal(page, "ronda-classic")
        release(host, "half")
        del host.changed["assets/page.css"]
        assert not look_for_update(page), "an upload that is half done is not taken"

        release(host, "new")
        host.asked.clear()
        assert look_for_update(page)
        assert set(host.asked) == {"service-worker.js", "assets/page.css"}
        play_a_card(page)
        assert my_turn(page)
        hand = cards(page, ".hand")

        other = page.context.new_page()
        other.goto(host.url)
        other.wait_for_selector(".home")
        assert look_for_update(other), "another tab is in a match"
        assert mark_of(page) == mark_of(other) == ""
        other.close()

        host.stop()
        with page.expect_event("load"):
            page.go_back()
        press(button(page, re.compile("^Continue")))
        assert my_turn(page)
        assert (mark_of(page), cards(page, ".hand")) == ("new", hand)
        play_a_card(page)
        kept = page.evaluate("""async () => {
          const cache = await caches.open((await caches.keys())[0]);
          return (await cache.keys()).map(({ url }) => url);
        }""")
        assert sum("page.css" in url for url in kept) == 1


NO_WASM = {"Content-Security-Policy": "default-src 'self'"}


@pytest.mark.parametrize(
    ("changed", "headers", "said", "cause"),
    [
        ({"referee/ronda.zip": None}, {}, "téléchargement", "ronda.zip could not be loaded"),
        ({"referee/ronda.zip": b"<html>"}, {}, "téléchargement", "ronda.zip has 6 bytes"),
        ({"referee/pyodide.js": None}, {}, "téléchargement", "scripts in referee/"),
        ({}, NO_WASM, "navigateur", "unsafe-eval"),
    ],
)
def test_a_failure_to_start_says_what_is_wrong(browser, host, changed, headers, said, cause):
    host.changed, host.more = changed, headers
    with browser.new_context(locale="fr") as context:
        page = context.new_page()
        page.goto(host.url)
        expect(page.get_by_role("alert")).to_contain_text(said, timeout=STARTING)
        expect(page.locator("code")).to_contain_text(cause)


def test_the_folder_opened_as_a_file_says_so(browser, folder):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((folder / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("must come from a web server")


def test_a_page_of_ones_own_sees_progress_and_outlives_the_worker(browser, host):
    host.changed["own.html"] = b"<!doctype html>"
    host.more["Content-Security-Policy"] = (
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"
    )
    with visit(browser, f"{host.url}own.html") as page:
        progress = page.evaluate("""async () => {
          const { openReferee } = await import("./referee.js");
          const seen = [];
          window.referee = await openReferee({ onProgress: (part) => seen.push(part) });
          return seen;
        }""")
        assert (progress == sorted(progress), progress[0] < 0.5, progress[-1]) == (True, True, 1)

        def post(verb, body):
            send = "([url, body]) => referee(url, {method: 'POST', body}).then((got) => got.json())"
            return page.evaluate(send, [f"v1/matches:{verb}", body])

        for depth, fault in ((499, "must be a JSON object"), (20_000, "nested too deeply")):
            assert fault in post("replay", f'{{"moves": {"[" * depth}{"]" * depth}}}')["detail"]
        # An error from JavaScript in the middle of Python is fatal to Pyodide.
        [worker] = page.workers
        worker.evaluate("() => { crypto.getRandomValues = () => { throw new Error('broken') } }")
        start = json.dumps({"ruleset": "kdoub"})
        assert post("start", start)["detail"] == "the referee stopped: broken"
        assert post("start", start)["public"]["ruleset"] == "kdoub"
