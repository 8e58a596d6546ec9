// @ts-check
// Drawing terrain with a finger, and naming, moving and removing it.

import { touches } from "../../controls/map-picture.js";
import { dot, trace } from "../../controls/map-signs.js";
import { button, field, form, group, h } from "../../kit/dom.js";
import { shifted, xy } from "../../kit/plane.js";
import { closeSheet, openSheet } from "../../kit/sheet.js";
import { quoted, shortName, spelt } from "../../kit/words.js";
import { done } from "../../sheets/done.js";
import { box, hexesMoved, isStraight, placesOf, pointsMoved } from "./strokes.js";

/** @import { TerrainView } from "wardiary-api" */
/** @import { Xy } from "../../kit/plane.js" */
/** @import { Mode, TableTop } from "../map.js" */

const USUAL_KINDS =
  "wood hill building village field rough marsh ruin lake bridge road river stream hedge wall trench".split(" ");
/** In pixels: how near a finger must come to choose another piece, and to drag the chosen one. */
const [SLACK, REACH] = [3, 14];

/** @param {TerrainView} piece */
const nameOf = ({ name, kind }) => name || spelt(kind);
/** It outlasts a change of name. @param {{ kind: string, places: string[] }} piece */
const keyOf = ({ kind, places }) => [kind, ...places].join(" ");
/** @param {TableTop} table @param {string[]} keys */
const pieceOf = ({ layout }, ...keys) => layout().terrain.find((piece) => keys.includes(keyOf(piece)));

/** @param {TerrainView} piece @param {(at: Xy) => Xy} [move] */
function outlineOf({ outlines, is_line: isLine }, move = (at) => at) {
  return outlines.map((pairs) =>
    pairs.length > 1 ? trace(pairs.map(xy).map(move), !isLine) : dot(move(xy(pairs[0]))),
  );
}

/** Asks what to draw, or which piece to change. @param {TableTop} table */
export function openTerrain(table) {
  const { terrain, line_kinds: lineKinds } = table.layout();
  /** @param {Mode} mode */
  function begin(mode) {
    closeSheet();
    table.setMode(mode);
    table.map.focus();
  }
  const kinds = [...new Set([...USUAL_KINDS, ...terrain.map(({ kind }) => kind)])];
  const chips = (/** @type {boolean} */ isLine) => {
    const own = kinds.filter((kind) => lineKinds.includes(kind) === isLine);
    return h(
      "div.chips.tight",
      own.map((kind) => button(spelt(kind), () => begin(drawing(table, kind)), "chip")),
    );
  };
  const other = h("input", { required: true, placeholder: "Orchard, railway, lava…", autocomplete: "off" });
  const laid = terrain.map((piece) => button(nameOf(piece), () => begin(chosenPiece(table, piece)), "chip"));
  openSheet(
    "Terrain",
    group("Draw an area", chips(false)),
    group("Draw a line", chips(true)),
    form(
      () => begin(drawing(table, shortName(other.value, "area", []))),
      h("div.entry-row", field("Something else", other), h("button", "Draw it")),
    ),
    laid.length > 0 && group("Name, move or remove", h("div.chips.tight", laid)),
  );
}

/**
 * A stroke lays a piece at once. Taps gather its points or hexes.
 * @param {TableTop} table
 * @param {string} kind
 * @returns {Mode}
 */
function drawing(table, kind) {
  const { map, layout } = table;
  const isLine = layout().line_kinds.includes(kind);
  /** @type {string[]} */
  let tapped = [];
  let lastLaid = "";

  /** @param {string[]} places */
  function sketch(places) {
    const points = places.flatMap((place) => layout().positionOf(place) ?? []);
    const isBox = !isLine && !layout().isHexes && points.length === 2;
    const isJoined = points.length > 1 && (isLine || !layout().isHexes);
    return [isJoined && trace(isBox ? box(points[0], points[1]) : points, !isLine), points.map(dot)];
  }

  /** @param {string[]} places */
  async function lay(places) {
    if (places.length < (isLine ? 2 : 1)) return table.redraw();
    [tapped, lastLaid] = [[], keyOf({ kind, places })];
    // What could not be saved stays on the map, to be tried again.
    if (!(await table.enter(`:terrain ${kind} ${places.join(" ")}`, sketch(places)))) tapped = places;
    table.redraw();
  }

  function clear() {
    tapped = [];
    table.redraw();
  }

  return {
    show() {
      if (tapped.length) {
        const finish = button("Lay it", () => lay(tapped), "primary", { disabled: isLine && tapped.length < 2 });
        const prompt = `Tap more ${layout().isHexes ? "hexes" : isLine ? "bends" : "corners"}, or lay it.`;
        return { prompt, tools: [button("Start again", clear), finish], signs: sketch(tapped) };
      }
      const last = pieceOf(table, lastLaid);
      const how = isLine ? "draw along it" : layout().isHexes ? "draw over its hexes" : "draw round it, or drag a box";
      const tools = [
        button("Done", () => table.setMode()),
        button([spelt(kind), h("small", "Change")], () => openTerrain(table)),
        button("Name it", () => openName(table, lastLaid), "", { disabled: !last }),
      ];
      return { prompt: [h("b", spelt(kind)), `: ${how}. Two fingers move the map.`], tools };
    },

    tap(at) {
      const { point, cell } = layout().spotAt(at, map.pixel());
      const place = layout().isHexes ? cell : point;
      if (place) tapped = tapped.includes(place) ? tapped.filter((own) => own !== place) : [...tapped, place];
      table.redraw();
    },

    grab(start) {
      if (!layout().hasGround) return null;
      const stroke = [start];
      return {
        move(at) {
          stroke.push(at);
          const isBox = !isLine && !layout().isHexes && isStraight(stroke);
          table.showDrag(spelt(kind), isBox ? trace(box(start, at), true) : trace(stroke));
        },
        drop: () => lay(placesOf(stroke, isLine, layout(), map.pixel())),
        cancel: table.redraw,
      };
    },
  };
}

/** @param {TableTop} table @param {TerrainView} first @returns {Mode} */
export function chosenPiece(table, first) {
  const { map, layout } = table;
  /** While a move is on its way, the piece may be found under either. */
  let keys = [keyOf(first)];
  const piece = () => pieceOf(table, ...keys);

  function remove() {
    const line = `:map remove ${piece()?.reference}`;
    table.setMode();
    table.enter(line);
  }

  return {
    show() {
      const own = piece();
      if (!own) return null;
      const tools = [
        button("Done", () => table.setMode()),
        button("Name it", () => openName(table, keyOf(piece() ?? own))),
        button("Remove", remove),
      ];
      return { prompt: [h("b", nameOf(own)), ": drag it to move it."], tools, signs: outlineOf(own) };
    },

    tap(at) {
      const other = layout().terrainAt(at, SLACK * map.pixel());
      table.setMode(other && other !== piece() ? chosenPiece(table, other) : undefined);
    },

    grab(start) {
      const own = piece();
      if (!own || !touches(own, start, REACH * map.pixel())) return null;
      const outline = (/** @type {Xy} */ at) => outlineOf(own, (point) => shifted(point, start, at));
      return {
        move: (at) => table.showDrag(nameOf(own), outline(at)),
        drop(at) {
          const places = layout().isHexes
            ? hexesMoved(own, start, at, layout())
            : pointsMoved(own, start, at, layout(), map.pixel());
          if (places.length !== own.places.length || `${places}` === `${own.places}`) return table.redraw();
          keys = [keyOf(own), keyOf({ ...own, places })];
          table.enter(`:map move ${own.reference} to ${places.join(" ")}`, outline(at));
        },
        cancel: table.redraw,
      };
    },
  };
}

/** @param {TableTop} table @param {string} key */
function openName(table, key) {
  const piece = pieceOf(table, key);
  if (!piece) return;
  const name = h("input", { value: piece.name, autofocus: true, autocomplete: "off" });
  const save = () =>
    table.journal.enter(`:map rename ${(pieceOf(table, key) ?? piece).reference} to ${quoted(name.value)}`, {
      then: done,
    });
  const about = "The map shows it, and the report says who stood there.";
  openSheet(spelt(piece.kind), form(save, field("Its name", name, about), h("button.primary", "Save")));
}
