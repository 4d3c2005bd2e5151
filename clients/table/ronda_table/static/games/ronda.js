import { heap } from "../cards.js";
import { button, h } from "../dom.js";
import { cardList, count, setName } from "../words.js";
import { commonEvents, note, spread, without } from "./shared.js";

const previewOf = ({ scene }, card) =>
  scene.legalMoves.length ? scene.notes?.captures.find((one) => one.card === card) : undefined;
const playOf = (ui, card) => ui.legal("play").find((move) => move.play.card === card);

function outcome({ takes, counters }) {
  if (counters) return `counters, and takes the ${cardList(takes)}`;
  return takes.length ? `takes the ${cardList(takes)}` : "stays on the table";
}

// A mouse or the keyboard previews a card on reaching it; a finger, with a first tap.
export function handCard(ui, card) {
  const move = playOf(ui, card);
  const preview = previewOf(ui, card);
  const pointed = ui.picks.pointed === card;
  const point = (at) => ui.pick({ pointed: at });
  const byMouse = (act) => (event) => event.pointerType === "mouse" && act();
  return {
    marks: { picked: pointed && move, takes: preview?.takes.length },
    hint: preview && outcome(preview),
    control: {
      onclick: move && ((event) => (pointed || event.detail === 0 ? ui.move(move) : point(card))),
      onpointermove: byMouse(() => pointed || point(card)),
      onpointerleave: byMouse(() => point(null)),
      onfocus: (event) => event.target.matches(":focus-visible") && queueMicrotask(() => point(card)),
    },
  };
}

export function prompt(ui) {
  const preview = previewOf(ui, ui.picks.pointed);
  if (!preview) return "Your turn: choose a card.";
  return `The ${cardList([preview.card])} ${outcome(preview)}.`;
}

export function actions(ui) {
  const [declare] = ui.legal("declare");
  const play = playOf(ui, ui.picks.pointed);
  return [
    button("Play card", play && (() => ui.move(play)), { class: "primary touch-only" }),
    declare && button("Declare", () => ui.move(declare), { class: "primary" }),
  ];
}

export function badges({ scene: { board }, who }, seat) {
  return [
    ...board.declarations
      .filter((set) => set.seat === seat)
      .map(({ kind, rank }) => setName(kind) + (rank ? ` of ${rank}s` : "")),
    ...board.debts
      .filter((debt) => debt.debtor === seat)
      .map((debt) => `Owes ${who.object(debt.creditor)} ${debt.count}`),
  ];
}

function standing({ board, options }) {
  const { chain } = board;
  if (chain) {
    const atStake = chain.provisionalPoints ? `, with ${count(chain.provisionalPoints, "point")} at stake` : "";
    return `The next seat may counter with a ${chain.rank}${atStake}`;
  }
  return [
    options.race > 1 && `Leg ${board.leg} (${board.legsWon.join("–")})`,
    `Round ${board.round}`,
    options.target && `playing to ${options.target}`,
    !board.stockSize && "last deal",
  ].filter(Boolean).join(" · ");
}

export function middle(ui) {
  const { board, taking } = ui.scene;
  const taken = taking ?? previewOf(ui, ui.picks.pointed)?.takes ?? [];
  return [
    note(standing(ui.scene)),
    spread(ui, "Table", board.table, (card) => ({
      marks: { taken: taken.includes(card), fresh: card === board.darbaCard },
      hint: card === board.darbaCard && "just played",
    })),
    h("div", { class: "heaps" },
      heap("Stock", board.stockSize, "stock"),
      board.pileSizes.map((size, side) => heap(ui.who.side(side), size, `pile-${side}`))),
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
    if (event.lastDeal) await stage.motion.shout("Last deal");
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
    await stage.motion.shout(length === 3 ? "Khamsa!" : "Achra!", stage.who.seat(seat));
    await betweenPiles(stage, cards.length, victim, seat);
    await gather(stage, seat, [card]);
  },
  cardPaid: ({ debtor, creditor }, stage) => betweenPiles(stage, 1, debtor, creditor),
  darba: ({ seat }, { motion, who }) => motion.shout("Darba!", who.seat(seat)),
  missa: ({ seat }, { motion, who }) => motion.shout("Missa!", who.seat(seat)),
  declared: ({ seat, kind }, { motion, who }) => motion.shout(`${setName(kind)}!`, who.seat(seat)),
  milestoneReached: ({ side }, { motion, who }) => motion.shout("Df3 Sghir!", who.side(side)),
  pilesCounted: ({ pileSizes }, { motion }) => motion.shout(pileSizes.join(" – "), "The count"),
};
