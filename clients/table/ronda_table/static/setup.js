// The choice of game. Every ruleset, seat count and option in it comes from ListRulesets.

import { h } from "./dom.js";
import { spelled } from "./words.js";

const LEVELS = ["easy", "medium", "hard"];

function select(name, values, chosen, text = spelled) {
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

function optionControl({ name, values, defaultValue, range }) {
  if (!range) return select(name, values, defaultValue);
  return h("input", { name, type: "number", required: true, ...range, value: defaultValue });
}

/** Gives `{element, value()}`, where `value()` is `{ruleset, seatCount, options, level}`. */
export function setupForm(rulesets) {
  const seatsField = h("div");
  const optionFields = h("div", { class: "fields" });
  const level = select("level", LEVELS, "medium");
  let ruleset, seats, controls;

  function forbidConflicts() {
    for (const { name, conflicts, defaultValue } of ruleset.options) {
      const control = controls.get(name);
      for (const choice of control.options ?? []) {
        choice.disabled = conflicts.some((one) => one.choice === choice.value && one.seatCount === Number(seats.value));
        if (choice.disabled && choice.selected) control.value = defaultValue;
      }
    }
  }

  function choose(chosen) {
    ruleset = chosen;
    seats = select("seats", ruleset.seatCounts, ruleset.seatCounts[0], String);
    seats.onchange = forbidConflicts;
    controls = new Map(ruleset.options.map((option) => [option.name, optionControl(option)]));
    seatsField.replaceChildren(field("Seats", seats));
    optionFields.replaceChildren(
      ...ruleset.options.map(({ name, meaning }) => field(spelled(name), controls.get(name), meaning)));
    forbidConflicts();
  }

  const choices = rulesets.map((one, index) =>
    h("label", { class: "ruleset" },
      h("input", { type: "radio", name: "ruleset", value: one.name, checked: index === 0, onchange: () => choose(one) }),
      h("b", {}, one.title),
      h("small", {}, one.summary)));
  const rules = h("details", {}, h("summary", {}, "House rules"), optionFields);
  // A browser cannot point at a wrong value that is folded away.
  rules.addEventListener("invalid", () => (rules.open = true), true);
  choose(rulesets[0]);

  return {
    element: h("div", { class: "setup" },
      h("fieldset", {}, h("legend", { class: "unseen" }, "Game"), choices),
      h("div", { class: "fields" }, seatsField, field("Computer's level", level)),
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
