// Seed shares, for a deal that no one chose. docs/fairness.md gives the order of the steps.

import { need } from "./need.js";
import { hex } from "./sha256.js";
import { commitmentOf } from "./verifier.js";

/** A fresh share. Publish `commitmentOf(share)`, and keep it secret until you hold everyone's.
 * @returns {string} */
export function drawShare() {
  return hex(crypto.getRandomValues(new Uint8Array(32)));
}

/** The seed of a match started with these `seedShares`.
 * @param {readonly string[]} shares @returns {Promise<string>} */
export async function seedOfShares(shares) {
  need(areShares(shares), "shares must be a list of 2 to 16 texts of 64 lower-case hex digits");
  return commitmentOf(["ronda/v1/shares", ...shares].join(":"));
}

/** Whether the revealed shares are the ones committed to, in order, and give this seed.
 * @param {{shares: readonly string[], commitments: readonly string[], seed: string}} proof
 * `commitments` is the list that the player held before it gave its own share.
 * @returns {Promise<boolean>} */
export async function checkShares({ shares, commitments, seed }) {
  need(Array.isArray(commitments), "commitments must be the list that was held before the deal");
  if (!areShares(shares) || shares.length !== commitments.length) return false;
  const due = await Promise.all(shares.map(commitmentOf));
  return due.every((one, i) => one === commitments[i]) && (await seedOfShares(shares)) === seed;
}

/** @param {unknown} shares */
function areShares(shares) {
  if (!Array.isArray(shares) || shares.length < 2 || shares.length > 16) return false;
  return shares.every((share) => typeof share === "string" && /^[0-9a-f]{64}$/.test(share));
}
