// What surrounds the felt: the scores, the notices, the menu and the score sheet.

import { onBack } from "./back.js";
import { button, h, redraw } from "./dom.js";
import { language, languagePicker, t } from "./language.js";
import { agree, howToPlay } from "./reader.js";
import { drawSheet, drawStory } from "./sheet.js";
import { isMuted, mute, sound } from "./sound.js";
import { keep, recall } from "./store.js";
import { spelled } from "./words.js";

const PACES = { "Normal": 1, "Fast": 0.35, "Instant": 0 };
const COMPLAINT_MS = 8000;

// The table brings its own styles, so that a page with no match on it loads without them.
await Promise.all(["table.css", "screens.css"].map((name) => new Promise((onload, onerror) => {
  document.head.append(h("link", { rel: "stylesheet", href: new URL(name, import.meta.url), onload, onerror }));
})));

export class Frame {
  cloth = h("div", { class: "cloth" });
  felt = h("div", { class: "felt" }, this.cloth);
  result = h("section", { class: "result panel", "data-key": "result", tabindex: -1 });
  resultNote = h("div", { class: "result-note", "data-key": "note" });
  /** The host's buttons, each `{label, onclick, quiet}`. */
  tools = [];
  ruleset = null;

  #host;
  #journal;
  // This tab's own choice, or else the last one made.
  #pace = [recall("pace"), recall("pace", "localStorage")].find((pace) => pace in PACES) ?? "Normal";
  #rules;
  #closed;
  #picker;
  #title = h("h1");
  #scores = h("ul", { class: "scores", onclick: () => this.open(true) });
  #notice = h("p", { class: "notice", role: "status" });
  #complaint = h("p", { class: "complaint", role: "alert" });
  #voice = h("div", { class: "unseen", role: "log" });
  #toggle = button("", () => this.open(!this.#closed), { class: "toggle", "aria-expanded": false });
  #sheet = h("ol", { class: "sheet" });
  #story = h("ol", { class: "story" });
  #tools = h("div", { class: "tools" });
  #settings = h("div", { class: "settings" });
  #foot = h("footer");
  #sides = h("ul", { class: "sides" });
  #menu = h("aside", {}, this.#tools, this.#settings, this.#sides, [this.#sheet, this.#story].map((list) => h("section", { tabindex: 0 }, h("h2"), list)), this.#foot);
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

  get covered() {
    const menu = this.#closed && !this.#wide;
    return this.#element.isConnected && Boolean(menu || document.hidden || document.querySelector("dialog[open]"));
  }

  /** On a wide screen the menu lies beside the felt. */
  get #wide() {
    return !this.#toggle.offsetWidth;
  }

  open(wanted) {
    const open = wanted && !this.#wide;
    if (!open) this.#closed?.();
    this.#closed = open ? this.#closed ?? onBack(() => this.open(false)) : null;
    this.#element.classList.toggle("open", open);
    this.#toggle.setAttribute("aria-expanded", open);
  }

  /** A narrated start or view tells how to play with this match's own options. */
  learnRules({ howToPlay: paragraphs }) {
    if (paragraphs?.length) this.#rules = { paragraphs, language: language() };
  }

  #tool(label, act, properties) {
    return button(label, () => {
      this.open(false);
      act();
    }, properties);
  }

  #buttons({ scene, blocked }, title) {
    const rules = this.#rules?.language === language() ? this.#rules.paragraphs : this.ruleset?.howToPlay;
    const quit = (label, question, move) => {
      const ask = async () => (await agree(question, label, this.#host.confirmNote?.())) && this.#host.onQuit(move);
      return !scene.watching && this.#tool(label, ask, { disabled: !scene.playing || blocked(move) });
    };
    return [
      rules && this.#tool(t("How to play"), () => howToPlay(title, rules)),
      this.#host.onHome && this.#tool(t("Home"), this.#host.onHome),
      this.tools.map(({ label, onclick, quiet }) => !quiet && this.#tool(t(label), onclick)),
      this.#host.canLeave && quit(t("Leave"), t("Leave this match for good?"), { leave: {} }),
      !this.#host.lesson && quit(t("Resign"), t("Resign this match?"), { resign: {} }),
    ];
  }

  #drawSettings() {
    const onchange = ({ target }) => {
      keep("pace", (this.#pace = target.value));
      keep("pace", this.#pace, "localStorage");
    };
    const toggleSound = () => {
      mute(!isMuted());
      sound("call");
      this.#host.onChange();
    };
    redraw(this.#settings, [
      this.#picker,
      h("label", {}, h("small", {}, t("Pace")),
        h("select", { onchange }, Object.keys(PACES).map((value) => h("option", { value, selected: value === this.#pace }, t(value))))),
      h("label", {}, h("small", {}, t("Sound")),
        button("", toggleSound, { class: "switch", role: "switch", "aria-checked": !isMuted() })),
    ]);
  }

  describe(ui, { busy }) {
    const { scene, who } = ui;
    const title = this.ruleset?.title ?? spelled(scene.ruleset);
    Object.assign(this.#element.dataset, { game: scene.game, revision: scene.revision, busy });
    // Where points come only with going out, a row of noughts says nothing.
    this.#element.classList.toggle("unscored", "seatsOut" in scene.board && !scene.scores.some(Boolean));
    this.#menu.setAttribute("aria-label", t("Menu"));
    this.#scores.setAttribute("aria-label", t("Scores"));
    this.#voice.setAttribute("aria-label", t("Announcements"));
    redraw(this.#title, [new Text(title)]);
    this.#toggle.setAttribute("aria-label", t("Menu"));
    redraw(this.#scores, scene.scores.map((score, side) =>
      h("li", { "data-side": side, title: who.side(side) }, h("span", {}, who.side(side)), " ", h("b", { "data-key": score }, score))));
    this.#drawMenu(ui, title);
  }

  #drawMenu(ui, title) {
    const { scene, who } = ui;
    redraw(this.#tools, [h("b", { class: "title" }, title), this.#buttons(ui, title)].flat(2));
    redraw(this.#foot, this.tools.map(({ label, onclick, quiet }) => quiet && this.#tool(t(label), onclick, { class: "link" })));
    this.#drawSettings();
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
