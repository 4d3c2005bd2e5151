import { faceDown, faceUp, heap } from "../cards.js";
import { button, h } from "../dom.js";
import { note } from "./shared.js";

export const prompt = ({ scene }) => (scene.board.ties ? "A tie: flip again." : "Flip your top card.");

/** The move to make unasked while "Flip for me" is on. */
export const automatic = (ui) => ui.legal("flip")[0];

export function actions(ui) {
  const [flip] = ui.legal("flip");
  return [
    button("Flip", flip && (() => ui.move(flip)), { class: "primary" }),
    button("Flip for me", () => ui.automate(!ui.automatic), { class: "minor", "aria-pressed": ui.automatic }),
  ];
}

export function middle({ scene, who }) {
  const { board, deck, me, options, recap } = scene;
  const lane = (seat) =>
    h("div", { class: "heaps large lane" },
      heap(who.seat(seat), board.stackSizes[seat], `seat-${seat}`),
      h("div", { class: "laid many", role: "group", "aria-label": `Laid by ${who.object(seat)}` },
        board.laid[seat].faceUp.map((card, index) => [index > 0 && faceDown(), faceUp(card, deck.name)]),
        recap && faceUp(recap[seat], deck.name, { marks: { past: true }, hint: "last turn" })));
  return [lane(1 - me), note(`Turn ${board.turns + 1} of at most ${options["max-turns"]}`), lane(me)];
}

export const events = {
  dealt: () => {},
  async flipped({ seat, card, faceDown: hidden }, { scene, motion }) {
    scene.board.stackSizes[seat] -= 1 + hidden;
    scene.board.laid[seat].faceUp.push(card);
    await motion.shift({ from: `seat-${seat}` });
  },
  tied: (_, { motion }) => motion.shout("Battle!"),
  async turnWon({ seat, count }, { scene, motion }) {
    await motion.pause(600);
    const recap = scene.board.laid.map((laid) => laid.faceUp.at(-1));
    for (const laid of scene.board.laid) laid.faceUp = [];
    scene.board.stackSizes[seat] += count;
    await motion.shift({ to: `seat-${seat}` });
    scene.recap = recap;
  },
};
