// The client and the verifier against a real referee, at GATEWAY_URL with the key in API_KEY.

import assert from "node:assert/strict";
import { test } from "node:test";
import { commitmentOf, dealsOf, RondaClient } from "../../../clients/js/ronda.js";

const baseUrl = process.env.GATEWAY_URL;
const client = new RondaClient({ baseUrl, apiKey: process.env.API_KEY, timeoutMs: 60_000 });
const { rulesets } = await client.listRulesets();

/** Plays until the match ends, or resigns after `limit` moves. */
async function play(start, limit, choose = (seat) => seat.legalMoves[0]) {
  const [updates, moves] = [[await client.startMatch(start)], []];
  for (let now = updates[0]; !now.public.result; updates.push(now)) {
    const [seat] = now.public.awaiting;
    const move = moves.length < limit ? await choose(now.seats[seat], now) : { resign: {} };
    moves.push({ seat, move });
    now = await client.applyMove({
      state: now.state,
      seat,
      move,
      expectedRevision: moves.length - 1,
    });
  }
  return { updates, moves };
}

/** Every deal as the players saw it, from the public and private events. */
function dealsSeen(updates) {
  return updates.flatMap(({ public: { events }, seats }) =>
    events.flatMap(({ dealt }, index) => {
      if (!dealt) return [];
      const received = (event) => event.follows === index && event.cardsReceived;
      const hands = seats.map((seat) => seat.events.find(received)?.cardsReceived.cards);
      return [{ dealer: dealt.dealer, hands, table: dealt.table }];
    }),
  );
}

async function dealsDue(updates, rounds) {
  const { board, deck, options, seatCount, seedCommitment } = updates[0].public;
  const { seed } = updates.at(-1).public.result;
  assert.equal(await commitmentOf(seed), seedCommitment);
  const match = { seed, game: Object.keys(board)[0], deck: deck.cards, options, seatCount };
  const due = Array.from({ length: rounds }, (_, i) => dealsOf({ ...match, round: i + 1 }));
  return (await Promise.all(due)).flat();
}

for (const { name: ruleset, game, seatCounts } of rulesets.filter(
  ({ game }) => game !== "battle",
)) {
  test(`${ruleset} deals what the verifier says, at every seat count`, async () => {
    for (const seatCount of seatCounts) {
      const start = { ruleset, seatCount, seed: `${ruleset} أتاي ${seatCount}` };
      const { updates } = await play(start, game === "ronda" ? 60 : 0);
      const seen = dealsSeen(updates);
      assert.ok(seen.length >= (game === "ronda" ? 3 : 1));
      assert.deepEqual(seen, (await dealsDue(updates, 2)).slice(0, seen.length));
    }
  });
}

test("later legs of Kent are verified", async () => {
  const start = { ruleset: "kent", options: { deck: "french", race: "9" }, seed: "tea" };
  const { updates } = await play(start, 4, () => ({ callKent: {} }));
  assert.deepEqual(dealsSeen(updates), await dealsDue(updates, 5));
});

test("Battle's stacks, which no seat sees, are verified from the server's own seed", async () => {
  const { updates } = await play({ ruleset: "battle" }, 0);
  const { places } = await client.inspectMatch({ state: updates[0].state });
  const stacks = places.map(({ cards }) => cards).filter((cards) => cards.length > 0);
  assert.deepEqual(stacks, (await dealsDue(updates, 1))[0].hands);
});

test("a match played by the computer is viewed and replayed", async () => {
  const start = { ruleset: "ronda-family" };
  const suggest = async ({ seat }, { state }) =>
    (await client.suggestMove({ state, seat, level: "easy" })).move;
  const { updates, moves } = await play(start, Infinity, suggest);
  const { state, public: last } = updates.at(-1);
  assert.equal(last.result.reason, "END_REASON_PILES_COUNTED");
  assert.deepEqual((await client.viewMatch({ state })).public.result, last.result);
  const replay = await client.replayMatch({ start: { ...start, seed: last.result.seed }, moves });
  assert.deepEqual([replay.refused, replay.update.public.scores], [undefined, last.scores]);
});

test("refusals carry the catalogue's reason", async () => {
  const { state } = await client.startMatch({ ruleset: "ronda-classic" });
  const move = { timeout: {} };
  const refusals = [
    [() => client.startMatch({ ruleset: "poker" }), "UNKNOWN_RULESET", 400],
    [() => client.startMatch({ ruleset: "kent", seats: 4 }), "MALFORMED_REQUEST", 400],
    [() => client.applyMove({ state, seat: 1, move }), "NOT_YOUR_TURN", 422],
    [() => client.applyMove({ state, seat: 0, move, expectedRevision: 3 }), "STALE_REVISION", 409],
    [() => client.viewMatch({ state: "A".repeat(2 ** 20) }), "REQUEST_TOO_LARGE", 413],
    [() => new RondaClient({ baseUrl }).listRulesets(), "UNAUTHENTICATED", 401],
  ];
  for (const [call, reason, status] of refusals) {
    await assert.rejects(call, { name: "RondaError", reason, status, detail: /./, requestId: /./ });
  }
});
