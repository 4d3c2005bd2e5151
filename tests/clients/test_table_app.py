"""The table as an app: its first load, its choices, its sounds, and the end of a match."""

import itertools
import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, visit
from tests.support.table import (
    button,
    card,
    cards,
    choose,
    deal,
    from_menu,
    hurried,
    kept_open,
    learn,
    my_turn,
    play_card,
    position,
    press,
    refereed,
    resign,
    saved,
    sent,
    sit,
    store,
)

HEZ2 = {"ruleset": "hez2", "seatCount": 2}
NAMED = {"players": [{"name": ""}, {"name": "Fes"}]}


@pytest.fixture(scope="module")
def home(browser, server):
    with kept_open(browser, server) as opened:
        yield opened


@pytest.fixture
def page(home):
    return home(PHONE)


def test_the_first_load_is_under_80_kb_in_the_heaviest_language(browser, server):
    with browser.new_context(locale="ar") as context:
        page, requests = context.new_page(), []
        page.on("requestfinished", lambda request: requests.append(request))

        def loaded(screen):
            """With the replies' headers."""
            page.wait_for_selector(screen)
            page.wait_for_load_state("networkidle")
            sizes = [request.sizes() for request in list(requests)]
            size = sum(one["responseHeadersSize"] + one["responseBodySize"] for one in sizes)
            print(f"{screen}: {size} bytes in {len(sizes)} requests")
            return size

        page.goto(server.url)
        first = loaded(".games .card")
        page.locator(".play").click()
        assert 0 < first < min(80_000, loaded(".hand .card"))


@pytest.mark.parametrize(
    ("game", "option", "here", "in_the_api"),
    [
        ("kdoub", "play-for", "first-out", "places"),
        ("kent", "race", "3", "1"),
        ("battle", "max-turns", "50", "2000"),
    ],
)
def test_a_first_match_is_short_and_easy(page, server, game, option, here, in_the_api):
    press(page.locator(f".games [data-game={game}]"))
    expect(page.locator(".changes")).to_be_empty()
    press(button(page, "Deal"))
    page.wait_for_selector(".mine")
    public = refereed(page, server)["public"]
    assert (public["options"][option], saved(page)["level"]) == (here, "2")
    plain = server.post("start", {"ruleset": game, "seatCount": public["seatCount"]})[1]
    assert plain["public"]["options"][option] == in_the_api


def test_a_games_picture_keeps_the_backs_of_its_cards(page):
    choose(page, "kdoub")
    expect(page.locator(".picture .back").first).to_have_css("background-image", re.compile("back"))


def test_a_bad_option_is_refused_in_sight_and_in_the_pages_language(browser, server):
    with hurried(browser, server.url, PHONE, locale="fr") as page:
        choose(page, "ronda-classic", target=0)
        expect(page.locator(".field:has([name=target]) .range")).to_have_text("de 1 à 1000")
        press(page.locator("summary"))
        press(button(page, "Distribuer"))
        expect(page.locator(".problem")).to_have_text("Choisissez un nombre entier de 1 à 1000.")
        expect(page.locator("[name=target]")).to_be_focused()
        bar = page.locator(".step > footer").bounding_box()["y"]
        for shown in ("[name=target]", ".problem"):
            box = page.locator(shown).bounding_box()
            assert 0 < box["y"] < bar - box["height"]


def test_changed_rules_show_at_a_glance_and_in_how_to_play(page, server):
    deal(page, "ronda-classic", target=17)
    rules = refereed(page, server, narrate={})["public"]["howToPlay"]
    assert "17" in "".join(rules)
    from_menu(page, "How to play")
    expect(page.locator("dialog p")).to_have_text(rules)
    press(button(page, "Close"))
    from_menu(page, "Home")
    expect(page.locator(".play")).to_contain_text("House rules")
    press(page.locator(".games [data-game=ronda]"))
    expect(page.locator(".changes small")).to_have_text([re.compile(": 17$")])
    expect(page.locator(".changes")).to_be_visible()
    press(page.locator("summary"))
    press(button(page, "Back to the usual rules"))
    expect(page.locator("[name=target]")).to_have_value("41")


def test_the_lessons_use_the_rules_that_play_deals(page, server):
    starts = sent(page, "start")
    press(page.locator(".play"))
    page.wait_for_selector(".mine")
    from_menu(page, "Home")
    learn(page, "A run")
    lessons = page.evaluate("async () => (await import('./assets/lessons.js')).LESSONS")
    dealt = [server.post("start", one)[1]["public"] for one in (starts[0], HEZ2)]
    rules = {public["ruleset"]: public["options"] for public in dealt}
    for lesson in lessons:
        public = server.post("start", lesson["start"])[1]["public"]
        assert public["options"] == rules[public["ruleset"]]
        assert (public["seatCount"] != 2) == ("three or four players" in lesson["task"])


def test_the_table_is_sorted_with_its_runs_touching_and_opponents_have_faces(page, server):
    table = "10-coins 2-cups 7-clubs 12-cups 6-swords"
    sit(page, server, position("ronda-classic", 3, 3, 3, 3, table=table, piles=[{"count": 11}, {}]))
    assert cards(page, ".spread") == ["2-cups", "6-swords", "7-clubs", "10-coins", "12-cups"]
    boxes = [one.bounding_box() for one in page.locator(".spread .card").all()]
    touching = [b["x"] <= a["x"] + a["width"] for a, b in itertools.pairwise(boxes)]
    assert touching == [False, True, True, False]
    faces = "all => all.map(use => document.querySelector(use.href.baseVal).innerHTML)"
    assert len(set(page.locator(".seats .avatar use").evaluate_all(faces))) == 3


COUNT_SOUNDS = """window.sounds = 0;
const {resume} = AudioContext.prototype;
AudioContext.prototype.resume = function () { return (window.woken = resume.call(this)); };
for (const source of [AudioBufferSourceNode, AudioScheduledSourceNode]) {
  const {start} = source.prototype;
  source.prototype.start = function (...given) { sounds += 1; start.apply(this, given); };
}"""


def test_moves_make_sounds_until_they_are_muted_for_good(browser, server):
    with hurried(browser, server.url, PHONE) as page:
        page.add_init_script(COUNT_SOUNDS)
        page.evaluate(f"() => {{ {COUNT_SOUNDS} }}")
        sit(page, server, {"ruleset": "ronda-classic"}, pace="Fast")
        press(page.locator(".note"))
        page.evaluate("woken")
        play_card(page)
        assert page.evaluate("sounds") > 0
        press(button(page, "Menu"))
        press(page.get_by_role("switch", name="Sound"))
        page.reload()
        play_card(page)
        assert page.evaluate("sounds") == 0


# Notes what is in view whenever it changes.
WATCH_CHALLENGE = """() => {
  window.frames_ = [];
  new MutationObserver(() => {
    const turned = [...document.querySelectorAll(".spread .card")];
    const shout = document.querySelector(".shout");
    const over = (a, b) => a.top < b.bottom && b.top < a.bottom;
    const box = (node) => node.getBoundingClientRect();
    frames_.push({
      at: performance.now(),
      turned: turned.length,
      verdict: /\\blie/.test(document.querySelector(".felt").textContent),
      covered: Boolean(shout) && turned.some((card) => over(box(card), box(shout))),
    });
  }).observe(document.querySelector(".felt"), {subtree: true, childList: true});
}"""


def test_kdoub_turns_the_cards_before_its_verdict_and_covers_none(browser, server):
    lie = {"claim": {"cards": ["2-cups", "3-cups"], "rank": "7"}}
    start = position("kdoub", 37, "2-cups 3-cups 4-cups", turn=1)
    with visit(browser, server.url, PHONE) as page:
        sit(page, server, start, (1, lie), pace="Normal")
        page.evaluate(WATCH_CHALLENGE)
        press(button(page, "Kdoub!"))
        page.wait_for_function("() => frames_.some((one) => one.verdict)")
        frames = page.evaluate("frames_")
    turned, judged = (next(one for one in frames if one[key]) for key in ("turned", "verdict"))
    assert judged["turned"] == 2
    assert judged["at"] - turned["at"] > 500
    assert not any(one["covered"] for one in frames)


def test_a_turn_of_battle_stays_in_view_until_the_player_flips_again(page, server):
    sit(page, server, {"ruleset": "battle"})
    press(button(page, "Flip"))
    expect(page.locator(".laid .past")).to_have_count(2)
    expect(button(page, "Flip")).to_be_enabled()
    page.wait_for_timeout(200)  # The computer, if it were to flip, needs no time at all.
    expect(page.locator(".laid .past")).to_have_count(2)
    assert "+2" in page.locator(".gain").all_text_contents()
    assert len(saved(page)["moves"]) == 2


def test_a_player_who_is_out_skips_to_the_end(browser, server):
    hands = "3-cups", "4-cups 6-cups 10-cups", "11-cups 12-cups 3-coins"
    start = position("hez2", *hands, table="5-cups", options={"play-for": "places"})
    with visit(browser, server.url) as page:
        page.clock.install()
        sit(page, server, start, pace="Normal")
        expect(button(page, "Skip to the end")).to_have_count(0)
        expect(page.locator(".scores")).to_be_hidden()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
        card(page, "3-cups").press("Enter")
        button(page, "Skip to the end").press("Enter")
        expect(page.locator(".scores")).to_be_visible()
        # Time for the thought that has begun, and for no other.
        page.clock.run_for(1000)
        expect(page.locator(".result h2")).to_have_text("You won")
        assert len(saved(page)["moves"]) > 5


def played_by_bots(server, start, count):
    """The first `count` moves, made at random, and then seat 0's resignation."""
    bots = [{"seat": seat, "level": "easy"} for seat in range(start["seatCount"])]
    state, moves = server.post("start", start)[1]["state"], []
    while left := count - len(moves):
        request = {"state": state, "bots": bots, "maxMoves": min(left, 100)}
        steps = server.post("playBots", request)[1]["steps"]
        moves += [{"seat": one["seat"], "move": one["move"]} for one in steps]
        state = steps[-1]["update"]["state"]
    return [*moves, {"seat": 0, "move": {"resign": {}}}]


def test_the_result_has_standings_and_counts_and_the_review_has_the_whole_match(page, server):
    start = {"ruleset": "ronda-classic", "seatCount": 2, "options": {"target": "999"}, "seed": "a"}
    # The page reviews a hundred moves at a time.
    whole = {"start": start, "moves": played_by_bots(server, start, 104)}
    sit(page, server, start, *(one.values() for one in whole["moves"]))

    public = server.post("replay", whole)[1]["update"]["public"]
    mine, theirs = public["scores"]
    rows = [f"1Fes{theirs}", f"2Yougave up{mine}"]
    expect(page.locator(".standings tr:has(.place)")).to_have_text(rows)
    counts = [
        [
            one["title"],
            *(str(seat["counts"][one["name"]]) for seat in public["result"]["standings"]),
        ]
        for one in json.loads(server.fetch("/v1/rulesets")[2])["rulesets"][0]["counts"]
    ]
    done = [cell for row in counts if row[1:] != ["0", "0"] for cell in row]
    assert done
    expect(page.locator(".counts tr + tr > *")).to_have_text(done)
    expect(page.locator(".seed")).to_be_hidden()
    expect(button(page, "Requests")).to_be_hidden()

    press(button(page, "Review"))
    decisions = server.post("review", whole | {"seat": 0, "narrate": NAMED})[1]["decisions"]
    costly = sorted(decisions, key=lambda one: -one["loss"])[:5]
    expect(page.locator(".review p")).to_have_text([one["text"] for one in costly], timeout=90_000)
    for mark, which in ((".played", "played"), (".hinted", "best")):
        assert cards(page, ".review", mark) == [one[which]["play"]["card"] for one in costly]

    press(button(page, "Every card"))
    expect(page.locator(".review li")).to_have_count(len(decisions))
    shown = page.locator(".review :is(.then, .held)").evaluate_all(
        "all => all.map(row => [...row.querySelectorAll('.card')].map(one => one.dataset.card))"
    )
    seen = [one[part] for one in decisions for part in ("table", "hand")]
    assert list(map(set, shown)) == list(map(set, seen))


def test_three_losses_suggest_a_step_down_and_three_wins_a_step_up(page, server):
    deal(page, "ronda-classic", level=4)
    expect(page.locator(".result-note")).to_have_count(0)
    for _ in range(2):
        resign(page)
        expect(page.locator(".result-note")).to_be_empty()
        press(button(page, "Play again"))
        page.wait_for_selector(".mine")
    resign(page)
    press(button(page, "Play at level 3"))
    page.wait_for_selector(".mine")
    assert saved(page)["level"] == "3"

    missa = position("ronda-classic", "3-cups", "5-cups", table="3-coins", scores=[40, 0])
    missa["setup"]["position"]["piles"] = [{"count": 7}, {}]
    store(page, device={"results.ronda": {"level": 3, "wins": [True, False, True]}})
    sit(page, server, missa, level="3")
    play_card(page)
    expect(page.locator(".result-note button")).to_have_text("Play at level 4")


ENTRY = """import {start} from "./app.js";
window.told = [];
await start({
  fetch: (url, request) => (told.push(String(url).split(/[:/]/).pop()), fetch(url, request)),
  betweenMatches: () => told.push("between"),
});"""


def test_another_entry_may_bring_its_own_referee_under_any_path(browser, server):
    with hurried(browser, server.url, PHONE) as page:

        def serve(route):
            if route.request.url.endswith("/main.js"):
                route.fulfill(body=ENTRY, content_type="text/javascript")
            else:
                route.continue_(url=route.request.url.replace("/any/path/", "/"))

        page.wait_for_selector(".home")
        page.wait_for_load_state("networkidle")
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.route("**/any/path/**", serve)
        page.goto(f"{server.url}/any/path/")
        deal(page, "ronda-classic")
        assert my_turn(page)
        from_menu(page, "Home")
        page.wait_for_selector(".home")
        told = [one for one in page.evaluate("told") if one != "playBots"]
        assert told == ["rulesets?language=en", "between", "between", "start", "between"]
        assert [
            url for url in asked if "/any/path/" not in url and not url.startswith("data:")
        ] == []
