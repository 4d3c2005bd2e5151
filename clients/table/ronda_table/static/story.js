// Says in words what each event was, and why each point was scored.

import { cardList, claimOf, count, gestureName, kindOf, list, rankOf, setName, spelled } from "./words.js";

const setsOf = (declarations, who) =>
  list(declarations.map(({ seat, kind, rank }) =>
    `${setName(kind)}${rank ? ` of ${rank}s` : ""} (${who.seat(seat)})`));

const LINES = {
  dealt: (e, who) => `${who.seat(e.dealer)} dealt.`,
  timedOut: (e, who) => `${who.seat(e.seat)} ran out of time.`,
  resigned: (e, who) => `${who.seat(e.seat)} resigned.`,
  wentOut: (e, who) => `${who.seat(e.seat)} went out.`,
  legEnded: (e, who) =>
    `${e.winners.length ? list(e.winners.map(who.side)) : "Nobody"} won leg ${e.leg}.`,
  matchEnded: () => "The match is over.",

  roundStarted: (e) => `Round ${e.round} began.`,
  cardPlayed: (e, who) => `${who.seat(e.seat)} played the ${cardList([e.card])}.`,
  captured: (e) => `It took the ${cardList(e.cards)}.`,
  darba: () => "Darba!",
  countered: (e, who) =>
    `${e.length === 3 ? "Khamsa" : "Achra"}! It took ${count(e.cards.length, "card")} from ${who.object(e.victim)}.`,
  missa: () => "Missa!",
  declared: (e, who) => `${who.seat(e.seat)} declared ${setName(e.kind)}.`,
  declarationsSettled: (e, who) =>
    e.declarations.length > 1 && `Sets compared: ${setsOf(e.declarations, who)}.`,
  leftoversTaken: (e, who) => `${who.seat(e.seat)} took the last ${count(e.cards.length, "card")}.`,
  pilesCounted: (e, who) =>
    `Piles: ${list(e.pileSizes.map((size, side) => `${who.side(side)} ${size}`))}.`,
  milestoneReached: (e, who) => `Df3 Sghir! ${who.side(e.side)} reached ${e.milestone}.`,
  cardOwed: (e, who) => `${who.seat(e.creditor)} earned a card from ${who.object(e.debtor)}.`,
  cardPaid: (e, who) => `${who.seat(e.debtor)} paid ${who.object(e.creditor)} a card.`,

  claimed: (e, who) => `${who.seat(e.seat)} claimed ${claimOf(e.count, e.rank)}.`,
  challenged: (e, who) =>
    `${who.seat(e.seat)} challenged ${who.object(e.claimant)}: ${cardList(e.cards)}, ${e.truthful ? "the truth" : "a lie"}.`,
  pileTaken: (e, who) => `${who.seat(e.seat)} picked up ${count(e.count, "card")}.`,

  cardDrawn: (e, who, cards) =>
    `${who.seat(e.seat)} drew ${cards.length ? `the ${cardList(cards)}` : "a card"} from ${who.object(e.giver)}.`,
  setShed: (e, who) => `${who.seat(e.seat)} shed ${rankOf(e.cards[0])}s.`,
  turnedToPairs: () => "From now on, pairs are shed.",

  swapped: (e, who) => `${who.seat(e.seat)} took the ${cardList(e.took)} for the ${cardList(e.gave)}.`,
  passed: (e, who) => `${who.seat(e.seat)} passed.`,
  tableReplaced: (e) => `New table: ${cardList(e.table)}.`,
  signalled: (e, who) => `${who.seat(e.seat)} made a sign: ${gestureName(e.gesture).toLowerCase()}.`,
  kentCalled: (e, who) => `${who.seat(e.seat)} called Kent, ${e.correct ? "rightly" : "wrongly"}.`,
  kentCountered: (e, who) =>
    `${who.seat(e.seat)} accused ${who.side(e.accusedSide)}, ${e.correct ? "rightly" : "wrongly"}.`,

  flipped: (e, who) => `${who.seat(e.seat)} turned the ${cardList([e.card])}.`,
  tied: () => "A tie: battle!",
  turnWon: (e, who) => `${who.seat(e.seat)} took ${count(e.count, "card")}.`,
  ranShort: (e, who) => `${who.seat(e.seat)} ran short of cards.`,
};

/** The cards that this seat alone saw come or go with event number `index`. */
export function cardsSeen(seat, index) {
  return seat.events
    .filter((event) => event.follows === index)
    .flatMap((event) => (event.cardsReceived ?? event.cardsGiven)?.cards ?? []);
}

/** One update in a few sentences. Kinds of event that this page does not know are skipped. */
export function narrate(events, seat, who) {
  const lines = events.map((event, index) => {
    const [kind, fields] = kindOf(event);
    return LINES[kind]?.(fields, who, cardsSeen(seat, index));
  });
  return lines.filter(Boolean).join(" ");
}

// `last(kind)` is the latest event of that kind before the points, in the same update.
function bestSet(_, last, who) {
  const { declarations } = last("declarationsSettled");
  if (declarations.length === 1) return `${who.seat(declarations[0].seat)} declared the only set`;
  return `the best of ${setsOf(declarations, who)}`;
}

const counter = (nth) => (_, last, who) =>
  `${who.seat(last("countered").seat)} played the ${nth} card of the rank, the ${cardList([last("countered").card])}`;

const CAUSES = {
  DARBA: (_, last, who) =>
    `${who.seat(last("darba").seat)} matched the ${cardList([last("captured").cards[0]])} that ${who.object(last("darba").victim)} had just left`,
  KHAMSA: counter("third"),
  ACHRA: counter("fourth"),
  MISSA: (_, last, who) =>
    last("missa") ? `${who.seat(last("missa").seat)} cleared the table` : "it moved with the counter",
  RONDA: bestSet,
  TRINGA: bestSet,
  LAST_CAPTURE: () => "the bonus for how the round's last capture fell",
  CARD_COUNT: ({ side }, last) =>
    `${last("pilesCounted").pileSizes[side]} cards, a point for each above ${last("pilesCounted").share}`,
  CARDS: (_, last, who) =>
    last("turnWon") ? `${who.seat(last("turnWon").seat)} won the turn` : "taken from the table",
  CARD_PAID: (_, last, who) =>
    `from ${who.object(last("cardPaid").debtor)} to ${who.object(last("cardPaid").creditor)}`,
  WENT_OUT: () => "a point for each seat still in",
  LEG_WON: (_, last, who) => {
    const kind = last("kentCalled") ? "kentCalled" : "kentCountered";
    return LINES[kind](last(kind), who).slice(0, -1);
  },
  DEAL: () => "the cards dealt",
  NEW_LEG: () => "the scores start again",
};
const CANCELLED = new Set(["DARBA", "KHAMSA", "MISSA"]);

/** A line of the score sheet for each `scored` event. */
export function explainPoints(events, who) {
  return events.flatMap(({ scored }, index) => {
    if (!scored) return [];
    const last = (kind) => events.slice(0, index).findLast((event) => event[kind])?.[kind];
    const reason = scored.reason.replace("SCORE_REASON_", "");
    const cause =
      scored.points < 0 && CANCELLED.has(reason)
        ? "lost to a counter"
        : CAUSES[reason]?.(scored, last, who);
    return [{ index, side: scored.side, points: scored.points, title: spelled(reason), cause }];
  });
}
