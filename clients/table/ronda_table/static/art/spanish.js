// The Spanish deck, on a card of 100 by 154.

import { svg } from "../dom.js";
import { BLUE, GOLD, GREEN, INK, PAPER, RED, SKIN, at, disc, line, shape, star } from "./ink.js";

const SUITS = {
  coins: {
    colour: "#9a6400",
    cloth: [GREEN, RED],
    breaks: 0,
    pip: () => [disc(GOLD, 0, 0, 15), disc("#f9dc7c", 0, 0, 11.8), star(RED, 10), star(GOLD, 5)],
  },
  cups: {
    colour: RED,
    cloth: [RED, BLUE],
    breaks: 1,
    size: 0.9,
    pip: () => [
      disc(GOLD, 0, -16.5, 2.2),
      shape(RED, "M-11-9c3-8 19-8 22 0z"),
      shape(GOLD, "M-12-9h24c0 10-5 14-9.5 16v4.5l7 4v2.5h-19v-2.5l7-4v-4.5c-4.5-2-9.5-6-9.5-16z"),
      shape(RED, "M-11.6-5.5h23.2l-1.5 5h-20.2z"),
      shape(GREEN, "M-4.5 7h9v2.6h-9z"),
    ],
  },
  swords: {
    colour: BLUE,
    cloth: [BLUE, RED],
    breaks: 2,
    long: true,
    pip: () => [
      shape("#bfdcf2", "M0-24l4 7-.8 26h-6.4l-.8-26z"),
      shape(BLUE, "M0-24l4 7-.8 26h-3.2z"),
      shape(RED, "M-1.9 12h3.8v8h-3.8z"),
      shape(GOLD, "M-8.5 6.5q8.5 4 17 0v3.5q-8.5 5-17 0z"),
      disc(GOLD, 0, 21.5, 2.6),
    ],
  },
  clubs: {
    colour: "#2b7038",
    cloth: [RED, GREEN],
    breaks: 3,
    size: 0.92,
    long: true,
    pip: () => [
      shape(GREEN, "M-2.5 22c0-9-1-15-2-21l-4-4 3-2c-3-10-1.5-19 5.5-19s8 7 6.5 13l2.5 1-3.5 5c-2 9-3 18-3 27q-2.5 3-5 0z"),
      shape(RED, "M-2.7 14h5.5l-.3 8q-2.5 3-5 0z"),
      line("M-2-19q-2 6 0 12M1.5-2l-.8 9", GOLD, 1.2),
    ],
  },
};

const row = (y, ...xs) => xs.map((x) => [x, y]);

// For each rank, the pips' size and places: first for round suits, then for long ones.
const ROUND = {
  2: [1.35, [...row(52, 50), ...row(102, 50)]],
  3: [1.05, [[64, 40], [50, 77], [36, 114]]],
  4: [1, [...row(52, 32, 68), ...row(102, 32, 68)]],
  5: [0.9, [...row(47, 31, 69), [50, 77], ...row(107, 31, 69)]],
  6: [0.85, [45, 77, 109].flatMap((y) => row(y, 33, 67))],
  7: [0.76, [...row(44, 28, 72), [50, 61], ...[78, 110].flatMap((y) => row(y, 28, 72))]],
};
const LONG = {
  2: [1.75, row(77, 34, 66)],
  3: [1.4, [[26, 88], [50, 77], [74, 66]]],
  4: [1, [...row(52, 35, 65), ...row(103, 35, 65)]],
  5: [0.98, [...row(53, 30, 70), [50, 77], ...row(102, 30, 70)]],
  6: [0.95, [...row(53, 30, 50, 70), ...row(102, 30, 50, 70)]],
  7: [0.92, [...row(53, 32, 50, 68), ...row(101, 23, 41, 59, 77)]],
};

export function face(x, y, beard) {
  return at(
    x, y, {},
    shape("#6b4023", "M-9-4c-3 7-2 12 1 13h16c3-1 4-6 1-13z"),
    svg("ellipse", { fill: SKIN, rx: 7, ry: 8.5 }),
    beard && shape(beard, "M-7 1q2 4 7 2 5 2 7-2c1 8-3 13-7 15-4-2-8-7-7-15z"),
    line("M-4.3-1.5h2.3M2-1.5h2.3", INK, 1.3),
    line("M0-1v3M-1.8 5q1.8 1 3.6 0"),
  );
}

export const crown = (x, y) =>
  at(x, y, {}, shape(GOLD, "M-8 0l-3-12 6 5 5-8 5 8 6-5-3 12z"), disc(RED, 0, -4, 1.7));

export const cap = (x, y, cloth) =>
  at(
    x, y, {},
    shape(GOLD, "M3-5c3-9 10-10 14-8-3 1-5 7-12 10z"),
    shape(cloth, "M-8 1c-7-4-1-9 8-9s14 5 8 9q-8-3-16 0z"),
  );

function sota([cloth, trim], pip) {
  return [
    shape(GOLD, "M40 40c-10 14-14 38-14 58l22 3 10-58z"),
    shape(trim, "M38 94h11l-3 19-1 15h-6l-1-16zM51 94h11l-1 18 1 16h-6l-2-15z"),
    shape(INK, "M39 127h6v5h-14zM56 127h6l8 5h-14z"),
    shape(cloth, "M38 49q11-5 22 0l-1 25 8 24q-17 6-34 0l7-24z"),
    shape(PAPER, "M47 48h5l1 52h-7z"),
    shape(GOLD, "M39.5 72h20v5h-20zM33 98q17 6 34 0l-1.5-4.5q-15.5 5-31 0z"),
    shape(trim, "M39 48c-6 2-11 11-11 16l10 11 3-5-6-7 6-6zM59 48l9 12 6-6 4 4-10 11-11-10z"),
    face(49, 38),
    cap(49, 33, cloth),
    pip(76, 40),
    disc(SKIN, 76, 55, 3),
  ];
}

function caballo([cloth, trim], pip) {
  const coat = "#d9b48a";
  return [
    shape("#6b4023", "M78 88c10-1 12 14 9 30-5-5-6-13-9-22z"),
    shape("#b98f62", "M37 104l-1 26h5l4-24zM62 104l4 12-4 14h5l6-15-2-11z"),
    shape(coat, "M22 54l2 6c9 2 14 12 18 23h26c12 0 15 12 11 21l2 12-2 15h-5l1-14-7-10c-10 3-22 3-31 0l-14 2 3 11-5 2-5-17 11-6c-2-8-1-15-2-21l-8 5c-4 1-7-3-5-6l6-14z"),
    shape("#6b4023", "M24 59c11 0 17 10 21 24h-5c-3-10-7-19-16-24z"),
    disc(INK, 20.5, 69, 0.9),
    shape(GOLD, "M44 82h26l-2 22h-23z"),
    shape(trim, "M50 78h14l-9 15 2 16h-6l-5-18z"),
    shape(INK, "M51 108h6v5h-12z"),
    shape(cloth, "M45 51q10-5 19 0l-1 19 5 15q-11 4-22-1l2-14z"),
    shape(GOLD, "M47.5 69h16v4h-16z"),
    shape(trim, "M46 51l-7 19 5 3 8-15zM62 50l8 10 5-6 4 4-9 11-10-9z"),
    line("M14 78q15 6 27-5", RED, 1.3),
    disc(SKIN, 41, 72, 2.8),
    face(54, 40),
    cap(54, 35, cloth),
    pip(77, 39),
    disc(SKIN, 77, 55, 3),
  ];
}

function rey([cloth, trim], pip) {
  return [
    shape(INK, "M39 126h8v6h-14zM53 126h8l6 6h-14z"),
    shape(cloth, "M35 52q15-7 29 0c7 22 10 50 13 75q-27 4-54 0c2-25 5-53 12-75z"),
    shape(trim, "M44 54h12l6 74h-24z"),
    shape(GOLD, "M42 54h4l-5 74h-6zM54 54h4l7 74h-6zM44.5 82h11v5h-11z"),
    [98, 109, 120].map((y) => at(50, y, {}, star(GOLD, 3.6))),
    shape(cloth, "M62 54l7 9 5-7 5 3-8 16-12-9zM35 56l-7 22 13 7 3-6-7-5 4-12z"),
    shape(PAPER, "M33 53q16-10 32 0l2 9q-18 9-36 0z"),
    line("M37 56v3M42 60v3M57 60v3M62 56v3", INK, 1.3),
    disc(SKIN, 43, 82, 3),
    face(49, 41, "#ece6da"),
    crown(49, 35),
    pip(77, 40),
    disc(SKIN, 77, 56, 3),
  ];
}

const COURTS = { 10: sota, 11: caballo, 12: rey };

function ace({ pip, long }) {
  return [
    at(50, 77, {}, svg("g", { stroke: "#d9bf86" }, star("#f7e9c2", 39), star(PAPER, 32))),
    at(50, 77, { scale: long ? 2.3 : 1.85 }, svg("g", { "stroke-width": 0.5 }, pip())),
  ];
}

// The gaps in the frame tell the suit from the card's edge alone, as on a printed deck.
function frame(breaks) {
  const gaps = Array.from({ length: breaks }, (_, index) => 50 + (index - (breaks - 1) / 2) * 17);
  const edge = (y) => `M6 ${y}${gaps.map((x) => `H${x - 3.5}M${x + 3.5} ${y}`).join("")}H94`;
  return line(`${edge(6)}${edge(148)}M6 6V148M94 6V148`);
}

export function spanishFace(rank, suitName) {
  const suit = SUITS[suitName];
  let picture;
  if (rank in COURTS) {
    const pip = (x, y) => at(x, y - (suit.long ? 2 : 0), { scale: 0.88 }, suit.pip());
    const ground = svg("ellipse", { cx: 50, cy: 131, rx: 25, ry: 3, fill: "#e5d6a8", stroke: "none" });
    picture = [ground, COURTS[rank](suit.cloth, pip)];
  } else if (rank === "1") {
    picture = ace(suit);
  } else {
    const [scale, places] = (suit.long ? LONG : ROUND)[rank];
    picture = places.map(([x, y]) => at(x, y, { scale: scale * (suit.size ?? 1) }, suit.pip()));
  }
  const index = (anchor) => svg("text", { fill: suit.colour, class: "index", "text-anchor": anchor }, rank);
  return [frame(suit.breaks), picture, at(9, 26, {}, index("start")), at(90, 145, { scale: 0.68 }, index("end"))];
}

export const pipOf = (suit) => SUITS[suit].pip();

export const isSpanish = (suit) => suit in SUITS;
