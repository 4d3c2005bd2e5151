// Cards as elements. Each face is drawn once, the first time it is seen.

import { frenchFace } from "./art/french.js";
import { INK } from "./art/ink.js";
import { isSpanish, spanishFace } from "./art/spanish.js";
import { classes, h, svg, times } from "./dom.js";
import { t } from "./language.js";
import { cardName } from "./words.js";

const faces = svg("svg", { class: "unseen", "aria-hidden": true });

function faceOf(card, deckName) {
  const id = `face-${deckName}-${card}`;
  if (!faces.isConnected) document.body.append(faces);
  if (!document.getElementById(id)) {
    const [rank, suit] = card.split("-");
    // Both decks have clubs, so the suit alone cannot tell them apart.
    const draw = deckName === "spanish" && isSpanish(suit) ? spanishFace : frenchFace;
    const pen = { stroke: INK, "stroke-width": 0.8, "stroke-linejoin": "round" };
    faces.append(svg("g", { id, ...pen }, draw(rank, suit)));
  }
  return svg("svg", { viewBox: "0 0 100 154", "aria-hidden": true }, svg("use", { href: `#${id}` }));
}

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
