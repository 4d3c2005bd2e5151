// The first page: open a room, look one up by its code, or go back to one.

import { button, h } from "../dom.js";
import { languagePicker, t } from "../language.js";
import { drawShare as drawToken } from "../ronda.js";
import { field, setupForm } from "../setup.js";
import { keep, recall } from "../store.js";
import { persist, rulesets, wordsFor } from "./api.js";
import { Seat, purse, takeSeat } from "./seat.js";
import { backTo, codeIn, points } from "./summary.js";

const CLOCKS = [15, 30, 60, 180, 0];
const MOST_ROOMS_SHOWN = 4;

export function nameInput() {
  return h("input", { name: "name", required: true, value: recall("name", "localStorage"), maxlength: 24, autocomplete: "nickname", dir: "auto" });
}

/** Resolves with the seat that the player takes. */
export function home(root, trouble) {
  const token = drawToken();
  const problem = h("p", { class: "problem", role: "alert" });
  const notify = (text) => (problem.textContent = text ?? "");
  const name = nameInput();
  const code = h("input", { name: "code", required: true, dir: "ltr", autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
  const entry = h("input", { name: "entry", type: "number", required: true, min: 0, value: 0 });
  const creating = h("form", { class: "creating" });
  let setup, clock;

  function lookUp(event) {
    event.preventDefault();
    if (name.value) keep("name", name.value, "localStorage");
    location.hash = codeIn(code.value);
  }

  name.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) (code.value ? code.form : creating).requestSubmit();
  };

  return new Promise((seated) => {
    creating.onsubmit = async (event) => {
      event.preventDefault();
      if (!setup || !name.reportValidity()) return;
      const settings = { ...setup.value(), turnSeconds: Number(clock.value), entryCost: Number(entry.value) };
      creating.inert = true;
      await takeSeat("rooms", token, { name: name.value, settings }).then(seated, (error) => {
        creating.inert = false;
        if (setup.complain(error)) return;
        notify(wordsFor(error));
        problem.scrollIntoView({ block: "nearest" });
      });
    };

    const back = (seat) => button(backTo(seat), () => seated(seat));

    async function draw() {
      notify(trouble && wordsFor(trouble));
      root.replaceChildren(h("div", { class: "welcome panel", oninput: () => notify(null) },
        h("header", {},
          h("div", {}, h("h1", {}, t("Ronda")), h("p", {}, t("Moroccan card games, with friends."))),
          languagePicker(draw)),
        h("div", { class: "returns" }, Seat.remembered().slice(0, MOST_ROOMS_SHOWN).map(back)),
        field(t("Your name"), name),
        h("form", { class: "joining", onsubmit: lookUp }, field(t("Room code"), code), h("button", {}, t("See the room"))),
        problem,
        creating));
      const [list, { balance, hostingCost }] = await Promise.all([rulesets(notify), persist("purse", notify, { token: purse })]);
      entry.max = Math.max(0, balance - hostingCost);
      setup = setupForm(list, setup?.value());
      const chosen = Number(clock?.value ?? 30);
      clock = h("select", { name: "clock" }, CLOCKS.map((seconds) =>
        h("option", { value: seconds, selected: seconds === chosen }, seconds ? t("{seconds} s", { seconds }) : t("No clock"))));
      creating.replaceChildren(
        h("h2", {}, t("Or open a new room")),
        setup.element,
        h("div", { class: "fields" },
          field(t("Time for a move"), clock),
          field(`${t("Entry cost")} (MP)`, entry, t("Your purse: {balance}.", { balance: points(balance) }))),
        h("footer", {},
          h("button", { class: "primary" }, t("Create room")),
          hostingCost > 0 && h("b", {}, t("Hosting: {cost}, paid by the host.", { cost: points(hostingCost) }))));
    }
    draw();
  });
}
