// What a browser remembers (its purse, its name and its seats), and one seat's line to its room.

import { language } from "../language.js";
import { drawShare as drawSecret } from "../ronda.js";
import { call, persist, roomPath, sleep } from "./api.js";

const POLL_MS = 35_000;
const AFTER_END_MS = 10 * 60_000;
const REMEMBERED_MS = 2 * 24 * 3_600_000;
const KEY = "ronda.seat";

/** A browser may refuse storage. What would be kept then lasts as long as the page. */
function safely(act) {
  try {
    return act();
  } catch {
    return null;
  }
}

export const recall = (key) => safely(() => JSON.parse(localStorage.getItem(key)));
export const keep = (key, value) => safely(() => localStorage.setItem(key, JSON.stringify(value)));

export const purse = recall("ronda.purse") ?? drawSecret();
keep("ronda.purse", purse);

/** Creates or joins a room, and gives the seat. */
export async function takeSeat(path, token, body) {
  const { room } = await call(path, { token, body: { ...body, purse, language: language(), givesShare: true } });
  keep("ronda.name", body.name);
  return new Seat({ code: room.code, token, name: room.names[room.seat] }).remember();
}

export class Seat {
  /** `secret` is never sent: the seat's shares come from it. `held` is what it saw before a deal.
   * `after` lists the rooms in which its group played before. */
  constructor({ code, token, name = "", secret = drawSecret(), takenAt = Date.now(), held, after = [], version }) {
    Object.assign(this, { code, token, name, secret, takenAt, held, after, version });
  }

  /** Each tab has a seat of its own, so two tabs can be two players. */
  static ofTab(code) {
    const kept = safely(() => JSON.parse(sessionStorage.getItem(KEY)));
    return kept?.code === code ? new Seat(kept) : null;
  }

  /** This browser's seats, newest first: in one room, or in all. */
  static remembered(code) {
    const keys = safely(() => Object.keys(localStorage).filter((key) => key.startsWith(KEY))) ?? [];
    const seats = keys.map(recall).filter(Boolean).map((kept) => new Seat(kept));
    const recent = seats.filter((seat) => Date.now() - seat.takenAt < REMEMBERED_MS || seat.forget());
    return recent.filter((seat) => !code || seat.code === code).sort((a, b) => b.takenAt - a.takenAt);
  }

  /** Each seat has its own entry, so no tab can write over another's. */
  remember() {
    keep(`${KEY}.${this.code}.${this.token}`, { ...this, version: undefined });
    return this;
  }

  keepInTab() {
    safely(() => sessionStorage.setItem(KEY, JSON.stringify(this)));
  }

  forget() {
    safely(() => {
      localStorage.removeItem(`${KEY}.${this.code}.${this.token}`);
      // An earlier release kept its one seat under the bare key.
      if (recall(KEY)?.token === this.token) localStorage.removeItem(KEY);
      if (Seat.ofTab(this.code)?.token === this.token) sessionStorage.removeItem(KEY);
    });
  }

  post(verb, body = {}) {
    return call(roomPath(this.code, `/${verb}`), { token: this.token, body });
  }

  persist(rest, notify, body) {
    return persist(roomPath(this.code, rest), notify, { token: this.token, body });
  }

  /** Yields `{room, updates}` now and at each change, in order, until a while after the end. */
  async *follow(notify) {
    let reply = await this.persist("", notify);
    if (reply.updates.length && this.version < reply.room.version) {
      // What happened during a reload still belongs on the score sheet.
      const missed = await this.#next(notify);
      const { deck, options } = reply.updates[0].public;
      if (missed.updates.length) reply = missed;
      Object.assign(reply.updates[0].public, { deck, options });
    }
    let endedAt;
    for (;;) {
      yield reply;
      this.version = reply.room.version;
      // Playing again may just have given the tab a seat in the next room.
      if (Seat.ofTab(this.code)) this.keepInTab();
      if (reply.room.phase === "over") endedAt ??= Date.now();
      if (reply.room.nextCode || Date.now() - endedAt > AFTER_END_MS) return;
      reply = await this.#next(notify);
    }
  }

  async #next(notify) {
    for (;;) {
      try {
        return await call(roomPath(this.code, `?after=${this.version}`), { token: this.token, tries: 1, waitMs: POLL_MS });
      } catch (error) {
        await sleep(error.reason === "OVERLOADED" ? 2000 : 250);
        // Not a long poll, which would say that the connection is back only when someone moved.
        await this.persist("", notify);
      }
    }
  }
}
