// The gateway guide's server code, which was extracted to the folder GUIDE.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const { openMatch } = await import(pathToFileURL(`${process.env.GUIDE}/match.js`));

async function open() {
  const sent = { north: [], south: [] };
  const play = await openMatch("ronda-family", ["north", "south"], (player, view) =>
    sent[player].push(view),
  );
  return { sent, play };
}

test("players finish a match, and are sent no state and no other hand", async () => {
  const { sent, play } = await open();
  while (!sent.north.at(-1).public.result) {
    const player = ["north", "south"][sent.north.at(-1).public.awaiting[0]];
    const {
      seat,
      public: { revision },
    } = sent[player].at(-1);
    assert.deepEqual(await play(player, { move: seat.legalMoves[0], revision }), { status: 200 });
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
  const moves = sent.north[0].seat.legalMoves;
  const replies = await Promise.all(moves.map((move) => play("north", { move, revision: 0 })));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 409, 409]);
  assert.equal((await play("north", { move: moves[0], revision: 0 })).reason, "STALE_REVISION");
  assert.equal(sent.south.length, 2);
});

test("the seat comes from the login, not from the request", async () => {
  const { sent, play } = await open();
  const request = { seat: 0, move: sent.north[0].seat.legalMoves[0], revision: 0 };
  assert.equal((await play("south", request)).reason, "NOT_YOUR_TURN");
  assert.equal((await play("west", request)).reason, "NOT_SEATED");
  assert.equal((await play("north", { move: "any", revision: 0 })).reason, "MALFORMED_REQUEST");
  assert.equal(sent.north.length, 1);
});
