// Creating a room, or joining one by its code.

import { button, h } from "./dom.js";
import { Seat, call, randomHex } from "./seat.js";
import { field, setupForm } from "./setup.js";
import { keep, recall } from "./store.js";

const CLOCKS = { 15: "15 seconds", 30: "30 seconds", 60: "1 minute", 180: "3 minutes", 0: "No clock" };

/** Resolves with the seat that the player takes. */
export async function welcome(root, invitedTo, trouble) {
  let seated;
  const taken = new Promise((resolve) => (seated = resolve));
  const token = randomHex(32);
  const problem = h("p", { class: "problem", role: "alert" }, trouble);
  const name = h("input", { name: "name", required: true, value: recall("name"), maxlength: 24, autocomplete: "nickname", dir: "auto" });
  const code = h("input", { name: "code", required: true, value: invitedTo, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });

  const onsubmit = (request) => async (event) => {
    event.preventDefault();
    if (!name.reportValidity()) return;
    page.inert = true;
    try {
      const { room } = await request();
      keep("name", name.value);
      seated(new Seat({ code: room.code, token }));
    } catch (error) {
      problem.textContent = error.message;
      problem.scrollIntoView({ block: "nearest" });
    }
    page.inert = false;
  };
  const join = () => {
    const typed = code.value.split("#").at(-1).toUpperCase().replace(/[^A-Z0-9]/g, "");
    return new Seat({ code: typed || "-", token }).post("join", { name: name.value });
  };

  const last = Seat.recall("localStorage");
  const page = h("div", { class: "welcome panel" },
    h("header", {},
      h("div", {}, h("h1", {}, "Ronda"), h("p", {}, "Moroccan card games, with friends.")),
      last && button(`Back to room ${last.code}`, () => seated(last))),
    h("form", { class: "joining", onsubmit: onsubmit(join) },
      field("Your name", name), field("Room code", code),
      h("button", { class: invitedTo ? "primary" : null }, "Join")),
    problem);
  root.replaceChildren(page);

  const onRetry = (error) => (problem.textContent = `${error.message} Reconnecting…`);
  const setup = setupForm((await call("rulesets", { tries: Infinity, onRetry })).rulesets);
  problem.textContent = trouble;
  const clock = h("select", { name: "clock" },
    Object.entries(CLOCKS).map(([value, text]) => h("option", { value, selected: value === "30" }, text)));
  setup.element.querySelector(".fields").append(field("Time for a move", clock));
  const create = () => {
    const settings = { ...setup.value(), turnSeconds: Number(clock.value) };
    return call("rooms", { token, body: { name: name.value, settings } });
  };
  page.append(h("details", { class: "creating", open: !invitedTo },
    h("summary", {}, "Or open a new room"),
    h("form", { onsubmit: onsubmit(create) },
      setup.element,
      h("footer", {}, h("button", { class: "primary" }, "Create room")))));
  return taken;
}
