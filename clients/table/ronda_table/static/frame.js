// What surrounds the felt: the scores, the menu, the score sheet and the notices.

import { button, h, redraw } from "./dom.js";
import { keep, recall } from "./store.js";
import { spelled } from "./words.js";

const PACES = { Normal: 1, Fast: 0.35, Instant: 0 };
const COMPLAINT_MS = 8000;

function section(title, list) {
  return h("section", { "aria-label": title, tabindex: 0 }, h("h2", {}, title), list);
}

export class Frame {
  cloth = h("div", { class: "cloth" });
  felt = h("div", { class: "felt" }, this.cloth);
  sheet = h("ol", { class: "sheet" });
  story = h("ol", { class: "story" });

  #title = h("h1");
  #scores = h("ul", { class: "scores", "aria-label": "Scores" });
  #notice = h("p", { class: "notice", role: "status" });
  #complaint = h("p", { class: "complaint", role: "alert" });
  #voice = h("div", { class: "unseen", role: "log", "aria-label": "Announcements" });
  #toggle = button("Menu", () => this.#open(!this.#element.matches(".open")), { class: "toggle", "aria-expanded": false });
  #pace = h("select", { onchange: () => keep("pace", this.#pace.value) },
    Object.keys(PACES).map((name) => h("option", { selected: name === recall("pace") }, name)));
  #resign;
  #tools;
  #element;
  #complaintTimer;

  constructor(root, onResign) {
    this.#resign = button("Resign", () => confirm("Resign this match?") && onResign());
    this.#tools = h(
      "div",
      { class: "tools", onclick: ({ target }) => target.matches("button") && this.#open(false) },
      this.#resign,
      h("label", {}, "Pace", this.#pace),
    );
    this.#element = h(
      "div",
      { class: "table", onkeydown: ({ key }) => void (key === "Escape" && this.#open(false)) },
      h("header", {}, this.#title, this.#scores, this.#toggle),
      h("aside", { "aria-label": "Menu" }, this.#tools, section("Score sheet", this.sheet), section("Moves", this.story)),
      this.felt,
      h("div", { class: "notices" }, this.#notice, this.#complaint),
      this.#voice,
    );
    root.replaceChildren(this.#element);
  }

  get pace() {
    return PACES[this.#pace.value];
  }

  #open(open) {
    this.#element.classList.toggle("open", open);
    this.#toggle.setAttribute("aria-expanded", open);
  }

  addTool(tool) {
    this.#resign.before(tool);
  }

  describe({ scene, who }, { busy }) {
    Object.assign(this.#element.dataset, { game: scene.game, revision: scene.revision, busy });
    redraw(this.#title, [new Text(spelled(scene.ruleset))]);
    this.#resign.disabled = Boolean(scene.result || scene.board.seatsOut?.includes(scene.me));
    redraw(this.#scores, scene.scores.map((score, side) =>
      h("li", { "data-side": side }, h("span", {}, who.side(side)), " ", h("b", { "data-key": score }, score))));
  }

  notify(text) {
    this.#notice.textContent = text ?? "";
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
