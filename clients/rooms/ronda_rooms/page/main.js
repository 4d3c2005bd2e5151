// The table's page as a room: look before joining, wait in the lobby, play or watch, and play again.

import { h } from "./dom.js";
import { addLabels, language, setLanguage } from "./language.js";
import { home } from "./rooms/home.js";
import { invitation } from "./rooms/invitation.js";
import { lobby } from "./rooms/lobby.js";
import { match } from "./rooms/match.js";
import { Seat } from "./rooms/seat.js";
import { giveShare } from "./rooms/shuffle.js";
import { codeIn } from "./rooms/summary.js";

const root = document.getElementById("app");

async function attend(seat) {
  history.replaceState(null, "", `#${seat.code}`);
  seat.keepInTab();
  const waiting = lobby(root, seat);
  let playing;
  const notify = (text) => (playing ?? waiting).notify(text);
  if (seat.token) await seat.persist("/here", notify, { language: language() });
  for await (const reply of seat.follow(notify)) {
    if (reply.room.phase === "lobby") {
      giveShare(seat, reply.room);
      waiting.show(reply.room);
    } else {
      await (playing ??= match(root, seat, reply.room)).show(reply);
    }
  }
}

addLabels((code) => `assets/rooms/${code}.json`);
await Promise.all([
  setLanguage(),
  new Promise((onload) => {
    document.head.append(h("link", { rel: "stylesheet", href: "assets/rooms/rooms.css", onload, onerror: onload }));
  }),
]);
addEventListener("hashchange", () => location.reload());

let trouble;
for (;;) {
  const code = codeIn(location.hash);
  let seat = code && Seat.ofTab(code);
  try {
    seat ||= await (code ? invitation(root, code) : home(root, trouble));
    await attend(seat);
    break;
  } catch (error) {
    if (!error.reason) throw error;
    for (const gone of seat ? [seat] : Seat.remembered(code)) gone.forget();
    // A player whose seat the host has freed is invited again.
    if (error.reason === "NOT_SEATED" && !seat?.leaving) continue;
    // A result stays to be read after its room has closed.
    if (root.querySelector(".result")) break;
    trouble = seat?.leaving ? null : error;
    history.replaceState(null, "", location.pathname);
  }
}
