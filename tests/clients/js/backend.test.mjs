// clients/examples/backend.ts, which was compiled to the folder BACKEND, through every ruleset.

import assert from "node:assert/strict";
import { after, mock, test } from "node:test";
import { pathToFileURL } from "node:url";
import { RondaClient } from "../../../clients/js/ronda.js";

const { openMatch, reasonOf } = await import(pathToFileURL(`${process.env.BACKEND}/backend.js`));
const apiKey = process.env.REFEREE_API_KEY;
const gateway = new RondaClient({ baseUrl: process.env.GATEWAY_URL, apiKey });
const { rulesets } = await gateway.listRulesets();
const complaints = mock.method(console, "error");
after(() => assert.equal(complaints.mock.callCount(), 0));

// ABORTED and FAILED_PRECONDITION: the match had moved on.
const TOO_LATE = [10, 9];
const asJson = (view) => JSON.parse(JSON.stringify(view));

/** Seat 0 lets its first clock run out, then taps twice at each turn. Seat 1, if it is a person,
 * leaves when that clock has run out. Seat 0 leaves in the end, so that no match is long. */
async function playThrough(ruleset, seatCount, peopleCount) {
  const [views, counted] = [[], []];
  let timedOut, leaving, end, fail;
  const over = new Promise((...settle) => ([end, fail] = settle));
  const send = (seat, move, seen) =>
    opened
      .then((play) => play(seat, move, seen))
      .then(
        () => 1,
        (error) => (TOO_LATE.includes(error.code) || fail(error), 0),
      );

  function person(sent) {
    const { public: all, seat } = asJson(sent);
    views.push({ public: all, seat });
    if (all.result) return end();
    if (!timedOut) {
      timedOut = all.events.some((event) => event.timedOut?.seat === 0);
      if (timedOut && peopleCount > 1) send(1, { leave: {} }, 0);
    }
    if (!timedOut || leaving || seat.awaitedSince !== all.revision) return;
    leaving = counted.length >= 4;
    const move = leaving ? { leave: {} } : seat.legalMoves[0];
    // Kent has no turns, so it accepts some moves twice.
    const taps = Array.from({ length: all.board.kent ? 1 : 2 }, () => send(0, move, all.revision));
    counted.push(Promise.all(taps).then((each) => each.reduce((a, b) => a + b)));
  }

  const people = [person, () => {}].slice(0, peopleCount);
  const opened = openMatch(ruleset, seatCount, people, 100, 1);
  await opened;
  await over;
  return { views, counted: await Promise.all(counted) };
}

/** False if luck ended the match before the clock, the person and a leaver had all played a part. */
async function playsFully({ name, seatCounts }) {
  const seatCount = seatCounts.find((count) => count >= 3) ?? 2;
  const { views, counted } = await playThrough(name, seatCount, Math.min(seatCount - 1, 2));
  assert.ok(views.every((view, i) => view.public.revision === i && view.seat.seat === 0));
  assert.ok(counted.every((count) => count <= 1));
  const { result, seatsLeft } = views.at(-1).public;
  assert.ok(result.winners.length > 0);
  return counted.includes(1) && seatsLeft.length > 0; // The person moves only after a timeout.
}

assert.equal(rulesets.length, 8);
for (const ruleset of rulesets) {
  test(`${ruleset.name} is played with people, bots, clocks and a leaver`, async () => {
    for (let tries = 1; !(await playsFully(ruleset)); tries++) assert.ok(tries < 20);
  });
}

test("a phone is sent what the gateway would write, and a refusal has its reason", async () => {
  const views = [];
  const play = await openMatch("ronda-family", 2, [(view) => views.push(view), () => {}], 300, 1);
  await assert.rejects(play(1, { timeout: {} }, 9), (error) => reasonOf(error) === "STALE_REVISION");
  await play(1, { resign: {} }, 0);
  const { seed } = views.at(-1).public.result;
  const same = await gateway.startMatch({ ruleset: "ronda-family", seed });
  const expected = { public: { ...same.public, callerChoseDeal: false }, seat: same.seats[0] };
  assert.deepEqual(asJson(views[0]), expected);
});
