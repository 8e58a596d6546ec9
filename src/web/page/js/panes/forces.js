// @ts-check
// The forces: each side with its units, the tracks, and the ways to add more.

/** @import { GameView, UnitView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

import { adjusterList, sendUnsavedTaps } from "../controls/adjuster.js";
import { button, h, painted, PLAIN_TYPING, settle } from "../kit/dom.js";
import { openImport } from "../sheets/import.js";
import { army } from "./army.js";
import { openAddUnits } from "./muster.js";
import { savedArmies } from "./saved-armies.js";
import { nameOf } from "./unit-row.js";

/** With more units than this, they can be searched. */
const FEW_UNITS = 10;
/** A change that comes so soon after a touch or a key elsewhere on the page is the player's own. */
const OWN_CHANGE_MS = 1500;
const EXAMPLE = "British: Able Section (10 men) and a Sherman";

/** @param {Journal} journal @returns {{ element: HTMLElement, show: (view: GameView) => void }} */
export function forcesPane(journal) {
  /** @type {Map<string | null, ReturnType<typeof army>>} */
  const armies = new Map();
  const list = h("div.armies");
  const search = h("input", {
    type: "search",
    "aria-label": "Find a unit",
    placeholder: "Find a unit",
    ...PLAIN_TYPING,
  });
  const unfound = h("p.empty", "No unit has that name or condition.");
  const tracks = adjusterList(journal);
  const tracksSection = h("section.stack", h("h2", "Counters"), h("div.card", tracks.element));
  const decks = h("p.faint");
  const welcome = h("h2", "Who is fighting?");
  const add = button("Add units", () => openAddUnits(journal));
  const earlier = savedArmies(journal);
  const adding = h(
    "section.stack.adding",
    welcome,
    h(
      "div.pair",
      add,
      button("Paste a list", () => openImport(journal, "roster")),
    ),
    h("p.faint", "Or type or dictate a sentence in the line below, such as ", h("q", EXAMPLE)),
    earlier.element,
  );
  const element = h("div.scroll.stack.forces", search, list, unfound, tracksSection, decks, adding);
  let actedElsewhere = -Infinity;
  /** @type {Element | null} */
  let touched = null;

  /** @param {GameView} view @param {boolean} mayClose */
  function draw(view, mayClose) {
    const sought = search.value.trim().toLowerCase();
    /** @param {UnitView} unit */
    const isSought = ({ label, tags }) => !sought || [label, ...tags].some((own) => own.toLowerCase().includes(sought));
    for (const id of [...view.sides.map((side) => side.id), null]) {
      if (armies.has(id)) continue;
      const added = army(journal, id);
      list.insertBefore(added.element, armies.get(null)?.element ?? null);
      armies.set(id, added);
    }
    for (const own of armies.values()) own.show(view, isSought, mayClose);
    if (mayClose) search.hidden = view.units.length <= FEW_UNITS && !sought;
    unfound.hidden = !sought || view.units.some(isSought);
    earlier.show(view);
    welcome.hidden = view.units.length > 0;
    add.classList.toggle("primary", view.units.length === 0);
    tracksSection.hidden = view.tracks.length === 0;
    tracks.show(
      view.tracks.map(([id, value]) => ({
        start: `track ${id}`,
        label: nameOf(view, id),
        name: nameOf(view, id),
        value,
      })),
    );
    const piles = view.decks.filter(([, left]) => left).map(([id, left]) => `${nameOf(view, id)}: ${left}`);
    decks.hidden = piles.length === 0;
    decks.textContent = `Cards left in the pile. ${piles.join(" · ")}`;
  }

  /** What the player is looking at: the row that was last touched, or else the first in sight. */
  function landmark() {
    const { top, bottom } = element.getBoundingClientRect();
    /** @param {Element | null} row */
    const isInSight = (row) => {
      const box = row?.getBoundingClientRect();
      return box && box.height > 0 && box.bottom > top && box.top < bottom;
    };
    return [touched, ...element.querySelectorAll(".unit-row, .stat")].find(isInSight);
  }

  /** @param {GameView} view */
  function show(view) {
    const isOwn = performance.now() - actedElsewhere < OWN_CHANGE_MS || Boolean(document.querySelector("dialog[open]"));
    const row = landmark();
    const [top, height] = [row?.getBoundingClientRect().top, list.offsetHeight];
    draw(view, isOwn || !row);
    if (!row?.isConnected || list.offsetHeight === height) return;
    element.scrollTop += row.getBoundingClientRect().top - Number(top);
    if (!isOwn) settle(element);
  }

  /** @param {Event} event */
  function noteTouch({ target }) {
    const control = /** @type {Element} */ (target);
    if (element.contains(control)) touched = control.closest(".unit-row, .stat");
    else actedElsewhere = performance.now();
  }

  const { signal } = journal;
  for (const type of ["pointerup", "keydown"]) document.addEventListener(type, noteTouch, { capture: true, signal });
  const closeGaps = () => armies.size > 0 && painted().then(() => draw(journal.view, true));
  addEventListener("hashchange", closeGaps, { signal });
  search.addEventListener("input", () => draw(journal.view, true));
  sendUnsavedTaps(journal);
  return { element, show };
}
