// @ts-check

import { faceUp, heap, suitSign } from "../cards.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { note, passCards, without } from "./shared.js";

/** @import { Discarded, Dealt, Hez2Board, Move, PickedUp, StockRemade, TurnLost } from "../contract.js" */
/** @import { Motion } from "../motion.js" */

/**
 * @typedef {{board: Hez2Board & {under?: string}, hand: string[], me: number, legalMoves: Move[]}} Scene
 * @typedef {{scene: Scene, motion: Motion, seen: string[], who: {seat: (seat: number) => string}}} Stage
 * @typedef {object} Ui
 * @property {Scene} scene
 * @property {{pointed?: string}} picks
 * @property {(picks: {pointed: string}) => void} pick
 * @property {(kind: string) => Move[]} legal
 * @property {(move?: Move | false) => (() => void) | null} offer
 */

const DECK = "spanish";
/** @type {Record<string, string>} */
const SUITS = { coins: "Coins", cups: "Cups", swords: "Swords", clubs: "Clubs" };

export const thinkingMs = () => 800;

/** One for most cards that fit, and one for each suit with a 7. @param {Ui} ui @param {string} [card] */
const discardsOf = (ui, card) => ui.legal("discard").filter((move) => move.discard?.card === card);

/** Cards may overlap, so a finger picks with one tap and plays with a second. @param {Ui} ui @param {string} card */
export function handCard(ui, card) {
  const moves = discardsOf(ui, card);
  const picked = moves.length > 0 && ui.picks.pointed === card;
  const play = ui.offer(moves[0]);
  /** @param {PointerEvent} event */
  const onclick = ({ detail, pointerType }) =>
    play && moves.length === 1 && (picked || !detail || pointerType === "mouse") ? play() : ui.pick({ pointed: card });
  return {
    marks: { picked, unfit: !moves.length && ui.scene.legalMoves.length > 0 },
    control: { onclick: play && onclick },
  };
}

/** @param {Ui} ui */
export function actions(ui) {
  const { penalty, ones } = ui.scene.board;
  const moves = discardsOf(ui, ui.picks.pointed);
  const [pickUp] = ui.legal("pickUp");
  const draw = pickUp && penalty ? t("Pick up {count}", { count: penalty }) : t("Pick up");
  return [
    button(t("Play card"), ui.offer(moves.length === 1 && moves[0]), { class: "primary touch-only" }),
    button(pickUp && ones ? t("Pass") : draw, ui.offer(pickUp), { class: ui.legal("discard").length ? "minor" : "primary", "data-key": "pickUp" }),
  ];
}

/** @param {Ui} ui @param {number} seat */
export const badges = ({ scene: { board } }, seat) => [board.handSizes[seat] === 1 && t("Last card")];

/** @param {Ui} ui */
export function middle(ui) {
  const { topCard, under, suit, penalty, ones, stockSize } = ui.scene.board;
  const namings = discardsOf(ui, ui.picks.pointed);
  // The suits take the pile's place, so that no card or button has to move.
  if (namings.length > 1) {
    return [
      note(t("Name a suit")),
      h("div", { class: "choices suits", role: "group", "aria-label": t("Name a suit"), "data-row": true }, namings.map((move) => {
        const named = move.discard?.suit ?? "";
        return button([suitSign(named), t(SUITS[named])], ui.offer(move), { "data-key": named });
      })),
    ];
  }
  const demand = penalty ? h("b", {}, `\u200e+${penalty}`) : ones ? h("b", {}, "⊘") : topCard && suitSign(suit);
  const rule = penalty ? t("Answer with a 2") : ones ? t("Answer with a 1") : topCard && t("Suit to follow: {suit}", { suit: t(SUITS[suit]) });
  return [
    note(rule),
    h("div", { class: "heaps large" },
      heap(t("Stock"), stockSize, "stock"),
      h("div", { class: "heap", "data-key": "pile", role: "group", "aria-label": t("Pile") },
        h("span", { class: "spot discards", "data-anchor": "pile" }, [under, topCard].map((card) => card && faceUp(card, DECK))),
        h("small", { "aria-hidden": true }, t("Pile"))),
      h("span", { class: "demand", "data-key": "demand", "aria-hidden": true }, demand)),
  ];
}

/** @param {Hez2Board} board */
export const beforeDeal = (board) => ({ ...board, topCard: "" });

export const events = {
  /** @param {Dealt} event @param {Stage} stage */
  async dealt({ counts, table }, { scene, motion, seen }) {
    scene.hand = seen;
    const flights = counts.map((size, seat) => seat !== scene.me && motion.backs(size, "stock", `seat-${seat}`));
    await Promise.all([motion.shift({ from: "stock" }), ...flights]);
    Object.assign(scene.board, { handSizes: counts, topCard: table.at(-1) });
    await motion.shift({ from: "stock" });
  },
  /** @param {Discarded} event @param {Stage} stage */
  async discarded({ seat, card, suit }, { scene, motion, who }) {
    const { board } = scene;
    scene.hand = without(scene.hand, [card]);
    board.handSizes[seat] -= 1;
    Object.assign(board, { under: board.topCard, topCard: card, suit: suit ?? card.split("-")[1] });
    await motion.shift({ from: `seat-${seat}` });
    if (suit) await motion.shout(t(SUITS[suit]), who.seat(seat));
  },
  /** @param {PickedUp} event @param {Stage} stage */
  async pickedUp({ seat, count, penalty }, stage) {
    const { scene: { board }, motion, who } = stage;
    if (penalty) await motion.shout(t("Hez {count}!", { count: penalty }), who.seat(seat));
    await passCards(stage, count, "stock", `seat-${seat}`, () => {
      board.handSizes[seat] += count;
      Object.assign(board, { stockSize: board.stockSize - count, penalty: 0 });
    });
  },
  /** @param {TurnLost} event @param {Stage} stage */
  turnLost: ({ seat }, { motion, who }) => motion.shout(t("Turn lost"), who.seat(seat)),
  /** @param {StockRemade} event @param {Stage} stage */
  async stockRemade({ stockSize }, { scene, motion }) {
    await motion.backs(stockSize, "pile", "stock");
    scene.board.stockSize = stockSize;
  },
};
