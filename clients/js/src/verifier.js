// The verifier of deals. It follows the specification in docs/fairness.md.

import { need } from "./need.js";
import { hex, hmac, sha256, utf8 } from "./sha256.js";

/** @import * as contract from "../contract.js" */

/**
 * @typedef {object} DealsRequest
 * @property {string} seed `public.result.seed`.
 * @property {string} [ruleset] `public.ruleset`. Ronda needs it.
 * @property {string} game The arm of `public.board`, such as `ronda`.
 * @property {readonly string[]} deck `public.deck.cards`.
 * @property {Record<string, string>} [options] `public.options` of a start or a view. Ronda and Hez2 need them.
 * @property {number} seatCount
 * @property {contract.Setup} [setup] The start request's, if it had one.
 * @property {number} [dealer] The dealer of this round. By default it follows from who dealt first.
 * @property {number} [round] Counted from 1 over the whole match; in Kent, the leg. By default 1.
 */

/**
 * @typedef {object} Deal
 * @property {number} dealer
 * @property {string[][]} hands By seat.
 * @property {string[]} table The cards that this deal turns up.
 */

const GAMES = ["ronda", "kdoub", "sota", "kent", "battle", "hez2"];
/** Whether each ruleset of Ronda lets four ranks in a row open the table. */
const OPENING_ROW = new Map([
  ["ronda-classic", false],
  ["ronda-morocco-play", false],
  ["ronda-family", true],
]);
const SPANISH_RANKS = ["1", "2", "3", "4", "5", "6", "7", "10", "11", "12"];

/** What `public.seedCommitment` must have been for this seed, or what to publish for a share.
 * @param {string} seed @returns {Promise<string>} */
export async function commitmentOf(seed) {
  return hex(sha256(seedBytes(seed)));
}

/** The deck of one round, top first. `cards` is `public.deck.cards`, which is left as it is.
 * @param {string} seed @param {readonly string[]} cards @param {number} [round]
 * @returns {Promise<string[]>} */
export async function shuffledDeck(seed, cards, round = 1) {
  need(Array.isArray(cards), "the deck must be the list public.deck.cards");
  need(Number.isInteger(round) && round >= 1, "round must be a whole number from 1");
  return shuffle([...cards], stream(seed, `deck:${round}`));
}

/** Every deal of one round, in order. Only Ronda has more than one.
 * @param {DealsRequest} request @returns {Promise<Deal[]>} */
export async function dealsOf(request) {
  const { seed, ruleset, game, deck, options, seatCount, setup, dealer, round = 1 } = request;
  const stock = await shuffledDeck(seed, deck, round);
  const chosen = setup?.position ? "position" : setup?.deck?.length && "deck";
  // Kent's rounds are its legs, and a position counts those already won.
  const won = (game === "kent" && setup?.position?.legsWon) || [];
  const first = won.reduce((sum, legs) => sum + legs, 1);
  const unchecked = `round ${round} cannot be checked: setup.${chosen} stands for round ${first}`;
  need(round > first || !chosen, unchecked);
  need(GAMES.includes(game), `game must be one of ${GAMES.join(", ")}`);
  need(Number.isInteger(seatCount) && seatCount >= 2, "seatCount must be a whole number from 2");
  need(seatCount * 4 + 4 <= stock.length, `the deck is too small for ${seatCount} seats`);
  const by = dealer ?? ((setup?.dealer ?? seatCount - 1) + round - first) % seatCount;
  need(Number.isInteger(by) && by >= 0 && by < seatCount, "dealer must be one of the seats");
  /** Each seat's place in the order of dealing. */
  const places = Array.from(
    { length: seatCount },
    (_, seat) => (seat + seatCount - by - 1) % seatCount,
  );

  /** @param {number} size @param {number} [turned] @returns {Deal} */
  function batches(size, turned = 0) {
    const cards = stock.splice(0, size * seatCount);
    const hands = places.map((place) => cards.slice(place * size, (place + 1) * size));
    return { dealer: by, hands, table: stock.splice(0, turned) };
  }

  /** @param {string[]} cards */
  const singly = (cards) => places.map((place) => cards.filter((_, i) => i % seatCount === place));
  /** @param {string[]} hand */
  const sorted = (hand) => deck.filter((card) => hand.includes(card));

  if (game === "kent") return [batches(4, 4)];
  if (game === "battle") return [{ dealer: by, hands: singly(stock), table: [] }];
  if (game === "kdoub" || game === "sota") {
    return [{ dealer: by, hands: singly(stock).map(sorted), table: [] }];
  }
  const [size, threes] = [Number(options?.hand), options?.deal === "threes"];
  const known = game === "hez2" ? [3, 4, 5, 6, 7].includes(size) : threes || options?.deal === "fours";
  need(known, "options must be public.options of a start or a view");
  need(isSpanish(deck), "the deck must be the 40 Spanish cards of public.deck.cards");
  if (game === "hez2") {
    // With fewer than 13 cards left, none might be fit to start the pile.
    need(size * seatCount <= 27, `this deal is not for ${seatCount} seats`);
    const hands = singly(stock.splice(0, size * seatCount)).map(sorted);
    return [{ dealer: by, hands, table: [startOfPile(stock, stream(seed, `table:${round}`))] }];
  }
  need(seatCount <= 4 && (threes || seatCount !== 3), `this deal is not for ${seatCount} seats`);
  const deals = [threes ? batches(3, 4) : batches(4)];
  const rowsAllowed = OPENING_ROW.get(ruleset ?? "");
  need(rowsAllowed !== undefined, `ruleset must be one of ${[...OPENING_ROW.keys()].join(", ")}`);
  if (threes) mend(deals[0].table, stock, rowsAllowed, stream(seed, `table:${round}`));
  while (stock.length > 0) deals.push(batches(threes || seatCount === 4 ? 3 : 4));
  return deals;
}

/** @param {string} card */
const rankOf = (card) => SPANISH_RANKS.indexOf(card.split("-")[0]);

/** Mending might never end on any other deck. @param {readonly string[]} deck */
const isSpanish = (deck) => deck.length === 40 && deck.every((card, i) => rankOf(card) === i >> 2);

/** Replaces cards of Ronda's opening table, in place, until it is valid.
 * @param {string[]} table @param {string[]} stock @param {boolean} rowsAllowed
 * @param {Iterator<number, never>} words */
function mend(table, stock, rowsAllowed, words) {
  for (;;) {
    const ranks = table.map(rankOf);
    let misfit = ranks.findIndex((rank, index) => ranks.indexOf(rank) < index);
    if (misfit < 0 && !rowsAllowed && Math.max(...ranks) - Math.min(...ranks) === 3) misfit = 3;
    if (misfit < 0) return;
    stock.push(...table.splice(misfit, 1));
    table.push(...shuffle(stock, words).splice(0, 1));
  }
}

/** Hez2's first card, which is never a 1, 2 or 7.
 * @param {string[]} stock @param {Iterator<number, never>} words */
function startOfPile(stock, words) {
  while (/^[127]-/.test(stock[0])) {
    stock.push(...stock.splice(0, 1));
    shuffle(stock, words);
  }
  return stock[0];
}

/** @param {string[]} cards @param {Iterator<number, never>} words */
function shuffle(cards, words) {
  for (let count = cards.length; count > 1; count--) {
    let word;
    do word = words.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % count));
    [cards[count - 1], cards[word % count]] = [cards[word % count], cards[count - 1]];
  }
  return cards;
}

/** @param {string} seed @param {string} label @returns {Generator<number, never>} */
function* stream(seed, label) {
  const key = hmac(utf8("ronda/v1/chance"), seedBytes(seed));
  for (let block = 0; ; block++) {
    const words = new DataView(hmac(key, utf8(`${label}:${block}`)).buffer);
    for (let offset = 0; offset < 32; offset += 4) yield words.getUint32(offset);
  }
}

/** @param {string} seed */
function seedBytes(seed) {
  need(typeof seed === "string" && seed, "seed must be the text of public.result.seed");
  return utf8(seed);
}
