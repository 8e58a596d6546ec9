// @ts-check
// Bringing in a list of units or a dice table. Nothing is added until the player has seen how it is read.

/** @import { ImportPreview } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

import { button, field, fill, form, h, PLAIN_TYPING, table } from "../kit/dom.js";
import { filePicker, LARGEST } from "../kit/files.js";
import { explain, toast } from "../kit/notice.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { capitalised, withQuotes } from "../kit/words.js";
import { remarks } from "./outcome.js";

const PICK = `Or choose a file, up to ${LARGEST.list} MB`;
const TYPING_PAUSE_MS = 300;
const KINDS = {
  roster: {
    title: "Bring in a list of units",
    advice: "Your list builder's text, just as it is shared. Or one unit to a line, under a header.",
    example: "Name,Side,Men,Morale\n1 Section,British,8,7\nMG team,German,3,8",
  },
  table: {
    title: "Bring in a dice table",
    advice: "One result to a line, after the roll that gives it.",
    example: "d6,Weather\n1-3,Clear\n4-5,Rain\n6,Fog",
  },
};
const NUMBERS = [
  ["", "Let wardiary work it out"],
  ["rolls", "The roll that gives each result"],
  ["upper_bounds", "The highest roll that gives each"],
  ["weights", "How likely each result is"],
  ["results", "Part of the results"],
];

/**
 * @param {Journal} journal
 * @param {"roster" | "table"} kind
 * @param {Blob} [given] What was already chosen, as the other kind.
 */
export function openImport(journal, kind, given) {
  const { title, advice, example } = KINDS[kind];
  const text = h("textarea", { rows: 3, placeholder: example, ...PLAIN_TYPING, oninput: () => use(undefined) });
  const sides = h(
    "datalist",
    { id: "known-sides" },
    ...journal.view.sides.map((/** @type {any} */ own) => h("option", own.name)),
  );
  /** By their names in the request. @type {Record<string, HTMLInputElement & HTMLSelectElement>} */
  const controls = {
    table: h("select"),
    name_column: h("select"),
    side: h("input", { list: "known-sides", autocomplete: "off", placeholder: "e.g. British" }),
    name: h("input", { autocomplete: "off" }),
    dice: h("input", { placeholder: "As read", ...PLAIN_TYPING }),
    numbers: offer(h("select"), NUMBERS),
  };
  /** @type {Record<string, HTMLElement>} */
  const fields = {
    table: field("Which of its tables?", controls.table),
    name_column: field("Which column has the names?", controls.name_column),
    side: field("Whose are they?", controls.side, "Pick a side, or name a new one."),
    name: field("Call it", controls.name),
    dice: field("Dice", controls.dice),
    numbers: field("What do its numbers mean?", controls.numbers),
  };
  const [verdict, reading] = [h("div.stack", { role: "status" }), h("div.stack")];
  const add = h("button.primary", { disabled: true }, "Add");
  const choices = h(
    "div.stack",
    { hidden: true, oninput: lookSoon },
    fields.table,
    kind === "roster"
      ? [fields.name_column, fields.side, sides]
      : [h("div.pair", fields.name, fields.dice), fields.numbers],
  );
  /** @type {Blob | undefined} */
  let file;
  let [timer, looks] = [0, 0];

  const content = () => file ?? new Blob([text.value]);
  function query() {
    const chosen = Object.entries(controls).map(([name, control]) => [name, control.value.trim() || undefined]);
    const name = file instanceof File ? file.name : `Table ${journal.view.charts.length + 1}`;
    return { kind, file: name, ...Object.fromEntries(chosen) };
  }

  /** The tables and columns that were chosen belong to the old text. @param {Blob | undefined} other */
  function use(other) {
    file = other;
    pasting.hidden = Boolean(other);
    picker.hidden = !other && text.value !== "";
    pickerLabel.textContent = other ? "Choose another file" : PICK;
    for (const control of [controls.table, controls.name_column]) control.value = "";
    lookSoon();
  }

  function lookSoon() {
    add.disabled = true;
    looks++;
    clearTimeout(timer);
    timer = window.setTimeout(look, TYPING_PAUSE_MS);
  }

  async function look() {
    const own = looks;
    const isBlank = !file && !text.value.trim();
    let preview, error;
    try {
      if (!isBlank) preview = await journal.ask("imports/preview", query(), content());
    } catch (failure) {
      error = /** @type {any} */ (failure);
    }
    if (own !== looks) return;
    choices.hidden = !preview;
    fill(verdict, error && h("div.card.problem", explain(error)));
    fill(reading);
    if (preview) show(preview);
  }

  /** @param {ImportPreview} preview */
  function show({ read, count, notes, problem, wanted, tables, columns, has_sides: hasSides, side }) {
    offer(
      controls.table,
      tables.map((about, index) => [index ? `${index + 1}` : "", `${index + 1}. ${about || "Untitled"}`]),
    );
    offer(controls.name_column, [
      ["", read ? "As read" : "Choose…"],
      ...columns.map((name, index) => [`${index + 1}`, name || "No heading"]),
    ]);
    fields.table.hidden = tables.length < 2;
    fields.name_column.hidden = columns.length < 2 && wanted !== "name_column";
    fields.side.hidden = hasSides || !read;
    controls.side.required = kind === "roster" && !fields.side.hidden && !side;
    controls.side.placeholder = side ?? "e.g. British";
    if (hasSides && controls.side.value) {
      controls.side.value = "";
      return lookSoon();
    }
    for (const [name, own] of Object.entries(fields)) own.classList.toggle("wanted", name === wanted);
    add.disabled = !read;
    add.textContent = !read
      ? "Add"
      : kind === "table"
        ? "Add the table"
        : `Add ${count} ${count === 1 ? "unit" : "units"}`;
    if (!read) {
      const [why, ...details] = problem;
      const asRoster = button("Bring it in as units", () => openImport(journal, "roster", content()));
      fill(
        verdict,
        h("div.card.problem", h("p", withQuotes(capitalised(why))), remarks(details), wanted === "roster" && asRoster),
      );
      return verdict.scrollIntoView({ block: "nearest" });
    }
    controls.name.placeholder = read.caption.replaceAll("-", " ");
    const unshown = count - read.rows.length;
    fill(
      reading,
      h("h3", "As wardiary reads it"),
      remarks(notes),
      table(read.header, read.rows),
      unshown > 0 && h("p.faint", `And ${unshown} more.`),
    );
  }

  async function bringIn() {
    if (!(await journal.write("imports", content(), { query: query() }))) return;
    closeSheet();
    if (kind === "table") toast("To roll on it, open the menu and choose Roll.");
  }

  /** A copy, since the picker lets go of its file. @param {File} picked */
  async function choose(picked) {
    use(new File([await picked.arrayBuffer()], picked.name));
  }

  const [pasting, pickerLabel] = [field("Paste it here", text, advice), h("span", PICK)];
  const picker = filePicker(pickerLabel, LARGEST.list, choose);
  openSheet(title, form(bringIn, pasting, picker, verdict, choices, reading, h("div.go", add)));
  if (given) use(given);
}

/** Gives a list other options, and keeps the one that is chosen. @param {any} select @param {string[][]} options */
function offer(select, options) {
  const chosen = select.value;
  return fill(select, ...options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}
