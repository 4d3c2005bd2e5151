import { faceDown, faceUp, heap } from "../cards.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { note } from "./shared.js";

export const thinkingMs = () => 150;

/** So a turn's result stays on the table until the player has read it and flips again. */
export const playerFirst = true;
export const keepsRecap = true;

/** The move to make unasked while "Flip for me" is on. */
export const automatic = (scene) => scene.legalMoves.find((move) => move.flip);

export function actions(ui) {
  return [
    button(t("Flip"), !ui.automatic && ui.offer(ui.legal("flip")[0]), { class: "primary" }),
    button(t("Flip for me"), () => ui.automate(!ui.automatic), { class: "minor", "aria-pressed": ui.automatic }),
  ];
}

export function middle({ scene, who }) {
  const { board, deck, me, options, recap, winner } = scene;
  const cleared = board.laid.every(({ faceUp: cards }) => !cards.length);
  const lane = (seat) =>
    h("div", { class: "heaps large lane" },
      heap(who.seat(seat), board.stackSizes[seat], `seat-${seat}`),
      h("div", { class: "laid many", role: "group", "aria-label": who.seat(seat) },
        board.laid[seat].faceUp.map((card, index) => [index > 0 && faceDown(), faceUp(card, deck.name, { marks: { taken: seat === winner } })]),
        cleared && recap?.cards[seat] && faceUp(recap.cards[seat], deck.name, { marks: { past: true }, hint: t("last turn") })),
      h("b", { class: "gain", title: t("last turn") }, recap?.seat === seat && `+${recap.count}`));
  return [lane(1 - me), note(t("Turn {turn} of {most}", { turn: board.turns + 1, most: options["max-turns"] })), lane(me)];
}

export const events = {
  dealt: () => {},
  async flipped({ seat, card, faceDown: hidden }, { scene, motion }) {
    scene.board.stackSizes[seat] -= 1 + hidden;
    scene.board.laid[seat].faceUp.push(card);
    await motion.shift({ from: `seat-${seat}` });
  },
  tied: (_, { motion }) => motion.shout(t("Battle!")),
  async turnWon({ seat, count }, { scene, motion }) {
    Object.assign(scene, { winner: seat, recap: { seat, count, cards: scene.board.laid.map((laid) => laid.faceUp.at(-1)) } });
    await motion.hold(800);
    motion.sound("take");
    scene.winner = null;
    for (const laid of scene.board.laid) laid.faceUp = [];
    scene.board.stackSizes[seat] += count;
    await motion.shift({ to: `seat-${seat}` });
  },
};
