// @ts-check
// What came of bringing a file in.

import { button, h } from "../kit/dom.js";
import { closeSheet, openSheet } from "../kit/sheet.js";
import { capitalised, withQuotes } from "../kit/words.js";

/** @param {string} title @returns {(answer: { reply: string, notes?: string[] }) => void} */
export function showOutcome(title) {
  return ({ reply, notes = [] }) =>
    openSheet(title, h("p", withQuotes(reply)), remarks(notes), button("Done", closeSheet, "primary"));
}

/** @param {string[]} notes @returns {HTMLElement[]} */
export function remarks(notes) {
  return notes.map((note) => h(note.startsWith("Warning") ? "p.warning" : "p.faint", withQuotes(capitalised(note))));
}
