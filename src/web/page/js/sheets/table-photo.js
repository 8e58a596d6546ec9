// @ts-check
// Marks the table's corners in a photo of it, so that wardiary can straighten it into the map.

import { trace } from "../controls/map-signs.js";
import { photoPlane, preview } from "../controls/photo.js";
import { pin, viewport } from "../controls/viewport.js";
import { button, fill, form, h, svg } from "../kit/dom.js";
import { awaiting } from "../kit/notice.js";
import { distance, nearest, shifted } from "../kit/plane.js";
import { guardSheet, openSheet } from "../kit/sheet.js";
import { done } from "./done.js";

/** @import { Journal } from "../journal.js" */
/** @import { Xy } from "../kit/plane.js" */

/** As a table looks from its near edge: near left, near right, far right and far left. */
const USUAL_CORNERS = ["8,85", "92,85", "80,20", "20,20"];
/** How near a finger must come to drag a corner, in pixels. */
const REACH = 44;

/** @param {Journal} journal @param {File | string} file Just picked, or stored. @param {string[]} [first] */
export function openCorners(journal, file, first = USUAL_CORNERS) {
  const corners = [...first];
  const save = () =>
    typeof file === "string"
      ? journal.enter(`:map photo ${file} ${corners.join(" ")}`, { then: done })
      : journal.write("map/photo", file, { query: { corners: corners.join(" ") }, then: done });
  const unseen = h("p.warning", { role: "alert" }, "This picture cannot be shown here. Try it as a JPEG.");
  openSheet(
    "The table's corners",
    awaiting(preview(journal, file).then((photo) => (photo ? cornersForm(photo, corners, save) : unseen))),
  );
  guardSheet(() => !unseen.isConnected && (typeof file !== "string" || `${corners}` !== `${first}`));
}

/**
 * @param {import("../controls/photo.js").Preview} photo
 * @param {string[]} corners It changes them.
 * @param {() => unknown} save
 */
function cornersForm(photo, corners, save) {
  const { size, image, pointAt, positionOf } = photoPlane(photo);
  const view = viewport({
    label: "The photo of the table",
    margin: 16,
    onTap: (at) => put(cornersNear(at)[0], at),
    onGrab,
  });
  const submit = h("button.primary", "Use as the map");

  /** @param {Xy} at @param {number} [reach] */
  const cornersNear = (at, reach) => nearest([0, 1, 2, 3], (index) => distance(positionOf(corners[index]), at), reach);

  /** @param {number} index @param {Xy} at */
  function put(index, at) {
    corners[index] = pointAt(at);
    draw();
  }

  /** The corner keeps its distance from the finger, which would otherwise hide it. @param {Xy} start */
  function onGrab(start) {
    const [index] = cornersNear(start, REACH * view.pixel());
    if (index === undefined) return null;
    const home = positionOf(corners[index]);
    const move = (/** @type {Xy} */ at) => put(index, shifted(home, start, at));
    return { move, drop: move, cancel: () => move(start) };
  }

  function turn() {
    corners.push(...corners.splice(0, 1));
    draw();
  }

  function draw() {
    const points = corners.map(positionOf);
    const middle = { x: (points[0].x + points[1].x) / 2, y: (points[0].y + points[1].y) / 2 };
    const handles = points.map((at) => pin(at, "handle", svg("circle", { r: 14 }), svg("circle", { r: 1.5 })));
    const nearEdge = svg(
      "g",
      { class: "near-edge" },
      trace(points.slice(0, 2)),
      pin(middle, "", svg("text", { dy: -8 }, "Near edge")),
    );
    fill(view.overlay, trace(points, true), nearEdge, handles);
  }

  async function send() {
    submit.textContent = "Sending…";
    await save();
    submit.textContent = "Use as the map";
  }

  fill(view.content, image);
  view.resize(size);
  view.element.style.setProperty("--shape", `${size.x} / ${size.y}`);
  draw();
  const element = form(
    send,
    view.element,
    h("div.map-bar", h("p.faint", "Tap each corner of the table, or drag the rings onto them."), view.zoomButtons),
    h("p.faint", "The near edge is the width of the table, and becomes the foot of the map."),
    h("div.go.row", button("Next edge", turn), submit),
  );
  element.classList.add("photo-form");
  return element;
}
