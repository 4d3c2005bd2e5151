// Draws a scene: the seats around the table, the game's middle, the hand and its buttons.

import { portrait } from "./art/faces.js";
import { drawing, faceDown, faceUp } from "./cards.js";
import { button, classes, h, times } from "./dom.js";
import { t } from "./language.js";
import { gameOf, promptOf } from "./scene.js";
import { list } from "./words.js";

const MOST_BACKS = 4;
const ROOMY_HAND = 5;
const HUGE_HAND = 20;
const SHORT_SECONDS = 5;

/** The face of whoever sits in a seat. */
export const avatar = (seat) => drawing(`avatar-${seat}`, () => portrait(seat), { class: "avatar", viewBox: "0 0 48 48" });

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
    h("span", { class: classes("figure", { awaited: ui.scene.awaiting.includes(seat) }), "data-side": seat % ui.scene.scores.length },
      avatar(seat),
      size !== undefined &&
        h("span", { class: "fan", "data-anchor": `seat-${seat}`, role: "img", "aria-label": t("cards: {size}", { size }) },
          times(Math.min(size, MOST_BACKS), faceDown),
          size > MOST_BACKS && h("b", { class: "size" }, size))),
    plate(ui, seat),
  );
}

function hand(ui) {
  const { hand: cards, deck, me, board, present } = ui.scene;
  const size = present ? cards.length : cards.length || board.handSizes?.[me];
  if (!board.handSizes && !cards.length) return null;
  return h(
    "div",
    {
      class: classes("hand", { many: size > ROOMY_HAND, huge: size > HUGE_HAND }),
      role: "group",
      "aria-label": ui.scene.watching ? ui.who.seat(me) : t("Your hand"),
      "--count": size,
      "data-key": "hand",
      "data-row": true,
      "data-anchor": `seat-${me}`,
    },
    cards.map((card) => faceUp(card, deck.name, gameOf(ui.scene).handCard?.(ui, card))),
    times(size - cards.length, faceDown),
  );
}

/** The referee's prompt. Without one, the table says no more than whose move it is. */
export function prompt({ scene, who }) {
  const others = scene.awaiting.filter((seat) => seat !== scene.me || scene.watching);
  const waiting = others.length ? t("Waiting for {names}…", { names: list(others.map(who.seat)) }) : "";
  return promptOf(scene) ?? (scene.legalMoves.length ? t("Your move.") : waiting);
}

function talk(ui, { caption, onCaption }) {
  const { hint } = ui.coach;
  const advice = ui.lesson?.moral ?? hint?.text;
  return h("div", { class: "talk", "data-key": "talk", "data-anchor": "talk" },
    !advice && h("p", { class: "caption", onclick: onCaption }, caption),
    h("p", { class: classes("prompt", { hint: advice }), "data-key": "prompt", role: advice ? "status" : null }, advice ?? (!ui.lesson?.buttons && prompt(ui))));
}

function actions(ui) {
  if (ui.lesson?.buttons) return ui.lesson.buttons;
  if (ui.scene.playing) return gameOf(ui.scene).actions?.(ui);
  return ui.skip && button(t("Skip to the end"), ui.skip, { class: "minor" });
}

export function drawFelt(ui, shown) {
  const { me, seatCount } = ui.scene;
  const { lesson } = ui;
  if (shown.result) return [shown.result];
  const game = gameOf(ui.scene);
  // Play runs anticlockwise, so the next seat is on the right, in every language.
  const others = times(seatCount - 1, (index) => (me + seatCount - 1 - index) % seatCount);
  const seats = h("div", { class: "seats", "data-key": "seats", "data-count": others.length }, others.map((seat) => otherSeat(ui, seat)));
  return [
    lesson && h("p", { class: classes("task", { passed: lesson.passed }), "data-key": "task", role: "status" }, lesson.task),
    seats,
    h("div", { class: "middle", "data-key": "middle" }, game.middle(ui)),
    talk(ui, shown),
    hand(ui),
    h("div", { class: "mine", "data-key": "mine" },
      h("div", { class: "seat" }, plate(ui, me), ui.sending && h("small", { class: "sending", role: "status" }, t("Sending…")))),
    h("div", { class: "actions", "data-key": "actions" }, actions(ui)),
  ];
}
