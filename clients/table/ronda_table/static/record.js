// What the page keeps of its match against the computer, and the requests that it makes from that.

import { MOST_LINES } from "./journal.js";
import { language, t } from "./language.js";
import { keep } from "./store.js";

export const ME = 0;
const CITIES = ["Fes", "Rabat", "Tanger", "Agadir", "Safi", "Oujda", "Meknes"];
// The referee's limits on a review and on a batch.
const MOST_REVIEWED = 500;
const MOST_RETOLD = 64;

export const names = (seatCount) => ["", ...CITIES.map((city) => t(city))].slice(0, seatCount);

export const narrate = (seatCount) => ({ language: language(), players: names(seatCount).map((name) => ({ name })) });

export class Record {
  /** The latest `public`. */
  view;
  /** The start request that deals the same game afresh. */
  game;
  #saved;
  #lesson;

  /** `saved` is `{level}` for a new match, or what a reload left. A lesson is not saved. */
  constructor(saved, lesson) {
    this.#saved = { moves: [], recent: [], ...saved };
    this.#lesson = lesson;
  }

  get over() {
    return Boolean(this.view.result || this.#lesson?.over);
  }

  add({ seat, move, update }) {
    const saved = this.#saved;
    const { ruleset, seatCount, options, revision, events } = (this.view = update.public);
    this.game ??= { ruleset, seatCount, options };
    if (move) {
      if (saved.moves.length < MOST_REVIEWED) saved.moves.push({ seat, move });
      const entry = { revision, scored: events.some((event) => event.scored), request: { state: saved.state, seat, move } };
      saved.recent = [...saved.recent, entry].filter((one) => one.scored || one.revision > revision - MOST_LINES).slice(-MOST_RETOLD);
    }
    Object.assign(saved, { state: update.state, seatCount });
    if (this.#lesson) this.#lesson.watch(update.public);
    else keep("match", saved);
  }

  present() {
    return { state: this.#saved.state, narrate: narrate(this.game.seatCount) };
  }

  /** About one lap of the table at a time, since a move of the player's makes the rest useless. */
  bots() {
    const seats = [...Array(this.game.seatCount).keys()];
    return { bots: seats.filter((seat) => seat !== ME).map((seat) => ({ seat, level: this.#saved.level })), maxMoves: seats.length };
  }

  /** Every call is a pure function, so making a move again tells it again, in the present language. */
  retelling() {
    return this.#saved.recent.map(({ request }) => ({ ...request, narrate: narrate(this.game.seatCount) }));
  }

  /** False for a match that was saved without its moves. */
  reviewable({ revision }) {
    return this.#saved.moves.length >= Math.min(revision, MOST_REVIEWED);
  }

  review() {
    const { moves } = this.#saved;
    return { start: { ...this.game, seed: this.view.result.seed }, moves, seat: ME, narrate: narrate(this.game.seatCount) };
  }
}
