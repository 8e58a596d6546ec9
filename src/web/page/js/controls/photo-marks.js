// @ts-check
// Draws arrows and labels over a photo. This is a preview: wardiary draws the real ones, in report/map/annotation.rs.

import { button, chip, fill, h, svg } from "../kit/dom.js";
import { distance, distanceToLine, nearest, pathThrough, shifted } from "../kit/plane.js";
import { capitalised } from "../kit/words.js";
import { photoPlane } from "./photo.js";
import { viewport } from "./viewport.js";

/** @import { Ink, Mark } from "wardiary-api" */
/** @import { Xy } from "../kit/plane.js" */

/** @type {Ink[]} */
const INKS = ["yellow", "red", "blue", "white"];
const LONGEST_LABEL = 40;
/** How near a finger must come to a mark, in pixels. */
const REACH = 16;
/** In the photo's units: an arrow's head, and half of an average letter's width. */
const [HEAD, HALF_LETTER] = [44, 11];

/** @param {import("./photo.js").Preview} photo @param {Mark[]} first */
export function markedPhoto(photo, first) {
  const { size, image, pointAt, positionOf } = photoPlane(photo);
  const marks = first.map((mark) => ({ ...mark }));
  /** @type {?Mark} */
  let chosen = null;
  let ink = INKS[0];

  const view = viewport({ label: "The photo", onTap, onGrab });
  const words = h("input", { "aria-label": "The label's words", maxlength: LONGEST_LABEL, enterkeyhint: "done" });
  const hint = h("p.faint", "Drag to draw an arrow. Tap to put a label, or to pick what you drew.");
  const swatches = INKS.map((own) =>
    chip("", false, () => paint(own), { "aria-label": capitalised(own), "data-ink": own }),
  );
  const rubOut = button("Rub out", () => choose(null, chosen));
  words.addEventListener("input", () => {
    if (chosen?.kind === "label") chosen.text = words.value;
    draw();
  });
  words.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    choose(null);
    view.element.focus();
  });

  /** @param {Mark} mark */
  const isBlank = (mark) => (mark.kind === "label" ? !mark.text.trim() : mark.from === mark.to);

  /** @param {?Mark} mark @param {?Mark} [removed] By default the last that was chosen, if it came to nothing. */
  function choose(mark, removed = chosen && chosen !== mark && isBlank(chosen) ? chosen : null) {
    if (removed) marks.splice(marks.indexOf(removed), 1);
    [chosen, ink] = [mark, mark?.ink ?? ink];
    words.value = mark?.kind === "label" ? mark.text : "";
    draw();
  }

  /** @param {Ink} to */
  function paint(to) {
    ink = to;
    // An arrow that was only just drawn is not chosen, so that this picks the colour of the next.
    if (chosen) chosen.ink = to;
    draw();
  }

  /** @param {Xy} at */
  function markAt(at) {
    const spine = (/** @type {Mark} */ mark) => {
      if (mark.kind === "arrow") return [mark.from, mark.to].map(positionOf);
      const { x, y } = positionOf(mark.at);
      return [-1, 1].map((side) => ({ x: x + side * HALF_LETTER * mark.text.length, y }));
    };
    return nearest(marks, (mark) => distanceToLine(at, spine(mark)), REACH * view.pixel())[0];
  }

  /** @param {Xy} at */
  function onTap(at) {
    let mark = markAt(at);
    if (!mark && chosen) return choose(null);
    if (!mark) marks.push((mark = { kind: "label", at: pointAt(at), text: "", ink }));
    choose(mark);
    if (isBlank(mark)) words.focus();
  }

  /** A label, or the arrow that is chosen, is moved. Anywhere else begins an arrow. @param {Xy} start */
  function onGrab(start) {
    const found = markAt(start);
    const old = found && (found.kind === "label" || found === chosen) ? { ...found } : null;
    /** @type {Mark} */
    const mark = old ? found : { kind: "arrow", from: pointAt(start), to: pointAt(start), ink };
    if (!old) marks.push(mark);
    choose(mark);
    const move = (/** @type {Xy} */ at) => {
      const moved = (/** @type {string} */ point) => pointAt(shifted(positionOf(point), start, at));
      if (!old) Object.assign(mark, { to: pointAt(at) });
      else
        Object.assign(
          mark,
          old.kind === "label" ? { at: moved(old.at) } : { from: moved(old.from), to: moved(old.to) },
        );
      draw();
    };
    return { move, drop: () => old || choose(null), cancel: () => (old ? move(start) : choose(null, mark)) };
  }

  /** @param {Mark} mark */
  function shapeOf(mark) {
    const attributes = { "data-ink": mark.ink, class: mark === chosen ? "mark chosen" : "mark" };
    if (mark.kind === "label") return svg("text", { ...attributes, ...positionOf(mark.at), dy: 14 }, mark.text || "…");
    return svg("path", { ...attributes, d: pathThrough(arrow(positionOf(mark.from), positionOf(mark.to)), true) });
  }

  function draw() {
    fill(view.overlay, marks.map(shapeOf));
    swatches.forEach((swatch, index) => (swatch.ariaPressed = INKS[index] === ink));
    [words.hidden, hint.hidden, rubOut.disabled] = [chosen?.kind !== "label", chosen?.kind === "label", !chosen];
  }

  fill(view.content, image);
  view.resize(size);
  view.element.style.setProperty("--shape", `${size.x} / ${size.y}`);
  draw();
  return {
    picture: view.element,
    tools: h("div.stack", h("div.map-bar", hint, words, view.zoomButtons), h("div.inks", swatches, rubOut)),
    marks: () => marks.filter((mark) => !isBlank(mark)),
  };
}

/** @param {Xy} from @param {Xy} to */
function arrow(from, to) {
  const length = distance(from, to) || 1;
  const [head, along] = [Math.min(HEAD, length * 0.6), { x: (to.x - from.x) / length, y: (to.y - from.y) / length }];
  const corner = (/** @type {number[]} */ [back, aside]) => ({
    x: to.x - along.x * back - along.y * aside * head,
    y: to.y - along.y * back + along.x * aside * head,
  });
  return [
    [length, 0.1],
    [head, 0.16],
    [head, 0.5],
    [0, 0],
    [head, -0.5],
    [head, -0.16],
    [length, -0.1],
  ].map(corner);
}
