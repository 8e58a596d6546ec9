// @ts-check
// Ways to give a number with one thumb.

import { button, fill, h } from "./dom.js";

/**
 * What the big button says and does while no number has been tapped.
 * @typedef {{ label: string, pick?: () => unknown }} Otherwise
 */

/** A longer run of numbers gets a keypad. */
const MOST_BUTTONS = 24;

/** @type {(low: number, high: number) => number[]} */
export function numbersFrom(low, high) {
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

/**
 * Keys in rows of equal length, as far as their count allows.
 * @param {HTMLElement[]} buttons
 */
export function keys(buttons, classes = "") {
  const count = buttons.length;
  const columns = count <= 6 ? Math.max(count, 2) : ({ 7: 4, 8: 4, 9: 5, 10: 5 }[count] ?? 6);
  const grid = h(`div.keys${classes}`, buttons);
  grid.style.setProperty("--columns", columns);
  return grid;
}

/**
 * A button for each number of a range, or a keypad if they are many.
 * @type {(range: number[], pick: (number: number | string) => unknown, otherwise?: Otherwise) => HTMLElement}
 */
export function numberPad([low, high], pick, otherwise) {
  if (high - low >= MOST_BUTTONS) return keypad([low, high], pick, otherwise);
  return h(
    "div.stack",
    keys(numbersFrom(low, high).map((number) => button(number, () => pick(number), "key"))),
    otherwise && h("div.go", button(otherwise.label, otherwise.pick, "primary")),
  );
}

/**
 * Its one big button takes whatever has been tapped, and does anything else only while nothing has.
 * @type {(range: number[], pick: (number: string) => unknown, otherwise?: Otherwise) => HTMLElement}
 */
export function keypad([low, high], pick, otherwise = { label: "Enter" }) {
  const span = high - low > 9999 ? "" : `${low} to ${high}`;
  const input = h("input.readout", { inputmode: "none", "aria-label": "Number", placeholder: span, oninput: update });
  const big = h("button.primary");

  function update() {
    const typed = input.value.trim();
    // Percentile dice show 100 as two noughts.
    const number = typed === "00" && high === 100 ? 100 : Number(typed);
    const fits = /^-?\d+$/.test(typed) && number >= low && number <= high;
    big.disabled = typed ? !fits : !otherwise.pick;
    fill(big, !typed ? otherwise.label : fits ? `Enter ${number}` : `Only ${low} to ${high}`);
  }
  /** @type {(label: number | string, edit: (text: string) => string, attributes?: object) => HTMLElement} */
  const key = (label, edit, attributes) => {
    const press = () => {
      input.value = edit(input.value);
      update();
    };
    return button(label, press, "key", attributes);
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return input.value.trim() ? pick(input.value.trim()) : otherwise.pick?.();
  };
  /** @param {number[]} row */
  const digits = (row) => row.map((digit) => key(digit, (text) => text + digit));
  const erase = key("⌫", (text) => text.slice(0, -1), { "aria-label": "Erase" });
  const sign = low < 0 ? [key("±", (text) => (text.startsWith("-") ? text.slice(1) : `-${text}`))] : [];
  update();
  const pad = keys([...digits([1, 2, 3, 4, 5]), erase, ...digits([6, 7, 8, 9, 0]), ...sign]);
  return h("form.stack.keypad", { onsubmit }, pad, h("div.go.row", input, big));
}

/**
 * A value between − and +. `step` gets −1 or 1, and returns what to show.
 * @param {unknown} label
 * @param {unknown} shown
 * @param {(by: number) => unknown} step
 */
export function stepper(label, shown, step, fullName = label) {
  const value = h("output", shown);
  /** @type {(sign: string, by: number, verb: string) => HTMLElement} */
  const key = (sign, by, verb) =>
    button(sign, () => (value.textContent = step(by)), "square", { "aria-label": `${verb} ${fullName}` });
  return h("div.stepper", h("span", label), key("−", -1, "Less"), value, key("+", 1, "More"));
}
