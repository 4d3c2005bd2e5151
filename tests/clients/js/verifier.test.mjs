// The verifier against the frozen vectors and Node's own hashes.

import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as ronda from "../../../clients/js/ronda.js";

const { checkShares, commitmentOf, dealsOf, drawShare, seedOfShares, shuffledDeck } = ronda;

const read = (name) => JSON.parse(readFileSync(new URL(`../../../docs/${name}`, import.meta.url)));
const vectors = { ...read("fairness-vectors.json"), ...read("fairness-shares.json") };
vectors.deals.push(...read("fairness-hez2.json").deals);

function each(list) {
  assert.ok(vectors[list].length > 0);
  return vectors[list];
}

test("commitments", async () => {
  for (const { seed, commitment } of each("commitments")) {
    assert.equal(await commitmentOf(seed), commitment);
  }
});

test("shuffles, which leave the given cards alone", async () => {
  for (const { seed, cards, round, shuffled } of each("shuffles")) {
    assert.deepEqual(await shuffledDeck(seed, Object.freeze(cards), round), shuffled);
  }
});

test("deals", async () => {
  for (const vector of each("deals")) {
    assert.deepEqual(await dealsOf(vector), vector.deals, `${vector.ruleset}: ${vector.note}`);
  }
});

test("the opening row follows the ruleset, whatever the options", async () => {
  for (const vector of each("deals").filter(({ game }) => game === "ronda")) {
    const { target, ...untargeted } = vector.options;
    const options = target ? untargeted : { ...untargeted, target: "41" };
    assert.deepEqual(await dealsOf({ ...vector, options }), vector.deals, vector.note);
  }
});

test("shares", async () => {
  for (const { shares, commitments, seed } of each("shares")) {
    assert.equal(await seedOfShares(shares), seed);
    assert.equal(await checkShares({ shares, commitments, seed }), true);
  }
});

test("shares other than those committed to are noticed, whatever seed they give", async () => {
  const shares = [drawShare(), drawShare(), drawShare()];
  const commitments = await Promise.all(shares.map(commitmentOf));
  const [a, b, c] = shares;
  for (const other of [[c, b, a], [a, b], [a, b, c, a], [drawShare(), b, c]]) {
    const seed = await seedOfShares(other);
    assert.equal(await checkShares({ shares: other, commitments, seed }), false);
  }
  assert.equal(await checkShares({ shares, commitments, seed: drawShare() }), false);
  for (const junk of [undefined, [a], [a, `${b}\n`], [a, [b], c], Array(17).fill(a)]) {
    assert.equal(await checkShares({ shares: junk, commitments, seed: a }), false);
    await assert.rejects(seedOfShares(junk), /2 to 16/);
  }
});

test("the hash agrees with Node's at every length across three blocks", async () => {
  for (let length = 1; length <= 200; length++) {
    const seed = "atay".repeat(50).slice(0, length);
    assert.equal(await commitmentOf(seed), createHash("sha256").update(seed).digest("hex"));
  }
});

// A real deck rejects a word about once in ten million shuffles, so this one is huge.
test("words above the limit are rejected", async () => {
  const cards = Array.from({ length: 120_000 }, (_, card) => String(card));
  const key = createHmac("sha256", "ronda/v1/chance").update("tea").digest();
  const expected = [...cards];
  let [count, rejected] = [cards.length, 0];
  for (let block = 0; count > 1; block++) {
    const bytes = createHmac("sha256", key).update(`deck:1:${block}`).digest();
    for (let offset = 0; offset < 32 && count > 1; offset += 4) {
      const word = bytes.readUInt32BE(offset);
      if (Math.floor(word / count) === Math.floor(2 ** 32 / count)) {
        rejected++;
      } else {
        const other = word % count--;
        [expected[count], expected[other]] = [expected[other], expected[count]];
      }
    }
  }
  assert.ok(rejected > 0);
  assert.ok((await shuffledDeck("tea", cards, 1)).join() === expected.join());
});

test("a wrong argument is named, never answered with wrong cards", async () => {
  const [classic] = vectors.deals;
  const faults = [
    [{ seed: undefined }, /seed/],
    [{ seed: "" }, /seed/],
    [{ game: "ronda-classic" }, /game/],
    [{ deck: { cards: classic.deck } }, /deck/],
    [{ deck: Array(40).fill("1-coins") }, /deck/],
    [{ options: {} }, /options/],
    [{ options: { deal: "fours" }, seatCount: 3 }, /3 seats/],
    [{ seatCount: 0 }, /seatCount/],
    [{ seatCount: 5 }, /5 seats/],
    [{ game: "kent", seatCount: 1e9 }, /seats/],
    [{ game: "hez2" }, /options/],
    [{ game: "hez2", options: { hand: "7" }, seatCount: 4 }, /4 seats/],
    [{ dealer: 2 }, /dealer/],
    [{ round: 0 }, /round/],
    [{ ruleset: "ronda-of-a-later-release" }, /ruleset/],
    [{ ruleset: undefined }, /ruleset/],
    [{ setup: { position: {} } }, /round 1 cannot be checked.*setup.position/],
    [{ setup: { deck: classic.deck } }, /round 1 cannot be checked.*setup.deck/],
  ];
  for (const [fault, message] of faults) {
    await assert.rejects(dealsOf({ ...classic, ...fault }), { name: "TypeError", message });
  }
  await assert.rejects(commitmentOf(undefined), /seed/);
});
