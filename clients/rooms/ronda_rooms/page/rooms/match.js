// A room's match: feeds the table with the updates of a seat or a spectator, and sends the moves.

import { button, h, redraw } from "../dom.js";
import { language, t } from "../language.js";
import { agree } from "../reader.js";
import { drawShare as drawId } from "../ronda.js";
import { Table } from "../table.js";
import { downloadRecord, goOnFrom, rulesetOf, wordsFor } from "./api.js";
import { checkShuffle } from "./shuffle.js";
import { botName, cancelled, declined, isolated, lateNotice, points } from "./summary.js";

// Without a clock a player has a day for each move, and is not hurried in its first minute.
const FORFEIT_SHOWN_SECONDS = 24 * 3600 - 60;
// The room's log has the whole match, so the tab keeps none of it.
const NO_MEMORY = { recall: () => null, keep() {} };

/** When a seat will be taken to have left, such as "in 3 min", if that is worth saying. */
function forfeit({ forfeits }, seat) {
  const seconds = forfeits[seat] ?? Infinity;
  if (seconds > FORFEIT_SHOWN_SECONDS) return null;
  const [unit, length] = seconds > 3600 ? ["hour", 3600] : seconds > 60 ? ["minute", 60] : ["second", 1];
  return new Intl.RelativeTimeFormat(`${language()}-u-nu-latn`, { style: "short" }).format(Math.round(seconds / length), unit);
}

/** What a player should know before giving up. */
function atStake(room) {
  const { pot, settings, names, seat: me } = room;
  const absent = names.map((name, seat) => {
    const when = seat !== me && forfeit(room, seat);
    return when && t("Without a move, {name} forfeits {when}.", { name: isolated(name), when });
  });
  return [pot > 0 && t("You lose your stake of {cost}.", { cost: points(settings.entryCost) }), ...absent].filter(Boolean).join(" ");
}

function aftermath(room) {
  const { settings, hostingCost, host, seat, won, balance, nextCode, names } = room;
  const cost = seat in names && names.filter(Boolean).length > 1 && settings.entryCost + (seat === host ? hostingCost : 0);
  return [
    won[seat] > 0 && t("You take {pot}.", { pot: points(won[seat]) }),
    cost > 0 && t("Your purse: {balance}.", { balance: points(balance) }),
    cost > 0 && t("Playing again costs {cost}.", { cost: points(cost) }),
    nextCode && t("A new match is waiting."),
    declined(room),
  ].filter(Boolean).join(" ");
}

export function match(root, seat, room) {
  const dealt = {};
  let view, arrived, ended, trouble, tooLate;

  const bodyOf = (move, revision) => ({ move, revision, requestId: drawId().slice(0, 24) });

  function inPlay() {
    const [{ seatsOut = [] }] = Object.values(view.board);
    return seat.token && room.phase === "playing" && ![...view.seatsLeft, ...seatsOut].includes(room.seat);
  }

  async function onMove(move, revision) {
    // An outage must not cost the turn, however long it lasts.
    const made = await seat.persist("/moves", notify, bodyOf(move, revision));
    // Until the move's own update comes, the table would offer the same turn again.
    while (view.revision < made.revision) await new Promise((resolve) => (arrived = resolve));
  }

  async function onAgain() {
    notify(null);
    const next = await seat.again().catch((error) => {
      tooLate = ["ALREADY_STARTED", "ROOM_FULL"].includes(error.reason);
      throw error;
    });
    next.keepInTab();
    location.hash = next.code;
  }

  async function newRoom() {
    if (inPlay()) {
      if (!(await agree(t("Leave this match for good?"), t("Leave"), atStake(room)))) return;
      // If it is refused, the match has ended meanwhile.
      await seat.post("moves", bodyOf({ leave: {} }, view.revision)).catch((error) => error.passing && Promise.reject(error));
    }
    location.assign(location.pathname);
  }

  /** The present view is told in this player's language, the rules included. */
  async function retell() {
    if (seat.token) table.retell((await seat.persist("", notify)).updates);
    table.setRuleset(await rulesetOf(room));
  }

  async function onLanguage() {
    if (seat.token) await seat.persist("/here", notify, { language: language() });
    await retell();
    notify(null);
  }

  const trying = (act) => () => act().catch((error) => notify(wordsFor(error)));
  const table = new Table(root, {
    onMove,
    onAgain: seat.token && trying(onAgain),
    onLanguage: trying(onLanguage),
    canLeave: true,
    confirmNote: () => atStake(room),
    checkSeed: seat.token && ((seed) => checkShuffle(seat, room, dealt, seed)),
    memory: NO_MEMORY,
  });
  table.setNames(room.names.map((name, index) => (name ? isolated(name) : botName(index))));
  table.addTool("New room", trying(newRoom));
  const note = h("div", { class: "aftermath" });
  const dialog = h("dialog", { class: "panel question" });
  table.setResultNote(note);
  root.append(dialog);
  scrollTo(0, 0);

  function notify(text) {
    trouble = text;
    draw();
  }

  function ask(text, ...buttons) {
    redraw(dialog, [h("p", {}, text), h("p", { class: "problem" }, trouble), h("footer", {}, buttons)]);
    if (!dialog.open) dialog.showModal();
  }

  function draw() {
    const { phase, names, nextCode, seat: me } = room;
    const news = view?.seatsLeft.includes(me) ? t("You have left this match.") : view?.revision < names.length && lateNotice(room);
    table.notify(trouble || (phase === "playing" && news) || null);
    const undecided = seat.token && names.filter(Boolean).length > 1 && !room.declined.includes(names[me]);
    redraw(note, [
      h("p", { role: "status" }, aftermath(room)),
      nextCode && (tooLate || !seat.token)
        ? button(t("Go to the new match"), trying(() => goOnFrom(room)))
        : undecided && button(t("No rematch"), trying(() => seat.post("decline"))),
    ]);
    const back = trying(() => seat.post("here"));
    dialog.oncancel = room.cancelled ? (event) => event.preventDefault() : back;
    if (room.cancelled) {
      const again = seat.token && button(t("Play again"), trying(onAgain), { class: "primary" });
      ask(`${cancelled()} ${aftermath(room)}`, button(t("New room"), trying(newRoom)), again);
    } else if (room.away.includes(me)) {
      const text = t("A bot is playing for you. If you stay away, you forfeit {when}.", { when: forfeit(room, me) });
      ask(text, button(t("I am back"), back, { class: "primary" }));
    } else {
      dialog.close();
    }
  }

  function take({ public: next, seat: entry }) {
    if (next.deck) Object.assign(dealt, { seat: entry?.seat, ruleset: next.ruleset, seatCount: next.seatCount, options: next.options });
    if (next.revision === 0) dealt.dealer ??= next.events.find((event) => event.dealt)?.dealt.dealer;
    // Bots answer at once, so their moves are spaced out here.
    const byBot = next.events.length && view?.awaiting.every((one) => !room.names[one] || room.away.includes(one) || view.seatsLeft.includes(one));
    // What is public is told in the host's language, which may run the other way. `retell` asks for the rules.
    view = { ...next, howToPlay: [], lines: next.lines.map((line) => ({ ...line, text: isolated(line.text) })) };
    return { public: view, seat: entry, pauseMs: byBot ? room.botSeconds * 1000 : 0 };
  }

  async function show(reply) {
    const [first] = reply.updates;
    const opening = !view;
    // A view without events stands for moves that this page has not seen.
    if (first && !first.public.events.length) {
      table.recall((await seat.log((view?.revision ?? -1) + 1, first.public.revision, notify)).map(take));
    }
    room = reply.room;
    for (const update of reply.updates) table.show(take(update));
    if (opening) trying(retell)();
    arrived?.();
    table.setSeats(room.clocks.map((secondsLeft, index) => {
      const when = forfeit(room, index);
      return { secondsLeft, note: when && t("Forfeits {when}", { when }) };
    }));
    draw();
    if (room.result && !ended) table.addTool("Download record", trying(() => downloadRecord(seat.code)));
    ended = room.result;
  }

  return { show, notify };
}
