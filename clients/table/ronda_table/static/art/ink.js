// The printer's five inks, and the strokes that every drawing is made of.

import { svg } from "../dom.js";

export const INK = "#2a1c14";
export const GOLD = "#efb62f";
export const RED = "#c5322b";
export const BLUE = "#2f6db3";
export const GREEN = "#3c8a48";
export const SKIN = "#f6d5b0";
export const PAPER = "#fdf7e7";

export const shape = (fill, d) => svg("path", { fill, d });
export const line = (d, stroke = INK, width = 0.8) =>
  svg("path", { fill: "none", d, stroke, "stroke-width": width });
export const disc = (fill, cx, cy, r) => svg("circle", { fill, cx, cy, r });

/** Draws `parts` around the point (x, y). */
export function at(x, y, { scale = 1, turn = 0 }, ...parts) {
  return svg("g", { transform: `translate(${x} ${y}) rotate(${turn}) scale(${scale})` }, parts);
}

/** The eight-pointed star of Moroccan tiles. */
export function star(fill, radius) {
  const corners = Array.from({ length: 16 }, (_, index) => {
    const reach = index % 2 ? radius * 0.765 : radius;
    const angle = (index * Math.PI) / 8;
    return `${(reach * Math.cos(angle)).toFixed(2)} ${(reach * Math.sin(angle)).toFixed(2)}`;
  });
  return shape(fill, `M${corners.join("L")}z`);
}
