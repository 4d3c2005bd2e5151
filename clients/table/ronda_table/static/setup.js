// The choice of game. Every ruleset, seat count and option in it comes from ListRulesets.

import { button, h } from "./dom.js";
import { t } from "./language.js";
import { howToPlay } from "./reader.js";
import { spelled } from "./words.js";

const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };

function select(name, values, chosen, text) {
  const option = (value) => h("option", { value, selected: value === chosen }, text(value));
  return h("select", { name }, values.map(option));
}

/** A labelled control, with its meaning read out after the label. */
export function field(label, control, meaning) {
  const id = `field-${control.name}`;
  control.id = id;
  if (meaning) control.setAttribute("aria-describedby", `${id}-meaning`);
  return h("div", { class: "field" },
    h("label", { for: id }, label),
    control,
    meaning && h("small", { id: `${id}-meaning` }, meaning));
}

/** It starts at the value that the player `wanted`, if this option has it. */
function optionControl({ name, values, valueTitles, defaultValue, range }, wanted) {
  const fits = range ? wanted && wanted >= range.min && wanted <= range.max : values.includes(wanted);
  const value = fits ? wanted : defaultValue;
  if (range) return h("input", { name, type: "number", required: true, ...range, value });
  return select(name, values, value, (one) => valueTitles?.[one] ?? spelled(one));
}

/**
 * Gives `{element, value()}`, where `value()` is `{ruleset, seatCount, options, level}`.
 * The form starts from `earlier`, which is such a value.
 */
export function setupForm(rulesets, earlier = {}) {
  const about = h("div", { class: "about" });
  const seatsField = h("div");
  const optionFields = h("div", { class: "fields" });
  const level = select("level", Object.keys(LEVELS), earlier.level ?? "medium", (one) => t(LEVELS[one]));
  // What the player has set, which outlasts a change of ruleset. A ruleset's own defaults do not.
  const wanted = { seatCount: earlier.seatCount, options: { ...earlier.options } };
  let ruleset, seats, controls;

  function forbidConflicts() {
    for (const { name, conflicts } of ruleset.options) {
      const control = controls.get(name);
      if (!control.options) continue;
      for (const choice of control.options) {
        choice.disabled = conflicts.some((one) => one.choice === choice.value && one.seatCount === Number(seats.value));
      }
      if (control.selectedOptions[0].disabled) control.querySelector(":enabled").selected = true;
    }
  }

  function choose(chosen) {
    ruleset = chosen;
    seats = select("seats", ruleset.seatCounts, wanted.seatCount, String);
    seats.onchange = () => {
      wanted.seatCount = Number(seats.value);
      forbidConflicts();
    };
    controls = new Map(ruleset.options.map((option) => [option.name, optionControl(option, wanted.options[option.name])]));
    about.replaceChildren(h("p", {}, ruleset.summary), ruleset.howToPlay ? button(t("How to play"), () => howToPlay(ruleset)) : "");
    seatsField.replaceChildren(field(t("Seats"), seats));
    optionFields.replaceChildren(
      ...ruleset.options.map(({ name, title, meaning }) => field(title || spelled(name), controls.get(name), meaning)));
    forbidConflicts();
  }

  choose(rulesets.find(({ name }) => name === earlier.ruleset) ?? rulesets[0]);
  const choices = rulesets.map((one) =>
    h("label", { class: "ruleset" },
      h("input", { type: "radio", name: "ruleset", value: one.name, checked: one === ruleset, onchange: () => choose(one) }),
      h("b", {}, one.title),
      h("small", {}, one.summary)));
  const rules = h("details", {}, h("summary", {}, t("House rules")), optionFields);
  optionFields.oninput = ({ target }) => void (wanted.options[target.name] = target.value);
  // A browser cannot point at a wrong value that is folded away.
  rules.addEventListener("invalid", () => (rules.open = true), true);

  return {
    element: h("div", { class: "setup" },
      h("fieldset", {}, h("legend", { class: "unseen" }, t("Game")), choices),
      about,
      h("div", { class: "fields" }, seatsField, field(t("Computer's level"), level)),
      rules),
    value: () => ({
      ruleset: ruleset.name,
      seatCount: Number(seats.value),
      options: Object.fromEntries(
        ruleset.options
          .map(({ name, defaultValue }) => [name, controls.get(name).value, defaultValue])
          .filter(([, value, defaultValue]) => value !== defaultValue)),
      level: level.value,
    }),
  };
}
