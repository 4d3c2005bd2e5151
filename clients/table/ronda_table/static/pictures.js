// @ts-check
// Each game as a picture: a few of its cards, fanned.

import { faceDown, faceUp } from "./cards.js";
import { h } from "./dom.js";

const BACK = "back";

/** @type {Record<string, {cards: string[], deck?: string, word?: string}>} */
const PICTURES = {
  ronda: { cards: ["12-cups", "12-swords", "1-coins"] },
  kdoub: { cards: [BACK, BACK, "3-clubs"], word: "?!" },
  hez2: { cards: ["2-swords", "2-cups"], word: "+2" },
  sota: { cards: [BACK, "11-coins", BACK] },
  kent: { cards: ["1-clubs", "1-swords", "1-cups", "1-coins"] },
  battle: { cards: ["k-spades", "q-hearts"], deck: "french" },
};

/** @param {string} game */
export function picture(game) {
  const { cards, deck = "spanish", word } = PICTURES[game] ?? { cards: [BACK, BACK, BACK] };
  return h("span", { class: "picture", "data-picture": game, "aria-hidden": true },
    cards.map((card, index) => h("span", { "--place": index - (cards.length - 1) / 2 }, card === BACK ? faceDown() : faceUp(card, deck))),
    word && h("b", {}, word));
}
