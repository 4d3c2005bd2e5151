// The gateway guide's server code, which was extracted to the folder GUIDE.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { RondaClient } from "../../../clients/js/ronda.js";

const { openMatch } = await import(pathToFileURL(`${process.env.GUIDE}/match.js`));
const referee = new RondaClient({ baseUrl: process.env.GATEWAY_URL, apiKey: process.env.API_KEY });

async function open(ruleset = "ronda-family") {
  const sent = { north: [], south: [] };
  const push = (player, view) => sent[player].push(view);
  return { sent, play: await openMatch(referee, ruleset, ["north", "south"], push) };
}

const outcomes = (calls) => Promise.all(calls.map((call) => call.catch((error) => error.reason)));

test("players finish a match, and are sent no state and no other hand", async () => {
  const { sent, play } = await open();
  while (!sent.north.at(-1).public.result) {
    const player = ["north", "south"][sent.north.at(-1).public.awaiting[0]];
    const view = sent[player].at(-1);
    await play(player, { move: view.seat.legalMoves[0], seenRevision: view.public.revision });
  }
  assert.equal(sent.north.length, 37);
  sent.north.forEach((view, index) => {
    assert.deepEqual(Object.keys(view), ["public", "seat"]);
    // The deck names every card, in a fixed order.
    const text = JSON.stringify(view, (name, value) => (name === "deck" ? undefined : value));
    for (const card of sent.south[index].seat.hand) assert.ok(!text.includes(`"${card}"`));
  });
});

test("of many requests for one turn, one counts", async () => {
  const { sent, play } = await open();
  const calls = sent.north[0].seat.legalMoves.map((move) => play("north", { move, seenRevision: 0 }));
  assert.deepEqual((await outcomes(calls)).sort(), ["NOT_YOUR_TURN", "NOT_YOUR_TURN", undefined]);
  assert.equal(sent.south.length, 2);
});

test("moves made at the same time all count, and each only once", async () => {
  const { sent, play } = await open("battle");
  const flip = (player) => play(player, { move: { flip: {} }, seenRevision: 0 });
  await Promise.all([flip("north"), flip("south")]);
  await assert.rejects(flip("north"), { reason: "STALE_MOVE", status: 409 });
  assert.equal(sent.north.at(-1).public.revision, 2);
});

test("the seat comes from the login, not from the request", async () => {
  const { sent, play } = await open();
  const request = { seat: 0, move: sent.north[0].seat.legalMoves[0], seenRevision: 0 };
  const calls = [play("south", request), play("west", request), play("north", { move: "any" })];
  assert.deepEqual(await outcomes(calls), ["NOT_YOUR_TURN", "INVALID_SEAT", "MALFORMED_REQUEST"]);
  assert.equal(sent.north.length, 1);
});
