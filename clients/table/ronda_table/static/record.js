// What the page keeps of its match against the computer, and the requests that it makes from that.

import { language, t } from "./language.js";
import { noteResult } from "./levels.js";
import { drawShare } from "./ronda.js";
import { hold } from "./saved.js";
import { MOST_LINES } from "./store.js";
import { kindOf } from "./words.js";

export const ME = 0;
const CITIES = ["Fes", "Rabat", "Tanger", "Agadir", "Safi", "Oujda", "Meknes"];
// The referee's limits on a replay and on a batch.
const MOST_REPLAYED = 10_000;
const MOST_RETOLD = 64;
// Well within the limit on a review, so that even a phone answers each part in seconds.
const REVIEWED_AT_ONCE = 100;
const UNREADABLE = ["STATE_INVALID", "STATE_KEY_UNKNOWN", "STATE_TOO_NEW"];

export const names = (seatCount) => ["", ...CITIES.map((city) => t(city))].slice(0, seatCount);

export const narrate = (seatCount) => ({ language: language(), players: names(seatCount).map((name) => ({ name })) });

/** Methods that need the referee take `call(name, request)`. */
export class Record {
  /** The latest `public`. */
  view;
  lesson;
  /** Whether the browser stored the match the last time it was asked to. */
  stored = true;
  #saved;
  #store;

  /** `saved` is `{start, level}` for a new match. `keeping` is `{signal, onTaken}`, or `{lesson}`, which is not saved. */
  constructor(saved, keeping) {
    this.#saved = { id: drawShare().slice(0, 16), moves: [], recent: [], unanswered: [], ...saved };
    this.lesson = keeping.lesson;
    this.#store = this.lesson ? () => true : hold(this.#saved, keeping.signal, keeping.onTaken);
  }

  get id() {
    return this.#saved.id;
  }

  get unanswered() {
    return this.#saved.unanswered;
  }

  get over() {
    return Boolean(this.view.result || this.lesson?.over);
  }

  /** What deals the same game afresh. */
  get choice() {
    const { start: { ruleset, seatCount, options }, level } = this.#saved;
    return { ruleset, seatCount, options, level };
  }

  get #narrate() {
    return narrate(this.#saved.start?.seatCount ?? this.#saved.seatCount ?? 0);
  }

  #save(changes) {
    Object.assign(this.#saved, changes);
    this.stored = this.#store();
  }

  keepUnanswered = (unanswered) => this.#save({ unanswered });

  /** Where the table keeps its journal. */
  memory = { recall: () => this.#saved.journal, keep: (journal) => this.#save({ journal }) };

  add({ seat, move, update }) {
    const saved = this.#saved;
    const { ruleset, seatCount, options, revision, events, scores, board, result } = (this.view = update.public);
    // Releases before 1.2.0 saved no start, no seed and at most the first 500 moves.
    saved.start ??= { ruleset, seatCount, options };
    saved.start.seed ??= result?.seed;
    if (move) {
      if (saved.moves.length === revision - 1) saved.moves.push({ seat, move });
      const entry = { revision, scored: events.some((event) => event.scored), request: { state: saved.state, seat, move } };
      saved.recent = [...saved.recent, entry].filter((one) => one.scored || one.revision > revision - MOST_LINES).slice(-MOST_RETOLD);
      if (result?.losers.length && !this.lesson) noteResult(kindOf(board)[0], saved.level, !result.losers.includes(update.seats[ME].side));
    }
    this.lesson?.watch(update.public);
    this.#save({ state: update.state, scores, over: Boolean(result) });
  }

  /** Makes a call about the match as it stands. A state that the referee cannot open is rebuilt from the moves. */
  async ask(call, name, request = {}) {
    const saved = this.#saved;
    const attempt = () => call(name, { state: saved.state, narrate: this.#narrate, ...request });
    const { state } = saved;
    try {
      return await attempt();
    } catch (error) {
      if (!UNREADABLE.includes(error.reason) || !saved.start?.seed) throw error;
      let from = { start: saved.start };
      for (let done = 0; !from.state || done < saved.moves.length; done += MOST_REPLAYED) {
        const { update, refused } = await call("replayMatch", { ...from, moves: saved.moves.slice(done, done + MOST_REPLAYED) });
        if (refused) throw error;
        from = { state: update.state };
      }
      // Another call may have mended the match meanwhile, and even moved it on.
      if (saved.state === state) saved.state = from.state;
      return attempt();
    }
  }

  /** By default about one lap of the table, since a move of the player's makes the rest useless. */
  bots({ toTheEnd }) {
    const seats = [...Array(this.view.seatCount).keys()];
    return { bots: seats.filter((seat) => seat !== ME).map((seat) => ({ seat, level: this.#saved.level })), maxMoves: toTheEnd ? 100 : seats.length };
  }

  /** Every call is a pure function, so making a move again tells it again, in the present language. */
  retelling() {
    return this.#saved.recent.map(({ request }) => ({ ...request, narrate: this.#narrate }));
  }

  /** The result with its counts, which the referee gives once it has seen the whole match in one call. */
  async counted(call) {
    const { start, moves } = this.#saved;
    const replay = moves.length <= MOST_REPLAYED && await call("replayMatch", { start, moves });
    return replay.update?.public.result ?? this.view.result;
  }

  async review(call) {
    const { start, moves } = this.#saved;
    const whole = { decisions: [], totalLoss: 0 };
    let from = { start };
    for (let done = 0; done < moves.length; done += REVIEWED_AT_ONCE) {
      const part = { ...from, moves: moves.slice(done, done + REVIEWED_AT_ONCE) };
      const { decisions, totalLoss } = await call("reviewMatch", { ...part, seat: ME, narrate: this.#narrate });
      whole.decisions.push(...decisions.map((one) => ({ ...one, index: one.index + done })));
      whole.totalLoss += totalLoss;
      if (done + REVIEWED_AT_ONCE < moves.length) from = { state: (await call("replayMatch", part)).update.state };
    }
    return whole;
  }
}
