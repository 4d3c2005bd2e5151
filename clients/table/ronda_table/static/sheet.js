// The score sheet and the story of the match.

import { h } from "./dom.js";

const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

/** Newest first. Points that the journal does not hold are one line, so each side adds up. */
export function scoreSheet({ scene, who }, journal) {
  const lines = journal.points.filter((line) => line.revision <= scene.revision);
  const earlier = scene.scores.flatMap((score, side) => {
    const points = lines.reduce((rest, line) => rest - (line.side === side ? line.points : 0), score);
    return points ? [{ side, points, title: "Earlier", cause: "brought forward" }] : [];
  });
  const rows = [...earlier, ...lines].map(({ side, points, title, cause, revision }) =>
    h("li", { "data-key": `${revision}`, "data-side": side },
      h("b", { class: "points" }, signed(points)),
      h("span", {}, h("b", {}, `${who.side(side)} · ${title}`), h("small", {}, cause))));
  return rows.length ? rows.reverse() : [h("li", { class: "quiet" }, "No points yet.")];
}

export function storyLines({ scene }, journal) {
  return journal.story
    .filter((line) => line.revision <= scene.revision)
    .map(({ revision, text }) => h("li", { "data-key": revision }, text))
    .reverse();
}
