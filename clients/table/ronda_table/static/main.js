// Play against the computer: the welcome page, a new match, or the one that a reload left.

import { faceUp } from "./cards.js";
import { button, h } from "./dom.js";
import { requestDrawer } from "./drawer.js";
import { connect } from "./referee.js";
import { field, setupForm } from "./setup.js";
import { Solo } from "./solo.js";
import { recall } from "./store.js";
import { explain } from "./trouble.js";

const SHOWCASE = ["10-swords", "11-clubs", "12-cups", "1-coins"];

const root = document.getElementById("app");
const drawer = requestDrawer();
const call = connect(drawer.record);

const problem = h("p", { class: "problem", role: "alert" });
const choices = h("div");
const page = h("form", { class: "welcome panel" },
  h("header", {},
    h("div", {}, h("h1", {}, "Ronda"), h("p", {}, "Moroccan card games, against the computer.")),
    h("div", { class: "showcase", "aria-hidden": true },
      SHOWCASE.map((card, index) => h("span", { "--place": index - 1.5 }, faceUp(card, "spanish"))))),
  choices,
  problem);
const back = button("Back to the match", () => attempt(resume));

const ask = (name, request) => call(name, request, { notify: (text) => (problem.textContent = text) });

/** Runs one step from the welcome page, which takes no other until it is done. */
async function attempt(step) {
  choices.inert = true;
  try {
    await step();
    return true;
  } catch (error) {
    problem.textContent = explain(error);
    return false;
  } finally {
    choices.inert = false;
  }
}

function play(update, level) {
  const solo = new Solo(root, { call, level, onAgain: leave });
  function leave() {
    solo.leave();
    back.hidden = !recall("match");
    root.replaceChildren(page);
    page.querySelector(":checked").focus();
  }
  solo.table.addTool("New match", leave);
  solo.table.addTool("Requests", drawer.open);
  solo.begin(update);
  scrollTo(0, 0);
}

async function resume() {
  const { state, level } = recall("match");
  play(await ask("viewMatch", { state }), level);
}

async function offerChoices() {
  const setup = setupForm((await ask("listRulesets")).rulesets);
  const seed = h("input", { name: "seed", autocomplete: "off" });
  setup.element.querySelector("details").append(
    field("Seed", seed, "The same seed gives the same deals. Leave it empty for a secret shuffle."));
  choices.append(setup.element, h("footer", {}, h("button", { class: "primary" }, "Deal"), back, h("a", { href: "docs" }, "API reference")));
  page.onsubmit = (event) => {
    event.preventDefault();
    const { level, ...start } = setup.value();
    attempt(async () => play(await ask("startMatch", { ...start, seed: seed.value || undefined }), level));
  };
}

back.hidden = true;
root.replaceChildren(page);
if ((await attempt(offerChoices)) && recall("match")) await attempt(resume);
