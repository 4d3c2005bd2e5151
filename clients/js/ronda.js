// Written by `npm run generate`. Do not edit.

// src/need.js
function need(condition, message) {
  if (!condition) throw new TypeError(message);
}

// src/client.js
var TIMEOUT_MS = 1e4;
var SLOW_TIMEOUT_MS = 6e4;
var PASSING_STATUSES = [0, 408, 429, 502, 503, 504];
var USUAL_RETRIES = 2;
var USUAL_PATIENCE_MS = 5e3;
var FIRST_PAUSE_MS = 100;
var LONGEST_BACKOFF_MS = 5e3;
var LONGEST_RETRY_AFTER_MS = 3e4;
var LONGEST_TIMER_MS = 2 ** 31 - 1;
var RondaError = class extends Error {
  /**
   * @param {Reason} reason
   * @param {string} detail
   * @param {{message?: string, status?: number, requestId?: string, retryAfterMs?: number, cause?: unknown}} [more]
   */
  constructor(reason, detail, { message, status = 0, requestId = "", retryAfterMs, cause } = {}) {
    super(message || detail, cause === void 0 ? {} : { cause });
    this.name = "RondaError";
    this.reason = reason;
    this.detail = detail;
    this.status = status;
    this.requestId = requestId;
    this.retryAfterMs = retryAfterMs;
  }
};
var RondaClient = class {
  #base;
  #authorization;
  #timeoutMs;
  #retries;
  #patienceMs;
  #onExchange;
  #fetch;
  /** @param {ClientOptions} [options] */
  constructor(options = {}) {
    need(typeof options !== "string", "RondaClient takes an object, such as { baseUrl }");
    const { baseUrl, apiKey, timeoutMs, retries, onExchange, fetch: fetch2, ...rest } = options;
    const [unknown] = Object.keys(rest);
    need(unknown === void 0, `RondaClient has no option ${unknown}`);
    need(timeoutMs === void 0 || timeoutMs > 0, "timeoutMs must be a number above 0");
    const fewest = retries === void 0 ? USUAL_RETRIES : retries;
    need(Number.isInteger(fewest) && fewest >= 0, "retries must be a whole number from 0");
    const key = apiKey?.trim();
    need(!key || /^[ -~]+$/.test(key), "apiKey must be one line of ASCII text");
    need(fetch2 === void 0 || typeof fetch2 === "function", "fetch must be a function: await openReferee()");
    const hosted = /^https?:/.test(globalThis.location?.href);
    this.#base = folderOf(baseUrl || (fetch2 && !hosted ? "http://localhost/" : "."));
    this.#fetch = fetch2;
    this.#authorization = key ? { authorization: `Bearer ${key}` } : void 0;
    this.#timeoutMs = timeoutMs && Math.min(timeoutMs, LONGEST_TIMER_MS);
    this.#retries = fewest;
    this.#patienceMs = retries === void 0 ? USUAL_PATIENCE_MS : 0;
    this.#onExchange = onExchange;
  }
  /** Runs a match with its bots and clocks: a start, a move, a return or a wake-up.
   * @param {contract.AdvanceMatchRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.AdvanceMatchResponse>} */
  advanceMatch(request, options) {
    return this.#call("POST", "v1/matches:advance", request, options, true);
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
  /** Judges up to 64 independent moves. Each result has an `update` or an `error`.
   * @param {contract.BatchApplyMovesRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.BatchApplyMovesResponse>} */
  batchApplyMoves(request, options) {
    return this.#call("POST", "v1/matches:batchApplyMoves", request, options);
  }
  /** Plays for the computer players, and for seats that have left.
   * @param {contract.PlayBotsRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.PlayBotsResponse>} */
  playBots(request, options) {
    return this.#call("POST", "v1/matches:playBots", request, options, request?.bots?.some?.(thinks));
  }
  /** Shows a match as it stands, without events.
   * @param {contract.ViewMatchRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.Update>} */
  viewMatch(request, options) {
    return this.#call("POST", "v1/matches:view", request, options);
  }
  /** Lists the rulesets with their seat counts and options.
   * @param {contract.ListRulesetsRequest} [request] @param {CallOptions} [options]
   * @returns {Promise<contract.ListRulesetsResponse>} */
  listRulesets(request, options) {
    const query = request?.language ? `?${new URLSearchParams({ language: request.language })}` : "";
    return this.#call("GET", `v1/rulesets${query}`, void 0, options);
  }
  /** Asks a computer player for a move.
   * @param {contract.SuggestMoveRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.SuggestMoveResponse>} */
  suggestMove(request, options) {
    return this.#call("POST", "v1/matches:suggestMove", request, options, request?.explain || thinks(request));
  }
  /** Rebuilds a match from its start request, or from a state, and its moves.
   * @param {contract.ReplayMatchRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.ReplayMatchResponse>} */
  replayMatch(request, options) {
    return this.#call("POST", "v1/matches:replay", request, options, true);
  }
  /** Judges each card that one seat chose in a match of Ronda.
   * @param {contract.ReviewMatchRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.ReviewMatchResponse>} */
  reviewMatch(request, options) {
    return this.#call("POST", "v1/matches:review", request, options, true);
  }
  /** Shows everything in a state, if the operator allows it.
   * @param {contract.InspectMatchRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.InspectMatchResponse>} */
  inspectMatch(request, options) {
    return this.#call("POST", "v1/matches:inspect", request, options);
  }
  /** The referee keeps nothing, so every call is safe to send again.
   * @param {string} method @param {string} path @param {object | undefined} request
   * @param {CallOptions} [options]
   * @param {boolean} [slow] It may have to wait in one of the referee's queues, and then to think.
   * @returns {Promise<any>} */
  async #call(method, path, request, { signal } = {}, slow = false) {
    const timeoutMs = this.#timeoutMs ?? (slow ? SLOW_TIMEOUT_MS : TIMEOUT_MS);
    const url = new URL(path, this.#base).href;
    const body = JSON.stringify(request, keepMeaning);
    const patientUntil = performance.now() + this.#patienceMs;
    for (let attempt = 0; ; attempt++) {
      const { status, reply, error } = await this.#attempt(method, url, body, timeoutMs, signal);
      try {
        this.#onExchange?.({ method, url, request, status, reply });
      } catch (fault) {
        console.error(fault);
      }
      if (!error) return reply;
      if (slow && (error.reason === "TIMEOUT" || status === 504)) throw error;
      const asked = error.retryAfterMs ?? 0;
      const passing = PASSING_STATUSES.includes(status) && asked <= LONGEST_RETRY_AFTER_MS;
      if (!passing || attempt >= this.#retries && performance.now() >= patientUntil) throw error;
      const backoff = Math.min(FIRST_PAUSE_MS * 2 ** attempt, LONGEST_BACKOFF_MS);
      await pause(asked + backoff * (1 + Math.random()) / 2, signal);
    }
  }
  /** @param {string} method @param {string} url @param {string | undefined} body
   * @param {number} timeoutMs @param {AbortSignal | undefined} signal
   * @returns {Promise<{status: number, reply: unknown, error?: RondaError}>} */
  async #attempt(method, url, body, timeoutMs, signal) {
    signal?.throwIfAborted();
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, timeoutMs);
    signal?.addEventListener("abort", abort);
    const headers = { ...this.#authorization, ...body && { "content-type": "application/json" } };
    try {
      const response = await (this.#fetch ?? fetch)(url, { method, headers, body, signal: attempt.signal });
      const reply = parse(await response.text());
      return { status: response.status, reply, error: errorIn(url, response, reply) };
    } catch (cause) {
      signal?.throwIfAborted();
      const error = attempt.signal.aborted ? new RondaError("TIMEOUT", `${url} did not answer within ${timeoutMs} ms.`) : new RondaError("NETWORK", `${url} could not be reached.`, { cause });
      return { status: 0, reply: null, error };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
};
function folderOf(baseUrl) {
  let url;
  try {
    url = new URL(baseUrl, globalThis.location?.href);
  } catch {
    url = void 0;
  }
  need(url && /^https?:$/.test(url.protocol), "baseUrl must be like http://127.0.0.1:8080");
  need(!url.username && !url.password, "baseUrl must hold no user or password: use apiKey");
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}
var thinks = (bot) => Boolean(bot?.level) && bot?.level !== "easy" && bot?.level !== "medium";
function keepMeaning(name, value) {
  need(typeof value !== "number" || Number.isFinite(value), `${name} must not be ${value}`);
  need(!(value instanceof Map || value instanceof Set), `${name} must be a plain object or array`);
  return value;
}
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
function errorIn(url, { ok, status, headers }, reply) {
  if (ok && reply?.constructor === Object) return void 0;
  const asked = headers.get("retry-after") ?? "";
  const wait = /^\d+$/.test(asked) ? Number(asked) * 1e3 : Date.parse(asked) - Date.now();
  const more = { status, retryAfterMs: Number.isNaN(wait) ? void 0 : Math.max(wait, 0) };
  if (typeof reply?.reason === "string" && typeof reply.detail === "string") {
    const { reason, detail: detail2, message, requestId } = reply;
    return new RondaError(reason, detail2, { ...more, message, requestId });
  }
  const detail = `${url} answered with HTTP ${status}, but not in the referee's JSON.`;
  return new RondaError("BAD_REPLY", detail, more);
}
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

// src/sha256.js
var utf8 = (text) => new TextEncoder().encode(text);
var hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
function hmac(key, message) {
  const padded = (pad) => Array.from({ length: 64 }, (_, i) => (key[i] ?? 0) ^ pad);
  return sha256([...padded(92), ...sha256([...padded(54), ...message])]);
}
function rootBits(number, degree) {
  let root = 0n;
  for (let bit = 1n << 35n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= BigInt(number) << 32n * degree) root |= bit;
  }
  return Number(BigInt.asIntN(32, root));
}
var PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
var FIRST_HASH = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
var ROUND_CONSTANTS = PRIMES.map((prime) => rootBits(prime, 3n));
var rotate = (word, bits) => word >>> bits | word << 32 - bits;
function sha256(message) {
  const bytes = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  const blocks = new DataView(bytes.buffer);
  bytes.set(message);
  bytes[message.length] = 128;
  blocks.setBigUint64(bytes.length - 8, BigInt(message.length * 8));
  const w = new Int32Array(64);
  let hash = FIRST_HASH;
  for (let start = 0; start < bytes.length; start += 64) {
    for (let t = 0; t < 16; t++) w[t] = blocks.getInt32(start + 4 * t);
    for (let t = 16; t < 64; t++) {
      const [x, y] = [w[t - 15], w[t - 2]];
      w[t] = w[t - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ x >>> 3);
      w[t] += w[t - 7] + (rotate(y, 17) ^ rotate(y, 19) ^ y >>> 10);
    }
    let v = hash;
    for (let t = 0; t < 64; t++) {
      const [a, b, c, d, e, f, g, h] = v;
      const t1 = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (e & f ^ ~e & g);
      const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + (a & b ^ a & c ^ b & c);
      const mixed = h + t1 + ROUND_CONSTANTS[t] + w[t];
      v = [mixed + t2 | 0, a, b, c, d + mixed | 0, e, f, g];
    }
    hash = hash.map((word, index) => word + v[index] | 0);
  }
  return Uint8Array.from(hash.flatMap((word) => [word >> 24, word >> 16, word >> 8, word]));
}

// src/verifier.js
var GAMES = ["ronda", "kdoub", "sota", "kent", "battle", "hez2"];
var OPENING_ROW = /* @__PURE__ */ new Map([
  ["ronda-classic", false],
  ["ronda-morocco-play", false],
  ["ronda-family", true]
]);
var SPANISH_RANKS = ["1", "2", "3", "4", "5", "6", "7", "10", "11", "12"];
async function commitmentOf(seed) {
  return hex(sha256(seedBytes(seed)));
}
async function shuffledDeck(seed, cards, round = 1) {
  need(Array.isArray(cards), "the deck must be the list public.deck.cards");
  need(Number.isInteger(round) && round >= 1, "round must be a whole number from 1");
  return shuffle([...cards], stream(seed, `deck:${round}`));
}
async function dealsOf(request) {
  const { seed, ruleset, game, deck, options, seatCount, setup, dealer, round = 1 } = request;
  const stock = await shuffledDeck(seed, deck, round);
  const chosen = setup?.position ? "position" : setup?.deck?.length && "deck";
  const won = game === "kent" && setup?.position?.legsWon || [];
  const first = won.reduce((sum, legs) => sum + legs, 1);
  const unchecked = `round ${round} cannot be checked: setup.${chosen} stands for round ${first}`;
  need(round > first || !chosen, unchecked);
  need(GAMES.includes(game), `game must be one of ${GAMES.join(", ")}`);
  need(Number.isInteger(seatCount) && seatCount >= 2, "seatCount must be a whole number from 2");
  need(seatCount * 4 + 4 <= stock.length, `the deck is too small for ${seatCount} seats`);
  const by = dealer ?? ((setup?.dealer ?? seatCount - 1) + round - first) % seatCount;
  need(Number.isInteger(by) && by >= 0 && by < seatCount, "dealer must be one of the seats");
  const places = Array.from(
    { length: seatCount },
    (_, seat) => (seat + seatCount - by - 1) % seatCount
  );
  function batches(size2, turned = 0) {
    const cards = stock.splice(0, size2 * seatCount);
    const hands = places.map((place) => cards.slice(place * size2, (place + 1) * size2));
    return { dealer: by, hands, table: stock.splice(0, turned) };
  }
  const singly = (cards) => places.map((place) => cards.filter((_, i) => i % seatCount === place));
  const sorted = (hand) => deck.filter((card) => hand.includes(card));
  if (game === "kent") return [batches(4, 4)];
  if (game === "battle") return [{ dealer: by, hands: singly(stock), table: [] }];
  if (game === "kdoub" || game === "sota") {
    return [{ dealer: by, hands: singly(stock).map(sorted), table: [] }];
  }
  const [size, threes] = [Number(options?.hand), options?.deal === "threes"];
  const known = game === "hez2" ? [3, 4, 5, 6, 7].includes(size) : threes || options?.deal === "fours";
  need(known, "options must be public.options of a start or a view");
  need(isSpanish(deck), "the deck must be the 40 Spanish cards of public.deck.cards");
  if (game === "hez2") {
    need(size * seatCount <= 27, `this deal is not for ${seatCount} seats`);
    const hands = singly(stock.splice(0, size * seatCount)).map(sorted);
    return [{ dealer: by, hands, table: [startOfPile(stock, stream(seed, `table:${round}`))] }];
  }
  need(seatCount <= 4 && (threes || seatCount !== 3), `this deal is not for ${seatCount} seats`);
  const deals = [threes ? batches(3, 4) : batches(4)];
  const rowsAllowed = OPENING_ROW.get(ruleset ?? "");
  need(rowsAllowed !== void 0, `ruleset must be one of ${[...OPENING_ROW.keys()].join(", ")}`);
  if (threes) mend(deals[0].table, stock, rowsAllowed, stream(seed, `table:${round}`));
  while (stock.length > 0) deals.push(batches(threes || seatCount === 4 ? 3 : 4));
  return deals;
}
var rankOf = (card) => SPANISH_RANKS.indexOf(card.split("-")[0]);
var isSpanish = (deck) => deck.length === 40 && deck.every((card, i) => rankOf(card) === i >> 2);
function mend(table, stock, rowsAllowed, words) {
  for (; ; ) {
    const ranks = table.map(rankOf);
    let misfit = ranks.findIndex((rank, index) => ranks.indexOf(rank) < index);
    if (misfit < 0 && !rowsAllowed && Math.max(...ranks) - Math.min(...ranks) === 3) misfit = 3;
    if (misfit < 0) return;
    stock.push(...table.splice(misfit, 1));
    table.push(...shuffle(stock, words).splice(0, 1));
  }
}
function startOfPile(stock, words) {
  while (/^[127]-/.test(stock[0])) {
    stock.push(...stock.splice(0, 1));
    shuffle(stock, words);
  }
  return stock[0];
}
function shuffle(cards, words) {
  for (let count = cards.length; count > 1; count--) {
    let word;
    do
      word = words.next().value;
    while (word >= 2 ** 32 - 2 ** 32 % count);
    [cards[count - 1], cards[word % count]] = [cards[word % count], cards[count - 1]];
  }
  return cards;
}
function* stream(seed, label) {
  const key = hmac(utf8("ronda/v1/chance"), seedBytes(seed));
  for (let block = 0; ; block++) {
    const words = new DataView(hmac(key, utf8(`${label}:${block}`)).buffer);
    for (let offset = 0; offset < 32; offset += 4) yield words.getUint32(offset);
  }
}
function seedBytes(seed) {
  need(typeof seed === "string" && seed, "seed must be the text of public.result.seed");
  return utf8(seed);
}

// src/shares.js
function drawShare() {
  return hex(crypto.getRandomValues(new Uint8Array(32)));
}
async function seedOfShares(shares) {
  need(areShares(shares), "shares must be a list of 2 to 16 texts of 64 lower-case hex digits");
  return commitmentOf(["ronda/v1/shares", ...shares].join(":"));
}
async function checkShares({ shares, commitments, seed }) {
  need(Array.isArray(commitments), "commitments must be the list that was held before the deal");
  if (!areShares(shares) || shares.length !== commitments.length) return false;
  const due = await Promise.all(shares.map(commitmentOf));
  return due.every((one, i) => one === commitments[i]) && await seedOfShares(shares) === seed;
}
function areShares(shares) {
  if (!Array.isArray(shares) || shares.length < 2 || shares.length > 16) return false;
  return shares.every((share) => typeof share === "string" && /^[0-9a-f]{64}$/.test(share));
}
export {
  RondaClient,
  RondaError,
  checkShares,
  commitmentOf,
  dealsOf,
  drawShare,
  seedOfShares,
  shuffledDeck
};
