"""Plays at the solo table, and brings it to a situation without playing up to it."""

import re
import secrets
from contextlib import ExitStack, contextmanager
from functools import partial

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, visit

expect.set_options(timeout=30_000)

USABLE = "button:not([aria-disabled])"
MY_TURN = f"[data-busy=false] :is(.check b, .offer {USABLE}, .hand {USABLE}, {USABLE}.primary)"

_STORE = """({tab, device}) => {
  for (const [storage, kept] of [[sessionStorage, tab], [localStorage, device]]) {
    for (const name in kept) storage.setItem(`ronda.${name}`, JSON.stringify(kept[name]));
  }
}"""
_SAVED = """() => {
  const {match} = JSON.parse(sessionStorage.getItem("ronda.place"));
  return JSON.parse(localStorage.getItem(`ronda.match.${match}`));
}"""
_START = "async () => (await import('./assets/app.js')).start()"
_GAMES = {"sotta": "sota"}
# The longer timers are deadlines, which a busy machine must still meet.
_HURRY = """{
  const wait = setTimeout;
  window.setTimeout = (then, ms = 0) => wait(then, ms < 5000 ? ms / 20 : ms);
  addEventListener("animationstart", ({target}) => {
    if (target.matches(".result footer")) target.getAnimations().forEach((one) => one.finish());
  });
}"""

hurried = partial(visit, script=_HURRY)
"""`visit`, with the pauses that are meant for a person twenty times shorter."""


@contextmanager
def kept_open(browser, server):
    """Gives `home(device)`: a hurried page at the home screen, with nothing stored.

    Loading the page is most of a test's time, so each device's page is used again.
    """
    pages = {}
    with ExitStack() as stack:

        def home(device=DESKTOP):
            if page := pages.get(str(device)):
                # The match must stop before the storage is cleared, or it would save itself again.
                for storage in ("sessionStorage", "localStorage"):
                    page.evaluate(f"{storage}.clear()")
                    page.evaluate(_START)
                page.evaluate("document.querySelectorAll('dialog').forEach((one) => one.close())")
                page.unroute_all(behavior="ignoreErrors")
            else:
                page = stack.enter_context(hurried(browser, server.url, device))
                page.wait_for_selector(".home")
                pages[str(device)] = page
            return page

        yield home


def store(page, tab=None, device=None):
    page.evaluate(_STORE, {"tab": tab or {}, "device": device or {}})


def saved(page):
    """The match that this tab is playing, as the browser keeps it."""
    return page.evaluate(_SAVED)


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def press(target):
    """By finger on a phone, by mouse elsewhere."""
    if target.page.viewport_size["width"] < 500:
        target.tap()
    else:
        target.click()


def from_menu(page, name):
    if page.locator(".toggle").is_visible():
        press(page.locator(".toggle"))
    press(button(page, name))


def agree(page):
    press(page.locator("dialog .alarm"))


def resign(page):
    from_menu(page, "Resign")
    agree(page)


def choose(page, ruleset, **choices):
    """From the home screen, fills in a game's form."""
    game = _GAMES.get(ruleset, ruleset.split("-")[0])
    press(page.locator(f".games [data-game={game}]"))
    page.locator(".setup details").evaluate("rules => rules.open = true")
    for name, value in ({"ruleset": ruleset} | choices).items():
        control = page.locator(f"[name={name.replace('_', '-')}]")
        if name in ("ruleset", "seats"):
            if control.count() > 1:
                control.and_(page.locator(f"[value='{value}']")).check()
        elif control.locator("option").count():
            control.select_option(str(value))
        else:
            control.fill(str(value))


def deal(page, ruleset, seed="mint", pace="Instant", **choices):
    choose(page, ruleset, seed=seed, **choices)
    store(page, {"pace": pace})
    press(page.locator("footer .primary"))
    page.wait_for_selector(".mine")


def learn(page, lesson):
    """From the home screen."""
    press(page.locator(".learn"))
    press(button(page, re.compile(lesson)))
    page.wait_for_selector(".task")


def position(ruleset, *hands, table="", options=None, scores=None, dealer=None, **more):
    """A start request. A hand is its cards in one text, or their number."""
    held = [{"count": one} if isinstance(one, int) else {"cards": one.split()} for one in hands]
    setup = {"position": {"hands": held, "table": table.split(), **more}}
    return {
        "ruleset": ruleset,
        "seatCount": len(hands),
        "options": options,
        "seed": "mint",
        "setup": setup | {"scores": scores, "dealer": dealer},
    }


def state_of(server, start, *moves):
    """The state after `moves`, each a seat and its move."""
    record = {"start": start, "moves": [{"seat": seat, "move": move} for seat, move in moves]}
    status, reply = server.post("replay", record)
    assert (status, reply.get("refused")) == (200, None), reply
    return reply["update"]["state"]


def sit(page, server, start, *moves, pace="Instant", level="easy"):
    """Stores a match as the page itself would, and opens it."""
    start = {"seatCount": 2, "seed": "mint"} | start
    match = {
        "id": secrets.token_hex(8),
        "start": start,
        "moves": [{"seat": seat, "move": move} for seat, move in moves],
        "state": state_of(server, start, *moves),
        "level": level,
        "unanswered": [],
        "scores": [],
    }
    page.wait_for_selector("main:not([aria-busy]) > *")
    store(page, {"place": {"match": match["id"]}, "pace": pace}, {f"match.{match['id']}": match})
    page.evaluate(_START)
    page.wait_for_selector(".mine, .result")


def my_turn(page):
    """Waits until the player can act. False if the match ended first."""
    page.wait_for_selector(MY_TURN)
    return not page.locator(".result").count()


def play_card(page):
    """Plays the first card of a Ronda hand, and waits for the next turn or the result."""
    assert my_turn(page)
    revision = page.get_attribute(".table", "data-revision")
    page.locator(".hand .card").first.press("Enter")
    expect(page.locator(".table")).not_to_have_attribute("data-revision", revision)
    my_turn(page)


def cards(page, where, which=""):
    found = page.locator(f"{where} [data-card]{which}")
    return found.evaluate_all("all => all.map(card => card.dataset.card)")


def card(page, name):
    return page.locator(f".cloth [data-card='{name}']")


def refereed(page, server, **more):
    """The match as the referee sees the state that the page has kept."""
    return server.post("view", {"state": saved(page)["state"], **more})[1]


def sent(page, verb):
    """A list that grows with each request for `verb`."""
    bodies = []
    page.on("request", lambda one: one.url.endswith(verb) and bodies.append(one.post_data_json))
    return bodies


class SlowLine:
    """Holds every request for `verb` until it is released."""

    def __init__(self, page, verb):
        self._held = []
        self._open = False
        page.route(f"**/*:{verb}", self._on_request)

    def _on_request(self, route):
        if self._open:
            route.continue_()
        else:
            self._held.append(route)

    def release(self, **changes):
        self._open = True
        while self._held:
            self._held.pop(0).continue_(**changes)
