// Refusals and failures in a player's words. An error's `detail` is for programmers, and is never shown.

import { t } from "./language.js";

const FAILURES = {
  NETWORK: "The server cannot be reached.",
  NOT_LOADED: "The table did not load. Reload to try again.",
  TIMEOUT: "The server is not answering.",
  BAD_REPLY: "Something other than the referee answered.",
  OVERLOADED: "The server is busy.",
  SHUTTING_DOWN: "The server is restarting.",
  STATE_TOO_NEW: "The server is being updated.",
  STATE_KEY_UNKNOWN: "This match cannot go on: the server no longer has its key.",
  STATE_INVALID: "This match cannot go on: its saved state is damaged.",
};
// For a host that does not ask the referee to narrate.
const LATE = ["NOT_YOUR_TURN", "CARD_NOT_ON_TABLE", "STALE_MOVE", "STALE_REVISION", "MATCH_OVER"];

export function explain(error) {
  const { reason, message, detail, requestId } = error;
  if (reason in FAILURES) return t(FAILURES[reason]);
  if (reason === "INTERNAL") return t("The server failed (request {requestId}).", { requestId });
  if (reason && message && message !== detail) return message;
  if (LATE.includes(reason)) return t("Too late: the match has moved on.");
  console.warn(error);
  return reason ? t("The server refused that.") : t("Something went wrong.");
}
