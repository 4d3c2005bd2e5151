// What one seat has seen of a match: its story, its points and its deals. The referee keeps
// no history, so the page does, and it outlives a reload.

import { keep, recall } from "./store.js";
import { cardsSeen, explainPoints, narrate } from "./story.js";
import { kindOf } from "./words.js";

// A Battle can run to thousands of turns. Older points are shown as one line.
const MOST_POINTS = 400;
const MOST_LINES = 40;

export class Journal {
  #book = recall("journal");

  get story() { return this.#book.story; }
  get points() { return this.#book.points; }
  /** `{round, dealer, stockSize, hand, table, turned}` for each deal seen. */
  get deals() { return this.#book.deals; }

  record(view, seat, who) {
    const match = `${view.seedCommitment} ${view.ruleset} ${seat.seat}`;
    const restarted = view.revision === 0 && view.events.length > 0;
    if (this.#book?.match !== match || restarted) {
      this.#book = { match, revision: -1, unbroken: true, story: [], points: [], deals: [] };
    }
    const book = this.#book;
    if (view.revision <= book.revision) return;
    book.unbroken &&= view.revision === book.revision + 1 && view.events.length > 0;
    book.revision = view.revision;
    const text = narrate(view.events, seat, who);
    if (text) book.story = [...book.story, { revision: view.revision, text }].slice(-MOST_LINES);
    const points = explainPoints(view.events, who).map((line) => ({ ...line, revision: view.revision }));
    book.points = [...book.points, ...points].slice(-MOST_POINTS);
    this.#recordDeals(view, seat);
    keep("journal", book);
  }

  #recordDeals({ events, board }, seat) {
    const [game, { round, leg }] = kindOf(board);
    const opensRound = (event) => (game === "ronda" ? event.roundStarted : event.dealt);
    events.forEach(({ dealt, flipped }, index) => {
      if (dealt) {
        this.deals.push({
          round: (round ?? leg ?? 1) - events.slice(index + 1).filter(opensRound).length,
          dealer: dealt.dealer,
          stockSize: dealt.stockSize,
          hand: cardsSeen(seat, index),
          table: dealt.table,
          turned: dealt.counts.map(() => []),
        });
      }
      // A blind stack shows its deal only as it is turned; null stands for a face-down card.
      const turned = flipped && this.#book.unbroken && this.deals[0].turned[flipped.seat];
      if (turned && turned.length < 52) turned.push(...Array(flipped.faceDown).fill(null), flipped.card);
    });
  }
}
