// @ts-check
// A face for each seat, in a circle of 48.

import { svg } from "../dom.js";
import { BLUE, GOLD, GREEN, INK, PAPER, RED, SKIN, disc, line, shape } from "./ink.js";

const [TAN, BROWN, HAIR] = ["#e2b183", "#b57b4e", "#38241a"];

/** @param {string} cloth */
const shoulders = (cloth) => shape(cloth, "M7.5 41.4Q12 35 24 35t16.5 6.4a24 24 0 0 1-33 0z");
/** @param {string} cloth */
const scarf = (cloth) => shape(cloth, "M24 7c9 0 13 7 13 16 0 7-1 12 1 17q-14 8-28 0c2-5 1-10 1-17 0-9 4-16 13-16z");
/** @param {string} hair */
const beard = (hair) => shape(hair, "M15 25q2 5 5 3.5 4-1.5 8 0 3 1.5 5-3.5c1 9-4 14-9 14s-10-5-9-14z");

/** @param {string} skin @param {Element} [whiskers] */
const head = (skin, whiskers) => [
  svg("ellipse", { fill: skin, cx: 24, cy: 24, rx: 9.2, ry: 10.8 }),
  whiskers,
  disc(INK, 20.2, 23, 0.9),
  disc(INK, 27.8, 23, 0.9),
  line("M24 24v3h-1M21 30.5q3 2.2 6 0", whiskers ? "#8d2320" : INK, 0.9),
];

const PEOPLE = [
  () => [disc("#f7e0a0", 24, 24, 24), shoulders(BLUE), shape(BLUE, "M24 3c9 8 14 14 13 24l-3 11h-20l-3-11c-1-10 4-16 13-24z"), head(TAN)],
  () => [
    disc("#bfdcf2", 24, 24, 24), shoulders(PAPER), head(TAN),
    shape(HAIR, "M18 30q2-3.5 6-2.2 4-1.3 6 2.2-3-1.2-6-.6-3-.6-6 .6z"),
    shape(RED, "M17 5.5q7-2 14 0l2.3 12.5q-9.3-2.5-18.6 0z"), line("M24 4.7q10 0 11 10", INK, 1.5),
  ],
  () => [disc("#f9d9c4", 24, 24, 24), shoulders(GOLD), scarf(GREEN), head(SKIN), shape(GOLD, "M14.7 21q1.3-9.5 9.3-9.5t9.3 9.5q-4-5-9.3-5t-9.3 5z")],
  () => [
    disc("#cdebd3", 24, 24, 24), shoulders(RED), shape(HAIR, "M14 17h20l3 21h-26z"), head(SKIN),
    shape("#ecd08a", "M24 2.5l8 9.5 10 6.5q-18 1-36 0l10-6.5z"), line("M16 12h16", RED, 1.6),
    [9, 16.5, 24, 31.5, 39].map((x, index) => disc(index % 2 ? BLUE : RED, x, 17.5, 2)),
  ],
  () => [
    disc("#f7e0a0", 24, 24, 24), shoulders(BLUE), head(BROWN, beard(HAIR)),
    shape(BLUE, "M13 21c-4-10 3-15 11-15s15 5 11 15q-11-7-22 0z"), line("M13 15q11-1 18-7.5M22 17q8-2 13-5.5"),
  ],
  () => [
    disc("#e3d0f5", 24, 24, 24), shape(HAIR, "M24 8c10 0 14 8 13 17l2 14h-30l2-14c-1-9 3-17 13-17z"), shoulders(GREEN), head(TAN),
    shape(HAIR, "M14 24c-1-10 5-13 10-13s11 3 10 13q-3-7-8-8.5-4 4.5-12 8.5z"), disc(GOLD, 14.5, 30, 1.8), disc(GOLD, 33.5, 30, 1.8),
  ],
  () => [
    disc("#f9d9c4", 24, 24, 24), shoulders("#8a5a34"), head(TAN, beard("#ece6da")),
    shape(PAPER, "M14.5 19c0-12 19-12 19 0q-9.5-3-19 0z"), line("M16 15q8-2.5 16 0", GREEN, 1.4),
  ],
  () => [
    disc("#bfdcf2", 24, 24, 24), shoulders(BLUE), scarf(RED), head(BROWN),
    shape(INK, "M14.7 20q1.3-8 9.3-8t9.3 8q-9.3-5-18.6 0z"), [18, 22, 26, 30].map((x) => disc(GOLD, x, 17.6, 1.5)),
  ],
];

/** @param {number} seat */
export const portrait = (seat) => PEOPLE[seat % PEOPLE.length]();
