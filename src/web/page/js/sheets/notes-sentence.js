// @ts-check
// One sentence of pasted notes, with what was understood and the ways to change that.

/** @import { SentenceView } from "wardiary-api" */
/** @import { NotesDraft } from "./notes-draft.js" */

import { button, form, h } from "../kit/dom.js";
import { oneLine } from "../kit/words.js";
import { keyOf } from "./notes-draft.js";

/**
 * @typedef {object} Desk What the sentences of one sheet share.
 * @property {NotesDraft} draft
 * @property {Set<string>} opened The sentences whose choices are shown.
 * @property {Map<string, string>} typed The new words of those that are being reworded.
 * @property {(sentence: SentenceView) => void} redraw
 * @property {(sentence: SentenceView, instead: string | null | undefined) => Promise<void>} settle
 */

/**
 * @param {SentenceView} sentence
 * @param {Desk} desk
 * @returns {HTMLElement}
 */
export function sentenceRow(sentence, desk) {
  const { text, outcome, plain } = sentence;
  const [key, instead] = [keyOf(sentence), desk.draft.settlementOf(sentence)?.instead];
  // A reading's line is not for showing, and always begins with a colon.
  const rewording = instead?.startsWith(":") ? null : instead;
  const words = h("span.jotted", rewording ? [h("s", text), " ", rewording] : text);
  const isAsked = outcome === "doubt" && !desk.draft.keepsDoubts;
  const isOpen = isAsked || desk.opened.has(key);
  const toggle = () => {
    if (!desk.opened.delete(key)) desk.opened.add(key);
    desk.redraw(sentence);
  };
  const understood = h("span.construed", outcome === "doubt" && !isOpen ? "Kept as a note." : plain);
  const head =
    isAsked || outcome === "comment"
      ? h("div.sentence-head", words, understood)
      : button([words, understood], toggle, "sentence-head", { "aria-expanded": isOpen });
  const state = { "data-key": key, "data-outcome": outcome, "data-open": isOpen || null, "data-asked": isAsked || null };
  return h("li.sentence", { ...state, tabindex: -1 }, head, isOpen && choices(sentence, desk, rewording ?? text));
}

/**
 * @param {SentenceView} sentence
 * @param {Desk} desk
 * @param {string} words Those to begin rewording from.
 */
function choices(sentence, desk, words) {
  const key = keyOf(sentence);
  if (desk.typed.has(key)) return rewordingForm(sentence, desk);
  const reword = () => {
    desk.typed.set(key, words);
    desk.redraw(sentence);
  };
  return h(
    "div.stack",
    sentence.readings.map(({ label, line }) => button(label, () => desk.settle(sentence, line), "meant")),
    h(
      "div.pair",
      button("Reword it", reword),
      sentence.outcome !== "note" && button("Keep as a note", () => desk.settle(sentence, null)),
    ),
    desk.draft.settlementOf(sentence) && button("Take back my change", () => desk.settle(sentence, undefined), "bare"),
  );
}

/**
 * @param {SentenceView} sentence
 * @param {Desk} desk
 */
function rewordingForm(sentence, desk) {
  const key = keyOf(sentence);
  /** @type {HTMLTextAreaElement} */
  const input = h("textarea", { "aria-label": "Your new words", rows: 3, required: true, enterkeyhint: "go" }, desk.typed.get(key));
  input.setSelectionRange(input.value.length, input.value.length);
  input.addEventListener("input", () => desk.typed.set(key, input.value));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    submit.click();
  });
  const cancel = () => {
    desk.typed.delete(key);
    desk.redraw(sentence);
  };
  const submit = h("button.primary", "Read it again");
  const read = () => {
    const words = oneLine(input.value);
    return desk.settle(sentence, words && words !== sentence.text ? words : undefined);
  };
  return form(read, input, h("div.pair", button("Cancel", cancel), submit));
}
