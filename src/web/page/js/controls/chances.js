// @ts-check
// A chart of one side's chance of winning, turn by turn.

import { h, svg } from "../kit/dom.js";
import { turnName } from "../kit/words.js";

/** @typedef {{ turn: number, chance: number, is_turning_point: boolean }} Point */

/** Null if there is only one turn to show. @param {string} side @param {Point[]} points */
export function chanceChart(side, points) {
  const [first, last] = [points[0]?.turn, points.at(-1)?.turn ?? 0];
  if (!points.length || first === last) return null;
  const at = (/** @type {Point} */ { turn, chance }) => [
    4 + (292 * (turn - first)) / (last - first),
    104 - chance * 100,
  ];
  const dots = points.filter((point) => point.is_turning_point).map(at);
  const caption = `${side}: the chance of winning, from ${turnName(first).toLowerCase()} to turn ${last}. The middle line is evens.`;
  const chart = svg(
    "svg",
    { class: "chances", viewBox: "0 0 300 108", role: "img", "aria-label": caption },
    svg("path", { class: "levels", d: "M4 4H296M4 54H296" }),
    svg("path", { class: "curve", d: `M4 104L${points.map(at).join("L")}V104z` }),
    dots.map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5 })),
  );
  return h("figure", chart, h("figcaption", caption));
}
