// The player's moves on their way to the host. They go one at a time, in order, each with the
// revision that the player was looking at.

import { kindOf } from "./words.js";

// The second half of a double tap comes within this time.
const REST_MS = 500;

export class Outbox {
  #send;
  #onChange;
  #entries = [];
  #resting = new Map();

  /** `send(move, seenRevision)` gives a promise. `onChange()` is called when `blocks` may have changed. */
  constructor(send, onChange) {
    this.#send = send;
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
    }, REST_MS));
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
      await this.#send(move, seenRevision);
    };
    const entry = { kind, answer: sendInTurn() };
    this.#entries.push(entry);
    this.#onChange();
    try {
      await entry.answer;
      if (rests) this.rest(kind);
    } finally {
      this.#entries = this.#entries.filter((other) => other !== entry);
    }
  }
}
