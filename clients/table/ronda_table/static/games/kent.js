import { heap } from "../cards.js";
import { button, h } from "../dom.js";
import { gestureName, gestureNumbers } from "../words.js";
import { commonEvents, note, pickable, spread } from "./shared.js";

/** There are no turns, so the player may act while others' moves are being shown. */
export const turnless = true;

export const handCard = (ui, card) => pickable(ui, "hand", card, ui.legal("swap").length);

export function prompt({ scene }) {
  return scene.board.passed.includes(scene.me)
    ? "You passed, but may still act."
    : "No turns: pick cards to swap, or pass.";
}

export function badges({ scene: { board } }, seat) {
  const gesture = board.gestures[seat];
  return [gesture > 0 && gestureName(gesture)];
}

export function middle(ui) {
  const { board, notes } = ui.scene;
  return [
    note(`Leg ${board.leg}`, notes && ` · your team's sign: ${gestureName(notes.suggestedGesture).toLowerCase()}`),
    spread(ui, "Table", board.table, (card) => pickable(ui, "table", card, ui.legal("swap").length)),
    h("div", { class: "heaps" }, heap("Stock", board.stockSize, "stock"), heap("Discards", board.discardSize, "discards")),
  ];
}

/** A button that unfolds a row of choices. */
function menu(ui, label, title, choices, look) {
  const open = ui.picks.menu === label;
  return [
    button(`${label}…`, () => ui.pick({ menu: open ? null : label }), { class: look, "aria-expanded": open }),
    open && h("div", { class: "choices menu", role: "group", "aria-label": title, "data-row": true }, choices),
  ];
}

function counters(ui) {
  const teams = ui.scene.scores.length;
  const bySide = new Map(ui.legal("counterKent").map((move) => [move.counterKent.seat % teams, move]));
  const accuse = (label, move) => button(label, move && (() => ui.move(move)), { class: "alarm" });
  if (bySide.size <= 1) return accuse("Counter", [...bySide.values()][0]);
  return menu(ui, "Counter", "Team to accuse", [...bySide].map(([side, move]) => accuse(ui.who.side(side), move)), "alarm");
}

export function actions(ui) {
  const { scene, picks } = ui;
  const { hand: give = [], table: take = [] } = picks;
  const send = (move) => move && (() => ui.move(move));
  const { leg } = scene.board;
  const canSign = ui.legal("signal").length > 0;
  const sign = (gesture) => send(canSign && { signal: { gesture, leg } });
  return [
    button("Swap", send(give.length > 0 && give.length === take.length && { swap: { give, take, leg } }), { class: "primary" }),
    button("Pass", send(!scene.board.passed.includes(scene.me) && ui.legal("passTable")[0])),
    button("Signal", scene.notes && sign(scene.notes.suggestedGesture)),
    menu(ui, "Other sign", "Signs", gestureNumbers.map((number) => button(gestureName(number), sign(number)))),
    button("Kent!", send(ui.legal("callKent")[0]), { class: "alarm" }),
    counters(ui),
  ];
}

const exchanged = (cards, out, into) => cards.map((card) => into[out.indexOf(card)] ?? card);

export const events = {
  async dealt(event, stage) {
    Object.assign(stage.scene.board, { table: [], passed: [], gestures: [], discardSize: 0 });
    await commonEvents.dealt(event, stage);
  },
  async swapped({ seat, gave, took }, { scene, motion }) {
    scene.hand = exchanged(scene.hand, gave, took);
    Object.assign(scene.board, { table: exchanged(scene.board.table, took, gave), passed: [] });
    await motion.shift({ from: `seat-${seat}`, to: `seat-${seat}` });
  },
  async tableReplaced({ table }, { scene, motion }) {
    Object.assign(scene.board, { table, passed: [] });
    await motion.shift({ from: "stock", to: "discards" });
  },
  kentCalled: ({ seat, correct }, { motion, who }) =>
    motion.shout("Kent!", `${who.seat(seat)}: ${correct ? "right" : "wrong"}`),
  kentCountered: ({ seat, correct }, { motion, who }) =>
    motion.shout("Counter!", `${who.seat(seat)}: ${correct ? "right" : "wrong"}`),
};
