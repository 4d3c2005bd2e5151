"""Runs the code of the gateway guide and of the JavaScript client's README, as it is printed."""

import re
import shlex
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.clients.js.running import CLIENT, ROOT, blocks, node
from tests.support.browser import chromium
from tests.support.server import Server

GATEWAY = ROOT / "docs/guides/gateway.md"


@pytest.fixture
def site(tmp_path):
    """A folder with the client and the gateway guide's files, each named by its first line."""
    shutil.copy(CLIENT / "ronda.js", tmp_path)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    for code in blocks(GATEWAY, "js"):
        (tmp_path / code.split()[1]).write_text(code)
    return tmp_path


def test_the_gateway_guides_page_plays_from_a_listed_origin_only(site):
    script = """async ([url, ruleset, seats]) => {
        const { playSolo } = await import("./solo.js");
        const shown = [];
        const show = (update) => shown.push(update);
        // In Kent the player only watches, so the bots' moves come from wake-ups.
        const pick = (seat) => (ruleset === "kent" ? new Promise(() => {}) : seat.legalMoves[0]);
        const last = ruleset === "kent" ? 2 : 12;
        const choose = (seat) => (shown.length <= last ? pick(seat) : { resign: {} });
        const played = playSolo(url, ruleset, seats, show, choose);
        const verified = await played.catch((error) => error.reason);
        const told = (update, i) => update.public.revision === i && update.seats[0].prompt;
        return [verified, shown.every(told)];
    }"""
    command = blocks(GATEWAY, "sh")[0]
    files = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site))
    listed, other = (f"http://{host}:{files.server_port}" for host in ("127.0.0.1", "localhost"))
    flags = shlex.split(command.removeprefix("ronda serve").replace("https://game.example", listed))
    threading.Thread(target=files.serve_forever, args=[0.02], daemon=True).start()
    try:
        with Server(*flags, "--drain-seconds", "0") as server, chromium() as browser:
            page = browser.new_page()
            page.goto(listed)
            for game in (["ronda-morocco-play", 4], ["kent", 4], ["battle", 2]):
                assert page.evaluate(script, [server.url, *game]) == [True, True], game
            page.clock.install()
            page.goto(other)
            page.once("requestfailed", lambda _: page.clock.fast_forward(5000))  # Its retries.
            assert page.evaluate(script, [server.url, "kent", 4])[0] == "NETWORK"
    finally:
        files.shutdown()
        files.server_close()


def test_the_readme_prints_what_it_says(site, server):
    [code] = blocks(CLIENT / "README.md", "js")
    (site / "readme.js").write_text(code.replace("http://127.0.0.1:8080", server.url))
    done = node(site / "readme.js", NO_COLOR="1")
    assert done.stdout.splitlines() == re.findall(r"console\.log.* // (.*)", code), done.stderr
