// @ts-check
// The units in play, to pick one from. Each keeps its place while others come and go.

import { button, fill, h, painted } from "../../kit/dom.js";
import { spelt } from "../../kit/words.js";

/** @import { GameView, UnitView } from "wardiary-api" */

/** More than this do not fit a phone's screen, so they are drawn smaller and can be searched. */
const CROWD = 14;
/** So many of a side fill any screen. The rest are laid out once those have been painted. */
const SCREENFUL = 48;

/** @param {UnitView} unit */
export function nameOf(unit) {
  return unit.label ?? unit.name;
}

/**
 * @param {GameView} view
 * @param {(unit: UnitView) => void} pick
 * @param {UnitView} [actor] Whose target is wanted: its enemies come first, across the whole width.
 */
export function unitBoard(view, pick, actor) {
  const units = view.units.filter((unit) => !unit.fate && unit.id !== actor?.id);
  const isCrowd = view.units.filter((unit) => !unit.fate).length > CROWD;
  const latest = new Map(units.map((unit) => [unit.id, unit]));
  const chips = new Map(
    units.map((unit) => {
      const chip = button("", () => pick(latest.get(unit.id) ?? unit), "chip");
      return [unit.id, describe(chip, unit)];
    }),
  );
  const sides = [...view.sides, { id: null, name: "On no side", colour: -1 }];
  if (actor) sides.sort((a, b) => Number(a.id === actor.side) - Number(b.id === actor.side));
  const columns = sides.flatMap(({ id, name, colour }) => {
    const own = units.filter((unit) => unit.side === id).map((unit) => chips.get(unit.id));
    const attributes = { role: "group", "aria-label": name, "data-side": colour };
    const column = h("div.army", attributes, h("div.legend", { "aria-hidden": true }, name), own.slice(0, SCREENFUL));
    if (own.length > SCREENFUL) painted().then(() => column.append(...own.slice(SCREENFUL)));
    return own.length ? [column] : [];
  });
  const board = h(actor || columns.length === 1 ? "div.board.across" : "div.board", columns);
  board.classList.toggle("crowded", isCrowd);

  /** @param {string} text */
  function find(text) {
    const wanted = text.trim().toLowerCase();
    for (const unit of units) chips.get(unit.id).hidden = !nameOf(unit).toLowerCase().includes(wanted);
  }
  const search =
    isCrowd &&
    h("input.find", {
      type: "search",
      "aria-label": "Find a unit",
      placeholder: `Find among ${units.length}…`,
      oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => find(target.value),
    });

  /** Whether every unit that is now in play has a place here. @param {GameView} later */
  function update(later) {
    const now = new Map(later.units.map((unit) => [unit.id, unit]));
    for (const [id, chip] of chips) {
      const unit = now.get(id);
      chip.disabled = !unit || Boolean(unit.fate);
      if (unit) latest.set(id, unit);
      if (unit) describe(chip, unit);
    }
    return later.units.every((unit) => unit.fate || chips.has(unit.id) || unit.id === actor?.id);
  }
  return { search, board, update };
}

/**
 * @param {HTMLElement} chip
 * @param {UnitView} unit
 */
function describe(chip, unit) {
  const strength = unit.strength && `${spelt(unit.strength.stat)} ${unit.strength.now}`;
  const markers = unit.markers.map(([stat, count]) => `${spelt(stat)} ${count}`);
  const detail = unit.fate ? spelt(unit.fate) : [...unit.tags.map(spelt), ...markers, strength].filter(Boolean).join(", ");
  const title = [nameOf(unit), detail].filter(Boolean).join(": ");
  if (chip.title === title) return chip;
  chip.title = title;
  chip.classList.toggle("marked", unit.tags.length + markers.length > 0);
  return fill(chip, h("span", nameOf(unit)), " ", h("small", detail));
}
