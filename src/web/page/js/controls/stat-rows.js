// @ts-check
// New stats for a unit. A name and its value have a field each, so that neither is taken for anything else.

import { button, field, fill, h } from "../kit/dom.js";
import { iconButton } from "../kit/icons.js";

const MOST_SUGGESTED = 6;

export function statRows() {
  /** @type {Map<HTMLElement, HTMLInputElement[]>} */
  const rows = new Map();
  const [list, offers] = [h("div.stack"), h("div.chips.tight")];

  function addRow(known = "") {
    const name = h("input", { value: known, placeholder: "e.g. Armour", autocomplete: "off" });
    const value = h("input", { placeholder: "e.g. 9+", autocomplete: "off" });
    const remove = () => {
      row.remove();
      rows.delete(row);
      offers.lastElementChild.focus();
    };
    // Half a row would be dropped in silence.
    const oninput = () => [name, value].forEach((own) => (own.required = Boolean(name.value || value.value)));
    const row = h(
      "div.entry-row",
      { oninput },
      field("Stat", name),
      field("Value", value),
      iconButton("close", "Remove this stat", remove),
    );
    oninput();
    rows.set(row, [name, value]);
    list.append(row);
    (known ? value : name).focus();
  }

  return {
    element: h("div.stack", list, offers),
    /** @returns {[string, string][]} */
    read: () => [...rows.values()].filter(([name]) => name.value).map(([name, value]) => [name.value, value.value]),
    /** Empties it. @param {string[]} usual The stats that other units have. */
    reset(usual) {
      rows.clear();
      fill(list);
      const suggested = usual.slice(0, MOST_SUGGESTED).map((name) => button(`+ ${name}`, () => addRow(name), "chip"));
      fill(
        offers,
        suggested,
        button(usual.length ? "+ Another stat" : "+ Armour, morale or any stat", () => addRow(), "chip"),
      );
    },
  };
}
