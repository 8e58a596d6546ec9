// @ts-check
// One unit: its numbers and conditions, which change at a tap; and its name, side and the like, which are saved together.

/** @import { GameView, UnitView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

import { adjusterList } from "../controls/adjuster.js";
import { editor } from "../controls/editor.js";
import { statRows } from "../controls/stat-rows.js";
import { button, chip, field, form, group, h, refill } from "../kit/dom.js";
import { closeSheet, markSaved, mayLeaveSheet, openSheet } from "../kit/sheet.js";
import { asWord, capitalised, quoted, shortName } from "../kit/words.js";
import { nameOf } from "../panes/unit-row.js";
import { deleteMistake } from "./deletion.js";
import { played } from "./done.js";

const USUAL_TAGS = 8;
/** The ways out of play. No condition has the same words, so a unit that is "Routed" is still on the table. */
const FATES = { destroyed: "Destroyed", routed: "Fled the table", captured: "Captured", withdrawn: "Withdrawn" };
/** Conditions that would only be another button for one of those. */
const FATAL_TAGS = ["destroyed", "killed", "captured", "knocked-out", "withdrawn"];
const KINDS = ["troops", "person", "creature", "vehicle", "gun", "ship", "aircraft"];

/** @param {Journal} journal @param {string} id */
export function openUnit(journal, id) {
  /** @returns {UnitView | undefined} */
  const current = () => /** @type {GameView} */ (journal.view).units.find((unit) => unit.id === id);
  const opened = current();
  if (!opened) return;
  const stats = adjusterList(journal);
  const conditions = conditionChips(journal, id);
  const [facts, leaving] = [h("p.faint"), h("div")];
  const absence = h("p.warning", { role: "status" });

  /** @param {string} line */
  const finish = async (line) => (await mayLeaveSheet()) && journal.enter(line, { then: played });

  function show() {
    const unit = current();
    absence.textContent = unit ? "" : "This unit has been deleted on another phone.";
    if (!unit) return;
    /** @param {[string, number]} stat */
    const number = ([stat, value]) => {
      const label = nameOf(journal.view, stat);
      const least = stat === unit.strength?.stat ? 0 : undefined;
      return { start: `adjust ${id} ${stat}`, label, name: `${label.toLowerCase()} for ${unit.label}`, value, least };
    };
    stats.show(unit.stats.map(number));
    facts.textContent = unit.traits.map(([trait, value]) => `${nameOf(journal.view, trait)}: ${value}`).join(" · ");
    facts.hidden = unit.traits.length === 0;
    conditions.show(unit);
    const fates = Object.entries(FATES).map(([fate, label]) =>
      button(label, () => finish(`remove ${id} ${fate}`), "chip"),
    );
    refill(
      leaving,
      unit.fate
        ? group(
            `Out of play: ${unit.fate}`,
            button("Bring it back into play", () => finish(`return ${id}`)),
          )
        : group("Take it out of play", h("div.chips.tight", fates)),
    );
  }

  show();
  openSheet(
    opened.label,
    absence,
    stats.element,
    facts,
    conditions.element,
    leaving,
    h("details.card", h("summary", "Rename it, or change its stats"), details(journal, opened)),
    button("Added by mistake? Delete it", () => deleteMistake(journal, { unit: id }, opened.label), "bare danger"),
  );
  const follow = () => (leaving.isConnected ? show() : journal.removeEventListener("change", follow));
  journal.addEventListener("change", follow);
}

/** The chips keep their order, and new ones go last. @param {Journal} journal @param {string} id */
function conditionChips(journal, id) {
  const chips = h("div.chips.tight");
  /** @type {Set<string>} */
  const known = new Set([...journal.view.used_tags, ...journal.common.tags.slice(0, USUAL_TAGS)]);
  FATAL_TAGS.forEach((tag) => known.delete(tag));
  const other = h("input", { required: true, "aria-label": "Another condition", placeholder: "Another condition" });

  async function addOther() {
    if (!(await journal.enter(`tag ${id} +${shortName(other.value, "condition", [])}!`))) return;
    other.value = "";
    markSaved(other);
  }

  /** @param {UnitView} unit */
  function show({ tags }) {
    tags.filter((tag) => !FATAL_TAGS.includes(tag)).forEach((tag) => known.add(tag));
    /** @param {string} tag */
    const condition = (tag) => {
      const isOn = tags.includes(tag);
      return chip(nameOf(journal.view, tag), isOn, () => journal.enter(`tag ${id} ${isOn ? "-" : "+"}${tag}`));
    };
    refill(chips, [...known].map(condition));
  }
  return { element: group("Conditions", chips, form(addOther, h("div.entry-row", other, h("button", "Add")))), show };
}

/** @param {Journal} journal @param {UnitView} unit */
function details(journal, { id, name, side, kind, place, stats, traits }) {
  /** @type {GameView} */
  const view = journal.view;
  const { edit, watch, saveFields } = editor();
  /** @param {string[][]} options @param {string | null | undefined} chosen */
  const select = (options, chosen) =>
    h(
      "select",
      !chosen && h("option", { value: "" }, "Not said"),
      options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
    );
  /** @param {string} stat @param {string} value */
  const set = (stat, value) => journal.enter(`set ${id} ${stat} ${asWord(value.trim())}`);
  /** @param {[string, string | number]} stat */
  const statField = ([stat, value]) =>
    field(
      nameOf(view, stat),
      edit(String(value), (text) => set(stat, text)),
    );
  const sides = watch(
    select(
      view.sides.map((own) => [own.id, own.name]),
      side,
    ),
    (to) => set("side", to),
  );
  const kinds = watch(
    select(
      KINDS.map((own) => [own, capitalised(own)]),
      kind,
    ),
    (to) => journal.enter(`:kind ${id} ${to}`),
  );
  const added = statRows();
  added.reset([]);

  async function save() {
    if (!(await saveFields())) return;
    for (const [stat, value] of added.read()) {
      if (!(await set(`${shortName(stat, "stat", [])}!`, value))) return;
    }
    closeSheet();
  }
  return form(
    save,
    field(
      "Name",
      edit(name, (text) => journal.enter(`rename ${id} ${quoted(text)}`)),
    ),
    h("div.pair", field("Side", sides), field("Kind", kinds)),
    field(
      "Where it is",
      edit(place, (text) => journal.enter(`place ${id} ${asWord(text)}`), { placeholder: "e.g. The mill" }),
    ),
    h("div.stat-fields", [...stats, ...traits].map(statField)),
    added.element,
    h("button.primary", "Save"),
  );
}
