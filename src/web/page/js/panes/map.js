// @ts-check
// The map. It is always in one mode, which says what a tap and a drag do, and has the buttons under it.

import { mapView } from "../controls/map-view.js";
import { button, fill, h, refill, svg } from "../kit/dom.js";
import { showFailure } from "../kit/notice.js";
import { openKey, openTable, sizeForm } from "../sheets/table.js";
import { turnCard } from "./map/moves.js";
import { chosenPiece, openTerrain } from "./map/terrain.js";
import { countersAt, dragUnit, openUnits, pickAmong, waitingUnits } from "./map/units.js";

/** @import { Layout } from "../controls/map-view.js" */
/** @import { Drag } from "../controls/viewport.js" */
/** @import { Journal } from "../journal.js" */
/** @import { Xy } from "../kit/plane.js" */

/**
 * @typedef {object} Mode
 * @property {() => ?{ prompt: unknown, tools: unknown, signs?: unknown }} show Null once its subject has gone.
 * @property {(at: Xy) => void} tap
 * @property {(at: Xy) => Drag | null | undefined} [grab]
 */

/**
 * What a mode works with.
 * @typedef {object} TableTop
 * @property {Journal} journal
 * @property {ReturnType<typeof mapView>} map
 * @property {() => Layout} layout
 * @property {(mode?: Mode) => void} setMode Without one, nothing is chosen.
 * @property {(prompt: string, signs: unknown) => void} showDrag
 * @property {() => void} redraw
 * @property {(line: string, signs?: unknown) => Promise<boolean>} enter The signs stay until the map shows the line.
 */

/** How near a finger must come to terrain, in pixels. */
const REACH = 9;

/** @param {Journal} journal */
export function mapPane(journal) {
  const [caption, tools, sizing] = [h("span"), h("div.map-tools"), h("div.scroll.stack", { hidden: true })];
  const map = mapView(journal, { caption, onTap: (at) => mode.tap(at), onGrab: (at) => mode.grab?.(at), onDrawn });
  const whole = h("div.table-top", { hidden: true }, map.element, tools);
  /** Signs of lines that the map does not show yet. @type {Set<{ signs: unknown, isSaved: boolean }>} */
  const pending = new Set();

  /** @type {TableTop} */
  const table = {
    journal,
    map,
    layout: () => /** @type {Layout} */ (map.layout),
    redraw,
    setMode(to = resting) {
      const wasResting = mode === resting;
      mode = to;
      redraw();
      if (wasResting && !map.layout?.hasGround) load();
    },
    showDrag(prompt, signs) {
      fill(caption, prompt);
      fill(map.overlay, signs);
    },
    async enter(line, signs) {
      const own = { signs, isSaved: false };
      pending.add(own);
      redraw();
      own.isSaved = Boolean(await journal.enter(line));
      if (!own.isSaved) pending.delete(own);
      redraw();
      return own.isSaved;
    },
  };
  const resting = restingMode(table);
  let [mode, drawnMode] = [resting, resting];

  function redraw() {
    if (!map.layout) return;
    const shown = mode.show();
    if (!shown) return table.setMode();
    fill(caption, shown.prompt);
    fill(
      map.overlay,
      svg(
        "g",
        { class: "pending" },
        [...pending].map((own) => own.signs),
      ),
      shown.signs,
    );
    const next = h("div", shown.tools);
    // Buttons that have not changed keep their scroll and their focus.
    if (next.innerHTML !== tools.innerHTML || drawnMode !== mode) refill(tools, [...next.childNodes]);
    drawnMode = mode;
  }

  function onDrawn() {
    const wasHidden = whole.hidden;
    for (const own of pending) if (own.isSaved) pending.delete(own);
    [whole.hidden, sizing.hidden] = [!map.layout, Boolean(map.layout)];
    if (!map.layout) {
      mode = resting;
      const about = "A map is optional. Give the size of your table, and then draw its terrain or take a photo of it.";
      return sizing.firstChild || fill(sizing, h("p.faint", about), sizeForm(journal, null));
    }
    fill(sizing);
    // Plans and cards are too tall to be read whole.
    if (wasHidden && !map.layout.isTable && !map.layout.isHexes)
      map.fillWidth(map.layout.counters[0]?.at ?? { x: 0, y: 0 });
    redraw();
  }

  function load() {
    map
      .load(journal.view.entry, mode !== resting)
      .catch((error) => showFailure(error, { heading: "The map is out of date" }));
  }
  return { element: [whole, sizing], show: load };
}

/** @param {TableTop} table @returns {Mode} */
function restingMode(table) {
  const { journal, map, layout } = table;
  return {
    show() {
      const { counters, hasGround, isRooms, size } = layout();
      const [waiting, canStand] = [waitingUnits(table).length, hasGround || Boolean(size)];
      const prompt = [
        [!hasGround, "These are the cards. Tap one that is face down to turn it."],
        [counters.length > 0, "Drag a unit, or tap it and then where it goes."],
        [true, isRooms ? "Put the units in their rooms." : "Lay the terrain, and put the units on the table."],
      ].find(([isSo]) => isSo)?.[1];
      const units = ["Units", waiting > 0 && h("small", `${waiting} to place`)];
      const tools = [
        canStand && button(units, () => openUnits(table)),
        canStand && !isRooms && button("Terrain", () => openTerrain(table)),
        !isRooms && button("Table", () => openTable(journal, layout())),
        button("Key", () => openKey(layout())),
      ];
      return { prompt, tools };
    },

    tap(at) {
      const [counters, slot] = [countersAt(table, at), map.slotAt(at)];
      const piece = layout().terrainAt(at, REACH * map.pixel());
      if (counters.length) pickAmong(table, counters);
      else if (slot) turnCard(journal, slot);
      else if (piece) table.setMode(chosenPiece(table, piece));
    },

    grab(at) {
      const [counter] = countersAt(table, at);
      return counter && layout().hasGround ? dragUnit(table, counter) : null;
    },
  };
}
