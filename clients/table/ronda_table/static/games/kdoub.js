import { heap } from "../cards.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { rankOf } from "../words.js";
import { note, passCards, pickable, spread } from "./shared.js";

// The contract's limit on `claim.cards`.
const MOST_IN_A_CLAIM = 3;

export const thinkingMs = () => 1000;

// In Arabic it is set apart, so that the count comes first whatever stands beside it.
const claimOf = (count, rank) => (document.dir === "rtl" ? `\u2067${count} × ${rank}\u2069` : `${count} × ${rank}`);

export const handCard = (ui, card) =>
  pickable(ui, "hand", card, ui.legal("claim").length && (ui.picks.hand ?? []).length < MOST_IN_A_CLAIM);

export function actions(ui) {
  const { board, deck } = ui.scene;
  const cards = ui.picks.hand ?? [];
  const leading = ui.legal("claim").length > 0 && !board.lastClaim;
  const rank = board.lastClaim?.rank ?? ui.picks.rank ?? (cards.length ? rankOf(cards[0]) : null);
  const ready = ui.legal("claim").length > 0 && cards.length > 0;
  return [
    leading &&
      h("div", { class: "choices", role: "group", "aria-label": t("Rank to claim"), "data-row": true },
        deck.ranks.map((one) => button(one, () => ui.pick({ rank: one }), { "aria-pressed": one === rank }))),
    button(ready ? `${t("Claim")} ${claimOf(cards.length, rank)}` : t("Claim"),
      ui.offer(ready && { claim: { cards, rank } }),
      { class: "primary", "data-key": "claim" }),
    button(t("Kdoub!"), ui.offer(ui.legal("challenge")[0]), { class: "alarm" }),
  ];
}

export function badges({ scene: { board: { lastClaim } } }, seat) {
  return [lastClaim?.seat === seat && claimOf(lastClaim.count, lastClaim.rank)];
}

export function middle(ui) {
  const { board, shown, recap } = ui.scene;
  const claim = board.lastClaim;
  return [
    claim && note(ui.who.seat(claim.seat), claimOf(claim.count, claim.rank)),
    h("div", { class: "heaps large" },
      heap(t("Pile"), board.pileSize, "pile"),
      (shown ?? recap) && spread(ui, t("Challenged cards"), shown ?? recap, () => ({ marks: { past: !shown } }))),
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
    await motion.shout(t("Kdoub!"), who.seat(seat));
    scene.shown = cards;
    await motion.shift({ from: "pile" });
    await motion.pause(900);
    await motion.shout(truthful ? t("The truth") : t("A lie!"));
  },
  pileTaken: ({ seat, count }, stage) =>
    passCards(stage, count, "pile", `seat-${seat}`, () => {
      const { scene } = stage;
      Object.assign(scene, { recap: scene.shown, shown: null });
      scene.board.handSizes[seat] += count;
      Object.assign(scene.board, { pileSize: 0, lastClaim: null });
    }),
};
