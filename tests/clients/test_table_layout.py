"""Everything needed to play is in view on a small screen, in every game and language."""

import json

import pytest

from tests.support.browser import PHONE, visit
from tests.support.table import position

LANGUAGES = ["en", "fr", "ar", "es"]
LONGEST_NOTICE = "This match cannot go on: the server no longer has its key."

# Shows each update, with clocks and a notice, and lists what is out of view, covered or cut.
FAULTS = """async ({language, updates, notice, screen}) => {
  const {Table} = await import("./assets/table.js");
  const {setLanguage, t} = await import("./assets/language.js");
  await setLanguage(language);
  const faults = [];
  for (const update of updates) {
    const root = document.createElement("div");
    document.body.querySelector("main").replaceChildren(root);
    const table = new Table(root, {onMove() {}, onHint() {}, onAgain() {}, onReview() {}});
    const {ruleset, seatCount} = update.public;
    await table.show(update);
    table.setSeats(update.public.awaiting.map(() => ({secondsLeft: 0})));
    table.notify(t(notice));
    for (const animation of document.getAnimations()) animation.finish();
    const fault = (what, node) =>
      faults.push(`${ruleset} ${seatCount} ${language}: ${what} ${node.className}`);
    const {scrollWidth, scrollHeight} = document.documentElement;
    if (scrollWidth > screen.width || scrollHeight > screen.height) fault("scrolls", root);
    const needed = ".cloth button, .hand .card, .spread .card, .call, .name, .toggle, .notice";
    for (const node of root.querySelectorAll(needed)) {
      const {left, top, right, bottom, width} = node.getBoundingClientRect();
      if (!width) continue;
      const within = left >= 0 && top >= 0 && right <= screen.width && bottom <= screen.height;
      if (!within) fault("outside", node);
      // Packed cards show only their corner.
      const [x, y] = node.matches(".many *") ? [left + 9, top + 9] : [(left + right) / 2, top + 7];
      if (!node.contains(document.elementFromPoint(x, y))) fault("covered", node);
      if (node.matches("button") && width < 26) fault("tiny", node);
    }
    const apart = (a, b) => ["left right", "top bottom"].map((ends) => ends.split(" "))
      .some(([from, to]) => a[to] <= b[from] || b[to] <= a[from]);
    for (const heap of root.querySelectorAll(".heap .card")) {
      const over = (card) => !apart(heap.getBoundingClientRect(), card.getBoundingClientRect());
      if ([...root.querySelectorAll(".spread .card")].some(over)) fault("overlaps", heap);
    }
    const middle = root.querySelector(".middle")?.getBoundingClientRect();
    for (const node of root.querySelectorAll(".middle > *")) {
      const {top, bottom, height} = node.getBoundingClientRect();
      if (height && (top < middle.top - 4 || bottom > middle.bottom + 4)) fault("spills", node);
    }
    for (const node of root.querySelectorAll(".prompt, .cloth button:not(.card)")) {
      const cut = node.scrollHeight > node.clientHeight + 4 || node.scrollWidth > node.clientWidth;
      if (cut) fault("cut", node);
    }
  }
  return [...new Set(faults)];
}"""


def starts(server):
    """Every game at every seat count, then the fullest tables and the longest prompts."""
    rulesets = json.loads(server.fetch("/v1/rulesets")[2])["rulesets"]
    for ruleset in {one["game"]: one for one in reversed(rulesets)}.values():
        for count in ruleset["seatCounts"]:
            yield {"ruleset": ruleset["name"], "seatCount": count, "seed": "mint"}
    table = " ".join(f"{rank}-cups" for rank in (1, 2, 3, 4, 5, 6, 7, 10, 11, 12))
    yield position("ronda-family", 3, 3, 3, 3, table=table, piles=[{"count": 6}, {}, {}, {}])
    yield position("kdoub", 36, 1, 1, 1, 1, turn=0)
    yield position("hez2", 30, 1, 1, 1, table="5-cups")
    yield position("kdoub", 16, 6, 6, 6, 6, turn=0)
    four = "2-cups 3-cups 4-cups 5-cups"
    yield position("kent", "1-coins 1-cups 1-swords 1-clubs", *[4] * 7, table=four)
    tringa = "1-coins 1-cups 1-swords 2-cups"
    yield position("ronda-morocco-play", tringa, 4, 4, 4, options={"catching": "true"})


def situations(server, language):
    """Each start, with every sign made, as the seat that is to move sees it; and the results."""
    narrate = {"narrate": {"language": language}}
    for start in starts(server):
        update = server.post("start", start | narrate)[1]
        for seat in range(start["seatCount"]) if start["ruleset"] == "kent" else []:
            move = {"seat": seat, "move": {"signal": {"gesture": 16 - seat}}}
            later = server.post("applyMove", {"state": update["state"], **move, **narrate})[1]
            terms = {name: update["public"][name] for name in ("deck", "options")}
            update = later | {"public": later["public"] | terms}
        yield {"public": update["public"], "seat": update["seats"][update["public"]["awaiting"][0]]}
        if start["seatCount"] >= 6:
            move = {"state": update["state"], "seat": 1, "move": {"resign": {}}}
            state = server.post("applyMove", move)[1]["state"]
            ended = server.post("view", {"state": state, **narrate})[1]
            yield {"public": ended["public"], "seat": ended["seats"][0]}


@pytest.fixture(scope="module")
def updates(server):
    return {language: list(situations(server, language)) for language in LANGUAGES}


@pytest.mark.parametrize(
    ("width", "height", "languages"),
    [(360, 640, ["fr", "es"]), (375, 553, ["fr", "ar"]), (640, 360, ["fr"]), (1366, 657, ["en"])],
    ids=["360x640", "375x553", "phone on its side", "small laptop"],
)
def test_every_game_fits(browser, server, updates, width, height, languages):
    device = (PHONE if width < 900 else {}) | {"viewport": {"width": width, "height": height}}
    with visit(browser, server.url, device) as page:
        page.wait_for_selector(".home")
        faults = []
        for language in languages:
            shown = {"language": language, "updates": updates[language], "notice": LONGEST_NOTICE}
            faults += page.evaluate(FAULTS, shown | {"screen": device["viewport"]})
        assert not faults, "\n".join(faults)
