"""No move is lost or made by accident, even on a slow line."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, visit
from tests.support.table import (
    SlowLine,
    button,
    card,
    cards,
    deal,
    from_menu,
    kept_open,
    my_turn,
    position,
    refereed,
    resign,
    sent,
    sit,
    state_of,
)
from tests.support.waiting import wait_until

RONDA = position(
    "ronda-classic",
    "2-cups 6-cups 12-cups",
    "1-clubs 4-clubs 11-clubs",
    table="2-coins 5-coins 7-coins 10-coins",
)
KENT = position(
    "kent",
    "1-coins 1-cups 1-swords 2-coins",
    "3-coins 4-coins 5-coins 6-coins",
    "3-cups 4-cups 5-cups 6-cups",
    "3-swords 4-swords 5-swords 6-swords",
    table="1-clubs 10-coins 11-coins 12-coins",
    options={"race": "2"},
)
HEZ2 = position("hez2", "3-cups 4-cups 6-cups", "10-cups 11-cups 12-cups", table="5-cups")
BOTS_PASS = [(seat, {"passTable": {}}) for seat in (1, 2, 3)]

# For each game: a start, the moves so far, the taps that prepare a move, and the tap that makes it.
GAMES = {
    "ronda": (RONDA, [], [".hand .card"], ".hand .card"),
    "kdoub": ({"ruleset": "kdoub"}, [], [".hand .card"], ".actions .primary"),
    "sota": ({"ruleset": "sotta", "seatCount": 3, "seed": "mint"}, [], [], ".offer .card"),
    "kent": (KENT, BOTS_PASS, [], ".actions .alarm"),
    "hez2": (HEZ2, [], [".hand .card"], ".hand .card"),
    "battle": ({"ruleset": "battle"}, [(1, {"flip": {}})], [], ".actions .primary"),
}


@pytest.fixture(scope="module")
def home(browser, server):
    with kept_open(browser, server) as opened:
        yield opened


@pytest.fixture
def page(home):
    return home(PHONE)


@pytest.fixture(scope="module")
def clocked(browser, server):
    """A page with pauses of their real length, on a clock that the test can stop."""
    with visit(browser, server.url, PHONE) as opened:
        opened.clock.install()
        yield opened


def spot_of(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + 8, box["y"] + box["height"] / 2


def kinds(moves):
    return [(*one["move"], one["seenRevision"]) for one in moves]


@pytest.mark.parametrize("game", GAMES)
def test_a_stalled_move_says_so_counts_once_and_is_followed_by_a_resignation(page, server, game):
    start, before, preparing, making = GAMES[game]
    sit(page, server, start, *before)
    assert my_turn(page)
    moves, line = sent(page, "applyMove"), SlowLine(page, "applyMove")
    for selector in preparing:
        page.touchscreen.tap(*spot_of(page, selector))
    spot = spot_of(page, making)
    page.touchscreen.tap(*spot)
    page.touchscreen.tap(*spot)
    expect(page.get_by_text("Sending…")).to_be_visible()
    resign(page)
    line.release()

    expect(page.locator(".result h2")).to_have_text("You lost")
    assert [revision for _, revision in kinds(moves)] == [len(before)] * 2
    public = refereed(page, server)["public"]
    assert public["result"]["reason"] == "END_REASON_RESIGNATION"
    assert public["revision"] == len(before) + 2


def test_a_resignation_is_kept_while_battle_flips_by_itself(page, server):
    sit(page, server, {"ruleset": "battle"})
    line = SlowLine(page, "applyMove")
    button(page, "Flip for me").tap()
    resign(page)
    line.release()
    expect(page.locator(".result h2")).to_have_text("You lost")


def swap_then_signal(page, server):
    sit(page, server, KENT, *BOTS_PASS)
    moves, line = sent(page, "applyMove"), SlowLine(page, "applyMove")
    for target in (card(page, "2-coins"), card(page, "1-clubs"), button(page, "Swap")):
        target.tap()
    button(page, "Signal").tap()
    return moves, line


def test_kents_swap_then_signal_wins_the_leg(page, server):
    moves, line = swap_then_signal(page, server)
    line.release()
    expect(page.locator(".sheet li")).to_have_count(1)
    assert kinds(moves) == [("swap", 3), ("signal", 3)]
    assert refereed(page, server)["public"]["scores"] == [1, 0]


def test_a_signal_is_withheld_when_its_swap_is_refused(page, server):
    moves, line = swap_then_signal(page, server)
    # The swap reaches a match in which another seat was quicker.
    quicker = (1, {"swap": {"give": ["3-coins"], "take": ["1-clubs"]}})
    late = moves[0] | {"state": state_of(server, KENT, *BOTS_PASS, quicker)}
    line.release(post_data=late)
    refusal = server.post("applyMove", late)[1]
    assert refusal["reason"] == "CARD_NOT_ON_TABLE"
    complaint = f"{refusal['message']} Your next move was not sent."
    expect(page.locator(".complaint")).to_have_text(complaint)
    assert kinds(moves) == [("swap", 3)]
    assert cards(page, ".hand", ".picked") == ["2-coins"]
    card(page, "1-clubs").tap()
    expect(page.locator(".complaint")).to_be_empty()


def test_kents_pass_then_call_both_count(page, server):
    sit(page, server, KENT, *BOTS_PASS)
    moves, line = sent(page, "applyMove"), SlowLine(page, "applyMove")
    button(page, "Pass").tap()
    button(page, "Kent!").tap()
    line.release()
    expect(page.locator(".sheet li")).to_have_count(1)
    assert kinds(moves) == [("passTable", 3), ("callKent", 3)]


TAP_AGAIN_ON_THE_ANSWER = """(button) => new Promise((done) => {
  const table = document.querySelector(".table");
  const before = table.dataset.revision;
  const watcher = new MutationObserver(() => {
    if (table.dataset.revision === before || table.dataset.busy === "true") return;
    watcher.disconnect();
    button.click();
    done(table.dataset.busy);
  });
  watcher.observe(table, {attributes: true});
  button.click();
})"""


@pytest.mark.parametrize(
    ("game", "label"),
    [("kent", "Kent!"), ("kent", "Counter"), ("kent", "Pass"), ("battle", "Flip")],
)
def test_a_second_tap_that_comes_just_after_the_answer_makes_no_move(page, server, game, label):
    start, before, _, _ = GAMES[game]
    sit(page, server, start, *before)
    moves = sent(page, "applyMove")
    assert button(page, label).evaluate(TAP_AGAIN_ON_THE_ANSWER) == "false"
    expect(button(page, label)).to_be_enabled()
    assert len(moves) == 1


TAP_AS_SOON_AS_DRAWN = """(selector) => new MutationObserver((_, watcher) => {
  const target = document.querySelector(`[data-busy=false] ${selector}`);
  if (!target) return;
  watcher.disconnect();
  target.click();
}).observe(document.body, {subtree: true, childList: true, attributes: true})"""


@pytest.mark.parametrize("game", ["kent", "battle"])
def test_a_second_tap_on_deal_makes_no_move(page, game):
    moves, making = sent(page, "applyMove"), GAMES[game][-1]
    SlowLine(page, "playBots")
    page.evaluate(TAP_AS_SOON_AS_DRAWN, making)
    deal(page, game, pace="Normal")
    expect(page.locator(making).first).to_be_enabled()
    assert moves == []


def double_tap(page, spot, between):
    """The page's clock stands still meanwhile, so a busy machine cannot draw the taps apart."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.touchscreen.tap(*spot)
    between()
    page.touchscreen.tap(*spot)
    page.clock.run_for(1000)
    page.clock.resume()


@pytest.mark.parametrize("game", [game for game in GAMES if game != "kent"])
def test_a_double_tap_makes_one_move_though_the_turn_comes_round_between(clocked, server, game):
    start, before, preparing, making = GAMES[game]
    page = clocked
    sit(page, server, start, *before)
    assert my_turn(page)
    moves = sent(page, "applyMove")
    for selector in preparing:
        page.touchscreen.tap(*spot_of(page, selector))
    box = page.locator(making).first.bounding_box()
    # At this edge, whatever closes the gap comes under the finger.
    spot = box["x"] + box["width"] - 4, box["y"] + box["height"] / 2

    def until_my_turn():
        def mine():
            public = refereed(page, server)["public"]
            drawn = f"[data-busy=false][data-revision='{public['revision']}']"
            moved = public["revision"] > len(before) and 0 in public["awaiting"]
            return moved and page.locator(drawn).count()

        wait_until(mine, "the turn has come round")

    double_tap(page, spot, until_my_turn)
    assert my_turn(page)
    assert len(moves) == 1
    assert cards(page, ".hand", ".picked") == []


@pytest.mark.parametrize(
    ("game", "label", "state"),
    [("battle", "Flip for me", "aria-pressed"), ("kent", "Other sign…", "aria-expanded")],
)
def test_a_double_tap_on_a_switch_leaves_it_on(clocked, server, game, label, state):
    start, before, _, _ = GAMES[game]
    page = clocked
    sit(page, server, start, *before)
    SlowLine(page, "applyMove")
    double_tap(page, spot_of(page, f"[data-key='{label}']"), lambda: None)
    expect(button(page, label)).to_have_attribute(state, "true")
    page.unroute_all(behavior="ignoreErrors")


def test_kdoubs_buttons_stay_where_they_are(page, server):
    def places():
        return [one.bounding_box() for one in page.locator(".actions button").all()]

    sit(page, server, {"ruleset": "kdoub"})
    assert my_turn(page)
    before = places()
    page.touchscreen.tap(*spot_of(page, ".hand .card"))
    expect(page.locator(".actions .primary")).to_be_enabled()
    assert places() == before


@pytest.mark.parametrize(
    ("game", "cover"), [*((game, "Menu") for game in GAMES), ("kent", "How to play")]
)
def test_the_computer_waits_while_the_cards_are_hidden(page, server, game, cover):
    start = GAMES[game][0]
    public = server.post("start", {"seatCount": 2, "seed": "mint"} | start)[1]
    mine = [] if game == "kent" else [(0, move) for move in public["seats"][0]["legalMoves"][:1]]
    line = SlowLine(page, "playBots")
    sit(page, server, start, *mine)
    if cover == "Menu":
        button(page, "Menu").tap()
    else:
        from_menu(page, cover)
    with page.expect_response("**/*:playBots") as reply:
        line.release()
    assert reply.value.json()["steps"]
    page.wait_for_timeout(100)  # It needs no time at all.
    expect(page.locator(".table")).to_have_attribute("data-revision", str(len(mine)))
    page.go_back()
    expect(page.locator(".table")).not_to_have_attribute("data-revision", str(len(mine)))


def test_asking_for_a_hint_puts_the_previewed_card_back(page, server):
    sit(page, server, RONDA)
    assert my_turn(page)
    card(page, "12-cups").tap()
    button(page, "Hint").tap()
    expect(card(page, "2-cups")).to_contain_class("hinted")
    assert (cards(page, ".hand", ".picked"), cards(page, ".spread", ".taken")) == ([], ["2-coins"])


def test_the_first_tap_only_previews_after_a_reload_or_the_focus(page, server):
    sit(page, server, RONDA)
    page.reload()
    moves = sent(page, "applyMove")
    assert my_turn(page)
    assert cards(page, ".hand", ".picked") == []
    card(page, "2-cups").focus()
    expect(card(page, "2-cups")).to_contain_class("picked")
    card(page, "2-cups").tap()
    assert cards(page, ".spread", ".taken") == ["2-coins"]
    assert moves == []
    card(page, "2-cups").tap()
    expect(page.locator(".story")).to_contain_text("You play")
