// @ts-check
// The armies of earlier games, each one tap from this one.

/** @import { GameView, SavedArmy } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
import { get } from "../api.js";
import { fill, group, h } from "../kit/dom.js";
import { listed } from "../kit/listed.js";

/** @param {Journal} journal @returns {{ element: HTMLElement, show: (view: GameView) => void }} */
export function savedArmies(journal) {
  const rows = h("div.commands");
  const element = Object.assign(group("Field an army again", rows), { hidden: true });
  /** @type {Promise<SavedArmy[]> | undefined} */
  let fetched;
  let drawn = "";

  /** @param {SavedArmy} army */
  function row({ journal: earlier, side, name, units, points }) {
    const about = `${units} ${units === 1 ? "unit" : "units"}${points ? `, ${points} points` : ""}`;
    return listed(name, about, () => journal.write("armies", { journal: earlier, side }));
  }

  /** @param {GameView} view */
  async function show(view) {
    const fielded = view.sides.filter(({ id }) => view.units.some((unit) => unit.side === id));
    const isWanted = !view.is_refereed && view.turn === 0 && fielded.length < 2;
    // Without them the screen is still whole, so a failure is no news.
    /** @type {SavedArmy[]} */
    const armies = isWanted ? await (fetched ??= get("armies").catch(() => [])) : [];
    if (view !== journal.view) return;
    const offered = armies.filter((army) => army.journal !== journal.name && !fielded.some(({ name }) => name === army.name));
    element.hidden = offered.length === 0;
    if (drawn !== JSON.stringify(offered)) fill(rows, offered.map(row));
    drawn = JSON.stringify(offered);
  }
  return { element, show };
}
