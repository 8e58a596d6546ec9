// @ts-check
// Points and lines in a picture, whose y runs downward.

/** @typedef {{ x: number, y: number }} Xy */

/** @param {number[]} pair @returns {Xy} */
export const xy = ([x, y]) => ({ x, y });

/** @param {Xy} a @param {Xy} b */
export const distance = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);

/** `point`, moved as far as it is from `from` to `to`. @param {Xy} point @param {Xy} from @param {Xy} to */
export const shifted = (point, from, to) => ({ x: point.x + to.x - from.x, y: point.y + to.y - from.y });

/** @param {number} number @param {number} low @param {number} high */
export const clamped = (number, low, high) => Math.max(low, Math.min(high, number));

/** @param {Xy[]} points @param {boolean} [isClosed] */
export const pathThrough = (points, isClosed) =>
  `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}${isClosed ? "Z" : ""}`;

/**
 * The items that are within reach, the nearest first.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} gap
 */
export function nearest(items, gap, reach = Infinity) {
  const measured = items.map((item) => ({ item, gap: gap(item) })).filter((own) => own.gap <= reach);
  return measured.sort((a, b) => a.gap - b.gap).map(({ item }) => item);
}

/** @param {Xy} point @param {Xy[]} line */
export function distanceToLine(point, line) {
  const toPart = (/** @type {Xy} */ b, /** @type {number} */ index) => {
    const a = line[Math.max(index - 1, 0)];
    const along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / (distance(a, b) ** 2 || 1);
    const share = clamped(along, 0, 1);
    return distance(point, { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
  };
  return Math.min(...line.map(toPart));
}

/** @param {Xy} point @param {Xy[]} outline */
export function isInside({ x, y }, outline) {
  const crossings = outline.filter((a, index) => {
    const b = outline[(index + 1) % outline.length];
    return a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y);
  });
  return crossings.length % 2 === 1;
}

/**
 * The fewest of a stroke's points that keep within `slack` of it.
 * @param {Xy[]} stroke
 * @param {number} slack
 * @returns {Xy[]}
 */
export function simplified(stroke, slack) {
  const ends = [stroke[0], stroke[stroke.length - 1]];
  const gaps = stroke.map((point) => distanceToLine(point, ends));
  const furthest = gaps.indexOf(Math.max(...gaps));
  if (gaps[furthest] <= slack) return ends;
  return [...simplified(stroke.slice(0, furthest + 1), slack), ...simplified(stroke.slice(furthest), slack).slice(1)];
}
