// A room's match: feeds the table with this seat's updates, and sends its moves.

import { h } from "./dom.js";
import { botName } from "./lobby.js";
import { randomHex } from "./seat.js";
import { Table } from "./table.js";

export function match(root, seat, { names }) {
  let revision, deadline, arrived;

  async function onMove(move) {
    const made = await seat.post("moves", { move, revision, requestId: randomHex(12) });
    // Until the move's own update comes, the table would offer the same turn again.
    while (revision < made.revision) await new Promise((resolve) => (arrived = resolve));
  }

  async function download() {
    try {
      const file = new Blob([JSON.stringify(await seat.get("/record"))], { type: "application/json" });
      h("a", { href: URL.createObjectURL(file), download: `ronda-${seat.code}.json` }).click();
      table.notify(null);
    } catch (error) {
      table.notify(error.message);
    }
  }

  const table = new Table(root, { onMove, onAgain: () => location.assign(location.pathname), againLabel: "New room" });
  // Isolated, so that a name in Arabic does not reorder the sentence around it.
  table.setNames(names.map((name, index) => (name ? `\u2068${name}\u2069` : botName(index))));
  scrollTo(0, 0);

  const clock = h("b", { class: "clock", role: "timer", "aria-label": "Time left for your move" });
  root.querySelector(".scores").after(clock);
  function tick() {
    const left = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    clock.textContent = deadline ? `${left} s` : "";
    clock.classList.toggle("short", Boolean(deadline) && left <= 5);
  }
  setInterval(tick, 250);

  function show({ room, updates }) {
    for (const update of updates) {
      revision = update.public.revision;
      table.show(update);
    }
    arrived?.();
    deadline = room.secondsLeft === null ? null : performance.now() + room.secondsLeft * 1000;
    tick();
    if (room.phase === "over") table.addTool("Download record", download);
  }

  return { show, notify: (text) => table.notify(text) };
}
