// The end of a match.

import { button, h } from "./dom.js";
import { list } from "./words.js";

const REASONS = {
  END_REASON_RACE_WON: "The race is won.",
  END_REASON_PILES_COUNTED: "The piles have been counted.",
  END_REASON_FIRST_OUT: "The first seat is out.",
  END_REASON_ONE_SEAT_LEFT: "One seat was left holding cards.",
  END_REASON_ALL_CARDS: "One seat holds every card.",
  END_REASON_TURN_LIMIT: "The last turn has been played.",
  END_REASON_BOTH_SHORT: "Both seats ran short of cards.",
  END_REASON_RESIGNATION: "A seat resigned.",
};

export function verdict({ result: { winners, losers }, side }, who) {
  if (!losers.length) return "A draw";
  if (winners.includes(side)) return "You won";
  return losers.includes(side) ? "You lost" : `${list(winners.map(who.side))} won`;
}

export function resultPanel({ scene, who }, check, again) {
  const { result, scores } = scene;
  const place = (side) => result.losers.includes(side) - result.winners.includes(side);
  const sides = [...scores.keys()].sort((a, b) => place(a) - place(b) || scores[b] - scores[a]);
  const outcome = { true: "Deal checked", false: "Deal check failed", null: "Deal check" };
  return h(
    "section",
    { class: "result panel", "data-key": "result", "aria-label": "Result", tabindex: -1 },
    h("h2", {}, verdict(scene, who)),
    h("p", {}, REASONS[result.reason]),
    h("ol", {}, sides.map((side) =>
      h("li", { class: place(side) < 0 ? "winner" : null },
        h("span", {}, who.side(side)),
        h("small", {}, ["won", "", "lost"][place(side) + 1]),
        h("b", {}, scores[side])))),
    h("p", { class: "check", "data-fair": String(check?.fair ?? null), role: "status" },
      check ? [h("b", {}, `${outcome[check.fair]}. `), check.text] : "Checking the deal…"),
    h("p", { class: "seed" }, "Seed ", h("code", {}, result.seed)),
    again && button(again.label, again.run, { class: "primary" }),
  );
}
