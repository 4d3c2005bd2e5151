// Short lessons in Ronda. Each is a position and a task; the referee's prompts, hints and lines
// do the explaining.

import { button } from "./dom.js";
import { t } from "./language.js";
import { ME } from "./record.js";

const cards = (text) => text.split(" ");

function start({ table, mine, theirs, dealer = 1, options, ...more }) {
  const position = { table: cards(table), hands: [{ cards: cards(mine) }, { cards: cards(theirs) }], ...more };
  return { ruleset: "ronda-classic", seatCount: 2, options, seed: "lesson", setup: { dealer, position } };
}

/** `goal` finds the event that passes the lesson. */
export const LESSONS = [
  {
    title: "A run",
    task: "Take three cards with one.",
    goal: ({ captured }) => captured?.cards.length === 3,
    start: start({ table: "2-coins 6-coins 7-swords 10-clubs", mine: "2-cups 6-cups 12-swords", theirs: "1-cups 4-clubs 11-coins" }),
  },
  {
    title: "A missa",
    task: "Leave the table empty.",
    goal: ({ missa }) => missa,
    start: start({ table: "3-coins 4-swords", mine: "3-cups 4-clubs 11-swords", theirs: "1-cups 6-clubs 12-coins", piles: [{}, { count: 2 }] }),
  },
  {
    title: "A darba",
    task: "Take the 7 that Fes has just laid.",
    goal: ({ darba }) => darba,
    start: start({
      table: "1-coins 3-swords 5-clubs 11-cups 7-coins", darbaCard: "7-coins",
      mine: "3-cups 7-swords 12-clubs", theirs: "2-cups 6-clubs", dealer: ME,
    }),
  },
  {
    title: "A counter",
    task: "Fes strikes your 7. Strike back.",
    goal: ({ countered }) => countered,
    start: start({
      table: "1-coins 3-swords 5-clubs 11-cups 7-coins", darbaCard: "7-coins",
      mine: "2-cups 7-swords", theirs: "4-clubs 7-cups 12-coins", options: { "two-seat-counters": "true" },
    }),
  },
  {
    title: "A declaration",
    task: "Announce your pair before you play.",
    goal: ({ declared }) => declared,
    start: start({
      table: "1-coins 3-swords 5-clubs 12-cups", mine: "6-cups 6-swords 10-coins", theirs: "2-cups 4-clubs 11-coins",
      options: { declarations: "called" },
    }),
  },
];

/** One try at a lesson. It is over once the goal is met or the player has played a card. */
export class Lesson {
  over = null;
  #index;
  #onChoice;

  /** `onChoice(index)` is given the lesson to try next, or nothing after the last. */
  constructor(index, onChoice) {
    this.#index = index;
    this.#onChoice = onChoice;
  }

  watch({ events, revision }) {
    if (!events.some(({ cardPlayed, declared }) => (cardPlayed ?? declared)?.seat === ME)) return;
    this.over ??= { revision, passed: events.some(LESSONS[this.#index].goal) };
  }

  /** What the table shows of the lesson at a revision. */
  at = (revision) => {
    const { title, task } = LESSONS[this.#index];
    if (!this.over || revision < this.over.revision) return { task: `${t(title)} · ${t(task)}` };
    const { passed } = this.over;
    const last = this.#index === LESSONS.length - 1;
    const buttons = [
      button(t("Try again"), () => this.#onChoice(this.#index), { class: passed ? "minor" : "primary" }),
      button(last ? t("New match") : t("Next lesson"), () => this.#onChoice(last ? undefined : this.#index + 1), { class: passed ? "primary" : "minor" }),
    ];
    return { task: passed ? t("Well played!") : `${t("Not quite.")} ${t(task)}`, passed, buttons };
  };
}
