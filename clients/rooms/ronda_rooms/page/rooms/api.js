// Calls the rooms backend, and puts its refusals in a player's words.

import { h } from "../dom.js";
import { language, t } from "../language.js";
import { explain } from "../trouble.js";
import { cancelled, listOf, tooFew } from "./summary.js";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 2000;
const TRIES = 8;
const PATIENCE_MS = 9000;

const REFUSALS = {
  NO_SUCH_ROOM: () => t("No room has that code. It may have closed."),
  ROOM_FULL: () => t("This room is full."),
  ALREADY_STARTED: () => t("This match has already started."),
  ALREADY_LEFT: () => t("You have left this match."),
  NAME_TAKEN: () => t("That name is taken at this table. Choose another."),
  INVALID_NAME: () => t("Write a name of 1 to 24 characters."),
  SEAT_TAKEN: () => t("Someone has just taken that seat."),
  SEATS_EMPTY: () => t("Wait for more players, or fill the seats with bots."),
  NOT_HOST: () => t("Only the host can do that."),
  NOT_ENOUGH_MP: ({ names }) => tooFew(names),
  PLAYER_GONE: ({ names }) => t("No longer here: {names}. Wait, or free the seat.", { names: listOf(names) }),
  SEAT_HELD: ({ names }) => t("No answer yet: {names}. Wait, or free the seat.", { names: listOf(names) }),
  MATCH_CANCELLED: cancelled,
  TOO_MANY_ROOMS: () => t("Every room is in use. Try again later."),
  MATCH_TOO_LONG: () => t("This match is too long. Resign to end it."),
  REFEREE_UNAVAILABLE: () => t("The referee is not answering."),
  DATABASE_UNAVAILABLE: () => t("The server is busy."),
};

export const wordsFor = (error) => REFUSALS[error.reason]?.(error) ?? explain(error);
export const reconnecting = (error) => `${wordsFor(error)} ${t("Reconnecting…")}`;
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Sends a request until it is answered. The backend counts a repeat once. */
export async function call(path, { token, body, tries = TRIES, waitMs = PATIENCE_MS, onRetry } = {}) {
  for (let attempt = 1; ; attempt++) {
    let status = 503;
    let reply = { reason: "NETWORK" };
    try {
      const response = await fetch(`api/${path}`, {
        method: body ? "POST" : "GET",
        headers: token ? { authorization: `Bearer ${token}` } : {},
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(waitMs),
      });
      reply = await response.json();
      status = response.status;
      if (response.ok) return reply;
    } catch {
      // No answer, or a proxy's error page: `reply` already says so.
    }
    const { reason, names, detail = reason, message = REFUSALS[reason]?.(reply) ?? detail } = reply;
    const passing = status >= 500 && reason !== "TOO_MANY_ROOMS";
    const error = Object.assign(new Error(message), { reason, detail, names, passing });
    if (!passing || attempt >= tries) throw error;
    onRetry?.(error);
    await sleep(Math.min(FIRST_PAUSE_MS * attempt, LONGEST_PAUSE_MS));
  }
}

/** Keeps trying, and tells `notify` while it does. */
export function persist(path, notify, options) {
  let told = false;
  const onRetry = (error) => {
    told = true;
    notify(reconnecting(error));
  };
  return call(path, { ...options, tries: Infinity, onRetry }).finally(() => told && notify(null));
}

export const roomPath = (code, rest) => `rooms/${encodeURIComponent(code)}${rest}`;

export const preview = async (code) => (await call(roomPath(code, "/preview"))).room;

/** Goes to the latest of the rematches that followed a room. */
export async function goOnFrom(room) {
  while (room.nextCode) room = await preview(room.nextCode);
  location.hash = room.code;
}

const lists = {};
/** Every ruleset, in the player's language. */
export async function rulesets(notify = () => {}) {
  return (await (lists[language()] ??= persist(`rulesets?language=${language()}`, notify))).rulesets;
}

export const rulesetOf = async ({ settings }) => (await rulesets()).find(({ name }) => name === settings.ruleset);

export async function downloadRecord(code) {
  const record = await call(roomPath(code, `/story?language=${language()}`));
  const file = new Blob([JSON.stringify(record)], { type: "application/json" });
  h("a", { href: URL.createObjectURL(file), download: `ronda-${code}.json` }).click();
}
