// Calls the referee until it answers. Every call is a pure function of its request, so sending
// one again is always safe.

import { h, sleep } from "./dom.js";
import { t } from "./language.js";
import { RondaClient } from "./ronda.js";
import { field } from "./setup.js";
import { keep, recall } from "./store.js";
import { explain } from "./trouble.js";

const PASSING_STATUSES = [0, 408, 429, 502, 503, 504];
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4000;

function mayPass(name, { status, reason }) {
  // A review that ran out of time would only do so again.
  const tooSlow = name === "reviewMatch" && (reason === "TIMEOUT" || status === 504);
  // A state that is too new is rebuilt from its moves, with no need to wait for a newer replica.
  return PASSING_STATUSES.includes(status) && !tooSlow && reason !== "STATE_TOO_NEW";
}

function askForKey(refused) {
  const input = h("input", { name: "key", type: "password", required: true, pattern: "[ -~]+", autocomplete: "off" });
  const form = h("form", {},
    h("h2", { id: "key-title" }, t("This server needs an API key")),
    h("p", { class: "problem", role: "alert" }, refused && t("That key was not accepted.")),
    field(t("API key"), input, t("Ask whoever runs the server. The key is kept in this tab only.")),
    h("button", { class: "primary" }, t("Use this key")));
  // Nothing can go on without a key, so the dialog cannot be dismissed.
  const dialog = h("dialog", { class: "panel", "aria-labelledby": "key-title", onclose: () => dialog.isConnected && dialog.showModal() }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      dialog.remove();
      resolve(input.value);
    };
  });
}

/** Gives `call(name, request, {notify, signal})`. `notify` is told why an answer is late. */
export function connect(onExchange, fetch) {
  let apiKey = recall("key") ?? undefined;
  let asking;

  return async function call(name, request, { notify, signal }) {
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      const client = new RondaClient({
        apiKey,
        fetch,
        retries: 0,
        onExchange: (exchange) => onExchange({ ...exchange, keyed: Boolean(apiKey) }),
      });
      try {
        const reply = await client[name](request, { signal });
        signal?.throwIfAborted();
        notify(null);
        return reply;
      } catch (error) {
        signal?.throwIfAborted();
        if (error.reason === "UNAUTHENTICATED") {
          notify(null);
          // Calls that are refused together share one dialog.
          apiKey = await (asking ??= askForKey(Boolean(apiKey)));
          asking = null;
          keep("key", apiKey);
        } else if (mayPass(name, error)) {
          notify(`${explain(error)} ${t("Nothing is lost. Trying again…")}`);
          await sleep(Math.max(pause, error.retryAfterMs ?? 0));
        } else {
          notify(null);
          throw error;
        }
      }
    }
  };
}
