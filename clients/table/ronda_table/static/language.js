// The page's own labels in the player's language. Sentences about a match come from the referee.
// A label's English text is its key, and only the language in use is fetched.

import { h } from "./dom.js";
import { keep, recall } from "./store.js";

const LANGUAGES = { en: "English", fr: "Français", ar: "العربية", es: "Español" };

const catalogues = [(code) => new URL(`labels/${code}.json`, import.meta.url)];
let current = "en";
let wanted = current;
let labels = new Map();

export const language = () => current;

/** `t("Leg {leg}", {leg: 2})`. A label that has no translation is shown as it is. */
export function t(label, values = {}) {
  // Isolated, so that a Latin name does not reorder the Arabic around it.
  const shown = (value) => (current === "ar" ? `\u2068${value}\u2069` : value);
  const text = labels.get(label) ?? label;
  return text.replace(/{(\w+)}/g, (whole, name) => (name in values ? shown(values[name]) : whole));
}

/** Adds a page's own labels. `urlOf(code)` is where the JSON file of each language but English lies. */
export function addLabels(urlOf) {
  catalogues.push(urlOf);
}

function preferred() {
  const tags = [recall("language", "localStorage"), ...navigator.languages];
  return tags.map((tag) => tag?.split("-")[0]).find((code) => code in LANGUAGES) ?? "en";
}

/** By default the player's last choice, or the browser's. Gives false if the labels did not come. */
export async function setLanguage(code = preferred()) {
  wanted = code;
  const load = async (urlOf) => {
    const reply = await fetch(urlOf(code));
    if (!reply.ok) throw new Error(`${reply.url} answered with HTTP ${reply.status}.`);
    return Object.entries(await reply.json());
  };
  const loaded = await Promise.all(code === "en" ? [] : catalogues.map(load)).catch(console.warn);
  // A later choice wins, whichever file comes first.
  if (!loaded || wanted !== code) return false;
  [current, labels] = [code, new Map(loaded.flat())];
  Object.assign(document.documentElement, { lang: code, dir: code === "ar" ? "rtl" : "ltr" });
  return true;
}

/** A list of the languages. `onChange(code)` is called once the chosen one is in use. */
export function languagePicker(onChange) {
  async function onchange() {
    const code = picker.value;
    picker.setCustomValidity("");
    if (await setLanguage(code)) {
      keep("language", code, "localStorage");
      picker.setAttribute("aria-label", t("Language"));
      onChange(code);
    } else if (wanted === code) {
      picker.value = current;
      picker.setCustomValidity(t("The server cannot be reached."));
      picker.reportValidity();
      picker.onblur = () => picker.setCustomValidity("");
    }
  }
  const picker = h("select", { name: "language", "aria-label": t("Language"), onchange },
    Object.entries(LANGUAGES).map(([value, name]) => h("option", { value, lang: value, selected: value === current }, name)));
  return picker;
}
