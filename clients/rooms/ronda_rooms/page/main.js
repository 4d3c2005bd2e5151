// The table's page as a room: take a seat, wait in the lobby, play.

import { h } from "./dom.js";
import { lobby } from "./lobby.js";
import { match } from "./match.js";
import { Seat } from "./seat.js";
import { welcome } from "./welcome.js";

const root = document.getElementById("app");
const codeInLink = () => location.hash.slice(1).toUpperCase();

async function attend(seat) {
  history.replaceState(null, "", `#${seat.code}`);
  seat.remember();
  const waiting = lobby(root, seat);
  let playing;
  for await (const reply of seat.follow((text) => (playing ?? waiting).notify(text))) {
    if (reply.room.phase === "lobby") waiting.show(reply.room);
    else (playing ??= match(root, seat, reply.room)).show(reply);
  }
}

await new Promise((onload) => {
  document.head.append(h("link", { rel: "stylesheet", href: "assets/rooms.css", onload, onerror: onload }));
});
addEventListener("hashchange", () => location.reload());

let seat = Seat.recall();
let problem = "";
for (;;) {
  if (seat?.code !== codeInLink()) seat = await welcome(root, codeInLink(), problem);
  try {
    await attend(seat);
    break;
  } catch (error) {
    if (!error.reason) throw error;
    // The room has closed, or the player has left it.
    problem = error.reason === "NOT_SEATED" || seat.left ? "" : error.message;
    seat.forget();
    seat = null;
    history.replaceState(null, "", location.pathname);
  }
}
