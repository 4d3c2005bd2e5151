// The choice of game. Every ruleset, seat count and option in it comes from ListRulesets.

import { button, h } from "./dom.js";
import { t } from "./language.js";
import { hasLevels, levelSlider } from "./levels.js";
import { howToPlay } from "./reader.js";
import { spelled } from "./words.js";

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

const titleOf = ({ name, title }) => title || spelled(name);
const valueTitle = ({ range, valueTitles }, value) => (range ? value : valueTitles?.[value] ?? spelled(value));
const valueOf = (control) => (control.type === "number" && control.value ? String(control.valueAsNumber) : control.value);

/** It starts at the value that the player `wanted`, if this option has it. */
function optionField(option, wanted) {
  const { name, values, defaultValue, range, meaning } = option;
  const fits = range ? wanted && wanted >= range.min && wanted <= range.max : values.includes(wanted);
  const value = fits ? wanted : defaultValue;
  const control = range
    ? h("input", { name, type: "number", inputmode: "numeric", required: true, ...range, value })
    : h("select", { name }, values.map((one) => h("option", { value: one, selected: one === value }, valueTitle(option, one))));
  const element = field(titleOf(option), control, meaning);
  if (range) control.before(h("span", { class: "range" }, t("{min} to {max}", range)));
  return { option, control, element };
}

function radios(name, legend, values, chosen, look, onchange) {
  return h("fieldset", { class: name }, h("legend", {}, legend),
    values.map((value) => h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen, onchange: () => onchange(value) }), look(value))));
}

/**
 * Gives `{element, value(), complain(error)}`, where `value()` is `{ruleset, seatCount, options, level}`.
 * The form starts from `earlier`, which is such a value. `complain` is false unless the error names an option.
 */
export function setupForm(rulesets, earlier = {}) {
  const about = h("div", { class: "about" });
  const seatsField = h("div");
  const optionFields = h("div", { class: "fields" });
  const changes = h("span", { class: "changes" });
  const problem = h("p", { id: "setup-problem", class: "problem", role: "alert" });
  const level = levelSlider(earlier.level ?? "medium");
  // What the player has set, which outlasts a change of ruleset. A ruleset's own defaults do not.
  const wanted = { seatCount: earlier.seatCount, options: { ...earlier.options } };
  const reset = button(t("Back to the usual rules"), () => {
    wanted.options = {};
    choose(ruleset.name);
    rules.firstChild.focus();
  });
  let ruleset, seatCount, fields;

  const changed = () => fields.filter(({ option, control }) => valueOf(control) !== option.defaultValue);

  function refresh() {
    for (const { option, control } of fields.filter((one) => one.control.options)) {
      for (const choice of control.options) {
        choice.disabled = option.conflicts.some((one) => one.choice === choice.value && one.seatCount === seatCount);
      }
      if (control.selectedOptions[0].disabled) control.querySelector(":enabled").selected = true;
    }
    const unusual = changed();
    for (const one of fields) one.element.classList.toggle("changed", unusual.includes(one));
    changes.replaceChildren(...unusual.map(({ option, control }) =>
      h("small", {}, t("{name}: {value}", { name: titleOf(option), value: valueTitle(option, valueOf(control)) }))));
    reset.hidden = !unusual.length;
  }

  function choose(chosen) {
    ruleset = rulesets.find(({ name }) => name === chosen) ?? rulesets[0];
    const { title, summary, seatCounts, options, game } = ruleset;
    seatCount = seatCounts.includes(wanted.seatCount) ? wanted.seatCount : seatCounts[0];
    fields = options.map((option) => optionField(option, wanted.options[option.name]));
    about.replaceChildren(h("p", {}, summary), button(t("How to play"), () => howToPlay(title, ruleset.howToPlay)));
    seatsField.replaceChildren(radios("seats", t("Players"), seatCounts, seatCount, String, (count) => {
      seatCount = wanted.seatCount = count;
      refresh();
    }));
    seatsField.hidden = seatCounts.length === 1;
    level.element.hidden = !hasLevels(game);
    optionFields.replaceChildren(...fields.map(({ element }) => element));
    refresh();
  }

  function pointAt(control, text) {
    rules.open = true;
    problem.textContent = text;
    control.after(problem);
    control.setAttribute("aria-invalid", true);
    control.setAttribute("aria-errormessage", problem.id);
    control.focus({ preventScroll: true });
    control.scrollIntoView({ block: "center" });
  }

  function onInput({ target }) {
    problem.remove();
    rules.querySelectorAll("[aria-invalid]").forEach((control) => control.removeAttribute("aria-invalid"));
    if (!optionFields.contains(target)) return;
    wanted.options[target.name] = valueOf(target);
    refresh();
  }

  const rules = h("details", {}, h("summary", {}, t("House rules"), changes), optionFields, reset);
  // The browser's own message would be in the browser's language.
  rules.addEventListener("invalid", (event) => {
    event.preventDefault();
    const control = rules.querySelector(":invalid");
    const { min, max, validity, validationMessage } = control;
    pointAt(control, validity.customError ? validationMessage : t("Choose a whole number from {min} to {max}.", { min, max }));
  }, true);
  choose(earlier.ruleset);
  const titles = new Map(rulesets.map(({ name, title }) => [name, title]));

  return {
    element: h("div", { class: "setup", oninput: onInput },
      rulesets.length > 1 && radios("ruleset", t("Game"), [...titles.keys()], ruleset.name, (name) => titles.get(name), choose),
      about, seatsField, level.element, rules),
    value: () => ({
      ruleset: ruleset.name,
      seatCount,
      options: Object.fromEntries(changed().map(({ control }) => [control.name, valueOf(control)])),
      level: level.value(),
    }),
    complain({ reason, detail }) {
      // The referee names the option at fault first, by its key.
      const words = reason === "INVALID_OPTION" ? detail.match(/[\w-]+/g) : [];
      const named = words.map((word) => fields.find(({ option }) => option.name === word)).find(Boolean);
      if (named) pointAt(named.control, t("“{option}” does not fit your other choices.", { option: titleOf(named.option) }));
      return Boolean(named);
    },
  };
}
