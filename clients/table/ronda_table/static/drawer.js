// The requests and replies behind the latest moves, each ready to be sent again with curl.

import { button, h } from "./dom.js";
import { t } from "./language.js";
import { read } from "./reader.js";
import { kindOf } from "./words.js";

const MOST_EXCHANGES = 60;

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function asCurl({ url, request, keyed }) {
  return [
    `curl -sS ${quoted(url)}`,
    // The key itself never goes to the screen or the clipboard.
    keyed && '-H "authorization: Bearer $API_KEY"',
    request && "-H 'content-type: application/json'",
    request && `--data-raw ${quoted(JSON.stringify(request))}`,
  ].filter(Boolean).join(" \\\n  ");
}

function body(exchange) {
  const command = h("pre", { tabindex: 0 }, asCurl(exchange));
  const outcome = h("span", { role: "status" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(command.textContent);
      outcome.textContent = t("Copied.");
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(command);
      outcome.textContent = t("Selected: copy it with your keyboard or menu.");
    }
  }
  const json = (value) => h("pre", { tabindex: 0 }, JSON.stringify(value, null, 2));
  return [
    button(t("Copy as curl"), copy), " ", outcome, command,
    ...(exchange.request ? [h("h3", {}, t("Request")), json(exchange.request)] : []),
    h("h3", {}, t("Reply")), exchange.status ? json(exchange.reply) : h("p", {}, t("No answer came.")),
  ];
}

function entry(exchange) {
  const { method, url, request, status } = exchange;
  const summary = [
    `${method} ${new URL(url).pathname}`,
    request?.seat !== undefined && `seat ${request.seat}`,
    request?.move && kindOf(request.move)[0],
    status || "no answer",
  ];
  // Filled when first opened: most entries never are.
  const fill = ({ target }) => target.childElementCount === 1 && target.append(...body(exchange));
  return h("details", { ontoggle: fill },
    h("summary", { class: status === 200 ? null : "refused" }, h("code", {}, summary.filter(Boolean).join(" · "))));
}

/** Gives `{record(exchange), open()}`. */
export function requestDrawer() {
  const entries = h("div", { dir: "ltr" });
  const about = () =>
    h("p", {},
      t("Newest first. A reply holds every seat's hand, so between people a backend makes these calls."), " ",
      h("a", { href: "docs", target: "_blank" }, t("API reference")));
  return {
    record(exchange) {
      entries.prepend(entry(exchange));
      // What is being read stays.
      while (!entries.isConnected && entries.childElementCount > MOST_EXCHANGES) entries.lastChild.remove();
    },
    open: () => read(t("Requests"), [about(), entries], "drawer"),
  };
}
