"""Two people in one room, each in a browser of their own."""

import json
import re
import signal
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from ronda_table import asset
from tests.released.rooms import play
from tests.support.browser import PHONE, assert_translated, visit
from tests.support.rooms import SOURCE, Player, Rooms, assert_no_secrets, time_out
from tests.support.waiting import wait_until

MARKUP = "<img src=x onerror=a()>"
# What a house would have to show if it chose its own share after seeing the player's.
SWAP_HOUSE_COMMITMENT = """{
  const real = Response.prototype.json;
  Response.prototype.json = async function () {
    const reply = await real.call(this);
    reply.room?.shuffle?.commitments.fill("0".repeat(64), 0, 1);
    return reply;
  };
}"""
# The old room's news of the next match is read just as the page moves on to it.
LATE_NEWS = """{
  const real = Response.prototype.json;
  const moved = new Promise((done) => addEventListener("hashchange", done));
  Response.prototype.json = async function () {
    const reply = await real.call(this);
    if (reply.room?.nextCode) (window.newsCame = true), await moved;
    while (this.url.endsWith("again") && !window.newsCame) await new Promise(requestAnimationFrame);
    return reply;
  };
}"""
NOTE_PATIENCE = """{
  const real = AbortSignal.timeout;
  AbortSignal.timeout = (ms) => ((window.longest = Math.max(window.longest ?? 0, ms)), real(ms));
}"""
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def rooms(server, tmp_path_factory):
    flags = "--referee", server.target, "--hosting-cost=5"
    with Rooms(tmp_path_factory.mktemp("rooms"), *flags) as running:
        yield running


@contextmanager
def prepared(browser, host, script="", *, clock=False):
    """The host's link, in a page that runs `script` first and whose `clock` can be put forward."""
    with visit(browser, f"{host.rooms.url}/health") as page:
        if clock:
            page.clock.install()
        page.add_init_script(script or ";")
        page.goto(f"{host.rooms.url}/#{host.code}")
        yield page


def press(page, label):
    page.get_by_role("button", name=label, exact=isinstance(label, str)).click()


def overhear(page):
    """Opens the first page, and collects every reply that it is given and every URL it asks for."""
    replies, urls = [], []
    page.on("request", lambda request: urls.append(request.url))
    page.expose_function("overheard", lambda text: replies.append(text))
    page.add_init_script("""{
      const real = fetch;
      window.fetch = async (...request) => {
        const reply = await real(...request);
        if (reply.url.includes("/api/rooms")) await overheard(await reply.clone().text());
        return reply;
      };
    }""")
    page.goto(page.url.removesuffix("health"))
    return replies, urls


def at(page, revision):
    page.locator(f'.table[data-revision="{revision}"][data-busy="false"]').wait_for()


def shows(page, revision):
    return page.locator(".table").get_attribute("data-revision") == str(revision)


def hand(page):
    return page.locator('[data-key="hand"] [data-card]')


def join(page, name, label="Join"):
    page.get_by_label("Your name").fill(name)
    press(page, label)


def choose(page, tool):
    """Uses a tool of the table's menu, and agrees if it asks."""
    press(page, tool)
    if tool in ("Leave", "Resign"):
        page.locator("dialog .alarm").click()


def test_two_browsers_play_for_a_pot_through_a_reload_and_a_restart(browser, rooms, server):
    blank = f"{rooms.url}/health"
    with visit(browser, blank) as host, visit(browser, blank) as guest:
        pages = host, guest
        heard = [overhear(page) for page in pages]
        host.get_by_text("House rules").click()
        host.locator("[name=target]").fill("99")
        host.get_by_label("Time for a move").select_option("180")
        host.get_by_label("Entry cost").fill("20")
        expect(host.locator(".creating footer")).to_contain_text("5 MP")
        host.get_by_label("Your name").fill(MARKUP)
        host.keyboard.press("Enter")
        expect(host.get_by_text("Players: 1 of 2")).to_be_visible()
        code = host.locator(".code").inner_text()
        guest.get_by_label("Room code").fill(f" {code.lower()}")
        guest.get_by_label("Your name").fill("Guest")
        guest.keyboard.press("Enter")
        expect(guest.locator(".lobby h1")).to_contain_text(MARKUP)
        expect(guest.locator(".house-rules").first).to_contain_text("99")
        expect(guest.locator(".costs")).to_contain_text(re.compile("20.MP.*5.MP.*1000.MP"))
        guest.get_by_label("Your name").press("Enter")
        expect(host.get_by_text("Players: 2 of 2")).to_be_visible()
        expect(guest.locator(".places bdi")).to_have_text([MARKUP, "Guest"])
        assert guest.locator(".lobby img").count() == 0
        press(host, "Start")

        at(host, 0)
        dealer = rooms.stored(code)["dealer"]
        first, second = pages[1 - dealer], pages[dealer]
        for revision in range(8):
            page = (first, second)[revision % 2]
            at(page, revision)
            if revision == 1:
                for watching in pages:
                    expect(watching.get_by_role("timer")).to_contain_text(re.compile(r"\d"))
            if revision == 2:
                second.goto("about:blank")
            if revision == 4:
                rooms.stop(signal.SIGKILL)
                expect(second.locator(".notice")).to_contain_text("Reconnecting")
                rooms.start()
                expect(second.locator(".notice")).to_be_empty()
            if revision == 5:
                cards = hand(page).evaluate_all("cards => cards.map(card => card.dataset.card)")
                page.reload()
                at(page, revision)
                expect(hand(page)).to_have_attribute("data-card", cards[0])
            hand(page).first.click()
            at(page, revision + 1)
            if revision == 2:
                second.go_back()
        press(host, "Resign")
        expect(host.get_by_role("dialog")).to_contain_text(re.compile("stake of .20.MP"))
        host.locator("dialog .alarm").click()

        for page in pages:
            expect(page.locator(".check")).to_have_attribute("data-fair", "true")
            expect(page.locator(".check")).to_contain_text("Your share went into the seed")
            expect(page.locator(".check")).to_contain_text("every deal you saw (2)")
        expect(guest.locator(".result")).to_contain_text(re.compile("40.MP.*1020.MP"))
        expect(guest.locator(".standings tr", has_text=MARKUP)).to_be_visible()
        assert guest.locator("img[src=x]").count() == 0
        with guest.expect_download() as download:
            press(guest, "Download record")
        record = json.loads(download.value.path().read_text())
        scores = server.post("replay", record)[1]["update"]["public"]["scores"]
        for seat, (page, (replies, urls)) in enumerate(zip(pages, heard, strict=True)):
            expect(page.locator(".scores b")).to_have_text([str(score) for score in scores])
            assert_no_secrets(server, record, seat, replies)
            token = page.evaluate("JSON.parse(sessionStorage['ronda.seat']).token")
            assert token not in " ".join([*urls, page.url, rooms.log_text()])

        press(guest, "Play again")
        expect(host.locator(".result")).to_contain_text("A new match is waiting")
        expect(guest.locator(".share")).to_be_visible()
        press(host, "Play again")
        for page in pages:
            at(page, 0)
            expect(hand(page)).to_have_count(3)
        guest.goto(f"{rooms.url}/#{code}")
        expect(guest.locator(".places li").nth(1)).to_contain_text(re.compile("winner.*40.MP"))
        expect(guest.get_by_role("status")).to_contain_text(re.compile("onerror.* resigned"))
        with guest.expect_download() as download:
            press(guest, "Download record")
        assert json.loads(download.value.path().read_text()) == record
        guest.get_by_role("button", name="Back to room").click()
        expect(hand(guest)).to_have_count(3)


def test_a_phone_joins_by_link_leaves_and_comes_back_after_its_tab_is_closed(browser, rooms):
    [host] = rooms.lobby("kent", 1, turnSeconds=600)
    link = f"{rooms.url}/#{host.code}"
    with visit(browser, link, PHONE) as page:
        join(page, "player 0")
        expect(page.get_by_role("alert")).to_contain_text("name is taken")
        page.get_by_label("Your name").fill("W")
        expect(page.locator(".problem")).to_be_empty()
        join(page, "W" * 24)
        press(page, "Leave the room")
        expect(page.get_by_label("Room code")).to_be_empty()
        assert host.look()["names"] == ["Player 0", None, None, None]
        page.get_by_label("Room code").fill(link)
        press(page, "See the room")
        press(page, "Join")
        press(page, "Sit in seat 3")
        expect(page.locator(".places li").nth(2)).to_contain_text("Team 1 · you")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        host.do("leave")
        press(page, "Fill with bots")
        expect(page.locator(".places bdi").first).to_have_text("Bot 1")
        press(page, "Start")
        expect(hand(page)).to_have_count(4)

        tab = page.context.new_page()
        page.close()
        tab.goto(link)
        expect(hand(tab)).to_have_count(4)
        rooms.sql("DELETE FROM rooms WHERE code = $1", host.code)
        tab.reload()
        expect(tab.get_by_role("alert")).to_contain_text("No room has that code")


def test_two_tabs_are_two_players_and_each_gets_its_own_seat_back(browser, rooms):
    with visit(browser, rooms.url) as first:
        join(first, "You", "Create room")
        expect(first.get_by_role("alert")).to_contain_text("name is taken")
        entry = first.get_by_label("Entry cost")
        for cost, affordable in ("996", False), ("995", True):  # Hosting costs 5.
            entry.fill(cost)
            assert entry.evaluate("entry => entry.checkValidity()") is affordable
        expect(first.locator(".problem")).to_be_empty()
        entry.fill("0")
        join(first, "Amina", "Create room")
        expect(first.get_by_text("Players: 1 of 2")).to_be_visible()
        link, tab = first.url, first.context.new_page
        first.close()
        (first := tab()).goto(link)
        join(first, "Amina")  # The host, who has opened the link again and typed her own name.
        expect(first.locator(".places li").first).to_contain_text("you · host")
        (second := tab()).goto(link)
        join(second, "Driss")
        expect(first.get_by_text("Players: 2 of 2")).to_be_visible()
        press(first, "Start")
        at(first, 0)
        card = hand(first).first.get_attribute("data-card")
        first.close()
        second.reload()
        at(second, 0)
        for address in link, rooms.url:
            (back := tab()).goto(address)
            back.locator(".returns button", has_text="Amina").click()
            expect(hand(back).first).to_have_attribute("data-card", card)


def test_a_player_comes_back_sees_a_swapped_list_and_plays_again_with_one_press(browser, rooms):
    [host] = rooms.lobby("battle", 1, turnSeconds=100)
    with prepared(browser, host, SWAP_HOUSE_COMMITMENT + LATE_NEWS) as page:
        join(page, "Guest")
        expect(page.get_by_text("Players: 2 of 2")).to_be_visible()
        host.do("start")
        host.look()
        for _ in range(3):
            host.reach(host.send({"flip": {}})[1]["revision"])
            time_out(host)
        expect(page.get_by_role("dialog")).to_contain_text("you forfeit in 10 min")
        press(page, "I am back")
        host.until(lambda: not host.room["away"])
        choose(page, "Leave")
        expect(page.locator(".check")).to_have_attribute("data-fair", "false")
        expect(page.locator(".check")).to_contain_text("not the one that your share was given for")
        press(page, "Play again")
        expect(page.locator(".share")).to_be_visible()


def seated(page, host, name="Guest"):
    """Joins a room that `host` then starts, and gives the same player for calls without a page."""
    join(page, name, re.compile("Join"))
    page.locator(".share").wait_for()
    guest = Player(host.rooms, host.code)
    guest.token = page.evaluate("JSON.parse(sessionStorage['ronda.seat']).token")
    host.do("start")
    page.locator(".mine").wait_for()
    host.look()
    return guest


def test_a_poll_that_hangs_is_noticed_and_a_move_outlasts_an_outage(browser, rooms):
    [host] = rooms.lobby("battle", 1, turnSeconds=600)
    with prepared(browser, host, NOTE_PATIENCE, clock=True) as page:
        guest, hung, failed = seated(page, host), [], []
        page.route("**/api/rooms/**", lambda route: hung.append(route))  # Open, and silent.
        host.send({"flip": {}})
        wait_until(lambda: page.title() and hung, "a poll hangs")
        page.clock.fast_forward(10_000)
        expect(page.locator(".notice")).to_contain_text("Reconnecting")
        assert page.evaluate("longest") < 10_000
        guest.send({"flip": {}}, revision=1)
        page.unroute_all()
        wait_until(lambda: page.clock.fast_forward(1000) or shows(page, 2), "it has caught up")
        expect(page.locator(".notice")).to_be_empty()

        page.route("**/moves", lambda route: failed.append(route) or route.abort())
        page.locator(".table .primary").click()
        wait_until(lambda: page.clock.fast_forward(2000) or len(failed) > 20, "it is resent", 30)
        page.unroute_all()
        at(page, 3)


def test_a_link_is_live_offers_to_watch_and_leads_on_to_the_rematch(browser, rooms):
    [host] = rooms.lobby("ronda-classic", 1, {"language": "ar"}, turnSeconds=600)
    link = f"{rooms.url}/#{host.code}"
    with visit(browser, f"{link}.") as page:
        page.get_by_label("Your name").fill("Half")
        host.do("sit", seat=1)
        expect(page.locator(".places bdi")).to_have_text(["Empty", "Player 0"])
        expect(page.get_by_label("Your name")).to_be_focused()
        (guest := Player(rooms, host.code)).do("join", name="Driss")
        expect(page.get_by_role("status")).to_have_text("This room is full.")
        host.do("start")
        for player in host, guest:
            player.look()
        assert play([host, guest], 7)
        press(page, "Watch")
        at(page, 7)
        expect(page.locator(".story li")).to_have_count(8)
        expect(hand(page)).to_have_count(0)
        # The host's Arabic keeps its own direction in an English page.
        expect(page.locator(".caption")).to_have_text(
            re.compile(r"^\u2068.*[\u0627-\u064a].*\.\u2069$")
        )
        host.send({"resign": {}})
        expect(page.locator(".check")).to_contain_text("every deal you saw (2)")
        for _ in range(2):
            host.code = host.do("again")["room"]["code"]
            guest.code = guest.do("again")["room"]["code"]
            host.send({"resign": {}}, revision=0)
        (tab := page.context.new_page()).goto(link)
        press(tab, "Go to the new match")
        expect(tab).to_have_url(re.compile(host.code))


def test_the_host_arranges_a_table_and_its_rematch(browser, rooms):
    with visit(browser, rooms.url) as page:
        page.locator("[name=ruleset][value=kent]").check()
        page.get_by_label("Time for a move").select_option("0")
        page.get_by_label("Entry cost").fill("600")
        join(page, "Amina", "Create room")
        code = page.locator(".code").inner_text()
        friends = {name: Player(rooms, code) for name in ("Driss", "Salma", "Omar")}
        for name, friend in friends.items():
            friend.do("join", name=name)
        press(page, "Swap seats with Driss")
        expect(page.locator(".places bdi")).to_have_text(["Driss", "Amina", "Salma", "Omar"])
        rooms.skip(61)
        for name in "Driss", "Salma":
            friends[name].do("here")
        press(page, "Start")
        expect(page.get_by_role("alert")).to_contain_text(re.compile("No longer here: .Omar"))
        press(page, "Free the seat: Omar")
        press(page, "Fill with bots")
        press(page, "Start")
        page.locator(".mine").wait_for()
        friends["Driss"].send({"resign": {}}, revision=0)
        press(page, "Play again")
        expect(page.locator(".places li").first).to_contain_text(re.compile("Driss.*too few MP"))
        friends["Salma"].do("decline")
        expect(page.get_by_text(re.compile("Not playing again: .Salma"))).to_be_visible()
        press(page, "Start")
        expect(page.get_by_role("alert")).to_contain_text(re.compile("No answer yet: .Driss"))
        press(page, "Free the seat: Driss")
        expect(page.locator(".places bdi")).to_have_text(["Bot 1", "Amina", "Bot 3", "Bot 4"])


def test_a_friend_takes_a_held_seat_by_the_new_link_or_declines(browser, rooms):
    [host] = rooms.lobby("battle", 1, turnSeconds=600, entryCost=30)
    with visit(browser, f"{rooms.url}/#{host.code}") as page:
        seated(page, host)
        host.send({"resign": {}})
        press(page, "No rematch")
        host.until(lambda: host.room["declined"] == ["Guest"])
        rooms.overwrite(rooms.stored(host.code) | {"declined": []})
        page.goto(f"{rooms.url}/#{host.do('again')['room']['code']}")
        expect(page.locator(".costs")).to_contain_text("30 MP")
        expect(page.get_by_role("status")).to_have_text("Players: 1 of 2")
        press(page, re.compile("Continue as.*30.MP"))
        at(page, 0)


def test_without_a_clock_the_page_says_when_a_forfeit_comes_and_asks_before_leaving(browser, rooms):
    [host] = rooms.lobby("battle", 1, turnSeconds=0, entryCost=30)
    with visit(browser, f"{rooms.url}/#{host.code}") as page:
        guest = seated(page, host)
        rooms.skip(3600)
        guest.send({"flip": {}}, revision=0)
        expect(page.locator(".seats")).to_contain_text("Forfeits in 23 hr")
        press(page, "New room")
        expect(page.get_by_role("dialog")).to_contain_text(re.compile("30.MP.*forfeits in 23 hr"))
        press(page, "Cancel")
        assert host.look()["phase"] == "playing"
        press(page, "New room")
        page.locator("dialog .alarm").click()
        expect(page.get_by_label("Room code")).to_be_visible()
        assert host.look()["won"] == [60, 0]


def test_a_player_who_has_gone_out_is_not_told_that_a_new_room_costs_the_stake(browser, rooms):
    options = {"hand": 3, "play-for": "places"}
    players = rooms.match("hez2", 3, seatCount=3, options=options, turnSeconds=600, entryCost=30)
    while not (out := players[0].public["board"]["hez2"]["seatsOut"]):
        assert play(players, 1)
    seat = json.dumps({"code": players[0].code, "token": players[out[0]].token})
    with prepared(browser, players[0], f"sessionStorage['ronda.seat'] = {seat!r}") as page:
        at(page, players[0].public["revision"])
        press(page, "New room")
        expect(page.get_by_label("Room code")).to_be_visible()


def test_a_match_that_cannot_be_opened_says_so_and_can_be_played_again(browser, rooms):
    [host] = rooms.lobby("battle", 1, turnSeconds=600, entryCost=30)
    with visit(browser, f"{rooms.url}/#{host.code}") as page:
        seated(page, host)
        rooms.overwrite(rooms.stored(host.code) | {"state": "damaged"})
        wait_until(lambda: rooms.skip(3) or host.look()["cancelled"], "it is cancelled")
        page.reload()
        expect(page.get_by_role("dialog")).to_contain_text(re.compile("returned.*costs .30.MP"))
        press(page, "Play again")
        expect(page.locator(".share")).to_be_visible()


def test_the_bots_moves_come_at_once_and_are_shown_one_by_one(browser, server, tmp_path):
    with Rooms(tmp_path, "--referee", server.target, "--bot-seconds=60") as rooms:
        [host] = rooms.lobby("ronda-classic", 1, seatCount=3, turnSeconds=600)
        with prepared(browser, host, clock=True) as page:
            host.do("fill", bots=True)
            guest = seated(page, host)
            page.reload()  # So that it has no pause left from before the first person's turn.
            page.locator(".mine").wait_for()
            guest.look()
            # The bot is third, so it answers the guest.
            while (last := play([host, guest], 1))["token"] != guest.token:
                pass
            made = last["reply"]["revision"]
            assert host.public["revision"] == made + 1
            page.locator(f'.table[data-revision="{made}"]').wait_for()
            page.clock.fast_forward(20_000)
            expect(page.locator(".table")).to_have_attribute("data-revision", str(made))
            page.clock.fast_forward(41_000)
            at(page, made + 1)


def test_an_arabic_browser_reads_the_room_from_right_to_left_and_may_change(browser, rooms):
    [host] = rooms.lobby("kdoub", 1, seatCount=3, turnSeconds=0)
    with visit(browser, f"{rooms.url}/#{host.code}", PHONE, locale="ar-MA") as page:
        page.get_by_label("اسمك").fill("أمينة")
        assert page.evaluate("document.documentElement.dir") == "rtl"
        assert not re.search("[a-z]", page.locator(".lobby h2").inner_text())
        press(page, "انضم")
        page.locator(".share").wait_for()
        page.locator(".lobby header select").select_option("fr")
        expect(page.get_by_text("Joueurs")).to_be_visible()
        assert rooms.stored(host.code)["players"][1]["language"] == "fr"
        host.do("fill", bots=True)
        host.do("start")
        press(page, "Menu")
        page.locator(".table select[name=language]").select_option("es")
        guest = Player(rooms, host.code)
        guest.token = page.evaluate("JSON.parse(sessionStorage['ronda.seat']).token")
        wait_until(lambda: rooms.stored(host.code)["players"][1]["language"] == "es", "it is sent")
        prompt = page.locator(".table .prompt")
        wait_until(lambda: guest.look() and prompt.text_content() == guest.seat["prompt"], "told")
        host.look()
        host.send({"leave": {}})
        leaving = page.locator(".story li", has_text=re.compile("Player 0.*partida"))
        expect(leaving).to_have_count(1)
        page.locator(".table select[name=language]").select_option("ar")
        expect(page.locator("html")).to_have_attribute("dir", "rtl")
        expect(leaving).to_have_count(1)
        # A long name is then cut at its end.
        expect(page.locator(".seats .name").first).to_have_css("direction", "ltr")


def test_every_label_is_translated():
    folder = SOURCE / "ronda_rooms/page/rooms"
    assert_translated(
        sorted(folder.glob("*.js")), sorted(folder.glob("*.json")), also=[asset("labels/fr.json")]
    )
