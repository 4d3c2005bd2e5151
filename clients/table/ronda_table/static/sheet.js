// The score sheet and the story of the match.

import { h, redraw } from "./dom.js";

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

/** Points that the journal does not hold are one line, so that each side adds up. */
export function drawSheet(list, { scene, who }, journal) {
  const lines = journal.points.filter((line) => line.revision <= scene.revision);
  const earlier = scene.scores.flatMap((score, side) => {
    const points = lines.reduce((rest, line) => rest - (line.side === side ? line.points : 0), score);
    return points ? [{ side, points, title: "Earlier", cause: "brought forward" }] : [];
  });
  fill(list, [...earlier, ...lines], ({ side, points, title, cause }) =>
    h("li", { "data-side": side },
      h("b", { class: "points" }, signed(points)),
      h("span", {}, h("b", {}, `${who.side(side)} · ${title}`), h("small", {}, cause))));
}

export function drawStory(list, { scene }, journal) {
  const lines = journal.story.filter((line) => line.revision <= scene.revision);
  fill(list, lines, ({ text }) => h("li", {}, text));
}
