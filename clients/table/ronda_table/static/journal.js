// What one seat has seen of a match: its story, its points and its deals. The referee keeps
// no history, so the page does, and it outlives a reload.

import { language } from "./language.js";
import { MOST_LINES, keep, recall } from "./store.js";
import { kindOf } from "./words.js";

// A Battle can run to thousands of turns. Older points are shown as one line.
const MOST_POINTS = 400;

const THIS_TAB = { recall: () => recall("journal"), keep: (book) => keep("journal", book) };

/** A line that `repeats` an earlier one is left out, unless it stands alone. */
export const textOf = (lines) => lines.filter((line) => !line.repeats || lines.length === 1).map((line) => line.text).join(" ");

/** The cards that this seat alone saw come or go with event number `index`. */
export function cardsSeen(seat, index) {
  return seat.events
    .filter((event) => event.follows === index)
    .flatMap((event) => (event.cardsReceived ?? event.cardsGiven)?.cards ?? []);
}

/** Gives an entry of the story or of the points its words, in the present language. */
function tell(entry, { lines = [], caption }) {
  const text = textOf(lines.filter((line) => (entry.index ?? line.event) === line.event));
  if (text) entry.words = { ...entry.words, [language()]: text };
  if (caption && entry.index === undefined) entry.captions = { [language()]: caption };
  return entry;
}

const upTo = (revision, entries) =>
  entries.filter((entry) => entry.revision <= revision).map(({ words, ...entry }) => ({ ...entry, text: words?.[language()], told: Object.values(words ?? {})[0] }));

export class Journal {
  /** Grows whenever entries are given new words. */
  edition = 0;
  #memory;
  #book;

  /** `memory` has `recall()` and `keep(book)`. */
  constructor(memory = THIS_TAB) {
    this.#memory = memory;
    this.#book = memory.recall();
  }

  /** What the seat most needs to know of the latest move. */
  captionAt(revision) {
    const entry = this.storyAt(revision).at(-1);
    return entry?.captions?.[language()] ?? entry?.text;
  }

  /** `{revision, text}` for each move. An entry that was not told in the present language has no `text`,
   * only the words in which it was first `told`. */
  storyAt(revision) { return upTo(revision, this.#book.story); }
  /** `{revision, side, points, reason, text}` for each change of a score, and with `leg` for each leg won. */
  pointsAt(revision) { return upTo(revision, this.#book.points); }
  /** `{round, dealer, stockSize, hand, table, turned}` for each deal seen. */
  get deals() { return this.#book.deals; }

  record(view, seat) {
    const { revision, events } = view;
    const match = `${view.seedCommitment} ${view.ruleset} ${seat.watching ? "watching" : seat.seat}`;
    const restarted = revision === 0 && events.length > 0;
    if (this.#book?.match !== match || restarted) {
      this.#book = { match, revision: -1, unbroken: true, story: [], points: [], deals: [] };
    }
    const book = this.#book;
    if (revision <= book.revision) return;
    book.unbroken &&= revision === book.revision + 1 && events.length > 0;
    book.revision = revision;
    if (events.length) book.story = [...book.story, tell({ revision }, seat)].slice(-MOST_LINES);
    // Where a leg is itself the point, one row says so.
    const legScored = events.some(({ scored }) => scored?.reason === "SCORE_REASON_LEG_WON");
    const points = events.flatMap(({ scored, legEnded }, index) => {
      if (scored) return [tell({ ...scored, revision, index }, seat)];
      // The line of a match's only leg repeats its end.
      const won = legEnded?.winners.length && !legScored && !seat.lines?.some((line) => line.event === index && line.repeats);
      return won ? [tell({ side: legEnded.winners[0], points: 0, leg: legEnded.leg, revision, index }, seat)] : [];
    });
    book.points = [...book.points, ...points].slice(-MOST_POINTS);
    this.#recordDeals(view, seat);
    this.#save();
  }

  retell(updates) {
    if (!this.#book) return;
    const seats = updates.filter((update) => update.public.events.length).map((update) => [update.public.revision, update.seat]);
    const byRevision = new Map(seats);
    for (const entry of [...this.#book.story, ...this.#book.points]) tell(entry, byRevision.get(entry.revision) ?? {});
    this.edition += 1;
    this.#save();
  }

  #save() {
    this.#memory.keep(this.#book);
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
