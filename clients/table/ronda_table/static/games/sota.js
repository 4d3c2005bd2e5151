import { faceUp } from "../cards.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { cardName } from "../words.js";
import { note, passCards, without } from "./shared.js";

export const thinkingMs = () => 600;

export const handCard = ({ scene }, card) =>
  card === scene.options["odd-card"] ? { marks: { odd: true }, hint: t("the odd card") } : {};

export function middle(ui) {
  const { board, deck, options } = ui.scene;
  const draws = ui.legal("draw");
  const offer = draws.map((move) =>
    h("button", {
      type: "button",
      class: "card back",
      "aria-label": t("Draw card {place} of {count}", { place: move.draw.position + 1, count: draws.length }),
      "aria-disabled": ui.blocked(move) || null,
      onclick: ui.offer(move),
    }));
  return [
    note(board.setSize === 2 ? t("Pairs") : t("Fours"), t("odd card: {card}", { card: cardName(options["odd-card"], deck.name) })),
    h("div", { class: "shed", "data-anchor": "shed", role: "img", "aria-label": t("Cards shed: {size}", { size: board.shed.length }) },
      board.shed.map((card) => faceUp(card, deck.name))),
    h("div", { class: "offer many", "--count": offer.length || 1, role: "group", "aria-label": t("Cards to draw from"), "data-row": true }, offer),
  ];
}

export const events = {
  cardDrawn: ({ seat, giver }, stage) =>
    passCards(stage, 1, `seat-${giver}`, `seat-${seat}`, () => {
      stage.scene.board.handSizes[giver] -= 1;
      stage.scene.board.handSizes[seat] += 1;
    }),
  async setShed({ seat, cards }, { scene, motion }) {
    scene.hand = without(scene.hand, cards);
    scene.board.handSizes[seat] -= cards.length;
    scene.board.shed.push(...cards);
    await motion.shift({ from: `seat-${seat}` });
  },
  turnedToPairs: (_, { motion }) => motion.shout(t("Pairs"), t("From now on")),
};

export const beforeDeal = (board) => ({ ...board, shed: [], seatsOut: [] });
