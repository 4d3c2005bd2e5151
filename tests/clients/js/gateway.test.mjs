// The client and the verifier against a real referee, at GATEWAY_URL with the key in API_KEY.

import assert from "node:assert/strict";
import { test } from "node:test";
import { commitmentOf, dealsOf, drawShare, RondaClient, seedOfShares } from "../../../clients/js/ronda.js";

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

async function dealsDue(updates, rounds, setup, first = 1) {
  const { ruleset, board, deck, options, seatCount, seedCommitment } = updates[0].public;
  const { seed } = updates.at(-1).public.result;
  assert.equal(await commitmentOf(seed), seedCommitment);
  const [game] = Object.keys(board);
  const match = { seed, ruleset, game, deck: deck.cards, options, seatCount, setup };
  const due = Array.from({ length: rounds }, (_, i) => dealsOf({ ...match, round: first + i }));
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

test("house rules, a chosen dealer and shares change nothing for the verifier", async () => {
  const options = { teams: "false", rounds: "2", "tied-sets": "unpaid", "card-points": "every-card" };
  const [seedShares, setup] = [[drawShare(), drawShare()], { dealer: 1 }];
  const start = { ruleset: "ronda-classic", seatCount: 4, options, seedShares, setup };
  const { updates } = await play(start, 40);
  assert.equal(updates.at(-1).public.result.seed, await seedOfShares(seedShares));
  assert.deepEqual(dealsSeen(updates), (await dealsDue(updates, 2, setup)).slice(0, 4));
});

test("the rounds after a position are verified", async () => {
  const position = { hands: [{ count: 1 }, { count: 1 }], piles: [{ count: 19 }, { count: 19 }] };
  const setup = { dealer: 0, position };
  const ronda = await play({ ruleset: "ronda-classic", seed: "tea", setup }, 10);
  const due = await dealsDue(ronda.updates, 1, setup, 2);
  assert.deepEqual(dealsSeen(ronda.updates).slice(1), due.slice(0, 2));

  const hands = Array(4).fill({ count: 4 });
  const table = ["1-coins", "2-coins", "3-coins", "4-coins"];
  const start = { ruleset: "kent", options: { race: "9" }, setup: { position: { hands, table, legsWon: [2, 1] } } };
  const kent = await play(start, 2, () => ({ callKent: {} }));
  const legs = await dealsDue(kent.updates, 2, start.setup, 5);
  assert.deepEqual(dealsSeen(kent.updates).slice(1), legs);
  await assert.rejects(dealsDue(kent.updates, 1, start.setup, 4), /cannot be checked/);
});

test("bots, a batch, a review and the rulesets in French", async () => {
  const start = { ruleset: "ronda-family", seed: "tea" };
  const { state } = await client.startMatch(start);
  const { steps } = await client.playBots({ state, bots: [{ seat: 0 }, { seat: 1 }], maxMoves: 2 });
  const moves = steps.map(({ seat, move }) => ({ seat, move }));
  const { results } = await client.batchApplyMoves({ requests: moves.map((one) => ({ state, ...one })) });
  assert.deepEqual([results[0].update, results[1].error.reason], [steps[0].update, "NOT_YOUR_TURN"]);
  const { decisions } = await client.reviewMatch({ start, moves, seat: 1 });
  assert.deepEqual(decisions[0].played, moves[1].move);
  const before = steps[0].update;
  const [part] = (await client.reviewMatch({ state: before.state, moves: moves.slice(1), seat: 1 })).decisions;
  assert.deepEqual(
    [part.index, part.round, part.hand, part.table],
    [0, 1, before.seats[1].hand, before.public.board.ronda.table],
  );
  assert.notDeepEqual((await client.listRulesets({ language: "fr-MA" })).rulesets, rulesets);
  assert.deepEqual((await client.listRulesets({ language: "x&language=fr" })).rulesets, rulesets);
});

test("advanceMatch plays a bot of a numbered level, times a person out, and gives standings", async () => {
  const start = { ruleset: "ronda-family", seed: "tea" };
  let reply = await client.advanceMatch({ start, control: { bots: [{ seat: 1, level: 2 }] }, now: 0 });
  const [move] = reply.steps[0].update.seats[0].legalMoves;
  reply = await client.advanceMatch({ state: reply.state, seat: 0, move, seenRevision: 0, now: 1 });
  assert.deepEqual([reply.steps.map(({ seat }) => seat), reply.clock.deadline], [[0, 1], 32]);
  while ("wakeAt" in reply) reply = await client.advanceMatch({ state: reply.state, now: reply.wakeAt });
  const [gone, bot] = reply.steps.at(-1).update.public.result.standings;
  assert.deepEqual([gone.quit, gone.counts.timeouts, bot.place], [true, 3, 1]);
});

test("the rules in play and a caption come with the words", async () => {
  const start = { ruleset: "ronda-classic", options: { target: "17" } };
  const [{ update }] = (await client.advanceMatch({ start, narrate: { language: "fr-MA" } })).steps;
  assert.match(update.public.howToPlay.join(" "), /17/);
  assert.ok(update.seats.every(({ caption }) => caption));
});

test("a refused move's message is in the player's language", async () => {
  const { state } = await client.startMatch({ ruleset: "ronda-classic" });
  const request = { state, seat: 1, move: { timeout: {} }, narrate: { language: "ar" } };
  await assert.rejects(client.applyMove(request), { message: /^[^a-z]+$/, detail: /seat/ });
});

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
