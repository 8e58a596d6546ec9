// @ts-check
// Picks a point of the table for a command, on a map that opens where the mover stands.

import { field, fill, h, PLAIN_TYPING } from "../kit/dom.js";
import { numbersFrom } from "../kit/numbers.js";
import { distance } from "../kit/plane.js";
import { parsePoint } from "./map-picture.js";
import { dot, ringRound, trace } from "./map-signs.js";
import { mapView } from "./map-view.js";

const LONGEST_MOVE = 48;

/**
 * Where the table has no scale, an optional point is left out and a required one is typed.
 * @param {{ journal: import("../journal.js").Journal, view: import("wardiary-api").GameView }} moment
 * @param {{ optional?: boolean, squares?: boolean }} param
 * @param {string[]} words The point, if it has been picked already.
 * @param {(words: string[]) => void} change
 * @param {() => string | undefined} [unit] The unit that the command is for.
 */
export function pointPicker({ journal, view }, { optional, squares }, words, change, unit) {
  const placed = view.units.filter((own) => !own.fate && parsePoint(own.place));
  const mover = () => (unit?.() ? placed.find(({ id }) => id === unit()) : placed.length === 1 ? placed[0] : undefined);
  const caption = h("span", "Tap where it goes.");
  const [element, map] = [h("div.stack"), mapView(journal, { caption, onTap, onDrawn: draw })];
  let [to] = words;

  /** @param {import("../kit/plane.js").Xy} at */
  function onTap(at) {
    const { layout } = map;
    const point = layout?.spotAt(at, map.pixel()).point;
    if (!layout || !point) return;
    change([(to = squares ? layout.squareNear(at) : point)]);
    draw();
  }

  function draw() {
    const [{ layout }, own] = [map, mover()];
    if (!layout) return;
    const [from, there] = [layout.positionOf(own?.place), layout.positionOf(to)];
    fill(map.overlay, own && ringRound(layout, own.id), from && there && trace([from, there]), there && dot(there));
    const far = !squares && layout.distanceInWords(own?.place, to);
    if (to) fill(caption, far ? `That is ${far} away.` : "It goes there.");
  }

  function show() {
    const { layout } = map;
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      change([target.value.trim()].filter(Boolean));
    const typed = field(
      "Across, and up from the near edge",
      h("input", { placeholder: "12,30", value: to, oninput, ...PLAIN_TYPING }),
    );
    fill(element, layout?.isTable ? map.element : !optional && typed);
    if (!layout?.isTable) return;
    map.fillWidth(
      layout.positionOf(to) ?? layout.positionOf(mover()?.place) ?? layout.positionOf("0,0") ?? { x: 0, y: 0 },
    );
    if (!to) map.element.scrollIntoView({ block: "nearest" });
  }
  map.element.classList.add("picking");
  map.load(view.entry).then(show, show);
  return element;
}

/**
 * The points at each whole inch of the way, rounded back so that none lies beyond its inch.
 * @param {?string | undefined} from
 * @param {string} to
 */
export function stepsToward(from, to) {
  const [a, b] = [parsePoint(from), parsePoint(to)];
  if (!a || !b) return [];
  const length = distance(a, b);
  /** @type {(axis: "x" | "y", inches: number) => number} */
  const along = (axis, inches) => Number((a[axis] + Math.trunc(((b[axis] - a[axis]) * inches * 10) / length) / 10).toFixed(2));
  return numbersFrom(1, Math.min(Math.floor(length), LONGEST_MOVE)).map((inches) => `${along("x", inches)},${along("y", inches)}`);
}
