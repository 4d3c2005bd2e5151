// What surrounds the felt: the scores, the notices, the menu and the score sheet.

import { button, h, redraw } from "./dom.js";
import { language, languagePicker, t } from "./language.js";
import { howToPlay } from "./reader.js";
import { drawSheet, drawStory } from "./sheet.js";
import { keep, recall } from "./store.js";
import { spelled } from "./words.js";

const PACES = { "Normal": 1, "Fast": 0.35, "Instant": 0 };
const COMPLAINT_MS = 8000;

export class Frame {
  cloth = h("div", { class: "cloth" });
  felt = h("div", { class: "felt" }, this.cloth);
  result = h("section", { class: "result panel", "data-key": "result", tabindex: -1 });
  resultNote = h("div", { class: "result-note", "data-key": "note" });
  /** The host's buttons, each `{label, onclick}`. */
  tools = [];
  ruleset = null;

  #host;
  #journal;
  #pace = recall("pace") in PACES ? recall("pace") : "Normal";
  #picker;
  #title = h("h1");
  #scores = h("ul", { class: "scores", onclick: () => this.open(true) });
  #notice = h("p", { class: "notice", role: "status" });
  #complaint = h("p", { class: "complaint", role: "alert" });
  #voice = h("div", { class: "unseen", role: "log" });
  #toggle = button("", () => this.open(!this.#element.matches(".open")), { class: "toggle", "aria-expanded": false });
  #sheet = h("ol", { class: "sheet" });
  #story = h("ol", { class: "story" });
  #tools = h("div", { class: "tools", onclick: ({ target }) => void (target.matches("button") && this.open(false)) });
  #sides = h("ul", { class: "sides" });
  #menu = h("aside", {}, this.#tools, this.#sides, [this.#sheet, this.#story].map((list) => h("section", { tabindex: 0 }, h("h2"), list)));
  #element;
  #complaintTimer;
  #listed;

  constructor(root, journal, host) {
    this.#host = host;
    this.#journal = journal;
    this.#picker = host.onLanguage && languagePicker((code) => {
      this.complain(null);
      host.onLanguage(code);
      host.onChange();
    });
    const notices = h("div", { class: "notices" }, this.#notice, this.#complaint);
    this.#element = h(
      "div",
      { class: "table", onkeydown: ({ key }) => void (key === "Escape" && this.open(false)) },
      h("header", {}, this.#title, this.#scores, notices, this.#toggle),
      this.#menu,
      this.felt,
      this.#voice,
    );
    root.replaceChildren(this.#element);
  }

  get pace() {
    return PACES[this.#pace];
  }

  open(open) {
    this.#element.classList.toggle("open", open);
    this.#toggle.setAttribute("aria-expanded", open);
  }

  #buttons({ scene, blocked }) {
    const playing = !scene.result && ![...scene.seatsLeft, ...(scene.board.seatsOut ?? [])].includes(scene.me);
    const quit = (label, question, move) =>
      button(label, () => confirm(question) && this.#host.onQuit(move), { disabled: !playing || blocked(move) });
    return [
      this.ruleset?.howToPlay && button(t("How to play"), () => howToPlay(this.ruleset)),
      this.tools.map(({ label, onclick }) => button(t(label), onclick)),
      this.#host.canLeave && quit(t("Leave"), t("Leave this match for good?"), { leave: {} }),
      !this.#host.lesson && quit(t("Resign"), t("Resign this match?"), { resign: {} }),
    ];
  }

  #paceField() {
    const onchange = ({ target }) => keep("pace", (this.#pace = target.value));
    return h("label", {}, t("Pace"),
      h("select", { onchange }, Object.keys(PACES).map((value) => h("option", { value, selected: value === this.#pace }, t(value)))));
  }

  describe(ui, { busy }) {
    const { scene, who } = ui;
    const title = this.ruleset?.title ?? spelled(scene.ruleset);
    Object.assign(this.#element.dataset, { game: scene.game, revision: scene.revision, busy });
    this.#menu.setAttribute("aria-label", t("Menu"));
    this.#scores.setAttribute("aria-label", t("Scores"));
    this.#voice.setAttribute("aria-label", t("Announcements"));
    redraw(this.#title, [new Text(title)]);
    redraw(this.#toggle, [new Text(t("Menu"))]);
    redraw(this.#scores, scene.scores.map((score, side) =>
      h("li", { "data-side": side, title: who.side(side) }, h("span", {}, who.side(side)), " ", h("b", { "data-key": score }, score))));
    this.#drawMenu(ui, title);
  }

  #drawMenu(ui, title) {
    const { scene, who } = ui;
    redraw(this.#tools, [h("b", { class: "title" }, title), this.#picker, this.#buttons(ui), this.#paceField()].flat(2));
    // The header may have to cut a long name, so here each is whole.
    redraw(this.#sides, scene.scores.map((score, side) => h("li", { "data-side": side }, who.side(side), " ", h("b", {}, score))));
    // The lists may hold hundreds of rows, and most redraws only move a card.
    const listed = JSON.stringify([scene.revision, language(), this.#journal.edition, this.#sides.textContent]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    for (const [list, heading] of [[this.#sheet, t("Score sheet")], [this.#story, t("Moves")]]) {
      list.parentNode.setAttribute("aria-label", heading);
      list.previousSibling.textContent = heading;
    }
    this.#sheet.dataset.empty = t("No points yet.");
    drawSheet(this.#sheet, ui, this.#journal);
    drawStory(this.#story, ui, this.#journal);
  }

  notify(text) {
    this.#notice.replaceChildren(...(text ? [text] : []));
  }

  complain(text) {
    clearTimeout(this.#complaintTimer);
    this.#complaint.textContent = text ?? "";
    if (text) this.#complaintTimer = setTimeout(() => this.complain(null), COMPLAINT_MS);
  }

  /** For screen readers, which read each line that is added. */
  announce(text) {
    if (text) this.#voice.append(h("p", {}, text));
    if (this.#voice.childElementCount > 5) this.#voice.firstChild.remove();
  }
}
