// @ts-check
// The screens between matches: home, one game's choices, and the lessons.

import { button, h } from "./dom.js";
import { languagePicker, t } from "./language.js";
import { LESSONS, hasPassed } from "./lessons.js";
import { hasLevels, levelNumber } from "./levels.js";
import { picture } from "./pictures.js";
import { field, setupForm } from "./setup.js";
import { keep, recall } from "./store.js";

/** @import { Ruleset } from "./contract.js" */
/** @import { Saved } from "./saved.js" */

/** @typedef {{ruleset: string, seatCount?: number, options?: Record<string, string>, level: string}} Choice */

const MOST_SEED_BYTES = 64;
// A first match should be short, and within a newcomer's reach.
const FIRST_LEVEL = "2";
/** @type {Record<string, Record<string, string>>} */
const SHORT = { kdoub: { "play-for": "first-out" }, kent: { race: "3" }, battle: { "max-turns": "50" } };

/** What the player chose last, for a game or else for any.
 * @param {Ruleset[]} rulesets @param {string} [game] @returns {Choice} */
export function lastChoice(rulesets, game = recall("game", "localStorage")) {
  const { name } = rulesets.find((one) => one.game === game) ?? rulesets[0];
  const kept = recall(`choice.${game}`, "localStorage");
  return rulesets.some((one) => one.name === kept?.ruleset) ? kept : { ruleset: name, options: SHORT[game], level: FIRST_LEVEL };
}

/** @param {string} game @param {Choice} choice */
export function keepChoice(game, choice) {
  keep("game", game, "localStorage");
  keep(`choice.${game}`, choice, "localStorage");
}

/** @param {string} title @param {unknown} detail @param {() => void} onclick @param {string} look */
const large = (title, detail, onclick, look) =>
  h("button", { type: "button", class: `large ${look}`, onclick }, h("b", {}, title), " ", h("small", {}, detail));

/** @param {string} title @param {() => void} onHome @param {unknown} [art] */
const heading = (title, onHome, art) =>
  h("header", {}, button("", onHome, { class: "up", "aria-label": t("Home") }), h("h1", { tabindex: -1 }, title), art);

/** @typedef {{onContinue: (saved: Saved) => void, onDiscard: (saved: Saved) => void}} Keeper */

/** @param {Ruleset[]} rulesets @param {Saved} saved @param {Keeper} host */
function resumption(rulesets, saved, host) {
  const title = rulesets.find(({ name }) => name === saved.start.ruleset)?.title;
  return h("div", { class: "resumption" },
    large(t("Continue"), [title, saved.scores.some(Boolean) && ` · ${saved.scores.join(" – ")}`], () => host.onContinue(saved), "primary"),
    button("×", () => host.onDiscard(saved), { class: "discard", "aria-label": `${t("Discard")}: ${title}` }));
}

/** @param {Ruleset[]} rulesets @param {Saved[]} running @param {string} game */
const runningOf = (rulesets, running, game) =>
  running.filter(({ start }) => rulesets.some((one) => one.name === start.ruleset && one.game === game));

/**
 * It offers the latest of the `running` matches. The others are behind their games' pictures.
 * @param {Ruleset[]} rulesets @param {Saved[]} running
 * @param {Keeper & {onDeal: (choice: Choice) => void, onLearn: () => void, onGame: (game: string) => void,
 *   onLanguage: () => void, reference: boolean}} host
 */
export function homeScreen(rulesets, running, host) {
  const games = rulesets.filter((one) => one === rulesets.find(({ game }) => game === one.game));
  const choice = lastChoice(rulesets);
  const usual = rulesets.find(({ name }) => name === choice.ruleset) ?? rulesets[0];
  const changed = Object.entries(choice.options ?? {}).some(([name, value]) => SHORT[usual.game]?.[name] !== value);
  const terms = [usual.title, hasLevels(usual.game) && t("level {number}", { number: levelNumber(choice.level) }), changed && t("House rules")];
  return h("div", { class: "home" },
    h("header", {},
      h("div", {}, h("h1", { tabindex: -1 }, t("Ronda")), h("p", {}, t("Moroccan card games, against the computer."))),
      languagePicker(host.onLanguage)),
    h("nav", {},
      running.length > 0 && resumption(rulesets, running[0], host),
      large(t("Play"), terms.filter(Boolean).join(" · "), () => host.onDeal(choice), running.length ? "play" : "play primary"),
      large(t("Learn"), t("Ronda and Hez2, in a few cards"), host.onLearn, "learn")),
    h("section", { class: "games", "aria-label": t("Games") }, games.map(({ game, title }) =>
      h("button", { type: "button", "data-game": game, onclick: () => host.onGame(game) },
        picture(game), h("b", {}, title), runningOf(rulesets, running, game).length > 0 && h("small", {}, t("In play"))))),
    host.reference && h("a", { href: "docs" }, t("API reference")));
}

/**
 * Gives the screen's `element`, and `complain(error)`, which is true if it could show that error at its field.
 * @param {Ruleset[]} rulesets @param {Saved[]} running @param {string} game
 * @param {Keeper & {onDeal: (choice: Choice, seed: string) => void, onHome: () => void}} host
 */
export function gameScreen(rulesets, running, game, host) {
  const variants = rulesets.filter((one) => one.game === game).map((one) => ({
    ...one,
    options: one.options.map((option) => ({ ...option, defaultValue: SHORT[game]?.[option.name] ?? option.defaultValue })),
  }));
  const setup = setupForm(variants, lastChoice(rulesets, game));
  const checkSeed = () => seed.setCustomValidity(new Blob([seed.value]).size > MOST_SEED_BYTES ? t("This seed is too long.") : "");
  const seed = h("input", { name: "seed", autocomplete: "off", dir: "auto", oninput: checkSeed });
  setup.element.querySelector("details").append(field(t("Seed"), seed, t("The same seed gives the same deals. Leave it empty for a secret shuffle.")));
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const choice = setup.value();
    host.onDeal({ ...choice, options: { ...SHORT[game], ...choice.options } }, seed.value);
  };
  const element = h("form", { class: "step", "data-game": game, onsubmit },
    heading(variants[0].title, host.onHome, picture(game)),
    runningOf(rulesets, running, game).map((saved) => resumption(rulesets, saved, host)),
    setup.element,
    h("footer", {}, h("button", { class: "primary" }, t("Deal"))));
  return { element, complain: setup.complain };
}

/** @param {{onLesson: (index: number) => void, onHome: () => void}} host */
export function lessonsScreen(host) {
  return h("div", { class: "step", "data-game": "ronda" },
    heading(t("Learn"), host.onHome, picture("ronda")),
    h("ol", { class: "lessons" }, LESSONS.map(({ title, about }, index) =>
      h("li", {}, large(t(title), [t(about), hasPassed(index) && h("span", { class: "unseen" }, ` ${t("Well played!")}`)], () => host.onLesson(index), hasPassed(index) ? "passed" : "")))));
}
