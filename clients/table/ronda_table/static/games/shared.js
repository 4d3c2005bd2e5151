// What the games' modules have in common.
//
// A game's module draws its part of a scene with `middle(ui)`, `handCard(ui, card)`,
// `actions(ui)` and `badges(ui, seat)`. `ui.offer(move)` gives a button's handler, or null while
// the move cannot be made. The module's `events` act out each event by changing the scene; the
// referee's own board then replaces whatever they made of it. An event that is listed in `suspense`
// calls `stage.tell()` when its words may be shown. Only `middle` is required, and scene.js
// lists the modules.

import { faceUp } from "../cards.js";
import { button, classes, h } from "../dom.js";
import { t } from "../language.js";
import { list, rankOf } from "../words.js";

export const without = (cards, gone) => cards.filter((card) => !gone.includes(card));

/** In the order of the deck's ranks, which is the order of a run. */
export const byRank = (cards, { ranks }) => [...cards].sort((a, b) => ranks.indexOf(rankOf(a)) - ranks.indexOf(rankOf(b)));

/** The control of a card that is picked and put back by tapping it. `key` names its list. */
export function pickable(ui, key, card, allowed) {
  const picks = ui.picks[key] ?? [];
  const picked = picks.includes(card);
  const toggle = () => ui.pick({ [key]: picked ? without(picks, [card]) : [...picks, card] });
  return { marks: { picked }, control: { "aria-pressed": picked, onclick: allowed || picked ? toggle : null } };
}

/** Face-up cards in the middle of the table. */
export function spread({ scene }, label, cards, look = () => ({})) {
  return h(
    "div",
    { class: classes("spread", { crowded: cards.length > 5 }), role: "group", "aria-label": label, "data-row": true },
    cards.map((card, index) => faceUp(card, scene.deck.name, look(card, index))),
  );
}

/** A line of short facts over the cards. False ones are left out. */
export const note = (...facts) => h("p", { class: "note" }, facts.filter(Boolean).join(" · "));

/** A button that unfolds a row of choices. */
export function menu(ui, label, title, choices, look) {
  const open = ui.picks.menu === label;
  return [
    button(`${label}…`, () => ui.pick({ menu: open ? null : label }), { class: look, "aria-expanded": open }),
    open && h("div", { class: "choices menu", role: "group", "aria-label": title, "data-row": true }, choices),
  ];
}

/** Face-down cards pass between two anchors. `change()` alters the scene as they do. */
export async function passCards({ scene, motion, seen }, count, from, to, change) {
  const mine = `seat-${scene.me}`;
  if (from === mine) scene.hand = without(scene.hand, seen);
  if (to === mine) scene.hand = [...scene.hand, ...seen];
  if (!seen.length) await motion.backs(count, from, to);
  change();
  await motion.shift({ from, to });
}

export const commonEvents = {
  async dealt(event, { scene, motion, seen }) {
    const from = "stockSize" in scene.board ? "stock" : `seat-${event.dealer}`;
    const { dealer, stockSize, counts } = event;
    scene.hand = seen;
    if (scene.board.table) Object.assign(scene.board, { stockSize, table: [...scene.board.table, ...event.table] });
    const flights = counts.map((size, seat) => seat !== scene.me && motion.backs(size, from, `seat-${seat}`));
    await Promise.all([motion.shift({ from }), ...flights]);
    Object.assign(scene.board, { dealer, handSizes: [...counts] });
    await motion.shift();
  },
  async scored({ side, points }, { scene, motion }) {
    scene.scores[side] += points;
    await motion.shift();
  },
  // The last move stays in sight for a moment before the result takes its place.
  matchEnded: (_, { motion }) => motion.pause(900),
  wentOut: ({ seat }, { motion, who }) => motion.shout(t("Out!"), who.seat(seat)),
  legEnded: ({ leg, winners }, { motion, who }) =>
    motion.shout(t("Leg {leg}", { leg }), winners.length ? list(winners.map(who.side)) : t("No winner")),
};
