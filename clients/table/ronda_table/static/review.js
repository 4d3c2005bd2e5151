// @ts-check
// The review of a match: each card that the player chose, with the table and hand of that moment.

/** @import { Decision, Deck, ReviewMatchResponse } from "./contract.js" */

import { faceUp } from "./cards.js";
import { button, h, redraw } from "./dom.js";
import { byRank } from "./games/shared.js";
import { language, t } from "./language.js";

const COSTLIEST = 5;

/** @param {number} loss */
const points = (loss) => loss.toLocaleString(`${language()}-MA`, { maximumFractionDigits: 1 });

/** @param {Decision} decision @param {Deck} deck */
function entry({ index, round, hand, table, played, best, loss, text }, deck) {
  const [chosen, better] = [played.play?.card, loss > 0 && best.play?.card];
  /** @param {string} card */
  const held = (card) =>
    h("figure", {},
      faceUp(card, deck.name, { marks: { played: card === chosen, hinted: card === better } }),
      h("figcaption", {}, card === chosen && t("Played"), card === better && t("Better")));
  return h("li", { "data-key": index },
    h("h3", {}, t("Round {round}", { round }), h("b", { class: loss > 0 ? "loss" : "sound", dir: "ltr" }, loss > 0 ? `−${points(loss)}` : "✓")),
    h("div", { class: "then", role: "group", "aria-label": t("Table") },
      table.length ? byRank(table, deck).map((/** @type {string} */ card) => faceUp(card, deck.name)) : t("The table was empty.")),
    h("div", { class: "held", role: "group", "aria-label": t("Your hand") }, byRank(hand, deck).map(held)),
    h("p", {}, text));
}

/** @param {ReviewMatchResponse} review @param {Deck} deck */
export function drawReview({ decisions, totalLoss }, deck) {
  const costliest = decisions.filter(({ loss }) => loss > 0).sort((a, b) => b.loss - a.loss).slice(0, COSTLIEST);
  const page = h("div");
  /** @param {Decision[]} shown */
  function draw(shown) {
    /** @param {string} label @param {Decision[]} list */
    const tab = (label, list) => button(label, () => draw(list), { "aria-pressed": list === shown });
    redraw(page, [
      h("p", { class: "quiet" }, t("Cards chosen: {count}. Points given up: about {points}.", { count: decisions.length, points: points(totalLoss) })),
      costliest.length ? h("div", { class: "tabs" }, tab(t("Costliest cards"), costliest), tab(t("Every card"), decisions)) : decisions.length > 0 && h("p", {}, t("No card cost you much.")),
      h("ol", { class: "review" }, shown.map((decision) => entry(decision, deck))),
    ]);
  }
  draw(costliest.length ? costliest : decisions);
  return page;
}
