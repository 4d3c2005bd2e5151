import { heap } from "../cards.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { rankOf } from "../words.js";
import { note, passCards, pickable, spread } from "./shared.js";

// The contract's limit on `claim.cards`.
const MOST_IN_A_CLAIM = 3;

export const thinkingMs = () => 1000;

// In Arabic it is set apart, so that the count comes first whatever stands beside it.
function claimOf(count, rank) {
  const claim = `${count}\u00a0×\u00a0${rank}`;
  return document.dir === "rtl" ? `\u2067${claim}\u2069` : claim;
}

const verdictOn = ({ truthful }) => (truthful ? t("The truth") : t("A lie!"));

export const handCard = (ui, card) =>
  pickable(ui, "hand", card, ui.legal("claim").length && (ui.picks.hand ?? []).length < MOST_IN_A_CLAIM);

/** The claim that the picked cards would make. */
function claimPicked({ scene: { board }, picks, legal }) {
  const cards = picks.hand ?? [];
  return legal("claim").length > 0 && cards.length > 0 && { cards, rank: board.lastClaim?.rank ?? picks.rank ?? rankOf(cards[0]) };
}

export function actions(ui) {
  const claim = claimPicked(ui);
  return [
    button(claim ? `${t("Claim")} ${claimOf(claim.cards.length, claim.rank)}` : t("Claim"),
      ui.offer(claim && { claim }),
      { class: "primary", "data-key": "claim" }),
    button(t("Kdoub!"), ui.offer(ui.legal("challenge")[0]), { class: "alarm" }),
  ];
}

export function badges({ scene: { board: { lastClaim } } }, seat) {
  return [lastClaim?.seat === seat && claimOf(lastClaim.count, lastClaim.rank)];
}

export function middle(ui) {
  const { board, deck, shown, recap } = ui.scene;
  const claim = board.lastClaim;
  const lead = !claim && claimPicked(ui);
  // The pile is empty then, so the ranks take its place, and no card or button has to move.
  if (lead) {
    return [
      note(t("Rank to claim")),
      h("div", { class: "choices ranks", role: "group", "aria-label": t("Rank to claim"), "data-row": true },
        deck.ranks.map((rank) => button(rank, () => ui.pick({ rank }), { "aria-pressed": rank === lead.rank }))),
    ];
  }
  const turned = shown ?? recap;
  const marks = (card) => ({ past: !shown, false: turned.judged && rankOf(card) !== turned.rank });
  return [
    claim ? note(ui.who.seat(claim.seat), claimOf(claim.count, claim.rank)) : note(recap && verdictOn(recap)),
    h("div", { class: "heaps large" },
      heap(t("Pile"), board.pileSize, "pile"),
      turned && spread(ui, t("Challenged cards"), turned.cards, (card) => ({ marks: marks(card) }))),
  ];
}

export const suspense = ["challenged"];

export const events = {
  claimed: (claim, stage) =>
    passCards(stage, claim.count, `seat-${claim.seat}`, "pile", () => {
      const { board } = stage.scene;
      board.handSizes[claim.seat] -= claim.count;
      board.pileSize += claim.count;
      board.lastClaim = claim;
    }),
  async challenged(challenge, { scene, motion, who, tell }) {
    await motion.shout(t("Kdoub!"), who.seat(challenge.seat));
    scene.shown = challenge;
    await motion.shift({ from: "pile" });
    await motion.hold(900);
    challenge.judged = true;
    tell();
    await Promise.all([motion.shout(verdictOn(challenge)), motion.hold(1300)]);
  },
  pileTaken: ({ seat, count }, stage) =>
    passCards(stage, count, "pile", `seat-${seat}`, () => {
      const { scene } = stage;
      Object.assign(scene, { recap: scene.shown, shown: null });
      scene.board.handSizes[seat] += count;
      Object.assign(scene.board, { pileSize: 0, lastClaim: null });
    }),
};
