// Cards as elements. Each is drawn once, the first time it is seen.

import { frenchFace } from "./art/french.js";
import { INK } from "./art/ink.js";
import { isSpanish, pipOf, spanishFace } from "./art/spanish.js";
import { classes, h, svg, times } from "./dom.js";
import { t } from "./language.js";
import { cardName } from "./words.js";

const drawings = svg("svg", { class: "unseen", "aria-hidden": true });

export function drawing(id, draw, properties) {
  if (!drawings.isConnected) document.body.append(drawings);
  if (!document.getElementById(id)) drawings.append(svg("g", { id, stroke: INK, "stroke-width": 0.8, "stroke-linejoin": "round" }, draw()));
  return svg("svg", { ...properties, "aria-hidden": true }, svg("use", { href: `#${id}` }));
}

function faceOf(card, deckName) {
  const [rank, suit] = card.split("-");
  // Both decks have clubs, so the suit alone cannot tell them apart.
  const draw = deckName === "spanish" && isSpanish(suit) ? spanishFace : frenchFace;
  return drawing(`face-${deckName}-${card}`, () => draw(rank, suit), { viewBox: "0 0 100 154" });
}

/** A suit of the Spanish deck. */
export const suitSign = (suit) => drawing(`suit-${suit}`, () => pipOf(suit), { class: "suit", viewBox: "-26 -26 52 52" });

/**
 * A face-up card. With `control`, the properties of a button, it is one. `marks` are classes
 * to switch on, and `hint` is read out after its name.
 */
export function faceUp(card, deckName, { marks = {}, hint, control } = {}) {
  const shared = {
    class: classes("card", marks),
    "data-key": card,
    "data-card": card,
    "aria-label": [cardName(card, deckName), hint].filter(Boolean).join(", "),
  };
  const face = faceOf(card, deckName);
  if (!control) return h("span", { role: "img", ...shared }, face);
  const usable = control.onclick ? {} : { "aria-disabled": true };
  return h("button", { type: "button", ...shared, ...usable, ...control }, face);
}

export const faceDown = () => h("span", { class: "card back" });

/** A face-down heap with its size. Cards fly to and from its `anchor`. */
export function heap(label, size, anchor) {
  return h(
    "div",
    { class: "heap", "data-key": anchor, role: "img", "aria-label": `${label}, ${t("cards: {size}", { size })}` },
    h(
      "span",
      { class: "spot", "data-anchor": anchor },
      times(Math.min(Math.ceil(size / 5), 4), faceDown),
      h("b", { class: "size" }, size),
    ),
    h("small", { title: label }, label),
  );
}
