// A client for the referee's JSON gateway, and a verifier of its deals. No dependencies.

/** @import * as contract from "./contract.js" */

/**
 * A reason from the referee's catalogue, or one of the client's own: `NETWORK` and `TIMEOUT` when
 * no answer came, `BAD_REPLY` when the answer was not the referee's, such as a proxy's error page.
 * @typedef {contract.Problem["reason"] | "NETWORK" | "TIMEOUT" | "BAD_REPLY"} Reason
 */

/**
 * One attempt at a call. It never holds the API key, but it does hold states and every hand.
 * @typedef {object} Exchange
 * @property {string} method
 * @property {string} url
 * @property {object | undefined} request Absent from a GET.
 * @property {number} status 0 when no answer came.
 * @property {unknown} reply The answer's JSON, or null.
 */

/**
 * @typedef {object} ClientOptions
 * @property {string | URL} [baseUrl] Where `v1/` is found. In a page it may be relative, and is by default the page's folder.
 * @property {string} [apiKey] Sent as a bearer token.
 * @property {number} [timeoutMs] The limit on each attempt, its reply's body included. By default 10,000.
 * @property {number} [retries] Further attempts after a failure that may pass. By default 2.
 * @property {(exchange: Exchange) => void} [onExchange] Told of every attempt.
 */

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] Cancels the call, which then rejects with the signal's reason.
 */

const PASSING_STATUSES = [0, 408, 429, 502, 503, 504];
const FIRST_PAUSE_MS = 100;
const LONGEST_BACKOFF_MS = 5_000;
const LONGEST_RETRY_AFTER_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A call that was refused or not answered. Act on `reason`; `detail` is for people. */
export class RondaError extends Error {
  /**
   * @param {Reason} reason
   * @param {string} detail
   * @param {{status?: number, requestId?: string, retryAfterMs?: number, cause?: unknown}} [more]
   */
  constructor(reason, detail, { status = 0, requestId = "", retryAfterMs, cause } = {}) {
    super(detail, cause === undefined ? {} : { cause });
    this.name = "RondaError";
    /** @type {Reason} */
    this.reason = reason;
    /** The field at fault and what would be right. */
    this.detail = detail;
    /** The HTTP status, or 0 when no answer came. */
    this.status = status;
    /** Finds the call in the server's log. Empty unless the referee answered. */
    this.requestId = requestId;
    /** The pause that the server asked for, if it did. */
    this.retryAfterMs = retryAfterMs;
  }
}

/** Calls the referee. It keeps nothing of a match, so one client serves any number of them. */
export class RondaClient {
  #base;
  #authorization;
  #timeoutMs;
  #retries;
  #onExchange;

  /** @param {ClientOptions} [options] */
  constructor(options = {}) {
    need(typeof options !== "string", "RondaClient takes an object, such as { baseUrl }");
    const { baseUrl, apiKey, timeoutMs = 10_000, retries = 2, onExchange, ...rest } = options;
    const [unknown] = Object.keys(rest);
    need(unknown === undefined, `RondaClient has no option ${unknown}`);
    need(timeoutMs > 0, "timeoutMs must be a number above 0");
    need(Number.isInteger(retries) && retries >= 0, "retries must be a whole number from 0");
    // Checked here because fetch would quote a bad key in its own error.
    const key = apiKey?.trim();
    need(!key || /^[ -~]+$/.test(key), "apiKey must be one line of ASCII text");
    this.#base = folderOf(baseUrl);
    this.#authorization = key ? { authorization: `Bearer ${key}` } : undefined;
    this.#timeoutMs = Math.min(timeoutMs, LONGEST_TIMER_MS);
    this.#retries = retries;
    this.#onExchange = onExchange;
  }

  /** Deals a new match.
   * @param {contract.StartMatchRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.Update>} */
  startMatch(request, options) {
    return this.#call("POST", "v1/matches:start", request, options);
  }

  /** Judges one move and gives the match after it.
   * @param {contract.ApplyMoveRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.Update>} */
  applyMove(request, options) {
    return this.#call("POST", "v1/matches:applyMove", request, options);
  }

  /** Shows a match as it stands, without events.
   * @param {contract.ViewMatchRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.Update>} */
  viewMatch(request, options) {
    return this.#call("POST", "v1/matches:view", request, options);
  }

  /** Lists the rulesets with their seat counts and options.
   * @param {contract.ListRulesetsRequest} [_request] @param {CallOptions} [options]
   * @returns {Promise<contract.ListRulesetsResponse>} */
  listRulesets(_request, options) {
    return this.#call("GET", "v1/rulesets", undefined, options);
  }

  /** Asks a computer player for a move.
   * @param {contract.SuggestMoveRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.SuggestMoveResponse>} */
  suggestMove(request, options) {
    return this.#call("POST", "v1/matches:suggestMove", request, options);
  }

  /** Rebuilds a match from its start request and moves.
   * @param {contract.ReplayMatchRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.ReplayMatchResponse>} */
  replayMatch(request, options) {
    return this.#call("POST", "v1/matches:replay", request, options);
  }

  /** Shows everything in a state, if the operator allows it.
   * @param {contract.InspectMatchRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.InspectMatchResponse>} */
  inspectMatch(request, options) {
    return this.#call("POST", "v1/matches:inspect", request, options);
  }

  /** The referee keeps nothing, so every call is safe to send again.
   * @param {string} method @param {string} path @param {object | undefined} request
   * @param {CallOptions} [options] @returns {Promise<any>} */
  async #call(method, path, request, { signal } = {}) {
    const url = new URL(path, this.#base).href;
    const body = JSON.stringify(request, keepMeaning);
    for (let attempt = 0; ; attempt++) {
      const { status, reply, error } = await this.#attempt(method, url, body, signal);
      try {
        this.#onExchange?.({ method, url, request, status, reply });
      } catch (fault) {
        console.error(fault); // A broken observer must not cost the caller its reply.
      }
      if (!error) return reply;
      const asked = error.retryAfterMs ?? 0;
      const passing = PASSING_STATUSES.includes(status) && asked <= LONGEST_RETRY_AFTER_MS;
      if (!passing || attempt === this.#retries) throw error;
      // Random, so that callers who were refused together do not come back together.
      const backoff = Math.min(FIRST_PAUSE_MS * 2 ** attempt, LONGEST_BACKOFF_MS);
      await pause(asked + (backoff * (1 + Math.random())) / 2, signal);
    }
  }

  /** @param {string} method @param {string} url @param {string | undefined} body
   * @param {AbortSignal | undefined} signal
   * @returns {Promise<{status: number, reply: unknown, error?: RondaError}>} */
  async #attempt(method, url, body, signal) {
    signal?.throwIfAborted();
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, this.#timeoutMs);
    signal?.addEventListener("abort", abort);
    const headers = { ...this.#authorization, ...(body && { "content-type": "application/json" }) };
    try {
      const response = await fetch(url, { method, headers, body, signal: attempt.signal });
      const reply = parse(await response.text());
      return { status: response.status, reply, error: errorIn(response, reply) };
    } catch (cause) {
      signal?.throwIfAborted();
      const error = attempt.signal.aborted
        ? new RondaError("TIMEOUT", `${url} did not answer within ${this.#timeoutMs} ms.`)
        : new RondaError("NETWORK", `${url} could not be reached.`, { cause });
      return { status: 0, reply: null, error };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

/** @param {unknown} condition @param {string} message @returns {asserts condition} */
function need(condition, message) {
  if (!condition) throw new TypeError(message);
}

/** @param {string | URL | undefined} baseUrl */
function folderOf(baseUrl) {
  let url;
  try {
    url = new URL(baseUrl || ".", globalThis.location?.href);
  } catch {
    url = undefined;
  }
  need(url && /^https?:$/.test(url.protocol), "baseUrl must be like http://127.0.0.1:8080");
  need(!url.username && !url.password, "baseUrl must hold no user or password: use apiKey");
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

/** JSON would write NaN as null and a Map as {}, silently dropping a guard or the options.
 * @param {string} name @param {unknown} value */
function keepMeaning(name, value) {
  need(typeof value !== "number" || Number.isFinite(value), `${name} must not be ${value}`);
  need(!(value instanceof Map || value instanceof Set), `${name} must be a plain object or array`);
  return value;
}

/** @param {string} text @returns {any} */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @param {Response} response @param {any} reply */
function errorIn({ ok, status, headers, url }, reply) {
  if (ok && reply?.constructor === Object) return undefined;
  const asked = headers.get("retry-after") ?? "";
  const wait = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  const more = { status, retryAfterMs: Number.isNaN(wait) ? undefined : Math.max(wait, 0) };
  if (typeof reply?.reason === "string" && typeof reply.detail === "string") {
    return new RondaError(reply.reason, reply.detail, { ...more, requestId: reply.requestId });
  }
  const detail = `${url} answered with HTTP ${status}, but not in the referee's JSON.`;
  return new RondaError("BAD_REPLY", detail, more);
}

/** Ends early when the signal aborts.
 * @param {number} ms @param {AbortSignal | undefined} signal @returns {Promise<void>} */
function pause(ms, signal) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", end);
  });
}

// The verifier. It follows the specification in docs/fairness.md.

/**
 * @typedef {object} DealsRequest
 * @property {string} seed `public.result.seed`.
 * @property {string} game The arm of `public.board`, such as `ronda`.
 * @property {readonly string[]} deck `public.deck.cards`.
 * @property {Record<string, string>} [options] `public.options` of a start or a view. Ronda needs them.
 * @property {number} seatCount
 * @property {number} [dealer] The dealer of this round. By default as if the last seat dealt first.
 * @property {number} [round] Counted from 1 over the whole match; in Kent, the leg. By default 1.
 */

/**
 * @typedef {object} Deal
 * @property {number} dealer
 * @property {string[][]} hands By seat.
 * @property {string[]} table The cards that this deal turns up.
 */

const GAMES = ["ronda", "kdoub", "sota", "kent", "battle"];
const SPANISH_RANKS = ["1", "2", "3", "4", "5", "6", "7", "10", "11", "12"];

/** What `public.seedCommitment` must have been for this seed.
 * @param {string} seed @returns {Promise<string>} */
export async function commitmentOf(seed) {
  return Array.from(sha256(seedBytes(seed)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The deck of one round, top first. `cards` is `public.deck.cards`, which is left as it is.
 * @param {string} seed @param {readonly string[]} cards @param {number} [round]
 * @returns {Promise<string[]>} */
export async function shuffledDeck(seed, cards, round = 1) {
  need(Array.isArray(cards), "the deck must be the list public.deck.cards");
  need(Number.isInteger(round) && round >= 1, "round must be a whole number from 1");
  return shuffle([...cards], stream(seed, `deck:${round}`));
}

/** Every deal of one round, in order. Only Ronda has more than one.
 * @param {DealsRequest} request @returns {Promise<Deal[]>} */
export async function dealsOf({ seed, game, deck, options, seatCount, dealer, round = 1 }) {
  const stock = await shuffledDeck(seed, deck, round);
  need(GAMES.includes(game), `game must be one of ${GAMES.join(", ")}`);
  need(Number.isInteger(seatCount) && seatCount >= 2, "seatCount must be a whole number from 2");
  need(seatCount * 4 + 4 <= stock.length, `the deck is too small for ${seatCount} seats`);
  const by = dealer ?? (seatCount + round - 2) % seatCount;
  need(Number.isInteger(by) && by >= 0 && by < seatCount, "dealer must be one of the seats");
  /** Each seat's place in the order of dealing. */
  const places = Array.from(
    { length: seatCount },
    (_, seat) => (seat + seatCount - by - 1) % seatCount,
  );

  /** @param {number} size @param {number} [turned] @returns {Deal} */
  function batches(size, turned = 0) {
    const cards = stock.splice(0, size * seatCount);
    const hands = places.map((place) => cards.slice(place * size, (place + 1) * size));
    return { dealer: by, hands, table: stock.splice(0, turned) };
  }

  if (game === "kent") return [batches(4, 4)];
  if (game !== "ronda") {
    const hands = places.map((place) => stock.filter((_, index) => index % seatCount === place));
    const sorted = hands.map((hand) => deck.filter((card) => hand.includes(card)));
    return [{ dealer: by, hands: game === "battle" ? hands : sorted, table: [] }];
  }
  const threes = options?.deal === "threes";
  need(threes || options?.deal === "fours", "options must be public.options of a start or a view");
  need(isSpanish(deck), "Ronda's deck must be the 40 Spanish cards of public.deck.cards");
  need(seatCount <= 4 && (threes || seatCount !== 3), `this deal is not for ${seatCount} seats`);
  const deals = [threes ? batches(3, 4) : batches(4)];
  const rowsAllowed = options?.target === undefined;
  if (threes) mend(deals[0].table, stock, rowsAllowed, stream(seed, `table:${round}`));
  while (stock.length > 0) deals.push(batches(threes || seatCount === 4 ? 3 : 4));
  return deals;
}

/** @param {string} card */
const rankOf = (card) => SPANISH_RANKS.indexOf(card.split("-")[0]);

/** Mending might never end on any other deck. @param {readonly string[]} deck */
const isSpanish = (deck) => deck.length === 40 && deck.every((card, i) => rankOf(card) === i >> 2);

/** Replaces cards of Ronda's opening table, in place, until it is valid.
 * @param {string[]} table @param {string[]} stock @param {boolean} rowsAllowed
 * @param {Iterator<number, never>} words */
function mend(table, stock, rowsAllowed, words) {
  for (;;) {
    const ranks = table.map(rankOf);
    let misfit = ranks.findIndex((rank, index) => ranks.indexOf(rank) < index);
    if (misfit < 0 && !rowsAllowed && Math.max(...ranks) - Math.min(...ranks) === 3) misfit = 3;
    if (misfit < 0) return;
    stock.push(...table.splice(misfit, 1));
    table.push(...shuffle(stock, words).splice(0, 1));
  }
}

/** @param {string[]} cards @param {Iterator<number, never>} words */
function shuffle(cards, words) {
  for (let count = cards.length; count > 1; count--) {
    let word;
    do word = words.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % count));
    [cards[count - 1], cards[word % count]] = [cards[word % count], cards[count - 1]];
  }
  return cards;
}

/** @param {string} seed @param {string} label @returns {Generator<number, never>} */
function* stream(seed, label) {
  const key = hmac(utf8("ronda/v1/chance"), seedBytes(seed));
  for (let block = 0; ; block++) {
    const words = new DataView(hmac(key, utf8(`${label}:${block}`)).buffer);
    for (let offset = 0; offset < 32; offset += 4) yield words.getUint32(offset);
  }
}

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @param {string} seed */
function seedBytes(seed) {
  need(typeof seed === "string" && seed, "seed must be the text of public.result.seed");
  return utf8(seed);
}

// SHA-256 is written out because a page served over plain http has no `crypto.subtle`.

/** @param {Uint8Array} key At most 64 bytes. @param {Uint8Array} message */
function hmac(key, message) {
  const padded = (/** @type {number} */ pad) =>
    Array.from({ length: 64 }, (_, i) => (key[i] ?? 0) ^ pad);
  return sha256([...padded(0x5c), ...sha256([...padded(0x36), ...message])]);
}

/** The first 32 bits after the point of a root. Exact, as engines may round Math.cbrt differently.
 * @param {number} number @param {bigint} degree */
function rootBits(number, degree) {
  let root = 0n;
  for (let bit = 1n << 35n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= BigInt(number) << (32n * degree)) root |= bit;
  }
  return Number(BigInt.asIntN(32, root));
}

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
const FIRST_HASH = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUND_CONSTANTS = PRIMES.map((prime) => rootBits(prime, 3n));

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** FIPS 180-4. @param {ArrayLike<number>} message */
function sha256(message) {
  const bytes = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  const blocks = new DataView(bytes.buffer);
  bytes.set(message);
  bytes[message.length] = 0x80;
  blocks.setBigUint64(bytes.length - 8, BigInt(message.length * 8));
  const w = new Int32Array(64);
  let hash = FIRST_HASH;
  for (let start = 0; start < bytes.length; start += 64) {
    for (let t = 0; t < 16; t++) w[t] = blocks.getInt32(start + 4 * t);
    for (let t = 16; t < 64; t++) {
      const [x, y] = [w[t - 15], w[t - 2]];
      w[t] = w[t - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3));
      w[t] += w[t - 7] + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
    }
    let v = hash;
    for (let t = 0; t < 64; t++) {
      const [a, b, c, d, e, f, g, h] = v;
      const t1 = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const mixed = h + t1 + ROUND_CONSTANTS[t] + w[t];
      v = [(mixed + t2) | 0, a, b, c, (d + mixed) | 0, e, f, g];
    }
    hash = hash.map((word, index) => (word + v[index]) | 0);
  }
  return Uint8Array.from(hash.flatMap((word) => [word >> 24, word >> 16, word >> 8, word]));
}
