// What a browser remembers (its purse, its name and its seats), and one seat's line to its room.

import { language } from "../language.js";
import { drawShare as drawSecret } from "../ronda.js";
import { keep, recall, recallAll } from "../store.js";
import { call, persist, reconnecting, roomPath, sleep } from "./api.js";

// A line that has died says nothing, so only a reply that is due can show that it is alive.
const WAIT_SECONDS = 6;
const PROBE_MS = 3000;
const AFTER_END_MS = 10 * 60_000;
const REMEMBERED_MS = 2 * 24 * 3_600_000;
const LOG_PAGE = 100;

export const purse = recall("purse", "localStorage") ?? drawSecret();
keep("purse", purse, "localStorage");

/** Creates or joins a room, and gives the seat. */
export async function takeSeat(path, token, body) {
  const { room } = await call(path, { token, body: { ...body, purse, language: language(), givesShare: true } });
  keep("name", body.name, "localStorage");
  return new Seat({ code: room.code, token, name: room.names[room.seat] }).remember();
}

export class Seat {
  /** Without a `token` it is a spectator's. `secret` is never sent: the seat's shares come from it.
   * `held` is what it saw before a deal. `after` lists the rooms in which its group played before. */
  constructor({ code, token, name = "", secret = drawSecret(), takenAt = Date.now(), held, after = [] }) {
    Object.assign(this, { code, token, name, secret, takenAt, held, after });
  }

  /** Each tab has a seat of its own, so two tabs can be two players. */
  static ofTab(code) {
    const kept = recall("seat");
    return kept?.code === code ? new Seat(kept) : null;
  }

  /** This browser's seats, newest first: in one room, or in all. */
  static remembered(code) {
    const seats = recallAll("seat.", "localStorage").filter(Boolean).map((kept) => new Seat(kept));
    const recent = seats.filter((seat) => Date.now() - seat.takenAt < REMEMBERED_MS || seat.forget());
    return recent.filter((seat) => !code || seat.code === code).sort((a, b) => b.takenAt - a.takenAt);
  }

  /** Each seat has its own entry, so no tab can write over another's. */
  remember() {
    keep(`seat.${this.code}.${this.token}`, this, "localStorage");
    return this;
  }

  keepInTab() {
    keep("seat", this);
  }

  forget() {
    keep(`seat.${this.code}.${this.token}`, null, "localStorage");
    if (Seat.ofTab(this.code)?.token === this.token) keep("seat", null);
  }

  post(verb, body = {}) {
    return call(roomPath(this.code, `/${verb}`), { token: this.token, body });
  }

  persist(rest, notify, body) {
    return persist(roomPath(this.code, rest), notify, { token: this.token, body });
  }

  /** Takes this seat in the next room, and gives it. */
  async again() {
    const { code } = (await this.post("again")).room;
    const { token, name, after } = this;
    const next = Seat.remembered(code).find((seat) => seat.token === token);
    this.forget();
    return (next ?? new Seat({ code, token, name, after: [...after, this.code] })).remember();
  }

  /** The updates from revision `first` to `last`. */
  async log(first, last, notify) {
    const length = Math.ceil((last + 1 - first) / LOG_PAGE);
    const pages = await Promise.all(Array.from({ length }, (_, page) => this.persist(`/log?from=${first + page * LOG_PAGE}`, notify)));
    return pages.flatMap(({ updates }) => updates).slice(0, last + 1 - first);
  }

  /** Yields `{room, updates}` now, at each change and every few seconds, until a while after the end. */
  async *follow(notify) {
    const route = this.token ? "" : "/watch";
    let reply = await this.persist(route, notify);
    for (let endedAt; !(Date.now() - endedAt > AFTER_END_MS); ) {
      yield reply;
      if (reply.room.phase === "over") endedAt ??= Date.now();
      reply = await this.#next(`${route}?after=${reply.room.version}`, notify);
    }
  }

  async #next(rest, notify) {
    const ask = (wait, waitMs) => call(roomPath(this.code, `${rest}&wait=${wait}`), { token: this.token, tries: 1, waitMs });
    try {
      return await ask(WAIT_SECONDS);
    } catch (error) {
      if (!error.passing) throw error;
      const crowded = error.reason === "OVERLOADED";
      if (!crowded) notify(reconnecting(error));
      await sleep(crowded ? 2000 : 250);
      // The browser's other connection is likely dead too, and is given less time to show it.
      const reply = await ask(0, PROBE_MS).catch(() => this.persist(`${rest}&wait=0`, notify));
      if (!crowded) notify(null);
      return reply;
    }
  }
}
