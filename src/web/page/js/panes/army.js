// @ts-check
// One side in the list of forces: how it stands, and a row for each of its units.

/** @import { GameView, SideView, UnitView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

import { button, h, painted } from "../kit/dom.js";
import { iconButton } from "../kit/icons.js";
import { openSide } from "../sheets/side.js";
import { openUnit } from "../sheets/unit.js";
import { openAddUnits } from "./muster.js";
import { unitRow } from "./unit-row.js";

/** So many rows fill any screen. The rest are made once those have been painted. */
const SCREENFUL = 20;

/** @param {Journal} journal @param {string | null} id Null for the units that are on no side. */
export function army(journal, id) {
  const [name, standing, objective, list] = [h("h2"), h("small"), h("small.objective"), h("ul.unit-rows")];
  const opener = button([name, standing, objective], () => id && openSide(journal, id), "bare opener", {
    disabled: !id,
  });
  const adder = iconButton("plus", "Add units", () => openAddUnits(journal, id ?? undefined), { hidden: !id });
  const element = h("section.muster-roll", h("header", opener, adder), list);
  /** @type {Map<string, ReturnType<typeof unitRow>>} */
  const rows = new Map();

  /** @param {SideView} side @param {UnitView[]} units @param {GameView} view */
  function showSide(side, units, view) {
    const ground = view.held.filter(([, holder]) => holder === id).map(([own]) => own);
    const facts = [
      units.length ? `${units.filter((unit) => !unit.fate).length} of ${units.length} in play` : "No units yet",
      ...side.reckoning,
      side.player && `Played by ${side.player}`,
      side.score != null && `Score ${side.score}`,
      ground.length > 0 && `Holds: ${ground.join(", ")}`,
    ];
    element.dataset.side = side.colour;
    name.textContent = side.name;
    standing.textContent = facts.filter(Boolean).join(" · ");
    objective.textContent = side.objective ? `Objective: ${side.objective}` : "Set its objective and player";
    objective.classList.toggle("unset", !side.objective);
    opener.setAttribute("aria-label", `Edit ${side.name} and its objective`);
    adder.setAttribute("aria-label", `Add units to ${side.name}`);
  }

  /**
   * @param {GameView} view
   * @param {(unit: UnitView) => boolean} isSought
   * @param {boolean} mayClose Whether the gaps that units have left can close up.
   */
  function show(view, isSought, mayClose) {
    const side = view.sides.find((own) => own.id === id);
    const units = view.units.filter((unit) => unit.side === id);
    if (side) showSide(side, units, view);
    else if (!id) name.textContent = "On no side";
    if (rows.size === 0 && units.length > SCREENFUL) {
      units.length = SCREENFUL;
      painted().then(() => show(journal.view, isSought, false));
    }
    const present = new Set(units.map((unit) => unit.id));
    for (const [unit, row] of rows) {
      if (present.has(unit)) continue;
      row.vacate();
      if (mayClose && rows.delete(unit)) row.element.remove();
    }
    /** A unit that Undo brings back goes where it was. @type {HTMLElement | null} */
    let next = null;
    for (const unit of units.reverse()) {
      const row = rows.get(unit.id) ?? unitRow(journal, unit.id, () => openUnit(journal, unit.id));
      if (!rows.has(unit.id)) list.insertBefore(row.element, next);
      rows.set(unit.id, row);
      row.show(unit, view);
      if (row.element.hidden === isSought(unit)) row.element.hidden = !row.element.hidden;
      next = row.element;
    }
    element.hidden = !side && rows.size === 0;
  }
  return { element, show };
}
