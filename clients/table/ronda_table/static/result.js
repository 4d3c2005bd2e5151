// The end of a match.

import { button, h, redraw } from "./dom.js";
import { avatar } from "./felt.js";
import { t } from "./language.js";
import { gameOf, promptOf } from "./scene.js";
import { spelled } from "./words.js";

export function verdict({ scene: { result: { winners, losers }, side } }) {
  if (!losers.length) return t("A draw");
  if (winners.includes(side)) return t("You won");
  return losers.includes(side) ? t("You lost") : t("The match is over");
}

/** The referee's prompt, less its first sentence where the heading has just said that. */
function ending({ scene }) {
  const { result: { winners, losers }, side } = scene;
  const prompt = promptOf(scene);
  return !losers.length || [...winners, ...losers].includes(side) ? prompt?.replace(/^.+?[.!] /, "") : prompt;
}

/** A row for each side, since partners share a place. */
function standings({ scene, who }) {
  const { result, scores } = scene;
  const legs = gameOf(scene).legs?.(scene);
  const columns = [legs && [t("Legs"), legs], legs !== scores && [t("Score"), scores]].filter(Boolean);
  const sides = scores.map((_, side) => ({ side, seats: result.standings.filter(({ seat }) => seat % scores.length === side) }));
  return h("table", { class: "standings" },
    h("tr", {}, h("td", { colspan: 3 }), columns.map(([title]) => h("th", { scope: "col" }, title))),
    sides.sort((a, b) => a.seats[0].place - b.seats[0].place).map(({ side, seats }) =>
      h("tr", { class: result.winners.includes(side) ? "winner" : null },
        h("td", { class: "place" }, h("b", {}, seats[0].place)),
        h("td", { class: "faces" }, seats.map(({ seat }) => avatar(seat))),
        h("th", { scope: "row" }, who.side(side), seats.every(({ quit }) => quit) && h("small", {}, t("gave up"))),
        columns.map(([title, numbers]) => h("td", { title }, numbers[side])))));
}

/** What each seat did. A thing that no one did is left out. */
function counts({ scene: { result: { standings: seats } }, who }, ruleset) {
  const all = ruleset?.counts ?? Object.keys(seats[0].counts).map((name) => ({ name, title: spelled(name) }));
  const done = all.filter(({ name }) => seats.some((one) => one.counts[name] > 0));
  return done.length > 0 && h("table", { class: "counts", "data-key": "counts" },
    h("tr", {}, h("td"), seats.map(({ seat }) =>
      h("th", { scope: "col", title: who.seat(seat) }, avatar(seat), h("span", { class: seats.length > 4 ? "unseen" : null }, who.seat(seat))))),
    done.map(({ name, title }) => h("tr", {}, h("th", { scope: "row" }, title), seats.map((one) => h("td", {}, one.counts[name])))));
}

function dealCheck({ scene, picks, pick }, check) {
  const outcome = { true: t("Deal checked"), false: t("Deal check failed"), null: t("Deal check") };
  const open = picks.checkOpen ?? check?.fair === false;
  const onclick = (event) => {
    event.preventDefault();
    pick({ checkOpen: !open });
  };
  return h("details", { class: "check", "data-key": "check", "data-fair": String(check?.fair ?? null), open },
    h("summary", { onclick }, check ? h("b", {}, outcome[check.fair]) : t("Checking the deal…")),
    h("p", {}, check?.text()),
    h("p", { class: "seed" }, t("Seed"), " ", h("code", { dir: "ltr" }, scene.result.seed)));
}

/** Fills the frame's panel, which lasts, so that the host's note in it keeps its focus and handlers. */
export function drawResult({ result: panel, resultNote, ruleset }, ui, check, { onAgain, againLabel = "Play again", onHome }) {
  const { scene, coach } = ui;
  panel.setAttribute("aria-label", t("Result"));
  panel.classList.toggle("won", scene.result.losers.length > 0 && scene.result.winners.includes(scene.side));
  redraw(panel, [
    h("h2", {}, verdict(ui)),
    h("p", { class: "ending" }, ending(ui)),
    standings(ui),
    counts(ui, ruleset),
    resultNote,
    dealCheck(ui, check),
    h("footer", {},
      onAgain && button(t(againLabel), onAgain, { class: "primary" }),
      coach.review && gameOf(scene).coached && button(coach.asking ? t("Reviewing…") : t("Review"), !coach.asking && coach.review, { "data-key": "review" }),
      onHome && button(t("Home"), onHome)),
  ]);
  return panel;
}
