// @ts-check
// From a finger's path to the points or hexes of a piece of terrain.

import { parsePoint } from "../../controls/map-picture.js";
import { clamped, distance, distanceToLine, shifted, simplified } from "../../kit/plane.js";

/** @import { TerrainView } from "wardiary-api" */
/** @import { Layout } from "../../controls/map-view.js" */
/** @import { Xy } from "../../kit/plane.js" */

/** In pixels: how far an outline may stray from the path, and how near its ends must be to make a loop. */
const [SLACK, REACH] = [3, 14];

/** @param {Xy} a @param {Xy} b */
export const box = (a, b) => [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];

/** @param {Xy[]} stroke */
export function isStraight(stroke) {
  const ends = [stroke[0], stroke[stroke.length - 1]];
  return stroke.every((point) => distanceToLine(point, ends) <= distance(ends[0], ends[1]) / 5);
}

/**
 * The points or hexes that a stroke stands for.
 * @param {Xy[]} stroke
 * @param {boolean} isLine
 * @param {Layout} layout
 * @param {number} pixel
 */
export function placesOf(stroke, isLine, layout, pixel) {
  const unrepeated = (/** @type {string[]} */ places) => places.filter((place, index) => place !== places[index - 1]);
  if (layout.isHexes) {
    const hexes = unrepeated(everyFewPixels(stroke, pixel).flatMap((at) => layout.cellAt(at) ?? []));
    return isLine ? hexes : [...new Set(hexes)];
  }
  const corners = !isLine && isStraight(stroke) ? boxAlong(stroke, REACH * pixel) : simplified(stroke, SLACK * pixel);
  const points = unrepeated(corners.map((at) => layout.pointNear(at, pixel)));
  const isLoop = !isLine && points.length > 3 && distance(corners[0], corners[corners.length - 1]) < REACH * pixel;
  return isLoop ? points.slice(0, -1) : points;
}

/** Two opposite corners. A bridge is drawn with one stroke, and needs some width. @param {Xy[]} stroke @param {number} least */
function boxAlong(stroke, least) {
  const [a, b] = [stroke[0], stroke[stroke.length - 1]];
  const spread = (/** @type {number} */ span) => ((span < 0 ? -1 : 1) * Math.max(0, least - Math.abs(span))) / 2;
  const [x, y] = [spread(b.x - a.x), spread(b.y - a.y)];
  return [
    { x: a.x - x, y: a.y - y },
    { x: b.x + x, y: b.y + y },
  ];
}

/** A quick finger reports few points, and would skip hexes. @param {Xy[]} stroke @param {number} pixel */
function everyFewPixels(stroke, pixel) {
  return stroke.flatMap((to, index) => {
    const from = stroke[Math.max(index - 1, 0)];
    const steps = Math.ceil(distance(from, to) / (SLACK * pixel)) || 1;
    const part = (/** @type {number} */ step) => (step + 1) / steps;
    return Array.from({ length: steps }, (_, step) => ({
      x: from.x + (to.x - from.x) * part(step),
      y: from.y + (to.y - from.y) * part(step),
    }));
  });
}

/**
 * It keeps its shape, and stops at the table's edge.
 * @param {TerrainView} piece
 * @param {Xy} from
 * @param {Xy} to
 * @param {Layout} layout
 * @param {number} pixel
 */
export function pointsMoved({ places }, from, to, { scale, size, fineness }, pixel) {
  const points = places.flatMap((place) => parsePoint(place) ?? []);
  const shift = (/** @type {"x" | "y"} */ axis, /** @type {number} */ length) => {
    const parts = points.map((point) => point[axis]);
    const room = (parsePoint(size)?.[axis] ?? Infinity) - Math.max(...parts);
    return clamped(Math.round((length / scale) * fineness(pixel)) / fineness(pixel), -Math.min(...parts), room);
  };
  const [across, up] = [shift("x", to.x - from.x), shift("y", from.y - to.y)];
  return points.map(({ x, y }) => [x + across, y + up].map((part) => Number(part.toFixed(2))).join(","));
}

/**
 * Those that would leave the map are left out.
 * @param {TerrainView} piece
 * @param {Xy} from
 * @param {Xy} to
 * @param {Layout} layout
 */
export function hexesMoved({ places }, from, to, { cellAt, positionOf }) {
  const [first, last] = [from, to].map((at) => positionOf(cellAt(at)));
  return places.flatMap((hex) => {
    const at = positionOf(hex);
    return (at && first && last && cellAt(shifted(at, first, last))) || [];
  });
}
