// @ts-check
// Adding units, one after another.

/** @import { GameView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

import { statRows } from "../controls/stat-rows.js";
import { button, chip, field, form, group, h, refill } from "../kit/dom.js";
import { closeSheet, markSaved, mayLeaveSheet, openSheet } from "../kit/sheet.js";
import { openImport } from "../sheets/import.js";
import { nameOf } from "./unit-row.js";

const STRENGTHS = ["men", "models", "wounds", "hp", "bases", "hull", "steps"];
const OTHER = "";

/** @param {Journal} journal @param {string} [sideId] The side to begin with. */
export function openAddUnits(journal, sideId) {
  /** @returns {GameView} */
  const view = () => journal.view;
  const last = view()
    .units.filter((unit) => !sideId || unit.side === sideId)
    .pop();
  const name = h("input", { required: true, placeholder: "e.g. Able Section", autocomplete: "off", autofocus: true });
  const amount = h("input", { type: "number", min: 1, max: 1e6, inputmode: "numeric" });
  const count = h("input", { type: "number", min: 1, max: 100, inputmode: "numeric", placeholder: "1" });
  const side = sidePicker(view, view().sides.find(({ id }) => id === (sideId ?? last?.side))?.name);
  const measure = measurePicker(view(), last?.strength?.stat);
  const stats = statRows();
  const said = h("p.added", { role: "status" });

  function reset() {
    const others = view().units.flatMap(({ stats: numbers, traits, strength }) =>
      [...numbers, ...traits].map(([stat]) => stat).filter((stat) => stat !== strength?.stat),
    );
    stats.reset([...new Set(others)].map((stat) => nameOf(view(), stat)));
    for (const input of [name, amount, count]) input.value = "";
  }

  async function add() {
    const strength = amount.value ? [measure.read(), Number(amount.value)] : null;
    const units = {
      name: name.value,
      side: side.read(),
      count: Number(count.value || 1),
      strength,
      stats: stats.read(),
    };
    const answer = await journal.write("units", units);
    if (!answer) return;
    said.textContent = `${answer.reply} Who else?`;
    side.choose(units.side);
    reset();
    markSaved();
    name.focus();
  }

  const leave = (/** @type {() => void} */ next) => async () => (await mayLeaveSheet()) && next();
  reset();
  openSheet(
    "Add units",
    form(
      add,
      side.element,
      field("Unit's name", name),
      h("div.muster", field("Strength", amount), field("Counted in", measure.select), field("Copies", count)),
      measure.otherField,
      stats.element,
      h("div.go", said, h("div.pair", button("Done", leave(closeSheet)), h("button.primary", "Add unit"))),
    ),
    button(
      "Paste a whole list instead",
      leave(() => openImport(journal, "roster")),
      "bare lesser",
    ),
  );
  side.focusIfBlank();
}

/** A chip for each side, and a field for a new one. @param {() => GameView} view @param {string | undefined} first */
function sidePicker(view, first) {
  const chips = h("div.chips.tight");
  const input = h("input", { autocomplete: "off", "aria-label": "New side's name" });
  /** @type {string | undefined} */
  let chosen;

  /** @param {string | undefined} name Of a side, or undefined for a new one. */
  function choose(name) {
    const { sides } = view();
    const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/\s/g, "");
    chosen = sides.find((side) => name && plain(side.name) === plain(name))?.name;
    input.hidden = input.disabled = chosen !== undefined;
    input.required = true;
    input.placeholder = sides.length ? "e.g. Germans" : "e.g. British";
    if (chosen) input.value = "";
    const addSide = () => {
      choose(undefined);
      input.focus();
    };
    refill(
      chips,
      sides.map((side) => chip(side.name, side.name === chosen, () => choose(side.name), { "data-side": side.colour })),
      sides.length > 0 && chip(sides.length === 1 ? "+ The other side" : "+ Another side", !chosen, addSide),
    );
  }

  choose(first ?? view().sides[0]?.name);
  return {
    element: group("Side", chips, input),
    read: () => chosen ?? input.value,
    choose,
    focusIfBlank: () => chosen || input.focus(),
  };
}

/** What a unit's strength is counted in. @param {GameView} view @param {string} [usual] */
function measurePicker(view, usual = STRENGTHS[0]) {
  const known = new Set([...STRENGTHS, ...view.units.flatMap((unit) => unit.strength?.stat ?? [])]);
  const options = [...known].map((stat) => h("option", { value: stat, selected: stat === usual }, nameOf(view, stat)));
  const other = h("input", { placeholder: "e.g. Crew", autocomplete: "off" });
  const otherField = field("What is its strength called?", other, "Losses come off it.");
  const onchange = () => {
    other.required = select.value === OTHER;
    otherField.hidden = !other.required;
  };
  const select = h("select", { onchange }, options, h("option", { value: OTHER }, "Other…"));
  onchange();
  return { select, otherField, read: () => select.value || other.value };
}
