// @ts-check
// One side: its name, who plays it, and what it has to do to win.

/** @import { GameView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

import { editor } from "../controls/editor.js";
import { button, field, form, h } from "../kit/dom.js";
import { openSheet } from "../kit/sheet.js";
import { quoted } from "../kit/words.js";
import { deleteMistake } from "./deletion.js";

/** @param {Journal} journal @param {string} id */
export function openSide(journal, id) {
  /** @type {GameView} */
  const { sides, units } = journal.view;
  const side = sides.find((own) => own.id === id);
  if (!side) return;
  const { edit, save } = editor();
  const name = edit(side.name, (text) => journal.enter(`rename ${id} ${quoted(text)}`));
  const objective = edit(side.objective, (text) => journal.enter(`objective ${id} ${text}`), {
    rows: 2,
    placeholder: "e.g. Take the bridge and hold it",
  });
  const player = edit(side.player, (text) => journal.enter(`:player ${id} ${quoted(text || "none")}`), {
    required: false,
  });
  const breakPoint = edit(side.break_point, (text) => journal.enter(`:breakpoint ${id} ${quoted(text || "none")}`), {
    required: false,
    placeholder: "e.g. 12, or 50%",
  });
  // `rename` would take the id for the unit's.
  name.toggleAttribute(
    "readonly",
    units.some((unit) => unit.id === id),
  );
  const others = sides.filter((own) => own !== side).map((own) => own.name.toLowerCase());
  name.addEventListener("input", () =>
    name.setCustomValidity(others.includes(name.value.trim().toLowerCase()) ? "Another side has this name." : ""),
  );
  openSheet(
    side.name,
    form(
      save,
      field("Objective", objective, "What this side must do to win. The report opens with it."),
      h("div.pair", field("Name", name), field("Played by", player)),
      field("Break point", breakPoint, "If your rules have one: wardiary says when only so much of the side is left."),
      h("button.primary", "Save"),
    ),
    units.every((unit) => unit.side !== id) &&
      button("Delete this side", () => deleteMistake(journal, { side: id }, side.name), "bare danger"),
  );
}
