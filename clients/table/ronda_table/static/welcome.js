// The page before a match against the computer: the choice of game, and the lessons.

import { faceUp } from "./cards.js";
import { button, h } from "./dom.js";
import { languagePicker, t } from "./language.js";
import { LESSONS } from "./lessons.js";
import { field, setupForm } from "./setup.js";
import { explain } from "./trouble.js";

const SHOWCASE = ["10-swords", "11-clubs", "12-cups", "1-coins"];
const MOST_SEED_BYTES = 64;

export class Welcome {
  #problem = h("p", { class: "problem", role: "alert" });
  #choices = h("div");
  #header = h("header");
  #seed = h("input", { name: "seed", autocomplete: "off", dir: "auto", oninput: () => this.#checkSeed() });
  #setup;
  #host;

  /** `host` has `onDeal(start, level)`, `onLesson(index)`, `onBack()` and `onLanguage()`. */
  constructor(host) {
    this.#host = host;
    const onsubmit = (event) => {
      event.preventDefault();
      const { level, ...start } = this.#setup.value();
      host.onDeal({ ...start, seed: this.#seed.value || undefined }, level);
    };
    this.element = h("form", { class: "welcome panel", onsubmit, oninput: () => this.notify(null) }, this.#header, this.#problem, this.#choices);
    this.#drawHeader();
  }

  notify(text) {
    this.#problem.textContent = text ?? "";
  }

  complain(error) {
    // The referee names the option at fault, by its key.
    const named = this.element.querySelectorAll("details [name]");
    const control = error.reason === "INVALID_OPTION" && [...named].find(({ name }) => error.detail.includes(name));
    this.notify(control ? t("“{option}” does not fit your other choices.", { option: control.labels[0].textContent }) : explain(error));
  }

  #checkSeed() {
    this.#seed.setCustomValidity(new Blob([this.#seed.value]).size > MOST_SEED_BYTES ? t("This seed is too long.") : "");
  }

  #drawHeader() {
    const picker = this.#header.querySelector("select");
    const focused = picker && picker === document.activeElement;
    this.#header.replaceChildren(
      h("div", {}, h("h1", {}, t("Ronda")), h("p", {}, t("Moroccan card games, against the computer.")), languagePicker(this.#host.onLanguage)),
      h("div", { class: "showcase", "aria-hidden": true },
        SHOWCASE.map((card, index) => h("span", { "--place": index - 1.5 }, faceUp(card, "spanish")))));
    if (focused) this.#header.querySelector("select").focus();
  }

  /** Draws the page in the present language, keeping what the player has chosen. */
  draw(rulesets, { resumable }) {
    this.#drawHeader();
    this.#checkSeed();
    this.#setup = setupForm(rulesets, this.#setup?.value());
    this.#setup.element.querySelector("details").append(
      field(t("Seed"), this.#seed, t("The same seed gives the same deals. Leave it empty for a secret shuffle.")));
    this.#choices.replaceChildren(
      this.#setup.element,
      h("footer", {}, h("button", { class: "primary" }, t("Deal")), resumable && button(t("Back to the match"), this.#host.onBack)),
      h("section", { class: "lessons", "aria-label": t("Learn Ronda") },
        h("h2", {}, t("Learn Ronda")),
        LESSONS.map(({ title }, index) => button(t(title), () => this.#host.onLesson(index)))),
      h("a", { class: "quiet", href: "docs" }, t("API reference")));
  }
}
