// The players' words for cards, counts and gestures.

const RANK_NAMES = {
  spanish: { 10: "10 (sota)", 11: "11 (caballo)", 12: "12 (rey)" },
  french: { j: "jack", q: "queen", k: "king", a: "ace" },
};

// The referee numbers its gestures and leaves their look to the table.
const GESTURES = [
  "Wink", "Yawn", "Cough", "Shrug", "Nod", "Smile", "Frown", "Whistle",
  "Sip tea", "Tap table", "Rub nose", "Tug ear", "Stroke chin", "Fold arms", "Look up", "Sigh",
];

export const gestureNumbers = GESTURES.map((_, index) => index + 1);
export const gestureName = (number) => GESTURES[number - 1] ?? `Gesture ${number}`;

export const rankOf = (card) => card.split("-")[0];

export function cardName(card, deckName) {
  const [rank, suit] = card.split("-");
  return `${RANK_NAMES[deckName]?.[rank] ?? rank} of ${suit}`;
}

/** For sentences, where "10 of cups" reads better than "10 (sota) of cups". */
export function cardList(cards) {
  return list(cards.map((card) => cardName(card, "french")));
}

const AND = new Intl.ListFormat("en-GB");
export const list = (items) => AND.format(items);

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const claimOf = (number, rank) => `${number} × ${rank}`;

export const setName = (kind) => (kind === "SET_KIND_TRINGA" ? "Tringa" : "Ronda");

/** `best-tringa` becomes "Best tringa". */
export function spelled(name) {
  const words = name.toLowerCase().replace(/[-_]/g, " ");
  return words[0].toUpperCase() + words.slice(1);
}

/** Splits a oneof, such as `{darba: {...}}`, into its kind and its fields. */
export const kindOf = (oneof) => Object.entries(oneof)[0] ?? [];

/** Names for seats and sides, as the player at seat `me` would say them. */
export function naming(names, { me, seatCount, scores }) {
  const seat = (number) => (number === me ? "You" : names[number] || `Seat ${number + 1}`);
  const side = (number) => {
    const seats = Array.from({ length: seatCount }, (_, index) => (me + index) % seatCount);
    return seats.filter((one) => one % scores.length === number).map(seat).join(" & ");
  };
  return { seat, side, object: (number) => (number === me ? "you" : seat(number)) };
}
