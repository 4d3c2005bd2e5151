// The end of a match.

import { button, h, redraw } from "./dom.js";
import { t } from "./language.js";
import { gameOf, promptOf } from "./scene.js";

export function verdict({ scene: { result: { winners, losers }, side } }) {
  if (!losers.length) return t("A draw");
  if (winners.includes(side)) return t("You won");
  return losers.includes(side) ? t("You lost") : t("The match is over");
}

function standings({ scene, who }) {
  const { result, scores } = scene;
  const legs = gameOf(scene).legs?.(scene);
  const place = (side) => result.losers.includes(side) - result.winners.includes(side);
  const order = (a, b) => place(a) - place(b) || (legs && legs[b] - legs[a]) || scores[b] - scores[a];
  const columns = [legs && [t("Legs"), legs], legs !== scores && [t("Score"), scores]].filter(Boolean);
  return [
    legs && h("p", { class: "columns", "aria-hidden": true }, columns.map(([title]) => h("small", {}, title))),
    h("ol", {}, [...scores.keys()].sort(order).map((side) =>
      h("li", { class: place(side) < 0 ? "winner" : null },
        h("span", {}, who.side(side)),
        result.losers.length > 0 && place(side) !== 0 && h("small", {}, place(side) < 0 ? t("won") : t("lost")),
        columns.map(([title, numbers]) => h("b", { title }, numbers[side]))))),
  ];
}

/** Fills the frame's panel, which lasts, so that the host's note in it keeps its focus and handlers. */
export function drawResult({ result: panel, resultNote }, ui, check, { onAgain, againLabel = "Play again" }) {
  const { scene, coach } = ui;
  const outcome = { true: t("Deal checked"), false: t("Deal check failed"), null: t("Deal check") };
  panel.setAttribute("aria-label", t("Result"));
  redraw(panel, [
    h("h2", {}, verdict(ui)),
    h("p", { class: "ending" }, promptOf(scene)),
    ...standings(ui),
    resultNote,
    h("footer", {},
      onAgain && button(t(againLabel), onAgain, { class: "primary" }),
      coach.review && gameOf(scene).coached && button(t("Review"), !coach.asking && coach.review)),
    h("p", { class: "check", "data-key": "check", "data-fair": String(check?.fair ?? null), role: "status" },
      check ? [h("b", {}, `${outcome[check.fair]}. `), check.text()] : t("Checking the deal…")),
    h("p", { class: "seed", "data-key": "seed" }, t("Seed"), " ", h("code", { dir: "ltr" }, scene.result.seed)),
  ]);
  return panel;
}
