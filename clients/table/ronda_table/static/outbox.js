// The player's moves on their way to the host. They go one at a time, in order, each with the
// revision that the player was looking at.

import { DOUBLE_TAP_MS } from "./taps.js";
import { kindOf } from "./words.js";

export class Outbox {
  #host;
  #onChange;
  #entries = [];
  #resting = new Map();

  /** `host` has `onMove`, and perhaps `onUnanswered`. `onChange()` is called when `blocks` may have changed. */
  constructor(host, onChange) {
    this.#host = host;
    this.#onChange = onChange;
  }

  get sending() {
    return this.#entries.length > 0;
  }

  /** Whether a move of this kind is on its way, or is resting. It is not offered meanwhile. */
  blocks(move) {
    const [kind] = kindOf(move);
    return this.#resting.has(kind) || this.#entries.some((entry) => entry.kind === kind);
  }

  /** Holds a kind of move back for a moment, so that a tap meant for what has just passed does nothing. */
  rest(kind) {
    clearTimeout(this.#resting.get(kind));
    this.#resting.set(kind, setTimeout(() => {
      this.#resting.delete(kind);
      this.#onChange();
    }, DOUBLE_TAP_MS));
  }

  /**
   * Settles as the host's answer does. If an earlier move of the kind that it `needs` is refused,
   * it is not sent, and fails with that error, marked `withheld`.
   */
  async add(move, seenRevision, { needs, rests }) {
    const earlier = [...this.#entries];
    const [kind] = kindOf(move);
    const sendInTurn = async () => {
      for (const entry of earlier) {
        await entry.answer.catch((error) => {
          if (entry.kind === needs) throw Object.assign(error, { withheld: true });
        });
      }
      await this.#host.onMove(move, seenRevision);
    };
    const entry = { kind, move, seenRevision, answer: sendInTurn() };
    this.#hold([...this.#entries, entry]);
    this.#onChange();
    try {
      await entry.answer;
      if (rests) this.rest(kind);
    } finally {
      this.#hold(this.#entries.filter((other) => other !== entry));
    }
  }

  #hold(entries) {
    this.#entries = entries;
    this.#host.onUnanswered?.(entries.map(({ move, seenRevision }) => ({ move, seenRevision })));
  }
}
