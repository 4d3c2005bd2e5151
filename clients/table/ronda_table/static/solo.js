// A match against the computer. Here the page is its own backend: it keeps the sealed state,
// shows the table one seat, and asks SuggestMove for the others.

import { sleep } from "./motion.js";
import { keep } from "./store.js";
import { Table } from "./table.js";
import { explain } from "./trouble.js";
import { kindOf } from "./words.js";

const ME = 0;
const NAMES = ["You", "Fes", "Rabat", "Tanger", "Agadir", "Safi", "Oujda", "Meknes"];
const THINKING_MS = { ronda: 650, kdoub: 1000, sota: 500, kent: 1700, battle: 100 };
// Kent: the player's head start at noticing a sign, or at reading a new table.
const NOTICING_MS = 2000;

export class Solo {
  #call;
  #level;
  #update;
  #left = new AbortController();
  #lastCall = Promise.resolve();
  #lastShown;
  #botsBusy = false;
  #lastBot = ME;
  #alerted = new Set();

  constructor(root, { call, level, onAgain }) {
    this.#call = call;
    this.#level = level;
    this.table = new Table(root, { onMove: (move) => this.#inTurn(() => this.#apply(ME, move)), onAgain });
    this.table.setNames(NAMES);
  }

  /** `update` is the reply to StartMatch or ViewMatch. */
  begin(update) {
    this.#accept(update);
  }

  leave() {
    this.#left.abort();
  }

  #ask(name, request) {
    const settings = { notify: (text) => this.table.notify(text), signal: this.#left.signal };
    return this.#call(name, { state: this.#update.state, ...request }, settings);
  }

  // Each move needs the state that the one before it gave, so they go one at a time.
  #inTurn(work) {
    const done = this.#lastCall.then(work);
    this.#lastCall = done.catch(() => {});
    return done;
  }

  async #apply(seat, move) {
    this.#accept(await this.#ask("applyMove", { seat, move }));
  }

  #accept(update) {
    this.#update = update;
    keep("match", { state: update.state, level: this.#level });
    // A Kent seat that has passed is not awaited, but may want to answer a sign. After a
    // reload the board still shows the signs.
    const { events, board } = update.public;
    const signs = events.length ? events.some((event) => event.signalled) : board.kent?.gestures.some(Boolean);
    if (signs) this.#alerted = new Set(update.seats.map(({ seat }) => seat));
    this.#lastShown = this.table.show({ public: update.public, seat: update.seats[ME] });
    this.#runBots();
  }

  #nextBot() {
    const { awaiting, board, result, seatCount } = this.#update.public;
    if (result || (awaiting.includes(ME) && !board.kent)) return undefined;
    const inOrder = Array.from({ length: seatCount }, (_, index) => (this.#lastBot + 1 + index) % seatCount);
    return inOrder.find((seat) => seat !== ME && (awaiting.includes(seat) || this.#alerted.has(seat)));
  }

  #thinkingMs() {
    const { board, events, seatCount } = this.#update.public;
    const [game] = kindOf(board);
    if (game !== "kent") return THINKING_MS[game];
    const news = events.some((event) => event.signalled || event.tableReplaced || event.dealt);
    // Everyone thinks at once, so a larger table moves more often.
    return THINKING_MS.kent * (0.6 + 0.8 * Math.random()) * Math.sqrt(4 / seatCount) + (news ? NOTICING_MS : 0);
  }

  async #moveBot() {
    const seat = this.#nextBot();
    if (seat === undefined) return;
    this.#lastBot = seat;
    this.#alerted.delete(seat);
    const { move } = await this.#ask("suggestMove", { seat, level: this.#level });
    const passesAgain = move.passTable && !this.#update.public.awaiting.includes(seat);
    if (!passesAgain) await this.#apply(seat, move);
  }

  async #runBots() {
    if (this.#botsBusy) return;
    this.#botsBusy = true;
    try {
      while (this.#nextBot() !== undefined) {
        await this.#lastShown;
        await sleep(this.#thinkingMs() * this.table.pace);
        await this.#inTurn(() => this.#moveBot());
      }
    } catch (error) {
      this.table.notify(`${explain(error)} Reload to try again, or start a new match from the menu.`);
    }
    this.#botsBusy = false;
  }
}
