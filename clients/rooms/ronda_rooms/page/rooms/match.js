// A room's match: feeds the table with this seat's updates, and sends its moves.

import { button, h } from "../dom.js";
import { language, t } from "../language.js";
import { drawShare as drawId } from "../ronda.js";
import { Table } from "../table.js";
import { downloadRecord, rulesetOf, wordsFor } from "./api.js";
import { Seat } from "./seat.js";
import { checkShuffle } from "./shuffle.js";
import { botName, isolated, lateNotice, points } from "./summary.js";

function aftermath({ settings, hostingCost, host, seat, won, balance, nextCode, names }) {
  const cost = names.filter(Boolean).length > 1 && settings.entryCost + (seat === host ? hostingCost : 0);
  return [
    won[seat] > 0 && t("You take {pot}.", { pot: points(won[seat]) }),
    cost > 0 && t("Your purse: {balance}.", { balance: points(balance) }),
    cost > 0 && t("Playing again costs {cost}.", { cost: points(cost) }),
    nextCode && t("A new match is waiting."),
  ].filter(Boolean).join(" ");
}

export function match(root, seat, room) {
  const dealt = {};
  let view, arrived, ended;

  async function onMove(move, revision) {
    const made = await seat.post("moves", { move, revision, requestId: drawId().slice(0, 24) });
    // Until the move's own update comes, the table would offer the same turn again.
    while (view.revision < made.revision) await new Promise((resolve) => (arrived = resolve));
  }

  async function onAgain() {
    const { code } = (await seat.post("again")).room;
    const next = Seat.remembered(code).find(({ token }) => token === seat.token);
    (next ?? new Seat({ code, token: seat.token, name: seat.name, after: [...seat.after, seat.code] })).remember().keepInTab();
    seat.forget();
    location.hash = code;
  }

  async function onLanguage() {
    await seat.persist("/here", notify, { language: language() });
    table.retell((await seat.persist("", notify)).updates);
    table.setRuleset(await rulesetOf(room));
    notify(null);
  }

  const trying = (act) => () => act().catch((error) => notify(wordsFor(error)));
  const table = new Table(root, {
    onMove,
    onAgain: trying(onAgain),
    onLanguage: trying(onLanguage),
    canLeave: true,
    checkSeed: (seed) => checkShuffle(seat, room, dealt, seed),
  });
  table.setNames(room.names.map((name, index) => (name ? isolated(name) : botName(index))));
  table.addTool("New room", () => location.assign(location.pathname));
  rulesetOf(room).then((ruleset) => table.setRuleset(ruleset));
  const away = h("dialog", { class: "panel away", oncancel: trying(() => seat.post("here")) });
  root.append(away);
  scrollTo(0, 0);

  /** Without `text`, it says what the room has to say when nothing is wrong. */
  function notify(text) {
    const playing = room.phase === "playing";
    const news = view?.seatsLeft.includes(room.seat) ? t("You have left this match.") : view?.revision < room.names.length && lateNotice(room);
    table.notify(text || (playing && news) || null);
    if (!playing) table.setResultNote(aftermath(room));
  }

  function show(reply) {
    room = reply.room;
    for (const update of reply.updates) {
      view = update.public;
      if (view.deck) Object.assign(dealt, { seat: update.seat.seat, ruleset: view.ruleset, seatCount: view.seatCount, options: view.options });
      // Kept with the seat, since a reload does not see the first deal again.
      if (view.revision === 0 && seat.held) seat.held.dealer ??= view.events.find((event) => event.dealt)?.dealt.dealer;
      if (view.seatsLeft.includes(room.seat)) update.seat.legalMoves = [];
      table.show(update);
    }
    arrived?.();
    const absent = room.phase === "playing" ? room.away : [];
    table.setSeats(room.clocks.map((secondsLeft, index) => ({ secondsLeft, note: absent.includes(index) ? "Away" : null })));
    notify(null);
    if (!absent.includes(room.seat)) away.close();
    else if (!away.open) {
      away.replaceChildren(
        h("p", {}, t("A bot is playing for you. If you stay away, you will leave the match.")),
        button(t("I am back"), away.oncancel, { class: "primary" }));
      away.showModal();
    }
    if (room.phase === "over" && !ended) table.addTool("Download record", trying(() => downloadRecord(seat.code)));
    ended = room.phase === "over";
  }

  return { show, notify };
}
