// One player's line to the rooms backend.

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 2000;
const POLL_MS = 35_000;
const TRIES = 8;
const KEY = "ronda.seat";
const STORAGES = ["sessionStorage", "localStorage"];

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function randomHex(bytes) {
  const drawn = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(drawn, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Sends a request until it is answered. The backend counts a repeat once. */
export async function call(path, { token, body, tries = TRIES, waitMs = 10_000, onRetry } = {}) {
  for (let attempt = 1; ; attempt++) {
    let status = 503;
    let reply = { reason: "NETWORK", detail: "The room's server cannot be reached." };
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
    const error = Object.assign(new Error(reply.detail), { reason: reply.reason });
    if (status < 500 || reply.reason === "TOO_MANY_ROOMS" || attempt >= tries) throw error;
    onRetry?.(error);
    await sleep(Math.min(FIRST_PAUSE_MS * attempt, LONGEST_PAUSE_MS));
  }
}

export class Seat {
  constructor({ code, token, version }) {
    Object.assign(this, { code, token, version });
  }

  /** The seat that this tab holds, or with "localStorage" the last one taken in this browser. */
  static recall(storage = "sessionStorage") {
    try {
      const kept = JSON.parse(window[storage].getItem(KEY));
      return kept && new Seat(kept);
    } catch {
      return null;
    }
  }

  /** The tab's copy lets two tabs be two players. The browser's outlives a closed tab. */
  remember() {
    try {
      for (const storage of STORAGES) window[storage].setItem(KEY, JSON.stringify(this));
    } catch {
      // Without storage the seat lasts as long as the page.
    }
  }

  forget() {
    for (const storage of STORAGES) {
      if (Seat.recall(storage)?.token === this.token) window[storage].removeItem(KEY);
    }
  }

  get(rest, options) {
    return call(`rooms/${encodeURIComponent(this.code)}${rest}`, { token: this.token, ...options });
  }

  post(verb, body = {}) {
    return this.get(`/${verb}`, { body });
  }

  /** Yields `{room, updates}` now and at each change, in order, until the match is over. */
  async *follow(notify) {
    let reply = await this.#reconnect(notify);
    if (reply.updates.length && this.version < reply.room.version) {
      // What happened during a reload still belongs on the score sheet.
      const { deck, options } = reply.updates[0].public;
      reply = await this.#next(notify);
      Object.assign(reply.updates[0].public, { deck, options });
    }
    for (;;) {
      yield reply;
      this.version = reply.room.version;
      this.remember();
      if (reply.room.phase === "over") return;
      reply = await this.#next(notify);
    }
  }

  async #next(notify) {
    for (;;) {
      try {
        return await this.get(`?after=${this.version}`, { tries: 1, waitMs: POLL_MS });
      } catch {
        await sleep(FIRST_PAUSE_MS);
        await this.#reconnect(notify);
      }
    }
  }

  /** Not a long poll, which would say that the connection is back only when someone moved. */
  async #reconnect(notify) {
    const onRetry = (error) => notify(`${error.message} Reconnecting…`);
    return this.get("", { tries: Infinity, onRetry }).finally(() => notify(null));
  }
}
