// The client for the referee's JSON gateway.

import { need } from "./need.js";

/** @import * as contract from "../contract.js" */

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
 * @property {number} [timeoutMs] The limit on each attempt, its reply's body included. By default 10,000, or 60,000 for a call that may be slow.
 * @property {number} [retries] Further attempts after a failure that may pass. By default at least 2, and more until 5 s have passed.
 * @property {(exchange: Exchange) => void} [onExchange] Told of every attempt.
 * @property {(url: string, init: RequestInit) => Promise<Response>} [fetch] Used in place of the global `fetch`, as the referee on a device is. With it, `baseUrl` may be left out anywhere.
 */

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] Cancels the call, which then rejects with the signal's reason.
 */

const TIMEOUT_MS = 10_000;
// Longer than the referee may take to answer or refuse a slow call: 50 s for a review.
const SLOW_TIMEOUT_MS = 60_000;
const PASSING_STATUSES = [0, 408, 429, 502, 503, 504];
// By default a call is retried for longer than a worker takes to restart.
const USUAL_RETRIES = 2;
const USUAL_PATIENCE_MS = 5_000;
const FIRST_PAUSE_MS = 100;
const LONGEST_BACKOFF_MS = 5_000;
const LONGEST_RETRY_AFTER_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A call that was refused or not answered. Act on `reason`; `detail` is for developers. */
export class RondaError extends Error {
  /**
   * @param {Reason} reason
   * @param {string} detail
   * @param {{message?: string, status?: number, requestId?: string, retryAfterMs?: number, cause?: unknown}} [more]
   */
  constructor(reason, detail, { message, status = 0, requestId = "", retryAfterMs, cause } = {}) {
    // For a move refused with `narrate`, `message` is a sentence for the player.
    super(message || detail, cause === undefined ? {} : { cause });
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
  #patienceMs;
  #onExchange;
  #fetch;

  /** @param {ClientOptions} [options] */
  constructor(options = {}) {
    need(typeof options !== "string", "RondaClient takes an object, such as { baseUrl }");
    const { baseUrl, apiKey, timeoutMs, retries, onExchange, fetch, ...rest } = options;
    const [unknown] = Object.keys(rest);
    need(unknown === undefined, `RondaClient has no option ${unknown}`);
    need(timeoutMs === undefined || timeoutMs > 0, "timeoutMs must be a number above 0");
    const fewest = retries === undefined ? USUAL_RETRIES : retries;
    need(Number.isInteger(fewest) && fewest >= 0, "retries must be a whole number from 0");
    // Checked here because fetch would quote a bad key in its own error.
    const key = apiKey?.trim();
    need(!key || /^[ -~]+$/.test(key), "apiKey must be one line of ASCII text");
    need(fetch === undefined || typeof fetch === "function", "fetch must be a function: await openReferee()");
    // Node has no page, and an app's page may be at a scheme of its own.
    const hosted = /^https?:/.test(globalThis.location?.href);
    this.#base = folderOf(baseUrl || (fetch && !hosted ? "http://localhost/" : "."));
    this.#fetch = fetch;
    this.#authorization = key ? { authorization: `Bearer ${key}` } : undefined;
    this.#timeoutMs = timeoutMs && Math.min(timeoutMs, LONGEST_TIMER_MS);
    this.#retries = fewest;
    this.#patienceMs = retries === undefined ? USUAL_PATIENCE_MS : 0;
    this.#onExchange = onExchange;
  }

  /** Runs a match with its bots and clocks: a start, a move, a return or a wake-up.
   * @param {contract.AdvanceMatchRequest} request @param {CallOptions} [options]
   * @returns {Promise<contract.AdvanceMatchResponse>} */
  advanceMatch(request, options) {
    // Any match may have hard bots, since the state holds their levels.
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
    return this.#call("GET", `v1/rulesets${query}`, undefined, options);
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
        console.error(fault); // A broken observer must not cost the caller its reply.
      }
      if (!error) return reply;
      // The same work would take as long again, and may still be running.
      if (slow && (error.reason === "TIMEOUT" || status === 504)) throw error;
      const asked = error.retryAfterMs ?? 0;
      const passing = PASSING_STATUSES.includes(status) && asked <= LONGEST_RETRY_AFTER_MS;
      if (!passing || (attempt >= this.#retries && performance.now() >= patientUntil)) throw error;
      // Random, so that callers who were refused together do not come back together.
      const backoff = Math.min(FIRST_PAUSE_MS * 2 ** attempt, LONGEST_BACKOFF_MS);
      await pause(asked + (backoff * (1 + Math.random())) / 2, signal);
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
    const headers = { ...this.#authorization, ...(body && { "content-type": "application/json" }) };
    try {
      const response = await (this.#fetch ?? fetch)(url, { method, headers, body, signal: attempt.signal });
      const reply = parse(await response.text());
      return { status: response.status, reply, error: errorIn(url, response, reply) };
    } catch (cause) {
      signal?.throwIfAborted();
      const error = attempt.signal.aborted
        ? new RondaError("TIMEOUT", `${url} did not answer within ${timeoutMs} ms.`)
        : new RondaError("NETWORK", `${url} could not be reached.`, { cause });
      return { status: 0, reply: null, error };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

/** @param {string | URL} baseUrl */
function folderOf(baseUrl) {
  let url;
  try {
    url = new URL(baseUrl, globalThis.location?.href);
  } catch {
    url = undefined;
  }
  need(url && /^https?:$/.test(url.protocol), "baseUrl must be like http://127.0.0.1:8080");
  need(!url.username && !url.password, "baseUrl must hold no user or password: use apiKey");
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

/** @param {{level?: unknown} | undefined} bot */
const thinks = (bot) => Boolean(bot?.level) && bot?.level !== "easy" && bot?.level !== "medium";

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

/** @param {string} url @param {Response} response @param {any} reply */
function errorIn(url, { ok, status, headers }, reply) {
  if (ok && reply?.constructor === Object) return undefined;
  const asked = headers.get("retry-after") ?? "";
  const wait = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  const more = { status, retryAfterMs: Number.isNaN(wait) ? undefined : Math.max(wait, 0) };
  if (typeof reply?.reason === "string" && typeof reply.detail === "string") {
    const { reason, detail, message, requestId } = reply;
    return new RondaError(reason, detail, { ...more, message, requestId });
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
