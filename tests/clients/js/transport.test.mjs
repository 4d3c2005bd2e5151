// Time-outs, retries and errors, against a loopback server that misbehaves on cue.

import assert from "node:assert/strict";
import { getEventListeners, once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { describe, test } from "node:test";
import { RondaClient, RondaError } from "../../../clients/js/ronda.js";

const VIEW = { state: "AQ" };
const answer = (status, body, headers) => (reply) => reply.writeHead(status, headers).end(body);
const accept = answer(200, '{"state": "next"}');
const refuse = (status, reason, headers) =>
  answer(status, JSON.stringify({ reason, detail: "Why.", requestId: "r1" }), headers);
const hangUp = (reply) => reply.destroy();
const saySomeOfIt = (reply) => reply.writeHead(200).write('{"sta');
const sayNothing = () => {};
const SLOW = [
  ["advanceMatch", {}],
  ["replayMatch", {}],
  ["reviewMatch", {}],
  ["playBots", { bots: [{ seat: 0 }, { seat: 1, level: "hard" }] }],
  ["suggestMove", { level: 9 }],
  ["suggestMove", { explain: true }],
];
const QUICK = [
  ["applyMove", {}],
  ["playBots", { bots: [{ seat: 0 }, { seat: 1, level: "easy" }] }],
  ["suggestMove", { level: "medium" }],
];

/** Answers the first request with the first step, and so on; the last step repeats. */
async function scripted(t, steps, options) {
  const seen = [];
  const server = createServer(async (request, reply) => {
    const { method, url, headers } = request;
    const count = seen.push({ method, url, headers, body: await text(request), at: Date.now() });
    steps[Math.min(count, steps.length) - 1](reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}/cards`;
  return { client: new RondaClient({ baseUrl, ...options }), seen, baseUrl };
}

test("by default a slow call gets 60 s, and any other 10 s", async (t) => {
  const after = setTimeout;
  t.mock.method(globalThis, "setTimeout", (then) => after(then));
  const fetch = (_, { signal }) => once(signal, "abort").then(() => Promise.reject(signal.reason));
  for (const [calls, ms] of [[SLOW, 60_000], [QUICK, 10_000]]) {
    for (const [name, request] of calls) {
      const call = new RondaClient({ fetch, retries: 0 })[name](request);
      await assert.rejects(call, { reason: "TIMEOUT", detail: new RegExp(`within ${ms} ms`) });
    }
  }
});

describe("RondaClient", { concurrency: true, timeout: 60_000 }, () => {
  test("keeps the base path, and sends the key only as a header", async (t) => {
    const told = [];
    const options = { apiKey: "secret\n", onExchange: (exchange) => told.push(exchange) };
    const { client, seen, baseUrl } = await scripted(t, [accept], options);
    await client.viewMatch(VIEW);
    await client.listRulesets({});
    assert.deepEqual(
      seen.map(({ method, url, headers, body }) => [method, url, headers.authorization, body]),
      [
        ["POST", "/cards/v1/matches:view", "Bearer secret", '{"state":"AQ"}'],
        ["GET", "/cards/v1/rulesets", "Bearer secret", ""],
      ],
    );
    const url = `${baseUrl}/v1/matches:view`;
    const reply = { state: "next" };
    assert.deepEqual(told[0], { method: "POST", url, request: VIEW, status: 200, reply });
    assert.doesNotMatch(JSON.stringify(client), /secret/);
  });

  test("calls the fetch that it is given, and then needs no baseUrl", async () => {
    const seen = [];
    async function fetch(url, init) {
      const request = new Request(url, init);
      seen.push([this, request.method, new URL(request.url).pathname, await request.text()]);
      return Response.json({ state: "next" });
    }
    assert.deepEqual(await new RondaClient({ fetch }).viewMatch(VIEW), { state: "next" });
    // A browser's own fetch refuses any other `this`.
    assert.deepEqual(seen, [[undefined, "POST", "/v1/matches:view", '{"state":"AQ"}']]);
    assert.throws(() => new RondaClient({ fetch: Promise.resolve(fetch) }), /await openReferee/);
  });

  test("retries a failure that may pass, with the same bytes", async (t) => {
    const proxy = [408, 429, 502, 504].map((status) => answer(status, "<html>"));
    for (const failure of [hangUp, refuse(503, "SHUTTING_DOWN"), ...proxy]) {
      const { client, seen } = await scripted(t, [failure, accept]);
      assert.deepEqual(await client.viewMatch(VIEW), { state: "next" });
      assert.deepEqual(
        seen.map(({ body }) => body),
        ['{"state":"AQ"}', '{"state":"AQ"}'],
      );
    }
  });

  test("never retries a refusal", async (t) => {
    for (const status of [400, 401, 403, 409, 413, 422, 500]) {
      const { client, seen } = await scripted(t, [refuse(status, "A_NEWER_REASON")]);
      const error = await client.viewMatch(VIEW).catch((error) => error);
      assert.ok(error instanceof RondaError && error instanceof Error);
      assert.deepEqual(
        [error.reason, error.status, error.detail, error.message, error.requestId, seen.length],
        ["A_NEWER_REASON", status, "Why.", "Why.", "r1", 1],
      );
    }
  });

  test("gives up with the last error, having told of each attempt", async (t) => {
    const statuses = [];
    const onExchange = ({ status }) => statuses.push(status);
    const steps = [hangUp, refuse(503, "OVERLOADED")];
    const { client } = await scripted(t, steps, { onExchange, retries: 2 });
    await assert.rejects(client.viewMatch(VIEW), { reason: "OVERLOADED" });
    assert.deepEqual(statuses, [0, 503, 503]);
  });

  test("by default outlasts a server that is away for three seconds", async (t) => {
    const back = Date.now() + 3000;
    const { client } = await scripted(t, [(reply) => (Date.now() < back ? hangUp : accept)(reply)]);
    assert.deepEqual(await client.viewMatch(VIEW), { state: "next" });
  });

  test("waits as long as Retry-After says, in seconds", async (t) => {
    const busy = refuse(503, "OVERLOADED", { "retry-after": "1" });
    const { client, seen } = await scripted(t, [busy, accept]);
    await client.viewMatch(VIEW);
    assert.ok(seen[1].at - seen[0].at >= 1000);
  });

  test("waits as long as Retry-After says, as a date", async (t) => {
    const date = new Date(Date.now() + 2000).toUTCString();
    const busy = refuse(503, "OVERLOADED", { "retry-after": date });
    const { client, seen } = await scripted(t, [busy, accept]);
    await client.viewMatch(VIEW);
    assert.ok(seen[1].at >= Date.parse(date));
  });

  test("leaves a long Retry-After to the caller", async (t) => {
    const { client, seen } = await scripted(t, [
      refuse(503, "OVERLOADED", { "retry-after": "3600" }),
    ]);
    await assert.rejects(client.viewMatch(VIEW), { reason: "OVERLOADED", retryAfterMs: 3_600_000 });
    assert.equal(seen.length, 1);
  });

  test("times out before the reply and within it, and tries again", async (t) => {
    for (const stall of [sayNothing, saySomeOfIt]) {
      let attempts = 0;
      const options = { timeoutMs: 300, retries: 1, onExchange: () => attempts++ };
      const { client } = await scripted(t, [stall], options);
      await assert.rejects(client.viewMatch(VIEW), { reason: "TIMEOUT", status: 0 });
      assert.equal(attempts, 2);
    }
  });

  test("does not send a slow call again once it has timed out, here or at a proxy", async (t) => {
    for (const [stall, timeoutMs] of [[sayNothing, 50], [answer(504, "<html>"), undefined]]) {
      for (const [name, request] of SLOW) {
        let attempts = 0;
        const { client } = await scripted(t, [stall], { timeoutMs, onExchange: () => attempts++ });
        await assert.rejects(client[name](request), RondaError);
        assert.equal(attempts, 1, name);
      }
    }
    const { client } = await scripted(t, [refuse(503, "OVERLOADED"), hangUp, accept]);
    assert.deepEqual(await client.reviewMatch({}), { state: "next" });
  });

  test("names a lost connection and keeps its cause", async (t) => {
    const { client } = await scripted(t, [hangUp], { retries: 0, timeoutMs: Infinity });
    const error = await client.viewMatch(VIEW).catch((error) => error);
    assert.deepEqual([error.reason, error.status], ["NETWORK", 0]);
    assert.ok(error.cause instanceof Error);
  });

  test("does not take another server's page for a reply", async (t) => {
    for (const [status, body] of [
      [200, "<html>"],
      [200, "[]"],
      [200, "null"],
      [404, "{}"],
    ]) {
      const { client } = await scripted(t, [answer(status, body)]);
      await assert.rejects(client.viewMatch(VIEW), { reason: "BAD_REPLY", status });
    }
  });

  test("is cancelled before an attempt, during one and between two", async (t) => {
    const left = new Error("The player left.");
    const [during, between] = [new AbortController(), new AbortController()];
    const busy = refuse(503, "OVERLOADED", { "retry-after": "30" });
    const onExchange = () => setImmediate(() => between.abort(left));
    const { client, seen } = await scripted(t, [() => during.abort(left), busy], { onExchange });
    for (const signal of [AbortSignal.abort(left), during.signal, between.signal]) {
      await assert.rejects(client.viewMatch(VIEW, { signal }), left);
      assert.deepEqual(getEventListeners(signal, "abort"), []);
    }
    assert.equal(seen.length, 2);
  });

  test("survives a broken observer", async (t) => {
    const logged = t.mock.method(console, "error", () => {});
    const { client } = await scripted(t, [accept], { onExchange: () => null.field });
    assert.deepEqual(await client.viewMatch(VIEW), { state: "next" });
    assert.equal(logged.mock.callCount(), 1);
  });

  test("refuses values that JSON would silently drop", async (t) => {
    const { client, seen } = await scripted(t, [accept]);
    await assert.rejects(client.applyMove({ expectedRevision: NaN }), /expectedRevision/);
    await assert.rejects(client.startMatch({ options: new Map([["race", "2"]]) }), /options/);
    assert.equal(seen.length, 0);
  });

  test("names a bad setting without quoting a secret", () => {
    const faults = [
      { baseUrl: undefined },
      { baseUrl: "localhost:8080" },
      { baseUrl: "http://me:secret@127.0.0.1" },
      { apiKey: "secret\nmore" },
      { timeoutMs: 0 },
      { retries: -1 },
      { timeout: 5 },
    ];
    for (const fault of faults) {
      assert.throws(
        () => new RondaClient({ baseUrl: "http://127.0.0.1", ...fault }),
        ({ message }) => message.includes(Object.keys(fault)[0]) && !message.includes("secret"),
      );
    }
    assert.throws(() => new RondaClient("http://127.0.0.1"), /takes an object/);
  });
});
