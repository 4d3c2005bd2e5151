import { heap } from "../cards.js";
import { button, h } from "../dom.js";
import { claimOf, rankOf } from "../words.js";
import { note, passCards, pickable, spread } from "./shared.js";

export const handCard = (ui, card) => pickable(ui, "hand", card, ui.legal("claim").length);

export function prompt({ scene: { board } }) {
  if (!board.lastClaim) return "Choose cards and name a rank, true or not.";
  return `Lay cards as ${board.lastClaim.rank}s, or call the bluff.`;
}

export function actions(ui) {
  const { board, deck } = ui.scene;
  const cards = ui.picks.hand ?? [];
  const [challenge] = ui.legal("challenge");
  const leading = ui.legal("claim").length > 0 && !board.lastClaim;
  const rank = board.lastClaim?.rank ?? ui.picks.rank ?? (cards.length ? rankOf(cards[0]) : null);
  const ready = ui.legal("claim").length > 0 && cards.length > 0;
  return [
    leading &&
      h("div", { class: "choices", role: "group", "aria-label": "Rank to claim", "data-row": true },
        deck.ranks.map((one) => button(one, () => ui.pick({ rank: one }), { "aria-pressed": one === rank }))),
    button(ready ? `Claim ${claimOf(cards.length, rank)}` : "Claim",
      ready && (() => ui.move({ claim: { cards, rank } })),
      { class: "primary", "data-key": "claim" }),
    button("Kdoub! (challenge)", challenge && (() => ui.move(challenge)), { class: "alarm" }),
  ];
}

export function badges({ scene: { board: { lastClaim } } }, seat) {
  return [lastClaim?.seat === seat && claimOf(lastClaim.count, lastClaim.rank)];
}

export function middle(ui) {
  const { board, shown, recap } = ui.scene;
  const claim = board.lastClaim;
  return [
    note(claim ? `${ui.who.seat(claim.seat)} claimed ${claimOf(claim.count, claim.rank)}` : "The pile is empty"),
    h("div", { class: "heaps large" },
      heap("Pile", board.pileSize, "pile"),
      (shown ?? recap) && spread(ui, "Challenged cards", shown ?? recap, () => ({ marks: { past: !shown } }))),
  ];
}

export const events = {
  claimed: (claim, stage) =>
    passCards(stage, claim.count, `seat-${claim.seat}`, "pile", () => {
      const { board } = stage.scene;
      board.handSizes[claim.seat] -= claim.count;
      board.pileSize += claim.count;
      board.lastClaim = claim;
    }),
  async challenged({ seat, cards, truthful }, { scene, motion, who }) {
    await motion.shout("Kdoub!", who.seat(seat));
    scene.shown = cards;
    await motion.shift({ from: "pile" });
    await motion.pause(900);
    await motion.shout(truthful ? "The truth" : "A lie!");
  },
  pileTaken: ({ seat, count }, stage) =>
    passCards(stage, count, "pile", `seat-${seat}`, () => {
      const { scene } = stage;
      Object.assign(scene, { recap: scene.shown, shown: null });
      scene.board.handSizes[seat] += count;
      Object.assign(scene.board, { pileSize: 0, lastClaim: null });
    }),
};
