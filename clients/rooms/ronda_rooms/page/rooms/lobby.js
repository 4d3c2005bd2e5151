// A room before its match: the code to share, who has come, and the host's buttons.

import { button, h, redraw } from "../dom.js";
import { language, languagePicker, t } from "../language.js";
import { rulesetOf, wordsFor } from "./api.js";
import { costs, game, headcount, houseRules, isolated, lateNotice, places } from "./summary.js";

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

  function controls({ names, bots, host, seat: me, hostAway, shuffle }) {
    if (shuffle) return h("p", { role: "status" }, t("Shuffling…"), " ", lateNotice(latest));
    const name = isolated(names[host]);
    const full = !names.includes(null);
    return [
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
    const sit = (index) => button(t("Sit here"), send("sit", { seat: index }), { "aria-label": t("Sit in seat {number}", { number: index + 1 }) });
    redraw(title, [h("small", {}, t("Room code")), h("span", { class: "code" }, seat.code)]);
    redraw(content, [
      h("div", { class: "share" },
        h("input", { readonly: true, value: location.href, dir: "ltr", "aria-label": t("Link to this room") }),
        button(copied ? t("Copied") : t("Copy link"), copy, { "data-key": "copy" })),
      ...game(room, ruleset),
      h("h3", { role: "status" }, headcount(room)),
      places(room, sit),
      ...houseRules(room, ruleset, content.querySelector("details")),
      costs(room, room.balance),
      h("footer", { class: "controls" }, controls(room)),
    ]);
  }

  return { show, notify };
}
