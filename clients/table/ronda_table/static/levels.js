// @ts-check
// The computer's level, and the advice to change it.

import { h } from "./dom.js";
import { t } from "./language.js";
import { keep, recall } from "./store.js";

const [LOWEST, HIGHEST] = [1, 10];
const NAMED = new Map([["easy", LOWEST], ["medium", 5], ["hard", HIGHEST]]);
// So many wins, or losses, among the latest results at one level suggest a step.
const [ENOUGH, LATEST] = [3, 4];

/** These games leave no room for skill, so every level plays them alike. @param {string} game */
export const hasLevels = (game) => !["sota", "battle"].includes(game);

/** @param {string | number} level */
export const levelNumber = (level) => NAMED.get(String(level)) ?? Number(level);

/** @param {number} number */
export const levelName = (number) => [...NAMED].find(([, one]) => one === number)?.[0] ?? String(number);

/** @param {string} level */
export function levelSlider(level) {
  const reading = h("output", { for: "field-level", "aria-hidden": true });
  const describe = () => {
    const number = slider.valueAsNumber;
    reading.replaceChildren(h("b", {}, number), " ", number <= 3 ? t("Easy") : number <= 7 ? t("Medium") : t("Hard"));
    slider.setAttribute("aria-valuetext", reading.textContent);
    slider.style.setProperty("--part", (number - LOWEST) / (HIGHEST - LOWEST));
  };
  const slider = h("input", { id: "field-level", name: "level", type: "range", min: LOWEST, max: HIGHEST, value: levelNumber(level), oninput: describe });
  describe();
  return {
    element: h("div", { class: "field level" }, h("label", { for: slider.id }, t("Computer's level")), reading, slider),
    value: () => levelName(slider.valueAsNumber),
  };
}

/** @param {string} game @param {string} level @returns {boolean[]} */
function resultsAt(game, level) {
  const kept = recall(`results.${game}`, "localStorage");
  return kept?.level === levelNumber(level) ? kept.wins : [];
}

/** @param {string} game @param {string} level @param {boolean} won */
export function noteResult(game, level, won) {
  keep(`results.${game}`, { level: levelNumber(level), wins: [...resultsAt(game, level), won].slice(-LATEST) }, "localStorage");
}

/** The level to try next and why, if the latest results call for another.
 * @param {string} game @param {string} level */
export function suggestion(game, level) {
  const results = resultsAt(game, level);
  const wins = results.filter(Boolean).length;
  const step = Number(wins >= ENOUGH) - Number(results.length - wins >= ENOUGH);
  const number = levelNumber(level) + step;
  if (!step || !hasLevels(game) || number < LOWEST || number > HIGHEST) return null;
  const why = step > 0 ? t("You keep winning at this level.") : t("This level is hard going.");
  return { level: levelName(number), why, offer: t("Play at level {number}", { number }) };
}
