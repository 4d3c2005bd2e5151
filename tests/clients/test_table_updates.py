"""The Table class alone, shown whole matches as any host would show them."""

import copy
import random

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium
from tests.support.table import agree, hurried

SHOW = """async ({updates, names, pace}) => {
  const {Table} = await import("./assets/table.js");
  sessionStorage.clear();
  sessionStorage.setItem("ronda.pace", JSON.stringify(pace));
  const root = document.createElement("div");
  document.body.replaceChildren(root);
  const table = new Table(root, {onMove: async () => {}});
  table.setNames(names);
  const seen = {texts: [], shouts: [], flights: 0};
  new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes])) {
      if (node.matches(".shout")) seen.shouts.push(node.firstChild.textContent);
      else seen.flights += 1;
    }
  }).observe(root.querySelector(".air"), {childList: true});
  for (const update of updates) {
    await table.show(update);
    seen.texts.push(root.querySelector(".cloth").textContent);
  }
  return seen;
}"""
NAMES = [f"<img src=x>{seat}" for seat in range(8)]
PLAYERS = [{"name": name} for name in NAMES]


@pytest.fixture(scope="module")
def page(server):
    with chromium() as browser, hurried(browser, server.url) as opened:
        opened.wait_for_selector(".home")
        yield opened


def played(server, ruleset, seat_count, options=None, seed="saffron", most=2000, **more):
    """What seat 1 is sent of a match that is played at random, taking what can be taken."""
    luck = random.Random(seed)
    start = {"ruleset": ruleset, "seatCount": seat_count, "options": options, "seed": seed}
    updates = [server.post("start", start | more)[1]]
    while (awaiting := updates[-1]["public"]["awaiting"]) and len(updates) < most:
        seat = updates[-1]["seats"][awaiting[0]]
        previews = seat.get("notes", {}).get("ronda", {}).get("captures", [])
        takers = [{"play": {"card": one["card"]}} for one in previews if one["takes"]]
        calls = [move for move in seat["legalMoves"] if "declare" in move]
        move = luck.choice(calls or takers or seat["legalMoves"])
        request = {"state": updates[-1]["state"], "seat": seat["seat"], "move": move}
        updates.append(server.post("applyMove", request | more)[1])
    return [{"public": one["public"], "seat": one["seats"][1]} for one in updates]


def show(page, updates, pace="Normal"):
    return page.evaluate(SHOW, {"updates": updates, "names": NAMES, "pace": pace})


def events(updates, kind):
    return [event[kind] for one in updates for event in one["public"]["events"] if kind in event]


TRAVELLING = {"chain-points": "replaced", "chain-missa": "travels", "declarations": "secret"}


@pytest.mark.parametrize(
    ("ruleset", "seat_count", "options"),
    [
        ("ronda-classic", 4, TRAVELLING | {"target": "25"}),
        ("ronda-classic", 3, {"target": "4", "race": "2"}),
        ("ronda-morocco-play", 2, {"target": "21", "milestone": "5"}),
        ("ronda-family", 3, {}),
        ("kdoub", 5, {"play-for": "first-out"}),
        ("sota-messkhota", 6, {"patience": "3"}),
        ("hez2", 4, {}),
        ("kent", 8, {"race": "3"}),
        ("battle", 2, {"deck": "spanish", "max-turns": "20"}),
    ],
)
def test_every_point_is_explained_and_every_deal_checked(
    page, server, ruleset, seat_count, options
):
    updates = played(
        server, ruleset, seat_count, options, narrate={"players": PLAYERS[:seat_count]}
    )
    texts = [*show(page, updates, "Instant")["texts"], page.locator("aside").text_content()]
    assert [text for text in texts if any(w in text for w in ("undefined", "NaN", "null"))] == []

    lines = page.locator(".sheet li").evaluate_all(
        "all => all.map(li => [+li.dataset.side, ...[...li.querySelectorAll('.points, span')]"
        ".map(part => part.textContent.replace('\\u2212', '-'))]).reverse()"
    )
    sheet = []
    for one in updates:
        for line in one["seat"]["lines"]:
            event = one["public"]["events"][line["event"]]
            if scored := event.get("scored"):
                sheet.append([scored["side"], f"{scored['points']:+}", line["text"]])
            elif "legEnded" in event and "race" in options and ruleset != "kent":
                sheet.append([event["legEnded"]["winners"][0], "★", line["text"]])
    assert lines == sheet
    ending, prompt = page.text_content(".ending"), updates[-1]["seat"]["prompt"]
    assert prompt.endswith(ending)
    assert ending
    assert not ending.startswith(("You win", "You lose", "You share", "It is a draw"))
    for text, update in zip(texts, updates[:-1], strict=False):
        assert update["seat"].get("caption", "") + update["seat"]["prompt"] in text

    deals = len(events(updates, "dealt"))
    assert f"every deal you saw ({deals})" in page.text_content(".check")
    assert NAMES[0] in page.locator(".standings").text_content()
    assert not page.locator("img").count()


def test_plain_updates_need_no_narration_and_missed_ones_are_brought_forward(page, server):
    updates = played(server, "ronda-family", 2)
    texts = show(page, [updates[0], *updates[20:]])["texts"]
    assert f"Waiting for {NAMES[0]}" in texts[0]
    assert any("Your move." in text for text in texts)
    expect(page.locator(".sheet")).to_contain_text("You · Cards")
    expect(page.locator(".sheet")).to_contain_text("brought forward")
    points = page.locator(".sheet [data-side='0'] .points").all_text_contents()
    assert (
        sum(int(one.replace("\u2212", "-")) for one in points) == updates[-1]["public"]["scores"][0]
    )
    expect(page.locator(".check")).to_contain_text("Deal checked")


def test_a_false_seed_hand_or_stack_fails_the_check(page, server):
    def verdict(updates):
        show(page, updates)
        return page.text_content(".check")

    honest = played(server, "kent", 4)
    false_seed, false_hand = copy.deepcopy(honest), copy.deepcopy(honest)
    false_seed[-1]["public"]["result"]["seed"] = "another"
    assert "failedThe seed is not the one promised" in verdict(false_seed)
    received = false_hand[0]["seat"]["events"][0]["cardsReceived"]["cards"]
    received[0] = events(honest, "dealt")[0]["table"][0]
    assert "failedThe cards of round 1" in verdict(false_hand)

    battle = played(server, "battle", 2, {"max-turns": "2"})
    first, second = events(battle, "flipped")[:2]
    first["card"], second["card"] = second["card"], first["card"]
    assert "failedThe cards of round 1" in verdict(battle)


def test_events_are_acted_out_in_order(page, server):
    updates = played(server, "ronda-classic", 4, {"target": "5"})
    words = {"darba": "Darba!", "missa": "Missa!"}
    expected = []
    for event in (event for one in updates for event in one["public"]["events"]):
        ((kind, fields),) = event.items()
        if kind == "declared":
            expected.append(fields["kind"].removeprefix("SET_KIND_").title() + "!")
        elif kind in words:
            expected.append(words[kind])
    assert len(set(expected)) > 1

    still = show(page, updates)
    page.emulate_media(reduced_motion="no-preference")
    try:
        moving = show(page, updates, pace="Fast")
    finally:
        page.emulate_media(reduced_motion="reduce")
    assert [word for word in moving["shouts"] if word in expected] == expected
    assert (moving["shouts"], moving["texts"]) == (still["shouts"], still["texts"])
    assert moving["flights"] > 0 == still["flights"]
    expect(page.locator(".air .card")).to_have_count(0)


HOST = """async (update) => {
  const {Table} = await import("./assets/table.js");
  const root = document.createElement("div");
  document.body.replaceChildren(root);
  window.moves = [];
  window.table = new Table(root, {canLeave: true, onMove: async (...move) => moves.push(move)});
  await table.show(update);
}"""


def test_a_game_that_the_table_cannot_draw_can_still_be_played(page, server):
    first, second = played(server, "ronda-classic", 2, most=2, narrate={})
    for update in (first, second):
        update["public"] |= {"ruleset": "touti", "board": {"touti": {"trumps": "cups"}}}
    second["public"]["events"][0] = {"trickWon": {"seat": 0}}
    page.evaluate(HOST, first)
    page.evaluate("update => table.show(update)", second)
    expect(page.locator(".note")).to_have_text("This table cannot draw this game.")
    expect(page.locator(".prompt")).to_have_text(second["seat"]["prompt"])
    page.locator(".actions button").last.click()
    assert page.evaluate("moves") == [[second["seat"]["legalMoves"][-1], 1]]


def test_a_host_shows_clocks_and_absences_and_offers_leave(page, server):
    [update] = played(server, "kent", 4, most=1)
    update["public"]["seatsLeft"] = [2]
    page.evaluate(HOST, update)
    page.evaluate("table.setSeats([{secondsLeft: 1}, null, null, {note: 'Away'}])")
    expect(page.get_by_role("group", name="Player 1").get_by_role("timer")).to_have_text("0")
    expect(page.get_by_role("group", name="Player 3")).to_contain_text("Left")
    expect(page.get_by_role("group", name="Player 4")).to_contain_text("Away")
    page.get_by_role("button", name="Leave").click()
    agree(page)
    page.wait_for_function("() => moves.length")
    assert page.evaluate("moves") == [[{"leave": {}}, 0]]
