// @ts-check
// A field for one of a game's options.

/** @import { GameOption } from "wardiary-api" */

import { checkbox, field, h } from "../kit/dom.js";
import { spelt, withQuotes } from "../kit/words.js";

/**
 * @param {GameOption} option
 * @returns {{ element: HTMLElement, change: () => [string, string][] }} `change` gives its name and any new value.
 */
export function optionField({ name, value, choices, range, about }) {
  /** @param {string} now @returns {[string, string][]} */
  const changeTo = (now) => (now === String(value) ? [] : [[name, now]]);
  if (typeof value === "boolean") {
    const { input, element } = checkbox(h("span", spelt(name), h("small", withQuotes(about))), value);
    return { element, change: () => changeTo(String(input.checked)) };
  }
  const words = choices.map((word) => h("option", { value: word, selected: word === value }, spelt(word)));
  const type = typeof value === "number" ? "number" : "text";
  const input = words.length ? h("select", words) : h("input", { value, type, min: range?.[0], max: range?.[1] });
  return { element: field(spelt(name), input, withQuotes(about)), change: () => changeTo(input.value) };
}
