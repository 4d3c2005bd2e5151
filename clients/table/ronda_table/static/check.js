// Checks a finished match's deals against its revealed seed, here in the browser.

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

/** Gives `{fair, text}`. */
export async function checkDeals(scene, seenDeals) {
  const { game, deck, options, seatCount, result: { seed } } = scene;
  if ((await commitmentOf(seed)) !== scene.seedCommitment) {
    return { fair: false, text: "The seed is not the one promised at the start." };
  }
  for (const seen of seenDeals) {
    const { dealer, round } = seen;
    const deals = await dealsOf({ seed, game, deck: deck.cards, options, seatCount, dealer, round });
    if (!agrees(seen, deals, scene)) {
      return { fair: false, text: `The cards of round ${round} do not follow from the seed.` };
    }
  }
  const deals = seenDeals.length
    ? `and it gives the ${seenDeals.length > 1 ? `${seenDeals.length} deals` : "deal"} you saw`
    : "but this page saw no deal to compare with it";
  const chosen = scene.callerChoseDeal ? " Whoever started the match chose it, and so could know the cards." : "";
  return { fair: true, text: `The seed is the one promised at the start, ${deals}.${chosen}` };
}
