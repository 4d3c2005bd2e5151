// Draws a scene: the seats around the table, the game's middle, the hand and its buttons.

import { faceDown, faceUp } from "./cards.js";
import { classes, h, times } from "./dom.js";
import { t } from "./language.js";
import { gameOf, promptOf } from "./scene.js";
import { list } from "./words.js";

const MOST_BACKS = 8;
const ROOMY_HAND = 5;
const HUGE_HAND = 20;
const SHORT_SECONDS = 5;

function countdown(deadline) {
  const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  return h("b", { class: classes("countdown", { short: seconds <= SHORT_SECONDS }), role: "timer", "aria-label": t("Seconds left") }, seconds);
}

function plate(ui, seat) {
  const { scene, who } = ui;
  const game = gameOf(scene);
  const { deadline, note } = ui.seats[seat] ?? {};
  const side = seat % scene.scores.length;
  const calls = (game.badges?.(ui, seat) ?? []).filter(Boolean);
  const absence = scene.seatsLeft.includes(seat) ? t("Left") : note && t(note);
  const badges = [
    seat !== scene.me && side === scene.side && t("Partner"),
    !game.turnless && scene.board.dealer === seat && t("Dealer"),
    absence || (!calls.length && scene.board.passed?.includes(seat) && t("Passed")),
    scene.board.seatsOut?.includes(seat) && t("Out"),
  ];
  return [
    h("span", { class: "plate" },
      h("b", { class: classes("name", { awaited: scene.awaiting.includes(seat) }), "data-side": side, title: who.seat(seat), dir: "auto" },
        who.seat(seat)),
      deadline && !scene.result ? countdown(deadline) : null),
    h("span", { class: "badges" },
      badges.filter(Boolean).map((text) => h("small", {}, text)),
      calls.map((text) => h("small", { class: "call" }, text))),
  ];
}

function otherSeat(ui, seat) {
  const size = ui.scene.board.handSizes?.[seat];
  return h(
    "div",
    { class: "seat", dir: document.dir || null, role: "group", "aria-label": ui.who.seat(seat) },
    size !== undefined &&
      h("span", { class: "fan", "data-anchor": `seat-${seat}`, role: "img", "aria-label": t("cards: {size}", { size }) },
        times(Math.min(size, MOST_BACKS), faceDown),
        size > 4 && h("b", { class: "size" }, size)),
    plate(ui, seat),
  );
}

function hand(ui) {
  const { hand: cards, deck, me, board } = ui.scene;
  if (!board.handSizes && !cards.length) return null;
  return h(
    "div",
    {
      class: classes("hand", { many: cards.length > ROOMY_HAND, huge: cards.length > HUGE_HAND }),
      role: "group",
      "aria-label": t("Your hand"),
      "data-key": "hand",
      "data-row": true,
      "data-anchor": `seat-${me}`,
    },
    cards.map((card) => faceUp(card, deck.name, gameOf(ui.scene).handCard?.(ui, card))),
  );
}

/** The referee's prompt. Without one, the table says no more than whose move it is. */
export function prompt({ scene, who }) {
  const others = scene.awaiting.filter((seat) => seat !== scene.me);
  const waiting = others.length ? t("Waiting for {names}…", { names: list(others.map(who.seat)) }) : "";
  return promptOf(scene) ?? (scene.legalMoves.length ? t("Your move.") : waiting);
}

function talk(ui, { caption, onCaption }) {
  const { hint } = ui.coach;
  return h("div", { class: "talk", "data-key": "talk" },
    h("p", { class: "caption", onclick: onCaption }, caption),
    !ui.lesson?.buttons && h("p", { class: classes("prompt", { hint }), role: hint ? "status" : null }, hint?.text ?? prompt(ui)));
}

export function drawFelt(ui, shown) {
  const { me, seatCount } = ui.scene;
  const { lesson } = ui;
  const game = gameOf(ui.scene);
  // Play runs anticlockwise, so the next seat is on the right, in every language.
  const others = times(seatCount - 1, (index) => (me + seatCount - 1 - index) % seatCount);
  const seats = h("div", { class: "seats", "data-key": "seats", "data-count": others.length }, others.map((seat) => otherSeat(ui, seat)));
  if (shown.result) return [seats, shown.result];
  return [
    lesson && h("p", { class: classes("task", { passed: lesson.passed }), "data-key": "task", role: "status" }, lesson.task),
    seats,
    h("div", { class: "middle", "data-key": "middle" }, game.middle(ui)),
    talk(ui, shown),
    hand(ui),
    h("div", { class: "mine", "data-key": "mine" },
      h("div", { class: "seat" }, plate(ui, me), ui.sending && h("small", { class: "sending", role: "status" }, t("Sending…")))),
    h("div", { class: "actions", "data-key": "actions" }, lesson?.buttons ?? game.actions?.(ui)),
  ];
}
