// Each row of cards or choices is one Tab stop, walked with the arrow keys, and the focus is
// never left on something that has gone or cannot be used.

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
// A minor button is one that makes no move, so the focus is never sent to it.
const USABLE = "button:not([aria-disabled], .minor, [aria-expanded])";

export class Keyboard {
  #felt;
  // On a touch screen nothing is focused until a key is pressed, since a focused card looks picked.
  #inUse = matchMedia("(hover: hover)").matches;
  #couldAct = false;

  constructor(felt) {
    this.#felt = felt;
    felt.addEventListener("focusin", () => this.#setTabStops());
    felt.addEventListener("pointerdown", () => (this.#inUse = false));
    felt.addEventListener("keydown", (event) => this.#onKey(event));
  }

  #onKey(event) {
    this.#inUse = true;
    // A key that is held down would make a move on every turn.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const row = [...(event.target.closest("[data-row]")?.querySelectorAll("button") ?? [])];
    const next = row.indexOf(event.target) + STEPS[event.key];
    const place = { Home: 0, End: -1 }[event.key] ?? next % row.length;
    if (!row.length || Number.isNaN(place) || event.altKey || event.metaKey) return;
    event.preventDefault();
    row.at(place).focus();
  }

  #setTabStops() {
    for (const row of this.#felt.querySelectorAll("[data-row]")) {
      const buttons = [...row.querySelectorAll("button")];
      const stop = buttons.find((one) => one === document.activeElement) ?? buttons[0];
      for (const one of buttons) one.tabIndex = one === stop ? 0 : -1;
    }
  }

  /** Runs `draw`, then puts the focus where the player would want it. */
  around(draw) {
    const before = document.activeElement;
    draw();
    this.#setTabStops();
    const first = this.#felt.querySelector(`.result, ${USABLE}`);
    const turnCame = first && !this.#couldAct;
    this.#couldAct = Boolean(first);
    const now = document.activeElement;
    if (now === document.body) {
      const kept = before !== now && before.isConnected;
      if (kept || this.#inUse) (kept ? before : first)?.focus({ preventScroll: true });
    } else if (this.#inUse && this.#felt.contains(now) && now.matches("[aria-disabled]")) {
      if (turnCame || first?.matches(".result")) first.focus({ preventScroll: true });
    }
  }
}
