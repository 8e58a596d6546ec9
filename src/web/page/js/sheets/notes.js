// @ts-check
// A page of notes, pasted whole: every sentence is shown as it was understood, and doubts are settled by touch.

/** @import { NotesPreview, SentenceView } from "wardiary-api" */
/** @import { Desk } from "./notes-sentence.js" */

import { requestId } from "../api.js";
import { confirm } from "../kit/confirm.js";
import { button, field, fill, form, h, refill, settle } from "../kit/dom.js";
import { clearNotices, showFailure, toast } from "../kit/notice.js";
import { guardSheet, markSaved, openSheet } from "../kit/sheet.js";
import { played } from "./done.js";
import { keyOf, NotesDraft } from "./notes-draft.js";
import { sentenceRow } from "./notes-sentence.js";

const TITLE = "Paste your notes";
const LARGEST_FILE = 1_000_000;
const EXAMPLE = `British: Able Section (10 men), a Sherman
Germans: Grenadiers (10 men)

Turn 1
Able fires at the grenadiers and kills two.`;

/** Waits for the latest step to be closed. */
let watch = new AbortController();

/**
 * Opens on the reading of `text`, or else on a field to paste into. Any unsaved notes of this game are still there.
 * @param {any} journal
 */
export function openNotes(journal, text = "") {
  const draft = new NotesDraft(journal.name);
  const hasEarlier = Boolean(draft.text.trim()) && draft.text.trim() !== text.trim();
  draft.append(text);
  if (text.trim() && !hasEarlier) openReading(journal, draft);
  else openText(journal, draft, hasEarlier ? "The notes that you had not saved are still here." : "");
}

/**
 * Shows one of the two steps. Closing it loses nothing, and says so.
 * @param {string} title
 * @param {NotesDraft} draft
 * @param {HTMLElement} step
 */
function open(title, draft, step) {
  openSheet(title, step);
  guardSheet(() => !draft.isKept && draft.text.trim() !== "");
  const dialog = step.closest("dialog");
  watch.abort();
  watch = new AbortController();
  const remind = () => draft.isKept && draft.text.trim() && toast("Not saved yet. Your notes are waiting in the menu.");
  dialog?.addEventListener("close", remind, { once: true, signal: watch.signal });
}

/**
 * @param {any} journal
 * @param {NotesDraft} draft
 */
function openText(journal, draft, news = "") {
  const placeholder = journal.view.is_refereed ? "One order or roll on each line" : EXAMPLE;
  /** @type {HTMLTextAreaElement} */
  const input = h("textarea.pasted", { required: true, rows: 10, placeholder }, draft.text);
  input.addEventListener("input", () => setTimeout(markSaved));
  input.addEventListener("input", () => draft.rewrite(input.value));
  /** @type {HTMLInputElement} */
  const picker = h("input", { type: "file", accept: ".txt,.md,text/plain", hidden: true });
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    clearNotices();
    await textOf(file).then((text) => draft.append(text), showFailure);
    [input.value, picker.value] = [draft.text, ""];
    markSaved();
  });
  async function clear() {
    const words = "These notes have not been saved.";
    if (!input.value.trim() || !(await confirm({ title: "Clear them?", words, action: "Clear" }))) return;
    draft.rewrite((input.value = ""));
  }
  const content = form(
    () => openReading(journal, draft),
    h("p.faint", news || "As you jotted them. You will see how each sentence is understood before anything is saved."),
    field("Your notes", input),
    h("div.pair", button("Pick a text file", () => picker.click()), button("Clear", clear)),
    picker,
    h("div.go", h("button.primary", "Read my notes")),
  );
  open(TITLE, draft, content);
}

/** @param {File} file @returns {Promise<string>} */
async function textOf(file) {
  const refusal = { message: "That file is not plain text", hint: "open it, copy its words and paste them here" };
  if (file.size > LARGEST_FILE) throw { ...refusal, message: "That file is too large to be a page of notes" };
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file);
  });
  if (typeof reader.result !== "string" || /[\0\ufffd]/.test(reader.result)) throw refusal;
  return reader.result;
}

/**
 * @param {any} journal
 * @param {NotesDraft} draft
 */
function openReading(journal, draft) {
  const [summary, list, foot] = [h("p.faint", { role: "status" }, "Reading…"), h("ol.sentences"), h("div.go")];
  const edit = button("Edit", () => openText(journal, draft), "chip", { "aria-label": "Edit the whole text" });
  const step = h("div.stack.reading-notes", h("div.entry-row", summary, edit), list, foot);
  /** What is on show, unless it is out of date. @type {NotesPreview | null} */
  let preview = null;
  let readings = 0;
  /** The same for every try at saving what is on show, so that it cannot be saved twice. */
  let request = "";

  /** @param {SentenceView} sentence @returns {HTMLElement | undefined} */
  const rowOf = (sentence) => [...list.children].find((row) => row.dataset.key === keyOf(sentence));

  /** @type {Desk} */
  const desk = {
    draft,
    opened: new Set(),
    typed: new Map(),
    redraw(sentence) {
      const row = sentenceRow(sentence, desk);
      rowOf(sentence)?.replaceWith(row);
      /** @type {HTMLElement} */ (row.querySelector("textarea, button") ?? row).focus({ preventScroll: true });
      row.scrollIntoView({ block: "nearest" });
      settle(row);
    },
    async settle(sentence, instead) {
      draft.settle(sentence, instead);
      desk.opened.delete(keyOf(sentence));
      desk.typed.delete(keyOf(sentence));
      await read();
      rowOf(sentence)?.focus({ preventScroll: true });
    },
  };

  async function read() {
    const turn = ++readings;
    preview = null;
    clearNotices();
    step.setAttribute("aria-busy", "true");
    const answer = await journal.ask("notes/preview", {}, draft.body).catch((/** @type {Error} */ error) => error);
    if (turn !== readings || !step.isConnected) return;
    step.removeAttribute("aria-busy");
    if (answer instanceof Error) {
      fill(summary, "Your notes could not be read. None of them is lost.");
      fill(foot, button("Try again", read, "primary"));
      return showFailure(answer);
    }
    [preview, request] = [answer, requestId()];
    draw(answer.sentences);
  }

  /** @param {SentenceView[]} sentences */
  function draw(sentences) {
    const doubts = sentences.filter(({ outcome }) => outcome === "doubt").length;
    const asked = draft.keepsDoubts ? 0 : doubts;
    const keepAll = () => {
      draft.keepDoubts(true);
      draw(sentences);
    };
    const advice = asked > 1 ? "One answer may settle later ones." : "Tap any that is wrong.";
    fill(summary, h("strong", counted(sentences.length, "sentence"), asked > 0 && `, ${counted(asked, "question")}`), advice);
    fill(list, sentences.map((sentence) => sentenceRow(sentence, desk)));
    const whileAsked = [
      button(asked > 1 ? `Keep all ${asked} as notes` : "Keep the last as a note", keepAll),
      button("Next question", showQuestion, "primary"),
    ];
    refill(foot, asked ? h("div.pair", whileAsked) : button("Save to the game", save, "primary"));
    settle(step);
  }

  /** Goes to the question after the one that was last gone to, or else to the first. */
  function showQuestion() {
    const rows = [...list.querySelectorAll("[data-asked]")];
    shown = rows[rows.indexOf(shown) + 1] ?? rows[0];
    shown?.scrollIntoView({ block: "start" });
    shown?.focus({ preventScroll: true });
  }
  /** @type {HTMLElement | undefined} */
  let shown;

  async function save() {
    const unread = preview?.sentences.find((sentence) => desk.typed.has(keyOf(sentence)));
    if (unread) return desk.redraw(unread);
    if (!preview || step.hasAttribute("aria-busy")) return;
    const { after } = preview;
    /** @param {any} answer */
    const then = (answer) => {
      draft.rewrite("");
      played(answer);
    };
    const whenStale = async () => {
      await read();
      if (preview) toast("The game has moved on, so your notes were read again. Look them over, and save.");
    };
    step.setAttribute("aria-busy", "true");
    await journal.write("notes", draft.body, { after, request, then, whenStale });
    if (preview) step.removeAttribute("aria-busy");
  }

  open("Check your notes", draft, step);
  read();
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
