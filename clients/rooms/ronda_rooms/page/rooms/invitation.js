// What a room's link shows to someone who is not sitting in it in this tab. It follows the room.

import { button, h, redraw } from "../dom.js";
import { languagePicker, t } from "../language.js";
import { drawShare as drawToken } from "../ronda.js";
import { field } from "../setup.js";
import { downloadRecord, goOnFrom, persist, preview, roomPath, rulesetOf, wordsFor } from "./api.js";
import { nameInput } from "./home.js";
import { Seat, purse, takeSeat } from "./seat.js";
import { backTo, cancelled, costs, game, headcount, houseRules, isFull, isolated, places, points } from "./summary.js";

function whyClosed(room) {
  const { phase, names, result } = room;
  if (room.cancelled) return cancelled();
  if (names[result?.resigned]) return t("{name} resigned.", { name: isolated(names[result.resigned]) });
  if (result?.reason === "END_REASON_DESERTION") return t("This match ended because a player left.");
  if (phase === "over") return t("This match is over.");
  if (phase === "playing") return t("This match has already started.");
  return isFull(room) ? t("This room is full.") : null;
}

/** This browser's seats in the match before, for which this room holds a place. */
async function expectedIn({ code, held }) {
  const named = Seat.remembered().filter(({ name }) => held.includes(name));
  const earlier = await Promise.all(named.map((seat) => preview(seat.code).catch(() => null)));
  return named.filter((_, index) => earlier[index]?.nextCode === code);
}

/** Resolves with the seat that the player takes or takes back, or with a spectator's. */
export function invitation(root, code) {
  const token = drawToken();
  const problem = h("p", { class: "problem", role: "alert" });
  const notify = (text) => (problem.textContent = text ?? "");
  const complain = (error) => notify(wordsFor(error));
  const name = nameInput();
  const [title, content, footer, submit, nameField] = [h("h1"), h("div"), h("footer"), h("button"), field(" ", name)];
  // The form is never drawn again, so a name that is being typed keeps its focus.
  const form = h("form", { class: "joining", hidden: true }, nameField, submit);
  const header = h("header", { hidden: true }, title, languagePicker(() => draw()));
  const page = h("div", { class: "lobby panel", oninput: () => notify(null) }, header, content, form, problem, footer);
  root.replaceChildren(page);
  let room, balance, seated;

  form.onsubmit = (event) => {
    event.preventDefault();
    const own = Seat.remembered(code).find((seat) => seat.name === name.value.trim());
    if (own) return seated(own);
    takeSeat(roomPath(code, "/join"), token, { name: name.value }).then(seated, complain);
  };

  async function draw() {
    const [ruleset, expected] = await Promise.all([rulesetOf(room), expectedIn(room)]);
    const mine = Seat.remembered(code);
    const closed = whyClosed(room);
    // While a seat is free, a second tab may be a second player, so the page asks, and goes on asking.
    if (mine.length === 1 && closed && header.hidden) return seated(mine[0]);
    // Taking a held seat may start the match, so its player is shown the costs even at a full table.
    const open = !closed || expected.length > 0;
    const { entryCost } = room.settings;
    const primary = (label, act) => button(label, act, { class: "primary" });
    const as = (seat) => t("Continue as {name}", { name: isolated(seat.name) });
    // The link that was shared is the first room's, however often the group plays again.
    const later = Seat.remembered().filter((seat) => seat.after.includes(code));
    title.textContent = t("{name}'s room", { name: isolated(room.names[room.host]) });
    redraw(content, [
      h("div", { class: "returns" },
        mine.map((seat) => primary(as(seat), () => seated(seat))),
        expected.map((seat) => primary(entryCost ? `${as(seat)} · ${points(entryCost)}` : as(seat), () => seat.again().then(seated, complain))),
        later.map((seat) => primary(backTo(seat), () => seated(seat))),
        room.nextCode && !later.length && primary(t("Go to the new match"), () => goOnFrom(room).catch(complain))),
      ...game(room, ruleset),
      h("h3", { role: "status" }, open ? headcount(room) : closed),
      places(room),
      ...houseRules(room, ruleset, content.querySelector("details")),
      open && costs(room, balance),
    ]);
    [header.hidden, form.hidden] = [false, Boolean(closed)];
    nameField.firstChild.textContent = t("Your name");
    submit.textContent = entryCost ? t("Join for {cost}", { cost: points(entryCost) }) : t("Join");
    submit.classList.toggle("primary", !mine.length && !expected.length);
    redraw(footer, [
      room.phase === "playing" && primary(t("Watch"), () => seated(new Seat({ code }))),
      room.result && button(t("Download record"), () => downloadRecord(code).catch(complain)),
      button(t("New room"), () => location.assign(location.pathname)),
    ]);
  }

  async function follow() {
    ({ balance } = await persist("purse", notify, { token: purse }));
    for await ({ room } of new Seat({ code }).follow(notify)) {
      if (!page.isConnected) return;
      await draw();
    }
  }

  return new Promise((resolve, reject) => {
    seated = resolve;
    follow().catch(reject);
  });
}
