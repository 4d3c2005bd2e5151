// A page of text over the table: the rules, a review, the requests.

import { button, h } from "./dom.js";
import { t } from "./language.js";

export function read(title, content, look = "reader") {
  const dialog = h("dialog", { class: look, "aria-label": title, onclose: () => dialog.remove() },
    h("header", {}, h("h2", {}, title), button(t("Close"), () => dialog.close())),
    content);
  document.body.append(dialog);
  dialog.showModal();
}

/** Resolves once no page of text is open. */
export function doneReading() {
  const dialog = document.querySelector("body > dialog[open]");
  return dialog && new Promise((closed) => dialog.addEventListener("close", closed));
}

/** `ruleset` is an entry of ListRulesets. */
export function howToPlay(ruleset) {
  read(ruleset.title, ruleset.howToPlay.map((paragraph) => h("p", {}, paragraph)));
}
