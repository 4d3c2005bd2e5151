// @ts-check
// Puts a match against the computer, or a lesson, on the table.

import { button, h } from "./dom.js";
import { suggestion } from "./levels.js";
import { ME, names } from "./record.js";
import { Solo } from "./solo.js";
import { Table } from "./table.js";
import { explain } from "./trouble.js";
import { kindOf } from "./words.js";

/** @import { Move, MoveResult, Ruleset, Update } from "./contract.js" */
/** @import { Choice } from "./home.js" */
/** @import { Record } from "./record.js" */

/** @typedef {(name: string, request: object) => Promise<any>} Ask */

/**
 * `update` is the reply to StartMatch or ViewMatch. Play stops when `app.signal` aborts.
 * @param {HTMLElement} root @param {Update} update @param {Record} record
 * @param {{call: Function, signal: AbortSignal, rulesets: (ask: Ask) => Promise<Ruleset[]>,
 *   onDeal: (choice: Choice) => void, onHome: () => void, onRequests: (() => void) | null}} app
 */
export function play(root, update, record, app) {
  const { ruleset, seatCount, board } = update.public;
  const { unanswered } = record;

  function advise() {
    const advice = record.view?.result && suggestion(kindOf(board)[0], record.choice.level);
    if (advice) table.setResultNote(h("p", {}, advice.why), button(advice.offer, () => app.onDeal({ ...record.choice, level: advice.level })));
  }

  async function label() {
    table.setNames(names(seatCount));
    table.setRuleset((await app.rulesets(solo.call)).find(({ name }) => name === ruleset));
  }

  async function retell() {
    const requests = record.retelling();
    /** @param {Update[]} updates */
    const tell = (updates) => table.retell(updates.map((one) => ({ public: one.public, seat: one.seats[ME] })));
    /** @param {{results: MoveResult[]}} batch */
    const tellAll = ({ results }) => tell(results.flatMap((one) => one.update ?? []));
    advise();
    await Promise.all([
      label(),
      record.ask(solo.call, "viewMatch").then((now) => tell([now])),
      requests.length && solo.call("batchApplyMoves", { requests }).then(tellAll),
    ]);
  }

  /** @param {unknown} error */
  const report = (error) => app.signal.aborted || table.notify(explain(error));
  const table = new Table(root, {
    onMove: (/** @type {Move} */ move, /** @type {number} */ seenRevision) => solo.move(move, seenRevision),
    onUnanswered: record.keepUnanswered,
    onAgain: () => app.onDeal(record.choice),
    onHome: app.onHome,
    onLanguage: () => solo.interrupt(retell).catch(report),
    onHint: () => record.ask(solo.call, "suggestMove", { seat: ME, explain: true }),
    onReview: () => record.review(solo.call),
    canSkip: true,
    memory: record.memory,
    lesson: record.lesson?.at,
  });
  const solo = new Solo(app, table, record, advise);
  if (app.onRequests) table.addTool("Requests", app.onRequests, { quiet: true });
  label().catch(report);
  solo.begin(update).then(() => table.resend(update.public.result ? [] : unanswered), report);
}
