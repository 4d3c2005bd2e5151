// What a room's link shows to someone who is not sitting in it in this tab.

import { button, h } from "../dom.js";
import { languagePicker, t } from "../language.js";
import { drawShare as drawToken } from "../ronda.js";
import { field } from "../setup.js";
import { downloadRecord, persist, roomPath, rulesetOf, wordsFor } from "./api.js";
import { nameInput } from "./home.js";
import { Seat, purse, takeSeat } from "./seat.js";
import { backTo, costs, game, headcount, houseRules, isolated, places, points } from "./summary.js";

function whyClosed({ phase, names, result }) {
  if (names[result?.resigned]) return t("{name} resigned.", { name: isolated(names[result.resigned]) });
  if (result?.reason === "END_REASON_DESERTION") return t("This match ended because a player left.");
  if (phase === "over") return t("This match is over.");
  if (phase === "playing") return t("This match has already started.");
  return names.includes(null) ? null : t("This room is full.");
}

/** Resolves with the seat that the player takes, or takes back. */
export function invitation(root, code) {
  const token = drawToken();
  const problem = h("p", { class: "problem", role: "alert" });
  const notify = (text) => (problem.textContent = text ?? "");
  const complain = (error) => notify(wordsFor(error));
  const name = nameInput();
  root.replaceChildren(h("div", { class: "lobby panel" }, problem));

  return new Promise((seated, failed) => {
    async function join(event) {
      event.preventDefault();
      const own = Seat.remembered(code).find((seat) => seat.name === name.value.trim());
      if (own) return seated(own);
      await takeSeat(roomPath(code, "/join"), token, { name: name.value }).then(seated, (error) => {
        complain(error);
        if (!error.reason.includes("NAME")) redraw();
      });
    }

    async function draw() {
      const [{ room }, { balance }] = await Promise.all([persist(roomPath(code, "/preview"), notify), persist("purse", notify, { token: purse })]);
      const mine = Seat.remembered(code);
      const closed = whyClosed(room);
      // While a seat is free, a second tab may be a second player, so the page asks.
      if (mine.length === 1 && closed) return seated(mine[0]);
      const ruleset = await rulesetOf(room);
      const { entryCost } = room.settings;
      const resume = (seat) => button(t("Continue as {name}", { name: isolated(seat.name || "…") }), () => seated(seat), { class: "primary" });
      // The link that was shared is the first room's, however often the group plays again.
      const later = Seat.remembered().filter((seat) => seat.after.includes(code));
      const goOn = (seat) => button(backTo(seat), () => seated(seat), { class: "primary" });
      root.replaceChildren(h("div", { class: "lobby panel", oninput: () => notify(null) },
        h("header", {}, h("h1", {}, t("{name}'s room", { name: isolated(room.names[room.host]) })), languagePicker(redraw)),
        h("div", { class: "returns" }, mine.map(resume), later.map(goOn)),
        game(room, ruleset),
        h("h3", { role: "status" }, closed ?? headcount(room)),
        places(room),
        houseRules(room, ruleset),
        !room.result && costs(room, balance),
        !closed && h("form", { class: "joining", onsubmit: join },
          field(t("Your name"), name),
          h("button", { class: mine.length ? null : "primary" }, entryCost ? t("Join for {cost}", { cost: points(entryCost) }) : t("Join"))),
        problem,
        h("footer", {},
          room.result && button(t("Download record"), () => downloadRecord(code).catch(complain), { class: "primary" }),
          button(t("New room"), () => location.assign(location.pathname)))));
    }
    const redraw = () => draw().catch(failed);
    redraw();
  });
}
