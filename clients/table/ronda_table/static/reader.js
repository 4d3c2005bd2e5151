// What opens over the page: the rules, a review, the requests, a question.

import { onBack } from "./back.js";
import { button, h } from "./dom.js";
import { t } from "./language.js";

function open(properties, ...content) {
  const dialog = h("dialog", properties, content);
  const closed = onBack(() => dialog.close());
  dialog.addEventListener("close", () => {
    dialog.remove();
    closed();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function read(title, content, look = "reader") {
  const header = h("header", {}, h("h2", {}, title), button(t("Close"), () => dialog.close()));
  const dialog = open({ class: look, "aria-label": title }, header, content);
}

/** Resolves to whether the player pressed the button labelled `yes`. */
export function agree(question, yes, note) {
  const dialog = open({ class: "panel question", "aria-label": question },
    h("h2", {}, question),
    note && h("p", {}, note),
    h("footer", {}, button(t("Cancel"), () => dialog.close()), button(yes, () => dialog.close("yes"), { class: "alarm" })));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

export function howToPlay(title, paragraphs) {
  read(title, paragraphs.map((paragraph) => h("p", {}, paragraph)));
}
