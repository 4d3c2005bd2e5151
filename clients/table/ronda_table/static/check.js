// Checks a finished match's deals against its revealed seed, here in the browser.

import { t } from "./language.js";
import { commitmentOf, dealsOf } from "./ronda.js";

const same = (some, others) => [...some].sort().join() === [...others].sort().join();

function agrees(seen, deals, { me, deck }) {
  let stockSize = deck.cards.length;
  const deal = deals.find(({ hands, table }) => {
    stockSize -= hands.flat().length + table.length;
    return stockSize === seen.stockSize;
  });
  if (!deal || !same(seen.table, deal.table)) return false;
  if (seen.hand.length) return same(seen.hand, deal.hands[me]);
  return deal.hands.every((stack, seat) =>
    stack.every((card, place) => (seen.turned[seat][place] ?? card) === card));
}

async function compare(scene, seenDeals) {
  const { game, ruleset, deck, options, seatCount, result: { seed } } = scene;
  if ((await commitmentOf(seed)) !== scene.seedCommitment) {
    return { fair: false, text: () => t("The seed is not the one promised at the start.") };
  }
  for (const seen of seenDeals) {
    const { dealer, round } = seen;
    const deals = await dealsOf({ seed, game, ruleset, deck: deck.cards, options, seatCount, dealer, round });
    if (!agrees(seen, deals, scene)) {
      return { fair: false, text: () => t("The cards of round {round} do not follow from the seed.", { round }) };
    }
  }
  const count = seenDeals.length;
  const text = () => count
    ? t("The seed is the one promised at the start, and it gives every deal you saw ({count}).", { count })
    : t("The seed is the one promised at the start, but this page saw no deal to compare with it.");
  return { fair: count ? true : null, text };
}

/** Gives `{fair, text()}`. `fair` is null if nothing is proved. `checkSeed` is a further check of the host's. */
export async function checkDeals(scene, seenDeals, checkSeed) {
  try {
    const [ours, hosts] = await Promise.all([compare(scene, seenDeals), checkSeed?.(scene.result.seed)]);
    const chosen = () => scene.callerChoseDeal && t("Whoever started the match chose the deal, and so could know the cards.");
    return {
      fair: hosts?.fair === false ? false : ours.fair,
      text: () => [ours.text(), hosts && t(hosts.text), chosen()].filter(Boolean).join(" "),
    };
  } catch (error) {
    console.warn(error);
    return { fair: null, text: () => t("It could not be made.") };
  }
}
