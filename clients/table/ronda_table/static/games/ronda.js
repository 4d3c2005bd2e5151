import { heap } from "../cards.js";
import { button, classes, h } from "../dom.js";
import { t } from "../language.js";
import { cardName, list, rankOf } from "../words.js";
import { byRank, commonEvents, menu, note, spread, without } from "./shared.js";

/** The referee has hints and reviews for this game. */
export const coached = true;

export const thinkingMs = () => 900;

export const legs = ({ board, options }) => (options.race > 1 ? board.legsWon : null);

const callOf = (kind) => (kind === "SET_KIND_TRINGA" ? t("Tringa!") : t("Ronda!"));
const previewOf = ({ scene }, card) =>
  scene.legalMoves.length ? scene.notes?.captures.find((one) => one.card === card) : undefined;
const playOf = (ui, card) => ui.legal("play").find((move) => move.play.card === card);
const hinted = (ui) => ui.coach.hint?.move.play?.card;

/** What a card would do, as short facts. `taken` names or counts the cards that it takes. */
function outcome({ takes, counters, darba, missa, points }, taken) {
  return [
    takes.length ? taken : t("stays on the table"),
    counters && t("Counter!"),
    darba && t("Darba!"),
    missa && t("Missa!"),
    points > 0 && `\u200e+${points}`,
  ].filter(Boolean);
}

// A mouse or the keyboard previews a card on reaching it; a finger, with a first tap. The focus
// can come to a card unasked, so it never stands in for that tap.
export function handCard(ui, card) {
  const move = playOf(ui, card);
  const play = ui.offer(move);
  const preview = previewOf(ui, card);
  const pointed = ui.picks.pointed === card;
  const name = (one) => cardName(one, ui.scene.deck.name);
  const armed = pointed && !ui.picks.byFocus;
  const point = (at, byFocus = false) => ui.pick({ pointed: at, byFocus });
  const byMouse = (act) => (event) => event.pointerType === "mouse" && act();
  return {
    marks: { picked: pointed && move, takes: preview?.takes.length, hinted: move && hinted(ui) === card },
    hint: preview && outcome(preview, t("takes: {taken}", { taken: list(preview.takes.map(name)) })).join(", "),
    control: {
      onclick: play && ((event) => (armed || event.detail === 0 ? play() : point(card))),
      onpointermove: byMouse(() => armed || point(card)),
      onpointerdown: byMouse(() => armed || point(card)),
      onpointerleave: byMouse(() => point(null)),
      onfocus: (event) => !pointed && event.target.matches(":focus-visible") && queueMicrotask(() => point(card, true)),
    },
  };
}

/** It looks the same whether or not a catch would succeed: noticing is the player's part. */
function catches(ui) {
  const moves = ui.legal("catchSet");
  if (ui.scene.seatCount === 2) return button(t("Catch"), ui.offer(moves[0]), { class: "minor" });
  if (!moves.length) return button(`${t("Catch")}…`, null, { class: "minor" });
  return menu(ui, t("Catch"), t("Player to catch"), moves.map((move) => button(ui.who.seat(move.catchSet.seat), ui.offer(move))), "minor");
}

export function actions(ui) {
  const { askHint, asking, hint } = ui.coach;
  const [declare] = ui.legal("declare");
  const ask = () => {
    ui.pick({ pointed: null }); // Or the hint would seem to speak of that card.
    askHint();
  };
  return [
    askHint && button(t("Hint"), ui.legal("play").length > 0 && !asking && !hint && ask, { class: "minor" }),
    button(t("Play card"), ui.offer(playOf(ui, ui.picks.pointed)), { class: "primary touch-only" }),
    ui.scene.options.catching === "true" && catches(ui),
    // It keeps its place, or a second tap on it would land on its neighbour.
    ui.scene.options.declarations === "called" &&
      button(t("Declare"), ui.offer(declare), { class: classes("primary", { hinted: hint?.move.declare }) }),
  ];
}

export function badges({ scene: { board } }, seat) {
  return [
    ...board.declarations.filter((set) => set.seat === seat).map(({ kind, rank }) => `${callOf(kind)} ${rank ?? ""}`.trim()),
    ...board.debts
      .filter((debt) => debt.debtor === seat)
      .map((debt) => t("Owes: {count}", { count: debt.count })),
  ];
}

function standing({ board, options }) {
  const { chain, leg, round, legsWon } = board;
  if (chain) return [t("Open to a counter: {rank}", { rank: chain.rank })];
  return [
    options.race > 1 && `${t("Leg {leg}", { leg })} (${legsWon.join("–")})`,
    t("Round {round}", { round }),
    options.target && t("playing to {target}", { target: options.target }),
    !board.stockSize && t("Last deal"),
  ];
}

export function middle(ui) {
  const { board, taking, deck } = ui.scene;
  const table = byRank(board.table, deck);
  const placeOf = (card) => deck.ranks.indexOf(rankOf(card));
  const preview = previewOf(ui, ui.picks.pointed ?? hinted(ui));
  const taken = taking ?? preview?.takes ?? [];
  return [
    note(...standing(ui.scene)),
    spread(ui, t("Table"), table, (card, index) => ({
      marks: { taken: taken.includes(card), fresh: card === board.darbaCard, follows: index > 0 && placeOf(card) - placeOf(table[index - 1]) <= 1 },
      hint: card === board.darbaCard && t("just played"),
    })),
    h("div", { class: "heaps" },
      heap(t("Stock"), board.stockSize, "stock"),
      board.pileSizes.map((size, side) => heap(ui.who.side(side), size, `pile-${side}`))),
    preview && h("p", { class: "preview", "data-key": "preview" },
      outcome(preview, t("cards taken: {count}", { count: preview.takes.length })).join(" · ")),
  ];
}

export const beforeDeal = (board) => ({ ...board, declarations: [], debts: [] });

const sideOf = (scene, seat) => seat % scene.scores.length;

async function gather({ scene, motion }, seat, cards, size = cards.length) {
  scene.taking = cards;
  await motion.shift();
  await motion.pause(450);
  scene.taking = null;
  scene.board.table = without(scene.board.table, cards);
  scene.board.pileSizes[sideOf(scene, seat)] += size;
  await motion.shift({ to: `pile-${sideOf(scene, seat)}` });
}

async function betweenPiles({ scene, motion }, size, giver, taker) {
  const [from, to] = [sideOf(scene, giver), sideOf(scene, taker)];
  scene.board.pileSizes[from] -= size;
  await motion.backs(size, `pile-${from}`, `pile-${to}`);
  scene.board.pileSizes[to] += size;
}

export const events = {
  async roundStarted({ leg, round }, { scene, motion }) {
    const pileSizes = scene.scores.map(() => 0);
    Object.assign(scene.board, { leg, round, pileSizes, table: [], stockSize: scene.deck.cards.length });
    await motion.shift({ to: "stock" });
  },
  async dealt(event, stage) {
    stage.scene.board.declarations = [];
    await commonEvents.dealt(event, stage);
    if (event.lastDeal) await stage.motion.shout(t("Last deal"));
  },
  async cardPlayed({ seat, card }, { scene, motion }) {
    scene.hand = without(scene.hand, [card]);
    scene.board.handSizes[seat] -= 1;
    scene.board.table.push(card);
    scene.board.darbaCard = null;
    await motion.shift({ from: `seat-${seat}` });
  },
  captured: ({ seat, card, cards }, stage) => gather(stage, seat, [card, ...cards]),
  leftoversTaken: ({ seat, cards }, stage) => gather(stage, seat, cards),
  async countered({ seat, victim, card, cards, length }, stage) {
    await stage.motion.shout(length === 3 ? t("Khamsa!") : t("Achra!"), stage.who.seat(seat));
    await betweenPiles(stage, cards.length, victim, seat);
    await gather(stage, seat, [card]);
  },
  cardPaid: ({ debtor, creditor }, stage) => betweenPiles(stage, 1, debtor, creditor),
  darba: ({ seat }, { motion, who }) => motion.shout(t("Darba!"), who.seat(seat)),
  missa: ({ seat }, { motion, who }) => motion.shout(t("Missa!"), who.seat(seat)),
  declared: ({ seat, kind }, { motion, who }) => motion.shout(callOf(kind), who.seat(seat)),
  catchCalled: ({ seat, worth }, { motion, who }) => motion.shout(worth ? t("Caught!") : t("Wrong catch"), who.seat(seat)),
  milestoneReached: ({ side }, { motion, who }) => motion.shout(t("Df3 Sghir!"), who.side(side)),
  pilesCounted: ({ pileSizes }, { motion }) => motion.shout(pileSizes.join(" – "), t("The count")),
};
