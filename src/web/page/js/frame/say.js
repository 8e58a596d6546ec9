// @ts-check
// The line for plain English, typed or dictated, which is at hand on every tab.

import { showTab } from "../address.js";
import { draftOf, keepDraft } from "../device.js";
import { form, h } from "../kit/dom.js";
import { icon, iconButton } from "../kit/icons.js";
import { showFailure } from "../kit/notice.js";
import { openPhoto } from "../sheets/commentary.js";
import { openExamples } from "../sheets/examples.js";
import { openNotes } from "../sheets/notes.js";
import { shortcut } from "../shortcuts.js";

/** @import { GameView, Written } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */

/** @param {Journal} journal */
export function sayLine(journal) {
  /** @type {HTMLTextAreaElement} */
  const field = h("textarea", { rows: 1, "aria-label": "Say what happened", enterkeyhint: "send", autocapitalize: "sentences" });
  const send = h("button.primary.square", { "aria-label": "Record it", title: "Record it" }, icon("send"));
  const help = iconButton("help", "What can I say?", () => openExamples(journal, begin));
  /** The game as it stood when the sentence was begun, which is what its "they" refers to. @type {?GameView} */
  let seen = null;

  /** @param {string} text */
  function hold(text) {
    if (field.value !== text) field.value = text;
    seen = text ? (seen ?? journal.view) : null;
    [send.hidden, help.hidden] = [!text.trim(), Boolean(text.trim())];
    keepDraft(journal.name, text);
    field.style.height = "";
    if (text && field.isConnected) field.style.height = `${field.scrollHeight + 2}px`;
  }

  /** @param {string} text */
  function begin(text) {
    hold(text);
    field.focus();
  }

  async function record() {
    const [typed, view] = [field.value, seen ?? journal.view];
    const line = typed.replace(/\s+/g, " ").trim();
    const instead = /^help\W*$/i.test(line) ? () => openExamples(journal, begin) : shortcut(journal, line);
    if (!line || instead) {
      hold("");
      return instead?.();
    }
    /** @param {Written} answer */
    const then = (answer) => {
      // The next sentence may have been begun meanwhile.
      hold(field.value.startsWith(typed) ? field.value.slice(typed.length).trimStart() : field.value);
      journal.dispatchEvent(new Event("said"));
      warnOfLostPlaces(view, answer.view);
      if (answer.view.question && document.querySelector(".play-pane[hidden]")) showTab("play");
    };
    // A refusal brings the page up to date, and the reworded line is meant for that.
    if (!(await journal.enter(line, { seen: view, then }))) seen = null;
  }

  const element = form(record, iconButton("photo", "Add a photo", () => openPhoto(journal)), field, help, send);
  element.className = "say";
  field.addEventListener("input", () => hold(field.value));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    element.requestSubmit();
  });
  field.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    if (!text.includes("\n")) return;
    event.preventDefault();
    openNotes(journal, text);
  });
  journal.addEventListener("wrote", () => (seen = null));
  addEventListener("keydown", (event) => isStrayTyping(event) && field.focus(), { signal: journal.signal });
  hold(draftOf(journal.name));

  /** @param {GameView} view */
  function show(view) {
    field.placeholder = invitation(view);
  }
  return { element, show };
}

/** An order that names no point takes its unit off the map. @param {GameView} before @param {GameView} after */
function warnOfLostPlaces(before, after) {
  const placed = new Set(before.units.filter((unit) => unit.place).map((unit) => unit.id));
  const lost = after.units.filter((unit) => placed.has(unit.id) && !unit.place && !unit.fate).map((unit) => unit.label);
  const message = "that order named no place, so you will do the measuring from now on";
  const hint = "to keep the map, tap Undo, and move by touch";
  if (after.is_refereed && lost.length) showFailure({ message, hint }, { heading: `Off the map: ${lost.join(", ")}` });
}

/** @param {GameView} view */
function invitation({ question, is_refereed: isRefereed, result, units }) {
  if (question) return "Or say the answer…";
  if (result) return "Loot, healing, remarks…";
  if (isRefereed) return "Or say your order…";
  return units.length ? "Say what happened…" : "Say who is fighting…";
}

/** On a laptop, typing anywhere types here. @param {KeyboardEvent} event */
function isStrayTyping({ key, ctrlKey, metaKey, altKey, target, defaultPrevented }) {
  const isText = key?.length === 1 && key !== " " && !ctrlKey && !metaKey && !altKey && !defaultPrevented;
  return isText && target instanceof Element && !target.closest("input, textarea, select, dialog");
}
