// The score sheet and the story of the match.

import { h, redraw } from "./dom.js";
import { language, t } from "./language.js";
import { spelled } from "./words.js";

const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

/** Fills `list`, newest first, making only the rows that it lacks: there may be hundreds. */
function fill(list, lines, row) {
  const made = new Map([...list.children].map((node) => [node.dataset.key, node]));
  const rows = lines.map((line) => {
    const key = JSON.stringify(line);
    const node = made.get(key) ?? row(line);
    node.dataset.key ??= key;
    return node;
  });
  redraw(list, rows.reverse());
}

const CALLS = ["Darba!", "Khamsa!", "Achra!", "Missa!", "Ronda!", "Tringa!"];

/** For a point that came without the referee's words, the name of its reason is all there is. */
function titleOf({ reason, leg }) {
  if (leg) return t("Leg {leg}", { leg });
  const title = reason && spelled(reason.replace("SCORE_REASON_", ""));
  return language() === "en" ? title : CALLS.includes(`${title}!`) && t(`${title}!`);
}

/** Points that the journal does not hold are one line, so that each side adds up. */
export function drawSheet(list, { scene, who }, journal) {
  const entries = journal.pointsAt(scene.revision);
  const earlier = scene.scores.flatMap((score, side) => {
    const points = entries.reduce((rest, entry) => rest - (entry.side === side ? entry.points : 0), score);
    return points ? [{ side, points, text: `${who.side(side)} · ${t("brought forward")}` }] : [];
  });
  const lines = entries.map((entry) =>
    ({ ...entry, text: entry.text ?? [who.side(entry.side), titleOf(entry)].filter(Boolean).join(" · ") }));
  fill(list, [...earlier, ...lines], ({ side, points, leg, text }) =>
    h("li", { "data-side": side }, h("b", { class: "points", dir: "ltr" }, leg ? "★" : signed(points)), h("span", {}, text)));
}

export function drawStory(list, { scene }, journal) {
  // A move that the host cannot tell again stays in its old language. The first deal is not missed.
  const moves = journal.storyAt(scene.revision).filter(({ revision, text, told }) => text || (revision > 0 && told));
  fill(list, moves, ({ text, told }) => h("li", { dir: text ? null : "auto" }, text ?? told));
}
