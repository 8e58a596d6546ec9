// @ts-check
// What is drawn over a map to show what is chosen, and where it would go.

import { svg } from "../kit/dom.js";
import { pathThrough } from "../kit/plane.js";
import { pin } from "./viewport.js";

/** @import { Xy } from "../kit/plane.js" */

/** @param {import("./map-view.js").Layout} layout @param {string} id */
export function ringRound(layout, id) {
  const at = layout.counter(id)?.at;
  return at && svg("circle", { class: "ring", cx: at.x, cy: at.y, r: layout.radius * 1.45, "data-chosen": id });
}

/** @param {Xy} at */
export function dot(at) {
  return pin(at, "dot", svg("circle", { r: 6 }));
}

/** @param {Xy[]} points @param {boolean} [isClosed] */
export function trace(points, isClosed) {
  const d = pathThrough(points, isClosed);
  return svg("g", { class: isClosed ? "trace closed" : "trace" }, svg("path", { d }), svg("path", { d }));
}
