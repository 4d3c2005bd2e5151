import { heap } from "../cards.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { commonEvents, menu, note, pickable, spread } from "./shared.js";

// The referee numbers its gestures and leaves their look to the table.
const GESTURES = [
  "Wink", "Yawn", "Cough", "Shrug", "Nod", "Smile", "Frown", "Whistle",
  "Sip tea", "Tap table", "Rub nose", "Tug ear", "Rub chin", "Fold arms", "Look up", "Sigh",
];
const gestureName = (number) => `${t(GESTURES[number - 1] ?? "")} (${number})`;

/** There are no turns, so the player may act while others' moves are being shown. */
export const turnless = true;

/** A sign made after a swap speaks of the hand that the swap was to give. */
export const needs = { signal: "swap" };

/** Anyone's move can change the table or the leg under a finger that is already on its way. */
export const restsAfter = { tableReplaced: ["passTable"], legEnded: ["passTable", "signal", "callKent", "counterKent"] };

export function thinkingMs({ events, seatCount }) {
  // The player has a head start at noticing a sign, or at reading a new table.
  const headStart = events.some((event) => event.signalled || event.tableReplaced || event.dealt) ? 2000 : 0;
  // Everyone thinks at once, so a larger table moves more often.
  return 1700 * (0.6 + 0.8 * Math.random()) * Math.sqrt(4 / seatCount) + headStart;
}

export const legs = (scene) => scene.scores;

export const handCard = (ui, card) => pickable(ui, "hand", card, ui.legal("swap").length);

export function badges({ scene: { board } }, seat) {
  const gesture = board.gestures[seat];
  return [gesture > 0 && gestureName(gesture)];
}

export function middle(ui) {
  const { board, notes } = ui.scene;
  return [
    note(t("Leg {leg}", { leg: board.leg }), notes && t("your sign: {sign}", { sign: gestureName(notes.suggestedGesture) })),
    spread(ui, t("Table"), board.table, (card) => pickable(ui, "table", card, ui.legal("swap").length)),
    h("div", { class: "heaps" }, heap(t("Stock"), board.stockSize, "stock"), heap(t("Discards"), board.discardSize, "discards")),
  ];
}

function counters(ui) {
  const teams = ui.scene.scores.length;
  const bySide = new Map(ui.legal("counterKent").map((move) => [move.counterKent.seat % teams, move]));
  const accuse = (label, move) => button(label, ui.offer(move), { class: "alarm" });
  if (teams === 2) return accuse(t("Counter"), [...bySide.values()][0]);
  return menu(ui, t("Counter"), t("Team to accuse"), [...bySide].map(([side, move]) => accuse(ui.who.side(side), move)), "alarm");
}

export function actions(ui) {
  const { scene, picks } = ui;
  const { hand: give = [], table: take = [] } = picks;
  const { leg } = scene.board;
  const sign = (gesture) => ui.offer(ui.legal("signal").length > 0 && { signal: { gesture, leg } });
  return [
    button(t("Swap"), ui.offer(give.length > 0 && give.length === take.length && { swap: { give, take, leg } }), { class: "primary" }),
    button(t("Pass"), ui.offer(!scene.board.passed.includes(scene.me) && ui.legal("passTable")[0])),
    button(t("Signal"), scene.notes && sign(scene.notes.suggestedGesture)),
    menu(ui, t("Other sign"), t("Signs"), GESTURES.map((_, index) => button(gestureName(index + 1), sign(index + 1)))),
    button(t("Kent!"), ui.offer(ui.legal("callKent")[0]), { class: "alarm" }),
    counters(ui),
  ];
}

const exchanged = (cards, out, into) => cards.map((card) => into[out.indexOf(card)] ?? card);

const shoutCall = (word, { seat, correct }, { motion, who }) =>
  motion.shout(word, `${who.seat(seat)} · ${correct ? t("right") : t("wrong")}`);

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
  kentCalled: (call, stage) => shoutCall(t("Kent!"), call, stage),
  kentCountered: (call, stage) => shoutCall(t("Counter-Kent!"), call, stage),
};
