// @ts-check
// Fields that share one Save, which writes only those that have changed.

import { h } from "../kit/dom.js";
import { closeSheet } from "../kit/sheet.js";
import { oneLine } from "../kit/words.js";

/** @typedef {(text: string) => Promise<unknown>} Writer Gives null if the change is refused. */

export function editor() {
  /** @type {{ control: HTMLInputElement, saved: string, write: Writer }[]} */
  const watched = [];

  /** @template {HTMLElement} Control @param {Control} control @param {Writer} write */
  function watch(control, write) {
    const input = /** @type {HTMLInputElement} */ (/** @type {unknown} */ (control));
    watched.push({ control: input, saved: oneLine(input.value), write });
    return control;
  }

  /**
   * A text field. What has been set cannot be emptied, unless `required` says that it can.
   * @param {string | null | undefined} value @param {Writer} write @param {Record<string, unknown>} [more]
   */
  function edit(value, write, more = {}) {
    const attributes = { required: Boolean(value), autocomplete: "off", ...more };
    return watch(more.rows ? h("textarea", attributes, value) : h("input", { value, ...attributes }), write);
  }

  /** Stops at a refusal, which leaves the sheet open with that field and those after it still to save. */
  async function saveFields() {
    for (const own of watched) {
      const text = oneLine(own.control.value);
      if (text !== own.saved && !(await own.write(text))) return false;
      own.saved = text;
    }
    return true;
  }

  return { watch, edit, saveFields, save: async () => (await saveFields()) && closeSheet() };
}
