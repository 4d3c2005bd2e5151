// A match against the computer. Here the page is its own backend: it keeps the sealed state,
// shows the table one seat, and has PlayBots move the others. One loop serves every game.

import { t } from "./language.js";
import { sleep } from "./motion.js";
import { doneReading } from "./reader.js";
import { ME } from "./record.js";
import { thinkingMs } from "./scene.js";
import { explain } from "./trouble.js";

export class Solo {
  #call;
  #table;
  #record;
  #left = new AbortController();
  #bots = new AbortController();
  #lastCall = Promise.resolve();
  #shown;
  #thought;

  constructor(call, table, record) {
    this.#call = call;
    this.#table = table;
    this.#record = record;
  }

  /** `update` is the reply to StartMatch or ViewMatch. */
  begin = (update) => this.interrupt(() => this.#accept({ update }));

  move = (move, seenRevision) =>
    this.interrupt(async () => {
      this.#accept({ seat: ME, move, update: await this.ask("applyMove", { seat: ME, move, seenRevision }) });
    });

  leave = () => [this.#left, this.#bots].forEach((calls) => calls.abort());

  /** Makes a call about the match as it stands. */
  ask(name, request, { signal } = this.#left) {
    return this.#call(name, { ...this.#record.present(), ...request }, { notify: (text) => this.#table.notify(text), signal });
  }

  /** Runs `work` with the bots stopped. Their moves that were not yet shown are dropped, and asked for again. */
  interrupt(work) {
    this.#bots.abort();
    const bots = (this.#bots = new AbortController());
    const done = this.#lastCall.then(work);
    this.#lastCall = done.catch(() => {});
    this.#lastCall.then(() => this.#playBots(bots)).catch((error) => {
      if (!bots.signal.aborted) this.#table.notify(`${explain(error)} ${t("Reload to try again.")}`);
    });
    return done;
  }

  #accept(step) {
    this.#record.add(step);
    this.#shown = this.#table.show({ public: step.update.public, seat: step.update.seats[ME] });
  }

  async #playBots(bots) {
    while (!this.#record.over) {
      const { steps } = await this.ask("playBots", this.#record.bots(), bots);
      if (!steps.length) return;
      for (const step of steps) {
        // A thought outlasts an interruption, or a quick player could keep the bots from moving.
        await this.#shown;
        await (this.#thought ??= sleep(thinkingMs(this.#record.view) * this.#table.pace));
        await doneReading();
        bots.signal.throwIfAborted();
        this.#thought = null;
        this.#accept(step);
      }
    }
  }
}
