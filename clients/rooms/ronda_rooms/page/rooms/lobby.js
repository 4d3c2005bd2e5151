// A room before its match: the code to share, who has come, and the host's buttons.

import { button, h, redraw } from "../dom.js";
import { language, languagePicker, t } from "../language.js";
import { rulesetOf, wordsFor } from "./api.js";
import { costs, declined, game, headcount, houseRules, isFull, isolated, lateNotice, places, tooFew } from "./summary.js";

export function lobby(root, seat) {
  const problem = h("p", { class: "problem", role: "alert" });
  const [title, content] = [h("h1"), h("div")];
  const picker = languagePicker(() => send("here", { language: language() })());
  const page = h("div", { class: "lobby panel", hidden: true }, h("header", {}, title, picker), content, problem);
  let latest, copied;
  root.replaceChildren(page);
  scrollTo(0, 0);

  function notify(text) {
    problem.textContent = text ?? "";
    if (!text) return;
    page.hidden = false;
    problem.scrollIntoView({ block: "nearest" });
  }

  const send = (verb, body) => () => {
    notify(null);
    seat.leaving = verb === "leave";
    seat.post(verb, body).catch((error) => notify(wordsFor(error)));
  };

  async function copy() {
    content.querySelector(".share input").select();
    // Browsers offer the clipboard only over HTTPS and on localhost.
    copied = await (navigator.clipboard?.writeText(location.href).then(() => true, () => false) ?? document.execCommand("copy"));
    show(latest);
  }

  function seatControl(index) {
    const { names, held, gone, short, host, hostAway, seat: me, shuffle } = latest;
    const name = names[index] ?? held[index];
    const act = (label, spoken, verb, more) => button(label, send(verb, { seat: index, ...more }), { "aria-label": spoken });
    if (shuffle || index === me) return null;
    if (!name) return act(t("Sit here"), t("Sit in seat {number}", { number: index + 1 }), "sit");
    if (me !== host && !hostAway) return null;
    if (held[index] || [...gone, ...short].includes(index)) return act(t("Free the seat"), t("Free the seat: {name}", { name }), "free");
    return names.length > 2 && act(t("Swap"), t("Swap seats with {name}", { name }), "sit", { swap: true });
  }

  function controls(room) {
    const { names, held, short, bots, host, seat: me, hostAway, shuffle } = room;
    if (shuffle) return h("p", { role: "status" }, t("Shuffling…"), " ", lateNotice(room));
    const name = isolated(names[host]);
    const full = isFull(room);
    return [
      short.length > 0 && h("p", { class: "problem" }, tooFew(short.map((index) => names[index] ?? held[index]))),
      me !== host && h("p", { role: "status" },
        hostAway ? t("{name} is away. You can start as the host.", { name }) : t("Waiting for {name} to start.", { name })),
      (me === host || hostAway) && [
        button(t("Start"), (full || bots) && send("start"), { class: "primary" }),
        !full && button(t("Fill with bots"), send("fill", { bots: !bots }), { "aria-pressed": bots }),
      ],
      button(t("Leave the room"), send("leave")),
    ];
  }

  async function show(room) {
    latest = room;
    const ruleset = await rulesetOf(room);
    if (room !== latest) return;
    page.hidden = false;
    redraw(title, [h("small", {}, t("Room code")), h("span", { class: "code" }, seat.code)]);
    redraw(content, [
      h("div", { class: "share" },
        h("input", { readonly: true, value: location.href, dir: "ltr", "aria-label": t("Link to this room") }),
        button(copied ? t("Copied") : t("Copy link"), copy, { "data-key": "copy" })),
      ...game(room, ruleset),
      h("h3", { role: "status" }, headcount(room)),
      places(room, seatControl),
      h("p", { role: "status", "data-key": "declined" }, declined(room)),
      ...houseRules(room, ruleset, content.querySelector("details")),
      costs(room, room.balance),
      h("footer", { class: "controls" }, controls(room)),
    ]);
  }

  return { show, notify };
}
