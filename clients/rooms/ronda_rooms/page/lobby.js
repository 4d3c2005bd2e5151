// A room before its match: the code to share, who has come, and the host's buttons.

import { button, h, redraw } from "./dom.js";
import { spelled } from "./words.js";

export const botName = (seat) => `Bot ${seat + 1}`;

export function lobby(root, seat) {
  const problem = h("p", { class: "problem", role: "alert" });
  const content = h("div");
  const link = h("input", { readonly: true, value: location.href, "aria-label": "Link to this room" });
  const copy = button("Copy link", async () => {
    link.select();
    // Browsers offer the clipboard only over HTTPS and on localhost.
    const copied = await (navigator.clipboard?.writeText(link.value).then(() => true, () => false) ?? document.execCommand("copy"));
    if (copied) copy.textContent = "Copied";
  });
  const page = h("div", { class: "lobby panel", hidden: true },
    h("h1", {}, h("small", {}, "Room code "), h("span", { class: "code" }, seat.code)),
    h("div", { class: "share" }, link, copy),
    content,
    problem);
  root.replaceChildren(page);
  scrollTo(0, 0);

  function notify(text) {
    problem.textContent = text ?? "";
    if (text) page.hidden = false;
  }

  const send = (verb, body) => () => {
    notify(null);
    seat.left = verb === "leave";
    seat.post(verb, body).catch((error) => notify(error.message));
  };

  function show({ names, bots, host, seat: me, settings }) {
    page.hidden = false;
    const people = names.filter(Boolean).length;
    const full = people === names.length;
    const place = (name, index) =>
      h("li", { class: name ? "taken" : null },
        h("bdi", {}, name ?? (bots ? botName(index) : "Empty")),
        h("small", {}, [index === me && "you", index === host && "host"].filter(Boolean).join(", ")),
        !name && button("Sit here", send("sit", { seat: index }), { "aria-label": `Sit in seat ${index + 1}` }));
    const clock = settings.turnSeconds ? `${settings.turnSeconds} seconds a move` : "no clock";
    redraw(content, [
      h("h2", { role: "status" }, `${people} of ${names.length} players`),
      h("p", { class: "quiet" }, `${spelled(settings.ruleset)}, ${clock}.`, names.length > 3 && " In team games, partners sit opposite."),
      h("ol", { class: "places" }, names.map(place)),
      h("details", { open: content.querySelector("details")?.open },
        h("summary", {}, "House rules"),
        h("p", { class: "quiet" }, Object.entries(settings.options).map(([name, value]) => `${spelled(name)}: ${value}`).join(" · "))),
      h("footer", {},
        me === host
          ? [button("Start", (full || bots) && send("start"), { class: "primary" }),
            !full && button("Fill with bots", send("fill", { bots: !bots }), { "aria-pressed": bots })]
          : h("p", {}, "Waiting for ", h("bdi", {}, names[host]), " to start."),
        button("Leave", send("leave"))),
    ]);
  }

  return { show, notify };
}
