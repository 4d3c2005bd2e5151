// Short lessons in Ronda and Hez2, under the rules that Play deals. Each is a position and a task; the
// referee's prompts, hints and captions do the rest.

import { button } from "./dom.js";
import { t } from "./language.js";
import { ME } from "./record.js";
import { keep, recall } from "./store.js";

const cards = (text) => text.split(" ");

function start({ ruleset = "ronda-classic", table, hands, scores, dealer = hands.length - 1, ...more }) {
  const position = { table: cards(table), hands: hands.map((hand) => ({ cards: cards(hand) })), ...more };
  return { ruleset, seatCount: hands.length, seed: "lesson", setup: { dealer, scores, position } };
}

const myCard = ({ cardPlayed }) => cardPlayed?.seat === ME;

/** `goal` finds the event that passes the lesson, in the move that holds its `end`. */
export const LESSONS = [
  {
    title: "A run",
    about: "How cards are taken",
    task: "Take three cards with one.",
    moral: "A card takes its own rank and the run above it. The 10 follows the 7.",
    goal: ({ captured }) => captured?.cards.length === 3,
    start: start({ table: "2-coins 6-coins 7-swords 10-clubs", hands: ["2-cups 6-cups 12-swords", "1-cups 4-clubs 11-coins"] }),
  },
  {
    title: "The count",
    about: "Why every card matters",
    task: "These are the last cards. End the round with more than 20.",
    moral: "When the deck runs out, each card above 20 in your pile scores 1. The last to capture takes what is left.",
    end: ({ pilesCounted }) => pilesCounted,
    goal: ({ pilesCounted }) => pilesCounted?.pileSizes[ME] > 20,
    start: start({
      table: "3-coins 4-swords 5-clubs 12-cups", hands: ["3-cups 12-swords", "3-swords"],
      piles: [{ count: 16 }, { count: 17 }], dealer: ME,
      // Either way the count ends the match, so the piles stay in sight.
      scores: [38, 39],
    }),
  },
  {
    title: "A missa",
    about: "A point for clearing the table",
    task: "Leave the table empty.",
    moral: "Taking every card on the table is a missa, and scores 1.",
    goal: ({ missa }) => missa,
    start: start({ table: "3-coins 4-swords", hands: ["3-cups 4-clubs 11-swords", "1-cups 6-clubs 12-coins"], piles: [{}, { count: 2 }] }),
  },
  {
    title: "A darba",
    about: "A point for striking at once",
    task: "Take the 7 that Fes has just laid.",
    moral: "Matching the card just laid is a darba, and scores 1.",
    goal: ({ darba }) => darba,
    start: start({
      table: "1-coins 3-swords 5-clubs 11-cups 7-coins", darbaCard: "7-coins",
      hands: ["3-cups 7-swords 12-clubs", "2-cups 6-clubs"], dealer: ME,
    }),
  },
  {
    title: "A Ronda",
    about: "A point for a pair",
    task: "Your pair has scored by itself. Take a card with one of the two.",
    moral: "A pair in your hand is a Ronda, worth 1, and three alike a Tringa, worth 5. If both players have one, the better takes all.",
    goal: ({ captured }) => captured,
    start: start({ table: "1-coins 3-swords 6-clubs 12-cups", hands: ["6-cups 6-swords 10-coins", "2-cups 4-clubs 11-coins"] }),
  },
  {
    title: "A counter",
    about: "With three or four players only",
    task: "With three or four players, a darba can be answered. Answer the one on the 7.",
    moral: "The third 7 scores 5, and a fourth would score 10. With two players there are no counters.",
    goal: ({ countered }) => countered,
    start: start({
      table: "1-coins 3-swords 5-clubs 11-cups 7-coins", darbaCard: "7-coins",
      hands: ["2-cups 7-swords", "4-clubs", "7-cups 12-coins"], piles: [{}, { count: 3 }, {}], dealer: ME,
    }),
  },
  {
    title: "Hez2: the 1 and the 2",
    about: "Two ways to keep the turn",
    task: "Get rid of all three cards before Fes can play one.",
    moral: "Follow the suit or the rank. A 1 skips the next player, and a 2 makes them pick up two cards.",
    end: ({ matchEnded }) => matchEnded,
    goal: ({ matchEnded }) => matchEnded?.winners.includes(ME),
    start: start({ ruleset: "hez2", table: "5-cups", hands: ["1-cups 2-cups 12-cups", "4-cups"], stock: cards("3-clubs 6-swords") }),
  },
  {
    title: "Hez2: the 7",
    about: "How to change the suit",
    task: "Play the 7, and name the suit that helps you most.",
    moral: "A 7 names the suit to follow, so name the one that you hold.",
    end: ({ discarded, pickedUp }) => (discarded ?? pickedUp)?.seat === ME,
    goal: ({ discarded }) => discarded?.suit === "swords",
    start: start({ ruleset: "hez2", table: "5-cups", hands: ["4-swords 7-cups 11-swords", "3-coins 6-clubs 12-cups"] }),
  },
];

const passed = () => recall("lessons", "localStorage") ?? [];

export const hasPassed = (index) => passed().includes(LESSONS[index].title);

/** One try at a lesson. */
export class Lesson {
  over = null;
  #index;
  #onChoice;

  /** `onChoice(index)` is given the lesson to try next, which after a game's last is past the end. */
  constructor(index, onChoice) {
    this.#index = index;
    this.#onChoice = onChoice;
  }

  watch({ events, revision }) {
    const { title, goal, end = myCard } = LESSONS[this.#index];
    if (this.over || !events.some(end)) return;
    this.over = { revision, won: events.some(goal) };
    if (this.over.won) keep("lessons", [...new Set([...passed(), title])], "localStorage");
  }

  /** What the table shows of the lesson at a revision. */
  at = (revision) => {
    const { task, moral, start: { ruleset } } = LESSONS[this.#index];
    if (!this.over || revision < this.over.revision) return { task: t(task) };
    const { won } = this.over;
    const next = LESSONS[this.#index + 1]?.start.ruleset === ruleset ? this.#index + 1 : LESSONS.length;
    const buttons = [
      button(t("Try again"), () => this.#onChoice(this.#index), { class: won ? "minor" : "primary" }),
      button(next < LESSONS.length ? t("Next lesson") : t("Play"), () => this.#onChoice(next), { class: won ? "primary" : "minor" }),
    ];
    return { task: won ? t("Well played!") : t("Not quite."), moral: t(moral), passed: won, buttons };
  };
}
