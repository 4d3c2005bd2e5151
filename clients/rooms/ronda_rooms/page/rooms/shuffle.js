// This browser's part in a deal that no one chose. docs/fairness.md says why the order matters.

import { t } from "../language.js";
import { checkShares, commitmentOf } from "../ronda.js";
import { lateNotice } from "./summary.js";

/** All that decides who gets which cards, besides the seed. */
function termsOf({ seat, names, dealer }, { ruleset, seatCount, options }) {
  return JSON.stringify([seat, names, dealer, ruleset, seatCount, Object.entries(options).sort()]);
}

export async function giveShare(seat, room) {
  if (!room.shuffle?.missing.includes(room.seat)) return;
  const { attempt, commitments } = room.shuffle;
  // Drawn from the seat's secret, so that a reload or a second tab gives the same share.
  const share = await commitmentOf(`${seat.secret}:${attempt}`);
  const commitment = await commitmentOf(share);
  // If this fails the share is late, and the room says so.
  const send = (part) => seat.post("share", { attempt, ...part }).catch(() => {});
  if (!commitments.length) return send({ commitment });
  if (!commitments.includes(commitment)) return;
  // A share answers for one list only: the first that was seen with it.
  if (!(seat.held?.attempt >= attempt)) {
    seat.held = { attempt, commitments, terms: termsOf(room, room.settings) };
    seat.remember().keepInTab();
  }
  if (seat.held.attempt === attempt) await send({ share });
}

/** `dealt` is the match as this page saw it: its own seat, the dealer, the ruleset, the seat count and the options. */
export async function checkShuffle({ held }, room, dealt, seed) {
  if (!held || room.shuffle?.late.includes(room.seat)) {
    return { fair: null, text: t("This browser had no share in the shuffle, so it cannot tell who chose the seed.") };
  }
  const fair = held.terms === termsOf({ names: room.names, seat: dealt.seat, dealer: dealt.dealer ?? room.dealer }, dealt)
    && (await checkShares({ shares: room.shuffle?.shares, commitments: held.commitments, seed }));
  if (!fair) return { fair, text: t("The deal is not the one that your share was given for.") };
  return { fair, text: `${t("Your share went into the seed, so no one chose it.")} ${lateNotice(room)}`.trim() };
}
