// Moves cards across the felt and shows call-outs.

import { faceDown } from "./cards.js";
import { h, sleep, times } from "./dom.js";
import { sound } from "./sound.js";

const FLIGHT_MS = 380;
const SHOUT_MS = 1000;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** The transform that puts a card lying at `box` onto `other`. */
function onto(other, box) {
  const x = other.x + other.width / 2 - box.x - box.width / 2;
  const y = other.y + other.height / 2 - box.y - box.height / 2;
  return `translate(${x}px, ${y}px) scale(${Math.min(other.height / box.height, 1.3)})`;
}

export class Motion {
  /** While the player skips ahead there are no sounds or call-outs. */
  silent = false;
  #felt;
  #draw;
  #pace;
  #air = h("div", { class: "air", "aria-hidden": true });
  #shout;

  /** `draw()` redraws the felt; `pace()` multiplies every duration. */
  constructor(felt, draw, pace) {
    this.#felt = felt;
    this.#draw = draw;
    this.#pace = pace;
    felt.append(this.#air);
  }

  get #scale() {
    return reduced.matches || document.hidden ? 0 : this.#pace();
  }

  #cards() {
    const cards = [...this.#felt.querySelectorAll("[data-card]:not(.past)")];
    return new Map(cards.map((node) => [node.dataset.card, { node, box: node.getBoundingClientRect() }]));
  }

  #anchor(name) {
    return this.#felt.querySelector(`[data-anchor="${name}"]`)?.getBoundingClientRect();
  }

  #animate(node, frames, delay = 0) {
    const timing = { duration: FLIGHT_MS * this.#scale, delay: delay * this.#scale };
    return node.animate(frames, { ...timing, easing: "cubic-bezier(.3, 0, .2, 1)", fill: "backwards" });
  }

  #fly(card, start, end, delay) {
    const origin = this.#air.getBoundingClientRect();
    card.className = card.matches(".back") ? "card back" : "card";
    card.removeAttribute("data-card");
    this.#air.append(card);
    const { width, height } = card.getBoundingClientRect();
    const box = { x: origin.x, y: origin.y, width, height };
    const frames = [{ transform: onto(start, box) }, { transform: onto(end, box) }];
    this.#animate(card, frames, delay).onfinish = () => card.remove();
  }

  pause(ms) {
    return sleep(ms * this.#scale);
  }

  /** Draws, and leaves time to read, which is needed with or without motion. */
  hold(ms) {
    const time = document.hidden ? 0 : ms * this.#pace();
    if (time) this.#draw();
    return sleep(time);
  }

  sound(name) {
    if (name && !this.silent && this.#felt.isConnected) sound(name);
  }

  /** Redraws. Cards that moved glide, new ones come `from` an anchor, and gone ones go `to` one. */
  async shift({ from, to } = {}) {
    if (!this.#scale) return;
    const before = this.#cards();
    const source = this.#anchor(from);
    this.#draw();
    const after = this.#cards();
    const target = this.#anchor(to);
    let moved = false;
    for (const [card, { node, box }] of after) {
      const start = before.get(card)?.box ?? source;
      if (!start || Math.hypot(start.x - box.x, start.y - box.y) < 1) continue;
      this.#animate(node, { transform: [onto(start, box), "none"], zIndex: [1, 1] });
      moved = true;
    }
    for (const [card, { node, box }] of before) {
      if (!target || after.has(card)) continue;
      this.#fly(h("span", {}, node.firstChild.cloneNode(true)), box, target);
      moved = true;
    }
    if (moved) await this.pause(FLIGHT_MS);
  }

  /** Sends face-down cards from one anchor to another. */
  async backs(count, from, to) {
    const [start, end] = this.#scale ? [this.#anchor(from), this.#anchor(to)] : [];
    if (!start || !end || !count) return;
    const shown = Math.min(count, 5);
    times(shown, (index) => this.#fly(faceDown(), start, end, index * 50));
    await this.pause(FLIGHT_MS + (shown - 1) * 50);
  }

  /** A call-out, over the words and never the cards. Without motion it still shows, but nothing waits for it. */
  async shout(word, detail) {
    this.#shout?.remove();
    if (!this.#anchor("talk")) this.#draw();
    const [air, talk] = [this.#air.getBoundingClientRect(), this.#anchor("talk")];
    if (this.silent || !talk) return;
    const place = { "--x": `${talk.x + talk.width / 2 - air.x}px`, "--y": `${talk.y + talk.height / 2 - air.y}px`, "--room": `${talk.width}px` };
    const shout = h("div", { class: "shout", ...place }, h("b", {}, word), h("small", {}, detail));
    this.sound("call");
    this.#shout = shout;
    this.#air.append(shout);
    setTimeout(() => shout.remove(), SHOUT_MS * (this.#scale || 1));
    await this.pause(SHOUT_MS);
  }

  hush() {
    this.#shout?.remove();
  }
}
