// A match against the computer. Here the page is its own backend: it keeps the sealed state,
// shows the table one seat, and has PlayBots move the others. One loop serves every game.

import { sleep } from "./dom.js";
import { t } from "./language.js";
import { ME } from "./record.js";
import { thinkingMs, yieldsTo } from "./scene.js";
import { explain } from "./trouble.js";

const GLANCE_MS = 150;

export class Solo {
  #app;
  #table;
  #record;
  #onEnd;
  #bots = new AbortController();
  #lastCall = Promise.resolve();
  #shown;
  #thought;

  /** `app` has `call`, and a `signal` that aborts when the player leaves the table. */
  constructor(app, table, record, onEnd) {
    this.#app = app;
    this.#table = table;
    this.#record = record;
    this.#onEnd = onEnd;
    app.signal.addEventListener("abort", () => this.#bots.abort());
  }

  /** `update` is the reply to StartMatch or ViewMatch. */
  begin = (update) => this.interrupt(() => this.#accept({ update }));

  move = (move, seenRevision) =>
    this.interrupt(async () => {
      await this.#accept({ seat: ME, move, update: await this.#record.ask(this.call, "applyMove", { seat: ME, move, seenRevision }) });
    });

  call = (name, request, { signal } = this.#app) => this.#app.call(name, request, { notify: this.#notify, signal });

  #notify = (text) => this.#table.notify(text ?? (this.#record.stored ? null : t("This browser will not save the match.")));

  /** Runs `work` with the bots stopped. Their moves that were not yet shown are dropped, and asked for again. */
  interrupt(work) {
    this.#bots.abort();
    const bots = (this.#bots = new AbortController());
    if (this.#app.signal.aborted) bots.abort();
    const done = this.#lastCall.then(work);
    this.#lastCall = done.catch(() => {});
    this.#lastCall.then(() => this.#playBots(bots)).catch((error) => {
      if (!bots.signal.aborted) this.#table.notify(`${explain(error)} ${t("Reload to try again.")}`);
    });
    return done;
  }

  async #accept(step) {
    const view = step.update.public;
    this.#record.add(step);
    if (view.result) {
      // The result is worth showing even without its counts.
      view.result = await this.#record.counted(this.call).catch(() => view.result);
      this.#onEnd();
    }
    this.#shown = this.#table.show({ public: view, seat: step.update.seats[ME] });
  }

  async #playBots(bots) {
    const record = this.#record;
    const call = (name, request) => this.call(name, request, bots);
    while (!record.over && !yieldsTo(ME, record.view)) {
      const { steps } = await record.ask(call, "playBots", record.bots({ toTheEnd: this.#table.skipping }));
      if (!steps.length) return;
      for (const step of steps) {
        if (record.over || yieldsTo(ME, record.view)) return;
        await this.#shown;
        // A thought outlasts an interruption, or a quick player could keep the bots from moving.
        await (this.#thought ??= this.#think());
        bots.signal.throwIfAborted();
        this.#thought = null;
        await this.#accept(step);
      }
    }
  }

  /** No one moves while the player cannot see the cards, and a thought starts again once they can. */
  async #think() {
    for (let seen = false; !seen; ) {
      while (this.#table.covered) await sleep(GLANCE_MS);
      await sleep(thinkingMs(this.#record.view) * this.#table.pace);
      seen = !this.#table.covered;
    }
  }
}
