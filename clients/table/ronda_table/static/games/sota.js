import { faceUp } from "../cards.js";
import { h } from "../dom.js";
import { cardList, count } from "../words.js";
import { note, passCards, without } from "./shared.js";

export const prompt = ({ scene, who }) => `Your turn: draw a card from ${who.seat(scene.board.giver)}.`;

export const handCard = ({ scene }, card) =>
  card === scene.options["odd-card"] ? { marks: { odd: true }, hint: "the odd card" } : {};

export function middle(ui) {
  const { board, deck, options } = ui.scene;
  const draws = ui.legal("draw");
  const offer = draws.map((move) =>
    h("button", {
      type: "button",
      class: "card back",
      "aria-label": `Draw card ${move.draw.position + 1} of ${draws.length}`,
      onclick: () => ui.move(move),
    }));
  return [
    note(`Shed ${board.setSize === 2 ? "pairs" : "fours"} · avoid the ${cardList([options["odd-card"]])}`),
    h("div", { class: "shed", "data-anchor": "shed", role: "img", "aria-label": `${count(board.shed.length, "card")} shed` },
      board.shed.map((card) => faceUp(card, deck.name))),
    h("div", { class: "offer many", role: "group", "aria-label": "Cards to draw from", "data-row": true }, offer),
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
  turnedToPairs: (_, { motion }) => motion.shout("Pairs!", "From now on"),
};

export const beforeDeal = (board) => ({ ...board, shed: [], seatsOut: [] });
