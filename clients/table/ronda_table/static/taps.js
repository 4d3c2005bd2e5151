// @ts-check
// The second half of a double tap must not land on whatever the first half brought under the
// finger. So a tap on a button, or one that makes a move, covers its own spot for a moment.

import { h } from "./dom.js";

export const DOUBLE_TAP_MS = 500;

let acted = false;

/** Says that the tap being handled has made a move, though it was on a card. */
export const tapActed = () => void (acted = true);

/** @param {Event} event */
const ignore = (event) => event.preventDefault();

addEventListener("click", ({ target }) => {
  acted = target instanceof Element && Boolean(target.closest("button:not(.card, [aria-disabled])"));
}, true);

addEventListener("click", ({ detail, clientX, clientY }) => {
  if (!acted || !detail) return;
  // Without a handler of its own, a phone would pass the tap to the nearest button.
  const cover = h("div", { class: "tapped", "--x": `${clientX}px`, "--y": `${clientY}px`, onmousedown: ignore, onclick: ignore });
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
});
