// Written by `npm run generate`. Do not edit.

const PASSING_STATUSES = [0, 408, 429, 502, 503, 504];
const USUAL_RETRIES = 2;
const USUAL_PATIENCE_MS = 5_000;
const FIRST_PAUSE_MS = 100;
const LONGEST_BACKOFF_MS = 5_000;
const LONGEST_RETRY_AFTER_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
export class RondaError extends Error {
    constructor(reason, detail, { message, status = 0, requestId = "", retryAfterMs, cause } = {}) {
        super(message || detail, cause === undefined ? {} : { cause });
        this.name = "RondaError";
        this.reason = reason;
        this.detail = detail;
        this.status = status;
        this.requestId = requestId;
        this.retryAfterMs = retryAfterMs;
    }
}
export class RondaClient {
    #base;
    #authorization;
    #timeoutMs;
    #retries;
    #patienceMs;
    #onExchange;
    constructor(options = {}) {
        need(typeof options !== "string", "RondaClient takes an object, such as { baseUrl }");
        const { baseUrl, apiKey, timeoutMs = 10_000, retries, onExchange, ...rest } = options;
        const [unknown] = Object.keys(rest);
        need(unknown === undefined, `RondaClient has no option ${unknown}`);
        need(timeoutMs > 0, "timeoutMs must be a number above 0");
        const fewest = retries === undefined ? USUAL_RETRIES : retries;
        need(Number.isInteger(fewest) && fewest >= 0, "retries must be a whole number from 0");
        const key = apiKey?.trim();
        need(!key || /^[ -~]+$/.test(key), "apiKey must be one line of ASCII text");
        this.#base = folderOf(baseUrl);
        this.#authorization = key ? { authorization: `Bearer ${key}` } : undefined;
        this.#timeoutMs = Math.min(timeoutMs, LONGEST_TIMER_MS);
        this.#retries = fewest;
        this.#patienceMs = retries === undefined ? USUAL_PATIENCE_MS : 0;
        this.#onExchange = onExchange;
    }
    startMatch(request, options) {
        return this.#call("POST", "v1/matches:start", request, options);
    }
    applyMove(request, options) {
        return this.#call("POST", "v1/matches:applyMove", request, options);
    }
    batchApplyMoves(request, options) {
        return this.#call("POST", "v1/matches:batchApplyMoves", request, options);
    }
    playBots(request, options) {
        return this.#call("POST", "v1/matches:playBots", request, options);
    }
    viewMatch(request, options) {
        return this.#call("POST", "v1/matches:view", request, options);
    }
    listRulesets(request, options) {
        const query = request?.language ? `?${new URLSearchParams({ language: request.language })}` : "";
        return this.#call("GET", `v1/rulesets${query}`, undefined, options);
    }
    suggestMove(request, options) {
        return this.#call("POST", "v1/matches:suggestMove", request, options);
    }
    replayMatch(request, options) {
        return this.#call("POST", "v1/matches:replay", request, options);
    }
    reviewMatch(request, options) {
        return this.#call("POST", "v1/matches:review", request, options);
    }
    inspectMatch(request, options) {
        return this.#call("POST", "v1/matches:inspect", request, options);
    }
    async #call(method, path, request, { signal } = {}) {
        const url = new URL(path, this.#base).href;
        const body = JSON.stringify(request, keepMeaning);
        const patientUntil = performance.now() + this.#patienceMs;
        for (let attempt = 0;; attempt++) {
            const { status, reply, error } = await this.#attempt(method, url, body, signal);
            try {
                this.#onExchange?.({ method, url, request, status, reply });
            }
            catch (fault) {
                console.error(fault);
            }
            if (!error)
                return reply;
            const asked = error.retryAfterMs ?? 0;
            const passing = PASSING_STATUSES.includes(status) && asked <= LONGEST_RETRY_AFTER_MS;
            if (!passing || (attempt >= this.#retries && performance.now() >= patientUntil))
                throw error;
            const backoff = Math.min(FIRST_PAUSE_MS * 2 ** attempt, LONGEST_BACKOFF_MS);
            await pause(asked + (backoff * (1 + Math.random())) / 2, signal);
        }
    }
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
        }
        catch (cause) {
            signal?.throwIfAborted();
            const error = attempt.signal.aborted
                ? new RondaError("TIMEOUT", `${url} did not answer within ${this.#timeoutMs} ms.`)
                : new RondaError("NETWORK", `${url} could not be reached.`, { cause });
            return { status: 0, reply: null, error };
        }
        finally {
            clearTimeout(timer);
            signal?.removeEventListener("abort", abort);
        }
    }
}
function folderOf(baseUrl) {
    let url;
    try {
        url = new URL(baseUrl || ".", globalThis.location?.href);
    }
    catch {
        url = undefined;
    }
    need(url && /^https?:$/.test(url.protocol), "baseUrl must be like http://127.0.0.1:8080");
    need(!url.username && !url.password, "baseUrl must hold no user or password: use apiKey");
    if (!url.pathname.endsWith("/"))
        url.pathname += "/";
    return url;
}
function keepMeaning(name, value) {
    need(typeof value !== "number" || Number.isFinite(value), `${name} must not be ${value}`);
    need(!(value instanceof Map || value instanceof Set), `${name} must be a plain object or array`);
    return value;
}
function parse(text) {
    try {
        return JSON.parse(text);
    }
    catch {
        return null;
    }
}
function errorIn({ ok, status, headers, url }, reply) {
    if (ok && reply?.constructor === Object)
        return undefined;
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
const GAMES = ["ronda", "kdoub", "sota", "kent", "battle"];
const OPENING_ROW = new Map([
    ["ronda-classic", false],
    ["ronda-morocco-play", false],
    ["ronda-family", true],
]);
const SPANISH_RANKS = ["1", "2", "3", "4", "5", "6", "7", "10", "11", "12"];
export async function commitmentOf(seed) {
    return hex(sha256(seedBytes(seed)));
}
export async function shuffledDeck(seed, cards, round = 1) {
    need(Array.isArray(cards), "the deck must be the list public.deck.cards");
    need(Number.isInteger(round) && round >= 1, "round must be a whole number from 1");
    return shuffle([...cards], stream(seed, `deck:${round}`));
}
export async function dealsOf(request) {
    const { seed, ruleset, game, deck, options, seatCount, setup, dealer, round = 1 } = request;
    const stock = await shuffledDeck(seed, deck, round);
    const chosen = setup?.position ? "position" : setup?.deck?.length && "deck";
    const won = (game === "kent" && setup?.position?.legsWon) || [];
    const first = won.reduce((sum, legs) => sum + legs, 1);
    const unchecked = `round ${round} cannot be checked: setup.${chosen} stands for round ${first}`;
    need(round > first || !chosen, unchecked);
    need(GAMES.includes(game), `game must be one of ${GAMES.join(", ")}`);
    need(Number.isInteger(seatCount) && seatCount >= 2, "seatCount must be a whole number from 2");
    need(seatCount * 4 + 4 <= stock.length, `the deck is too small for ${seatCount} seats`);
    const by = dealer ?? ((setup?.dealer ?? seatCount - 1) + round - first) % seatCount;
    need(Number.isInteger(by) && by >= 0 && by < seatCount, "dealer must be one of the seats");
    const places = Array.from({ length: seatCount }, (_, seat) => (seat + seatCount - by - 1) % seatCount);
    function batches(size, turned = 0) {
        const cards = stock.splice(0, size * seatCount);
        const hands = places.map((place) => cards.slice(place * size, (place + 1) * size));
        return { dealer: by, hands, table: stock.splice(0, turned) };
    }
    if (game === "kent")
        return [batches(4, 4)];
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
    const rowsAllowed = ruleset === undefined ? !options?.target : OPENING_ROW.get(ruleset);
    need(rowsAllowed !== undefined, `ruleset must be one of ${[...OPENING_ROW.keys()].join(", ")}`);
    if (threes)
        mend(deals[0].table, stock, rowsAllowed, stream(seed, `table:${round}`));
    while (stock.length > 0)
        deals.push(batches(threes || seatCount === 4 ? 3 : 4));
    return deals;
}
const rankOf = (card) => SPANISH_RANKS.indexOf(card.split("-")[0]);
const isSpanish = (deck) => deck.length === 40 && deck.every((card, i) => rankOf(card) === i >> 2);
function mend(table, stock, rowsAllowed, words) {
    for (;;) {
        const ranks = table.map(rankOf);
        let misfit = ranks.findIndex((rank, index) => ranks.indexOf(rank) < index);
        if (misfit < 0 && !rowsAllowed && Math.max(...ranks) - Math.min(...ranks) === 3)
            misfit = 3;
        if (misfit < 0)
            return;
        stock.push(...table.splice(misfit, 1));
        table.push(...shuffle(stock, words).splice(0, 1));
    }
}
function shuffle(cards, words) {
    for (let count = cards.length; count > 1; count--) {
        let word;
        do
            word = words.next().value;
        while (word >= 2 ** 32 - (2 ** 32 % count));
        [cards[count - 1], cards[word % count]] = [cards[word % count], cards[count - 1]];
    }
    return cards;
}
function* stream(seed, label) {
    const key = hmac(utf8("ronda/v1/chance"), seedBytes(seed));
    for (let block = 0;; block++) {
        const words = new DataView(hmac(key, utf8(`${label}:${block}`)).buffer);
        for (let offset = 0; offset < 32; offset += 4)
            yield words.getUint32(offset);
    }
}
function seedBytes(seed) {
    need(typeof seed === "string" && seed, "seed must be the text of public.result.seed");
    return utf8(seed);
}
export function drawShare() {
    return hex(crypto.getRandomValues(new Uint8Array(32)));
}
export async function seedOfShares(shares) {
    need(areShares(shares), "shares must be a list of 2 to 16 texts of 64 lower-case hex digits");
    return commitmentOf(["ronda/v1/shares", ...shares].join(":"));
}
export async function checkShares({ shares, commitments, seed }) {
    need(Array.isArray(commitments), "commitments must be the list that was held before the deal");
    if (!areShares(shares) || shares.length !== commitments.length)
        return false;
    const due = await Promise.all(shares.map(commitmentOf));
    return due.every((one, i) => one === commitments[i]) && (await seedOfShares(shares)) === seed;
}
function areShares(shares) {
    if (!Array.isArray(shares) || shares.length < 2 || shares.length > 16)
        return false;
    return shares.every((share) => typeof share === "string" && /^[0-9a-f]{64}$/.test(share));
}
function need(condition, message) {
    if (!condition)
        throw new TypeError(message);
}
const utf8 = (text) => new TextEncoder().encode(text);
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
function hmac(key, message) {
    const padded = (pad) => Array.from({ length: 64 }, (_, i) => (key[i] ?? 0) ^ pad);
    return sha256([...padded(0x5c), ...sha256([...padded(0x36), ...message])]);
}
function rootBits(number, degree) {
    let root = 0n;
    for (let bit = 1n << 35n; bit; bit >>= 1n) {
        if ((root | bit) ** degree <= BigInt(number) << (32n * degree))
            root |= bit;
    }
    return Number(BigInt.asIntN(32, root));
}
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++)
    if (PRIMES.every((prime) => n % prime))
        PRIMES.push(n);
const FIRST_HASH = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUND_CONSTANTS = PRIMES.map((prime) => rootBits(prime, 3n));
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));
function sha256(message) {
    const bytes = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
    const blocks = new DataView(bytes.buffer);
    bytes.set(message);
    bytes[message.length] = 0x80;
    blocks.setBigUint64(bytes.length - 8, BigInt(message.length * 8));
    const w = new Int32Array(64);
    let hash = FIRST_HASH;
    for (let start = 0; start < bytes.length; start += 64) {
        for (let t = 0; t < 16; t++)
            w[t] = blocks.getInt32(start + 4 * t);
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
