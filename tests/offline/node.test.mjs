// `openReferee` in Node. FOLDER is the build.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { RondaClient } from "../../clients/js/ronda.js";

const opener = async (folder) => (await import(pathToFileURL(join(folder, "referee.js")))).openReferee;
const fetch = await (await opener(process.env.FOLDER))();
const START = { ruleset: "kdoub", seed: "tea" };
const post = (more) => ({ method: "POST", body: JSON.stringify(START), ...more });

test("it takes what fetch takes, under any folder", async () => {
  const url = "https://games.example/v1/ronda/v1/matches:start";
  const replies = await Promise.all([
    fetch("v1/matches:start", post()),
    fetch(new URL(url), post({ body: new Blob([JSON.stringify(START)]) })),
    fetch(new Request(url, post())),
  ]);
  const update = await new RondaClient({ fetch }).startMatch(START);
  for (const reply of replies) assert.deepEqual(await reply.json(), update);
  await assert.rejects(fetch(url, { body: "a GET has none" }), TypeError);
});

test("an aborted call rejects, and the next is answered", async () => {
  const leaving = new AbortController();
  const [left, next] = [fetch("v1/matches:start", post({ signal: leaving.signal })), fetch("v1/matches:start", post())];
  leaving.abort();
  await assert.rejects(left, { name: "AbortError" });
  await assert.rejects(fetch("v1/rulesets", { signal: leaving.signal }), { name: "AbortError" });
  assert.equal((await next).status, 200);
});

test("drawn seeds differ, and the clock is the device's", async () => {
  const client = new RondaClient({ fetch });
  const start = { ruleset: "kdoub" };
  const before = Date.now() / 1000;
  const [one, other] = await Promise.all([client.advanceMatch({ start }), client.advanceMatch({ start })]);
  assert.notDeepEqual(one.steps[0].update.seats[0].hand, other.steps[0].update.seats[0].hand);
  assert.ok(before + 29 < one.wakeAt && one.wakeAt < Date.now() / 1000 + 31);
});

test("a file that is cut short is named", async () => {
  const copy = mkdtempSync(join(tmpdir(), "ronda-"));
  cpSync(process.env.FOLDER, copy, { recursive: true });
  writeFileSync(join(copy, "referee/pyodide.asm.wasm"), "half");
  await assert.rejects((await opener(copy))(), { reason: "DOWNLOAD", message: /pyodide.asm.wasm has 4 bytes/ });
  rmSync(copy, { recursive: true });
});
