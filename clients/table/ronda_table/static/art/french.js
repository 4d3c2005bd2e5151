// The French deck, on a card of 100 by 154.

import { svg } from "../dom.js";
import { BLUE, GOLD, GREEN, INK, PAPER, RED, SKIN, at, line, shape, star } from "./ink.js";
import { cap, crown, face } from "./spanish.js";

const SUITS = {
  hearts: [RED, "M0 10C-4 4-10 0-10-5c0-6 8-7 10-.5C2-12 10-11 10-5 10 0 4 4 0 10z"],
  diamonds: [RED, "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11z"],
  spades: [INK, "M0-11C4-5 10-2 10 3c0 5-7 6-9 1.5Q1.5 9 4 11h-8q2.5-2 3-6.5C-3 9-10 8-10 3-10-2-4-5 0-11z"],
  clubs: [INK, "M-2.5-1.5a5 5 0 1 1 5 0A4.8 4.8 0 1 1 1 4q.5 5 3 7h-8q2.5-2 3-7a4.8 4.8 0 1 1-1.5-5.5z"],
};

const pairs = (...ys) => ys.flatMap((y) => [[33, y], [67, y]]);
const middle = (...ys) => ys.map((y) => [50, y]);

const PIPS = {
  2: middle(40, 114),
  3: middle(40, 77, 114),
  4: pairs(40, 114),
  5: [...pairs(40, 114), ...middle(77)],
  6: pairs(40, 77, 114),
  7: [...pairs(40, 77, 114), ...middle(58)],
  8: [...pairs(40, 77, 114), ...middle(58, 96)],
  9: [...pairs(38, 64, 90, 116), ...middle(77)],
  10: [...pairs(38, 64, 90, 116), ...middle(51, 103)],
};

const HEADS = {
  j: (cloth) => [face(0, 0), cap(0, -5, cloth)],
  q: () => [
    shape(GOLD, "M-8-6c-7 8-4 16-7 22h30c-3-6 0-14-7-22z"),
    face(0, 0),
    shape(GOLD, "M-8-5l-1-7 5 3 4-6 4 6 5-3-1 7q-8-3-16 0z"),
    line("M-2 5q2 1.2 4 0", RED, 1.3),
  ],
  k: () => [face(0, 0, "#ece6da"), crown(0, -6)],
};

function bust(rank, colour) {
  const [cloth, trim] = colour === RED ? [RED, BLUE] : [BLUE, rank === "q" ? GREEN : RED];
  return [
    shape(cloth, "M24 77c0-14 6-20 18-23h16c12 3 18 9 18 23z"),
    shape(trim, "M41 55h18l-3 22h-12z"),
    line("M39 56l4 21M61 56l-4 21M31 62l3 15M69 62l-3 15", GOLD, 2),
    shape(rank === "q" ? SKIN : PAPER, "M40 54q10-5 20 0-10 14-20 0z"),
    at(50, 70, {}, star(GOLD, 4)),
    at(50, 42, { scale: 1.25 }, HEADS[rank](cloth)),
  ];
}

const bothWays = (draw) => [draw(), svg("g", { transform: "rotate(180 50 77)" }, draw())];

export function frenchFace(rank, suit) {
  const [colour, d] = SUITS[suit];
  const pip = (x, y, scale, turn = 0) =>
    at(x, y, { scale, turn }, svg("path", { d, fill: colour, stroke: "none" }));
  let picture;
  if (rank in HEADS) {
    const panel = svg("rect", { x: 24, y: 19, width: 52, height: 116, rx: 3, fill: "#f7e9c2" });
    picture = [panel, bothWays(() => bust(rank, colour))];
  } else if (rank === "a") {
    const halo = svg("g", { stroke: "#d9bf86" }, star("#f7e9c2", 34));
    picture = [at(50, 77, {}, halo), pip(50, 77, 2)];
  } else {
    picture = PIPS[rank].map(([x, y]) => pip(x, y, rank > 8 ? 0.84 : 0.98, y > 77 ? 180 : 0));
  }
  const corner = () => [
    svg("text", { x: 4, y: 23, fill: colour, class: "index" }, rank.toUpperCase()),
    pip(12, 35, 0.68),
  ];
  return [picture, bothWays(corner)];
}
