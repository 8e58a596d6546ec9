// @ts-check
// A map as wardiary draws it, and what lies where in it.

import { fill, svg } from "../kit/dom.js";
import { clamped, distance, distanceToLine, isInside, nearest, xy } from "../kit/plane.js";
import { pictureUrl } from "./photo.js";

/** @import { Drawing } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
/** @import { Xy } from "../kit/plane.js" */

/** Half of a counter's width, as it is drawn. */
const COUNTER = 15;

/** `12,30` as numbers, or null for a named place. @param {?string} [place] */
export function parsePoint(place) {
  return place && /^-?[\d.]+,-?[\d.]+$/.test(place) ? xy(place.split(",").map(Number)) : null;
}

/**
 * The only markup that the page takes from the server. wardiary drew it, and has escaped every name in it.
 * @param {string} source
 * @param {Journal} journal
 */
export function mapPicture(source, journal) {
  const picture = document.adoptNode(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
  // Every map has the same textures under the same names, and the first must not be in a hidden pane.
  fill(document.getElementById("textures"), [...picture.querySelectorAll(":scope > defs, :scope > style")]);
  const frame = picture.querySelector("[data-photo]");
  if (frame instanceof SVGElement) {
    const photo = (/** @type {string} */ href) =>
      svg("image", { href, width: "100%", height: "100%", preserveAspectRatio: "none" });
    // Without its photo, the map is still right.
    pictureUrl(journal, "map/photo", { file: frame.dataset.photo, corners: frame.dataset.corners }).then(
      (href) => fill(frame, photo(href)),
      () => {},
    );
  }
  return picture;
}

/**
 * @param {Drawing} drawing
 * @param {Element} picture
 * @param {number} detail How many times smaller the pieces on an open table were asked for.
 */
export function layoutOf(drawing, picture, detail) {
  const table = picture.querySelector(".m-table");
  const shrink = table ? 1 / detail : 1;
  const numbers = (/** @type {?Element | undefined} */ node, /** @type {string[]} */ ...names) =>
    names.map((name) => Number(node?.getAttribute(name)) * shrink);
  const [left, bottom, scale] = numbers(table, "data-left", "data-bottom", "data-scale");
  const field = numbers(table?.querySelector(".m-field"), "x", "y", "width", "height");
  const counters = [...picture.querySelectorAll("[data-unit]")].map((node) => {
    const [x, y] = (node.getAttribute("transform")?.match(/-?\d+/g) ?? []).map((part) => Number(part) * shrink);
    return { id: node.getAttribute("data-unit") ?? "", node, at: { x, y } };
  });
  const cells = drawing.cells.map(([name, at]) => ({ name, at: xy(at) }));
  const cellWidth = cells.length > 1 ? distance(cells[0].at, cells[1].at) : Infinity;
  const rooms = [...picture.querySelectorAll("[data-room]")];

  /** @param {number[]} box @param {Xy} at */
  const isWithin = ([x, y, width, height], at, slack = 0) =>
    Math.abs(at.x - x - width / 2) <= width / 2 + slack && Math.abs(at.y - y - height / 2) <= height / 2 + slack;

  /** Into how many parts a finger can divide an inch or a centimetre. @param {number} pixel */
  const fineness = (pixel) => [10, 2].find((parts) => scale / pixel >= parts * 7) ?? 1;

  /** The nearest point of the table. @param {Xy} at @param {number} pixel */
  function pointNear(at, pixel) {
    const parts = fineness(pixel);
    const far = parsePoint(drawing.size) ?? { x: Infinity, y: Infinity };
    const measured = (/** @type {number} */ length, /** @type {number} */ most) =>
      clamped(Math.round((length / scale) * parts) / parts, 0, most);
    return `${measured(at.x - left, far.x)},${measured(bottom - at.y, far.y)}`;
  }

  /** @param {Xy} at */
  const cellAt = (at) => nearest(cells, (cell) => distance(cell.at, at), cellWidth * (table ? 0.71 : 0.58))[0]?.name;

  return {
    ...drawing,
    isTable: Boolean(table),
    isHexes: !table && cells.length > 0,
    isRooms: rooms.length > 0,
    /** Otherwise it is only a diagram of cards. */
    hasGround: Boolean(table) || cells.length > 0 || rooms.length > 0,
    /** The words of each key, which follow its symbol. */
    legend: [...picture.querySelectorAll(".m-key:not(.m-remark)")],
    counters,
    shrink,
    radius: COUNTER * shrink,
    /** How long an inch or a centimetre is in the picture. */
    scale,
    fineness,
    pointNear,
    /** The nearest point in whole numbers, which on a grid is a square. @param {Xy} at */
    squareNear: (at) => pointNear(at, Infinity),
    cellAt,
    counter: (/** @type {string} */ id) => counters.find((counter) => counter.id === id),

    /** Any of these may be missing. @param {Xy} at @param {number} pixel */
    spotAt(at, pixel) {
      const room = rooms.find((node) => isWithin(numbers(node, "x", "y", "width", "height"), at));
      const point = table && isWithin(field, at, 10 * pixel) ? pointNear(at, pixel) : undefined;
      return { point, cell: cellAt(at), room: room?.getAttribute("data-room") ?? undefined };
    },

    /** Where a point, a hex or a square is drawn. @param {?string} [place] */
    positionOf(place) {
      const point = table && parsePoint(place);
      if (point) return { x: left + point.x * scale, y: bottom - point.y * scale };
      return cells.find(({ name }) => name === place)?.at;
    },

    /** The piece that is drawn uppermost there. @param {Xy} at @param {number} reach */
    terrainAt(at, reach) {
      const pieces = [...drawing.terrain].reverse();
      return pieces.find((piece) => touches(piece, at, reach));
    },

    /** Such as "12.5 inches", if both places are points. @param {?string | undefined} from @param {string} [to] */
    distanceInWords(from, to) {
      const [a, b] = [parsePoint(from), parsePoint(to)];
      if (!a || !b) return null;
      const length = Number(distance(a, b).toFixed(1));
      return `${length} ${drawing.measure === "centimetres" ? "cm" : length === 1 ? "inch" : "inches"}`;
    },
  };
}

/** @param {import("wardiary-api").TerrainView} piece @param {Xy} at @param {number} reach */
export function touches({ outlines, is_line: isLine }, at, reach) {
  return outlines.some((pairs) => {
    const outline = pairs.map(xy);
    return (
      distanceToLine(at, isLine ? outline : [...outline, outline[0]]) <= reach || (!isLine && isInside(at, outline))
    );
  });
}
