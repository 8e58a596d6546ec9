// Ways to give a number with one thumb.

import { button, h } from "./dom.js";

/** A longer run of numbers gets a keypad. */
const MOST_BUTTONS = 24;

export function numbersFrom(low, high) {
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

/** Keys in rows of equal length, as far as their count allows. */
export function keys(buttons, classes = "") {
  const count = buttons.length;
  const columns = count <= 5 ? Math.max(count, 2) : ({ 6: 3, 7: 4, 8: 4, 11: 6, 12: 6, 36: 6 }[count] ?? 5);
  const grid = h(`div.keys${classes}`, buttons);
  grid.style.setProperty("--columns", columns);
  return grid;
}

/** A button for each number from `low` to `high`, or a keypad if they are many. */
export function numberPad([low, high], pick) {
  if (high - low >= MOST_BUTTONS) return keypad([low, high], pick);
  return keys(numbersFrom(low, high).map((number) => button(number, () => pick(number), "key")));
}

export function keypad([low, high], pick) {
  const isHuge = high - low > 9999;
  const input = h("input.readout", {
    inputmode: "none",
    "aria-label": "Number",
    placeholder: isHuge ? "" : `${low} to ${high}`,
    required: true,
    pattern: "-?[0-9]+",
  });
  const key = (label, edit, attributes) => button(label, () => (input.value = edit(input.value)), "key", attributes);
  const digit = (number) => key(number, (text) => text + number);
  const onsubmit = (event) => {
    event.preventDefault();
    pick(input.value);
  };
  const sign = low < 0 && key("±", (text) => (text.startsWith("-") ? text.slice(1) : `-${text}`));
  const erase = key("⌫", (text) => text.slice(0, -1), { "aria-label": "Erase" });
  const top = h("div.entry-row", input, sign, erase, h("button.primary", "Enter"));
  return h("form.stack", { onsubmit }, top, keys([1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map(digit)));
}

/** A value between − and +. `step` gets −1 or 1, and returns what to show. */
export function stepper(label, shown, step, fullName = label) {
  const value = h("output", shown);
  const key = (sign, by, verb) =>
    button(sign, () => (value.textContent = step(by)), "square", { "aria-label": `${verb} ${fullName}` });
  return h("div.stepper", h("span", label), key("−", -1, "Less"), value, key("+", 1, "More"));
}
