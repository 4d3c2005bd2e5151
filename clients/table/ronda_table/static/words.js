// Names for cards, seats and sides.

import { language, t } from "./language.js";

const RANKS = {
  spanish: { 1: "1 (as)", 10: "10 (sota)", 11: "11 (caballo)", 12: "12 (rey)" },
  french: { j: "jack", q: "queen", k: "king", a: "ace" },
};
const SUITS = {
  spanish: { coins: "{rank} of coins", cups: "{rank} of cups", swords: "{rank} of swords", clubs: "{rank} of clubs (bastos)" },
  french: { hearts: "{rank} of hearts", diamonds: "{rank} of diamonds", spades: "{rank} of spades", clubs: "{rank} of clubs" },
};

export const rankOf = (card) => card.split("-")[0];

export function cardName(card, deckName) {
  const [rank, suit] = card.split("-");
  // English goes by the numbers, and has one word for both decks' clubs.
  if (language() === "en") return `${RANKS.french[rank] ?? rank} of ${suit}`;
  const name = t(SUITS[deckName]?.[suit] ?? card, { rank: t(RANKS[deckName]?.[rank] ?? rank) });
  return deckName === "spanish" && rank in RANKS.spanish ? `${name} (${rank})` : name;
}

export const list = (items) => new Intl.ListFormat(language(), { style: "short" }).format(items);

/** `best-tringa` becomes "Best tringa", and `liesShown` "Lies shown". */
export function spelled(name) {
  const words = name.replace(/[-_]/g, " ").replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return words[0].toUpperCase() + words.slice(1);
}

/** Splits a oneof, such as `{darba: {...}}`, into its kind and its fields. */
export const kindOf = (oneof) => Object.entries(oneof)[0] ?? [];

/** Names for seats and sides, as the player at seat `me` would say them. */
export function naming(names, { me, watching, seatCount, scores }) {
  const seat = (number) => (number === me && !watching ? t("You") : names[number] || t("Player {number}", { number: number + 1 }));
  const side = (number) => {
    const seats = Array.from({ length: seatCount }, (_, index) => (me + index) % seatCount);
    return list(seats.filter((one) => one % scores.length === number).map(seat));
  };
  return { seat, side };
}
