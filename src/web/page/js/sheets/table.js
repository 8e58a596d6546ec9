// @ts-check
// The table itself: its size, its photo, and the key to its map.

import { parsePoint } from "../controls/map-picture.js";
import { pictureButton } from "../controls/photo.js";
import { confirm } from "../kit/confirm.js";
import { button, checkbox, chip, field, fill, form, group, h, svg } from "../kit/dom.js";
import { mayLeaveSheet, openSheet } from "../kit/sheet.js";
import { capitalised } from "../kit/words.js";
import { done } from "./done.js";
import { openCorners } from "./table-photo.js";

/** @import { Layout } from "../controls/map-view.js" */
/** @import { Journal } from "../journal.js" */
/** @typedef {keyof typeof MEASURES} Measure */

/** How each is typed, how many inches it is, and a usual table in it. */
const MEASURES = {
  feet: { symbol: "ft", inches: 12, usual: [6, 4] },
  inches: { symbol: "in", inches: 1, usual: [72, 48] },
  centimetres: { symbol: "cm", inches: 1 / 2.54, usual: [180, 120] },
  hexes: { symbol: "", inches: NaN, usual: [13, 9] },
};
/** A table no longer than this, in inches, was most likely meant in feet. */
const TINY = 12;

/** @param {Journal} journal @param {Layout} layout */
export function openTable(journal, layout) {
  async function clear() {
    const words = "Its size, its terrain and its photo are forgotten. Undo brings them back.";
    if (await confirm({ title: "Clear the map?", words, action: "Clear it" }))
      journal.enter(":map clear", { then: done });
  }
  openSheet(
    "The table",
    sizeForm(journal, layout),
    layout.size && !layout.isHexes && photoButtons(journal, layout),
    (layout.size || layout.hexes) && button("Clear the map", clear, "bare"),
  );
}

/** @param {Journal} journal @param {Layout} layout */
function photoButtons(journal, { photo }) {
  /** @param {File | string} file @param {string[]} [corners] */
  const mark = async (file, corners) => (await mayLeaveSheet()) && openCorners(journal, file, corners);
  const without = () => journal.enter(":map photo none", { then: done });
  return group(
    "A photo as the map",
    !photo && h("p.faint", "Get all four corners in, from as high as you can. A slant is put right."),
    h("div.pair", pictureButton("Take a photo", mark, { isCamera: true }), pictureButton("Choose a picture", mark)),
    photo &&
      h(
        "div.pair",
        button("Move its corners", () => mark(photo.file, photo.corners)),
        button("Stop using it", without),
      ),
  );
}

/** The measure and the two numbers that the table now has. @param {?Layout} layout @returns {[Measure, number[]]} */
function sizeNow(layout) {
  const size = parsePoint(layout?.size);
  if (layout?.hexes) return ["hexes", [layout.hexes.last.slice(0, 2), layout.hexes.last.slice(2)].map(Number)];
  if (layout?.isHexes) return ["hexes", MEASURES.hexes.usual];
  if (!layout || !size) return ["feet", MEASURES.feet.usual];
  return [layout.measure, [size.x, size.y].map((length) => rounded(layout.measure === "feet" ? length / 12 : length))];
}

/** @param {number} length */
const rounded = (length) => Number(length.toFixed(2));

/** @param {Journal} journal @param {?Layout} layout */
export function sizeForm(journal, layout) {
  const [first, firstSides] = sizeNow(layout);
  let [measure, isTyped] = [first, false];
  const isOffered = (/** @type {Measure} */ own) => {
    if (layout?.hasGround && (own === "hexes") !== layout.isHexes) return false;
    // A referee would take each centimetre for an inch.
    return own !== "centimetres" || !journal.view.is_refereed || first === own;
  };
  const offered = /** @type {Measure[]} */ (Object.keys(MEASURES)).filter(isOffered);
  const chips = offered.map((own) => chip(capitalised(own), false, () => measureIn(own)));
  const inputs = firstSides.map((value) => h("input", { type: "number", inputmode: "decimal", value, required: true }));
  const fields = inputs.map((input) => field("", input));
  const [remark, oddLow] = [
    h("p.faint", { role: "status" }),
    checkbox("The first column lies lower than the second", layout?.hexes?.odd_low),
  ];
  const stretch = checkbox("Stretch the units and terrain to fit", true);
  const hasThings = Boolean(layout?.size && layout.isTable && (layout.terrain.length || layout.counters.length));
  const sides = () => inputs.map((input) => rounded(input.valueAsNumber));

  /** Numbers that the player has typed stay, and others follow the measure. @param {Measure} to */
  function measureIn(to) {
    const converted = firstSides.map((side) => rounded((side * MEASURES[first].inches) / MEASURES[to].inches));
    const shown = to === first ? firstSides : layout?.size && to !== "hexes" ? converted : MEASURES[to].usual;
    if (!isTyped) inputs.forEach((input, index) => (input.value = shown[index]));
    measure = to;
    draw();
  }

  function draw() {
    const isHexes = measure === "hexes";
    const names = isHexes ? ["Columns", "Rows"] : [`Width in ${measure}`, `Depth in ${measure}`];
    chips.forEach((own, index) => own.setAttribute("aria-pressed", offered[index] === measure));
    fields.forEach((own, index) => fill(own.firstChild, names[index]));
    inputs.forEach((input) =>
      Object.assign(input, isHexes ? { min: 1, max: 99, step: 1 } : { min: 0.01, max: 8000, step: 0.01 }),
    );
    [oddLow.element.hidden, stretch.element.hidden] = [
      !isHexes,
      !hasThings || (measure === first && `${sides()}` === `${firstSides}`),
    ];
    const isTiny = measure === "inches" && Math.max(...sides()) <= TINY;
    const moves = isHexes ? "" : `Moves are measured in ${measure === "feet" ? "inches" : measure}.`;
    fill(remark, isTiny ? "That is a very small table. Did you mean feet?" : moves);
  }

  function save() {
    const [size, isStretched] = [sides().join("x"), !stretch.element.hidden && stretch.input.checked];
    const hexes = `hexes ${size}${oddLow.input.checked ? " odd" : ""}`;
    const open = `${size}${MEASURES[measure].symbol}${isStretched ? " stretch" : ""}`;
    return journal.enter(`:map ${measure === "hexes" ? hexes : open}`, { then: done });
  }

  for (const input of inputs) {
    input.addEventListener("input", () => {
      isTyped = true;
      draw();
    });
  }
  draw();
  return form(
    save,
    offered.length > 1 && group("Measured in", h("div.segments.measures", chips)),
    h("div.pair", fields),
    remark,
    oddLow.element,
    stretch.element,
    h("button.primary", layout?.size || layout?.hexes ? "Change the size" : "Lay out the table"),
  );
}

/** Lists the legend that is cut off the map, at a size that can be read. @param {Layout} layout */
export function openKey({ legend }) {
  const row = (/** @type {Element} */ meaning) => {
    const shapes = [...(meaning.previousElementSibling?.cloneNode(true).childNodes ?? [])];
    return h(
      "li",
      svg("svg", { class: "m-map", viewBox: "-18 -13 36 26", "aria-hidden": true }, shapes),
      meaning.textContent,
    );
  };
  openSheet(
    "Key to the map",
    legend.length ? h("ul.map-key", legend.map(row)) : h("p.empty", "There is nothing on the map yet."),
  );
}
